"""The variants: each is a start position, and defaults for the eight options."""

from collections.abc import Mapping
from typing import NamedTuple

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


class Variant(NamedTuple):
    id: str
    name: str
    summary: str
    placement: str
    defaults: Mapping[str, str]

    @property
    def start(self) -> str:
        return f"{self.placement} w - - 0 1"

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(
            each._replace(default=self.defaults.get(each.name, each.default)) for each in OPTIONS
        )


_FRAMED = {"frame": "true", "wrap": "true"}
VARIANTS = (
    Variant(
        "chess-two",
        "Chess Two",
        "Shields take the first hit, knights hop, and Life and Death act on what crosses them.",
        "drnbqkbnrl/pppppppppp/91/91/91/91/91/91/PPPPPPPPPP/LRNBQKBNRD",
        {"pawns": "orthodox", "pawn_step": "3", "knights": "ramp"},
    ),
    Variant(
        "toad-fool",
        "Toad-Fool",
        "With a Toad that strips shields and a Fool that copies your last move, at close quarters.",
        "l8d/1rbtqkfnr1/pppppppppp/91/91/91/91/PPPPPPPPPP/1RNTQKFBR1/D8L",
        {"pattern": "inverted"},
    ),
    Variant(
        "toad-fool-classic",
        "Toad-Fool classic",
        "The Toad and the Fool, with both armies on their back ranks.",
        "drbtqkfnrl/pppppppppp/91/91/91/91/91/91/PPPPPPPPPP/LRNTQKFBRD",
        {},
    ),
    Variant(
        "frame-chess",
        "Frame Chess",
        "An 8x8 field inside a frame where shields sleep, with side edges that wrap round.",
        "d3qk3l/2rbtfnr2/1pppppppp1/91/91/91/91/1PPPPPPPP1/2RNTFBR2/L3QK3D",
        _FRAMED,
    ),
    Variant(
        "frame-chess-without-ld",
        "Frame Chess without L/D",
        "The frame and the wrapping edges, with no Life or Death: one action a turn.",
        "91/1rbtqkfnr1/1pppppppp1/91/91/91/91/1PPPPPPPP1/1RNTQKFBR1/91",
        _FRAMED | {"pattern": "inverted"},
    ),
)
