"""The eight options, which every variant has, each with its own defaults."""

from rules.options import Option

_ON_OFF = {"true": "On", "false": "Off"}
OPTIONS = (
    Option(
        "pattern",
        "Colours",
        {"standard": "a1 light", "inverted": "a1 dark"},
        "Life acts only on light squares, and Death only on dark ones.",
        "standard",
    ),
    Option(
        "pawns",
        "Pawns",
        {"orthodox": "Orthodox", "fan": "Fan", "fan2": "Fan 2"},
        "A fan pawn may advance into either file beside its own. Fan 2 attacks that way too.",
        "fan",
    ),
    Option(
        "pawn_step",
        "Pawn's first step",
        {"2": "2", "3": "3"},
        "How many ranks a pawn that has not moved may go.",
        "2",
    ),
    Option(
        "knights",
        "Knights",
        {"ramp": "Hop", "orthodox": "Leap"},
        "How a knight moves. It always attacks by the usual leap.",
        "orthodox",
    ),
    Option(
        "shields",
        "Shields",
        _ON_OFF,
        "With none, one hit takes a piece, and Life cannot heal.",
        "true",
    ),
    Option(
        "frame",
        "Frame",
        _ON_OFF,
        "On the border, shields are dormant and only a king can attack.",
        "false",
    ),
    Option(
        "wrap",
        "Wrapping edges",
        _ON_OFF,
        "Moves, but not attacks, may cross between the a- and k-files.",
        "false",
    ),
    Option(
        "checkmate", "Check and mate", _ON_OFF, "Without them, win by removing the king.", "true"
    ),
)
