"""A Move with all that is needed to play it: its type, its squares by number and its path."""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache

from rules.chess_two.board import NAMES, NOWHERE
from rules.position import PASS, Move


class ActionType(IntEnum):
    MOVE = auto()  # any quiet move but the next three
    ADVANCE = auto()
    HOP = auto()
    CASTLE = auto()
    BREAK = auto()
    BLOW = auto()
    STEP = auto()
    HEAL = auto()
    KILL = auto()
    PASS = auto()


@dataclass(frozen=True, slots=True)
class Action:
    move: Move
    type: ActionType
    origin: int
    target: int
    end: int  # where the piece is afterwards
    path: tuple[int, ...]  # in castling, the rook's square


PASS_ACTION = Action(PASS, ActionType.PASS, NOWHERE, NOWHERE, NOWHERE, ())


@cache
def make_action(
    type_: ActionType,
    origin: int,
    target: int,
    path: tuple[int, ...] = (),
    end: int = NOWHERE,
    promotion: str = "",
) -> Action:
    """Made once each, since a search asks for the same few thousand again and again."""
    end = target if end == NOWHERE else end
    staging = NAMES[end] if type_ is ActionType.BREAK and end != origin else ""
    move = Move(NAMES[origin], NAMES[target], promotion, staging=staging)
    return Action(move, type_, origin, target, end, path)
