"""The boards that a game can shift into. Each has a file, which makes its rule sets."""

from dataclasses import replace
from typing import Any

from chess import SQUARE_NAMES

from rules.board import NORTH, SOUTH, Board, board_on
from rules.modifiers import MODIFIERS, chosen, help_for, options_for
from rules.orthodox.box_board import FLAT
from rules.orthodox.notation import AlgebraicNotation
from rules.rule_set import HelpTopic, RuleSet
from rules.two_boards.draft import TwoBoardDraft
from rules.two_boards.explainer import TwoBoardExplainer
from rules.two_boards.fen import parse_position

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


def two_board_game(
    board: Board,
    *,
    help: tuple[HelpTopic, ...] = (THE_SHIFT, THE_END),
    fixed: dict[str, str] | None = None,
    **fields: Any,
) -> RuleSet:
    """`fields` are those of a `RuleSet`. Each modifier is an option, which may be `fixed`."""
    return RuleSet(
        parse_position=lambda text, options: parse_position(board, text, chosen(options)),
        explainer=TwoBoardExplainer,
        notation=AlgebraicNotation,
        draft=lambda at: TwoBoardDraft.of(at, boards=at.boards, lock=at.lock),
        help=(*help_for(MODIFIERS), *help),
        options=options_for(MODIFIERS, **fixed or {}),
        **fields,
    )
