"""All that a position holds, and an action on it.

A cell is 0 when empty, else kind | colour | flags. Life and Death have no colour of their own.
"""

from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from rules.chess_two.board import NAMES, SIDE, Rules
from rules.position import PASS, Move, Side

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, TOAD, FOOL, LIFE, DEATH = range(1, 11)
KIND, WHITE, BLACK, SHIELD, MOVED = 15, 0, 16, 32, 64
KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king", "toad", "fool", "life", "death")
LETTERS = " pnbrqktfld"
SIDE_OF: dict[int, Side] = {WHITE: "white", BLACK: "black"}
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
SHIELDED = frozenset({PAWN, KNIGHT, BISHOP, ROOK, TOAD, FOOL})  # the kinds that can own a shield
MINDS_MOVING = frozenset({PAWN, ROOK, KING, FOOL})
PASSABLE = frozenset({0, LIFE, DEATH})  # the cells that do not end a line
OPEN = frozenset({0, DEATH})  # the cells where a move may end
NOWHERE = -1
PLAIN = bytes(cell & (KIND | BLACK) for cell in range(256))  # for `translate`: without the flags


class State(NamedTuple):
    rules: Rules
    cells: bytes
    colour: int  # to move
    standard_free: bool = True
    special_free: bool = True  # Life and Death's slot
    immune: int = NOWHERE
    imitated: tuple[int, int] = (0, 0)  # the kinds that White's Fools and Black's imitate
    passant: tuple[int, ...] = ()  # the crossed squares, then the pawn's
    number: int = 1
    just_healed: bool = False  # so the immunity outlasts this turn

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
        return self.cells.translate(PLAIN).find(piece)


def rank_for(colour: int, square: int) -> int:
    """From 1 to 10, counted from that side's own end."""
    return SIDE - square // SIDE if colour else square // SIDE + 1


def forward(colour: int) -> tuple[int, int]:
    return 0, -1 if colour else 1


class Deed(IntEnum):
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


class Action(NamedTuple):
    move: Move
    deed: Deed
    origin: int
    target: int
    end: int  # where the piece is afterwards
    path: tuple[int, ...]  # in castling, the rook's square


PASSING = Action(PASS, Deed.PASS, NOWHERE, NOWHERE, NOWHERE, ())


@cache
def action(
    deed: Deed,
    origin: int,
    target: int,
    path: tuple[int, ...] = (),
    end: int = NOWHERE,
    promotion: str = "",
) -> Action:
    """Made once each, since a search asks for the same few thousand again and again."""
    end = target if end == NOWHERE else end
    staging = NAMES[end] if deed is Deed.BREAK and end != origin else ""
    move = Move(NAMES[origin], NAMES[target], promotion, staging=staging)
    return Action(move, deed, origin, target, end, path)
