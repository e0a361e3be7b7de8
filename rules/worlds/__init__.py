"""The boards that a game can shift into. Each has a file, which makes its rule sets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from chess import SQUARE_NAMES

from rules.board import NORTH, SOUTH, Board, board_on
from rules.modifiers import (
    FIGHT_RULES,
    MODIFIERS,
    Kind,
    chosen,
    help_for,
    options_for,
    unoffered_options,
)
from rules.modifiers.relics import RELICS
from rules.options import HOLES
from rules.orthodox.box_board import FLAT
from rules.orthodox.notation import AlgebraicNotation
from rules.orthodox.position import Modifiers
from rules.relics.explainer import RelicExplainer
from rules.relics.notation import RelicNotation
from rules.relics.position import RelicPosition
from rules.relics.tables import alterations_in
from rules.rule_set import HelpTopic, RuleSet
from rules.two_boards.draft import TwoBoardDraft
from rules.two_boards.explainer import TwoBoardExplainer
from rules.two_boards.fen import parse_position
from rules.two_boards.holes import holes_option, parse_holes, with_holes
from rules.two_boards.position import TwoBoardPosition

# The plain 8x8 board, from which to make others by joining its edges and taking out tiles.
SQUARES = board_on(
    replace(FLAT, name="curved"),
    {"white": dict.fromkeys(SQUARE_NAMES, NORTH), "black": dict.fromkeys(SQUARE_NAMES, SOUTH)},
    {square: "white" if square[1] < "5" else "black" for square in SQUARE_NAMES},
    ("d4", "e4", "d5", "e5"),
)
THE_SHIFT = HelpTopic(
    "The shift",
    "Instead of moving you may shift, which makes the other board live. Your king must not be "
    "attacked there, so a shift can answer a check as well as give one. Then the shift is "
    "locked for two moves, and castling is gone for good. You cannot go flat while either king "
    "is on an extra tile, or any pawn is on rank 1 or 8. The Shift button, which also heads "
    "the game's menu, shows the other board at the first press and shifts at the second.",
)
THE_END = HelpTopic(
    "The end",
    "With no move and no shift, you are checkmated if in check and stalemated if not. The "
    "third time a position stands, the game is drawn. There is no fifty-move rule, and no draw "
    "for want of pieces.",
)

SHADOWS = HelpTopic(
    "Shadows",
    "While the board is flat, a piece on an extra tile is a shadow. It cannot move, attack, "
    "block or be captured until the board is curved again. Meanwhile it waits at the flat "
    "board's edge.",
    "8/4k3/4ppp1/8/8/4PPP1/4K3/8 w - - 0 1 flat 0 Rz6,nz2",
)
KINGS_ON_ANCHORS = HelpTopic(
    "King",
    "It steps to any tile that touches its own, even at a corner, but it keeps to the anchors. It "
    "never steps to a purple tile, so it cannot take or guard a piece on one.",
    "8/4k3/4p3/8/7K/4P3/8/8 w - - 0 1 curved",
    "h4",
)
_WORLD_SHIFT = HelpTopic(
    "The shift",
    "Instead of moving you may shift, which makes the other board live. Your king must not be "
    "attacked there, so a shift can answer a check as well as give one. Then the shift is "
    "locked for two moves. The Shift button, which also heads the game's menu, shows the other "
    "board at the first press and shifts at the second.",
)
_HOLES = HelpTopic(
    "Holes",
    "Some tiles are missing from both boards. Nothing lands on a hole or crosses it, not even a "
    "knight, and there is no castling once a square is missing. On the curved board, a pawn "
    "promotes when it arrives in the opponent's half facing a hole.",
    modifier=HOLES,
)
_BARE_KING = HelpTopic(
    "A bare king loses", "You win by taking every one of your opponent's pieces but the king."
)
_WORLD_END = HelpTopic(
    "The end",
    "You also win by checkmate, or by leaving your opponent no move and no shift. The third time "
    "a position stands, the game is drawn.",
)


class _Parts(NamedTuple):
    position: type[TwoBoardPosition]
    explainer: type[TwoBoardExplainer]
    notation: type[AlgebraicNotation[Any]]


_PLAIN = _Parts(TwoBoardPosition, TwoBoardExplainer, AlgebraicNotation)
_WITH_RELICS = _Parts(RelicPosition, RelicExplainer, RelicNotation)


def _parts(modifiers: Modifiers) -> _Parts:
    return _WITH_RELICS if alterations_in(modifiers) else _PLAIN


def two_board_game(
    board: Board,
    *,
    help: tuple[HelpTopic, ...] = (THE_SHIFT, THE_END),
    fixed: dict[str, str] | None = None,
    unoffered: tuple[Kind, ...] = (),
    **fields: Any,
) -> RuleSet:
    """`fields` are those of a `RuleSet`. Each modifier is an option, which may be `fixed`."""

    def parse(text: str, options: Mapping[str, str]) -> TwoBoardPosition:
        holed = with_holes(board, parse_holes(board, options.get(HOLES, "")))
        modifiers = chosen(options)
        return parse_position(holed, text, modifiers, _parts(modifiers).position)

    return RuleSet(
        parse_position=parse,
        explainer=lambda at: _parts(at.modifiers).explainer(at),
        notation=lambda at, explainer: _parts(at.modifiers).notation(at, explainer),
        draft=lambda at: TwoBoardDraft.of(at, boards=at.boards, lock=at.lock),
        help=(*help_for((*unoffered, *MODIFIERS)), _HOLES, *help),
        options=(
            *options_for(MODIFIERS, **fixed or {}),
            holes_option(board),
            *unoffered_options(unoffered),
        ),
        **fields,
    )


def world(board: Board, about: HelpTopic, *more: HelpTopic, **fields: Any) -> RuleSet:
    """A game on two boards in which a bare king loses. `about` is the first page of its help."""
    return two_board_game(
        board,
        help=(about, _WORLD_SHIFT, *more, _BARE_KING, _WORLD_END),
        fixed={"bare": "on"},
        unoffered=(*FIGHT_RULES, *RELICS),
        **{"family": "Other worlds", **fields},
    )
