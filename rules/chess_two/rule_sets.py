"""The five variants. Each is a start position, and defaults for the options."""

from collections.abc import Mapping
from dataclasses import replace

from rules.chess_two.draft import ChessTwoDraft
from rules.chess_two.explainer import ChessTwoExplainer
from rules.chess_two.fen import parse_position
from rules.chess_two.notation import ChessTwoNotation
from rules.chess_two.options import OPTIONS
from rules.chess_two.rules_help import CREDIT, HELP
from rules.rule_set import RuleSet


def _variant(
    id: str, name: str, tagline: str, summary: str, placement: str, defaults: Mapping[str, str]
) -> RuleSet:
    options = (replace(each, default=defaults.get(each.name, each.default)) for each in OPTIONS)
    return RuleSet(
        id=id,
        name=name,
        family="Life, Death, shields",
        tagline=tagline,
        summary=summary,
        parse_position=parse_position,
        explainer=ChessTwoExplainer,
        notation=ChessTwoNotation,
        draft=lambda position: ChessTwoDraft(position.state),
        help=HELP,
        credit=CREDIT,
        start=f"{placement} w - - 0 1",
        options=tuple(options),
    )


_FRAMED = {"frame": "true", "wrap": "true"}
RULE_SETS = (
    _variant(
        "chess-two",
        "Chess Two",
        "Hopping knights",
        "Shields take the first hit, knights hop, and Life and Death act on what crosses them.",
        "drnbqkbnrl/pppppppppp/91/91/91/91/91/91/PPPPPPPPPP/LRNBQKBNRD",
        {"pawns": "orthodox", "pawn_step": "3", "knights": "ramp"},
    ),
    _variant(
        "toad-fool",
        "Toad-Fool",
        "Two new pieces",
        "With a Toad that strips shields and a Fool that copies your last move, at close quarters.",
        "l8d/1rbtqkfnr1/pppppppppp/91/91/91/91/PPPPPPPPPP/1RNTQKFBR1/D8L",
        {"pattern": "inverted"},
    ),
    _variant(
        "toad-fool-classic",
        "Toad-Fool classic",
        "Armies far apart",
        "The Toad and the Fool, with both armies on their back ranks.",
        "drbtqkfnrl/pppppppppp/91/91/91/91/91/91/PPPPPPPPPP/LRNTQKFBRD",
        {},
    ),
    _variant(
        "frame-chess",
        "Frame Chess",
        "Edges that wrap",
        "An 8x8 field inside a frame where shields sleep, with side edges that wrap round.",
        "d3qk3l/2rbtfnr2/1pppppppp1/91/91/91/91/1PPPPPPPP1/2RNTFBR2/L3QK3D",
        _FRAMED,
    ),
    _variant(
        "frame-chess-without-ld",
        "Frame Chess without L/D",
        "One action a turn",
        "The frame and the wrapping edges, with no Life or Death: one action a turn.",
        "91/1rbtqkfnr1/1pppppppp1/91/91/91/91/1PPPPPPPP1/1RNTQKFBR1/91",
        _FRAMED | {"pattern": "inverted"},
    ),
)
