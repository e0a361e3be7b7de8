"""All that a Chess Two position holds, and an action: a Move with all that is needed to play it."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache

from rules.chess_two.board import (
    BLACK,
    DEATH,
    FOOL,
    KIND,
    KINDS,
    LIFE,
    NAMES,
    NO_FLAGS,
    NOWHERE,
    SIDE_OF,
    SIZE,
    VariantRules,
)
from rules.position import PASS, Move


@dataclass(slots=True, unsafe_hash=True)
class State:
    """Never changed. It is not frozen only because a search makes so many, and that is slower."""

    rules: VariantRules
    cells: bytes
    colour: int  # to move
    piece_slot_free: bool = True
    life_slot_free: bool = True  # Life and Death's slot
    immune: int = NOWHERE
    imitated: tuple[int, int] = (0, 0)  # the kinds that White's Fools and Black's imitate
    en_passant: tuple[int, ...] = ()  # the crossed squares, then the pawn's
    number: int = 1
    just_healed: bool = False  # so the immunity outlasts this turn

    def key(self) -> Hashable:
        turn = self.colour, self.piece_slot_free, self.life_slot_free
        return self.rules, self.cells, turn, self.immune, self.imitated, self.en_passant

    def acts_as(self, cell: int) -> int:
        kind = cell & KIND
        return self.imitated[cell & BLACK > 0] if kind == FOOL else kind

    def owner(self, square: int) -> int:
        cell = self.cells[square]
        return BLACK * (square >= len(NAMES) // 2) if cell in (LIFE, DEATH) else cell & BLACK

    def name(self, square: int) -> str:
        """`the white toad on d2`, `Death on a1`."""
        kind = self.cells[square] & KIND
        if kind >= LIFE:
            return f"{KINDS[kind].title()} on {NAMES[square]}"
        return f"the {SIDE_OF[self.owner(square)]} {KINDS[kind]} on {NAMES[square]}"

    def find(self, piece: int) -> int:
        return self.cells.translate(NO_FLAGS).find(piece)


def relative_rank(colour: int, square: int) -> int:
    """From 1 to 10, counted from that side's own end."""
    return SIZE - square // SIZE if colour else square // SIZE + 1


def forward(colour: int) -> tuple[int, int]:
    return 0, -1 if colour else 1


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
