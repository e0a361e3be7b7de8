"""A position on two boards: a flat or a curved position, and the shift from one to the other."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Self

from chess import KING, PAWN

from rules.board import Board
from rules.geometry import Tile
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, COLOURS, KIND, PROMOTIONS
from rules.orthodox.modified_position import ModifiedPosition
from rules.orthodox.position import ChessPosition, Modifiers
from rules.position import SHIFT, Indicator, Move, Side, opponent
from rules.two_boards.boards import ANCHORS, BOARDS_KEPT, Boards
from rules.two_boards.holes import holes_of

LOCK_AFTER_SHIFT = 2
_BACK_RANKS = (*range(8), *range(ANCHORS - 8, ANCHORS))


@lru_cache(BOARDS_KEPT)
def doomed_by(modifiers: Modifiers, boards: Boards) -> frozenset[Tile]:
    return frozenset[Tile]().union(*(each.doomed(boards.board) for each in modifiers))


class CurvedPosition(ChessPosition):
    """Play on the curved board, as if there were no shift."""

    has_headings = True

    @property
    def key(self) -> Hashable:
        return self.cells, self.turn

    def legal_moves(self) -> list[Move]:
        return self.generator.piece_moves(self.cells, self.colour, self.ours, self.theirs)

    quick_moves = legal_moves

    def captures_and_promotions(self) -> list[Move]:
        return self.generator.captures_and_promotions(
            self.cells, self.colour, self.ours, self.theirs
        )

    def after(self, move: Move) -> CurvedPosition:
        number = self.move_number + (self.turn == "black")
        if move.word:  # a null move
            counters = self.halfmoves + 1, number
            return CurvedPosition(self.generator, self.cells, opponent(self.turn), counters)
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        cells = bytearray(self.cells)
        cell = cells[origin]
        halfmoves = 0 if cells[target] or cell & KIND == PAWN else self.halfmoves + 1
        if move.promotion:
            cell = PROMOTIONS[move.promotion] | self.colour
        elif cell & KIND == PAWN:
            cell = self.movement.pawn_after(cell, origin, target)
        cells[origin], cells[target] = 0, cell
        return CurvedPosition(
            self.generator,
            bytes(cells),
            opponent(self.turn),
            (halfmoves, number),
            self.held_after(origin, target),
        )

    def with_turn(self, side: Side) -> CurvedPosition:
        if side == self.turn:
            return self
        counters, held = (self.halfmoves, self.move_number), (self.theirs, self.ours)
        return CurvedPosition(self.generator, self.cells, side, counters, held)


class TwoBoardPosition(ModifiedPosition):
    has_headings = True

    def __init__(
        self, boards: Boards, live: ChessPosition, lock: int, modifiers: Modifiers = ()
    ) -> None:
        """`lock` is how many piece moves must be made before the next shift."""
        self.boards, self.lock, self.is_flat = boards, lock, type(live) is FlatPosition
        ModifiedPosition.__init__(self, live, modifiers, boards.numbers)

    def _with(self, live: ChessPosition, modifiers: Modifiers) -> Self:
        return type(self)(self.boards, live, self.lock, modifiers)

    @property
    def key(self) -> Hashable:
        key: tuple[Hashable, ...] = self.live.key, self.lock, self.boards
        for each in self.modifiers:
            key += (each.key(self),)
        return key

    @property
    def options(self) -> Mapping[str, str]:
        return {**super().options, **holes_of(self.boards.start)}

    @property
    def kings_keep_to_anchors(self) -> bool:
        return self.boards.board.kings_keep_to_anchors

    @property
    def absent(self) -> frozenset[Tile]:
        return self.boards.start.holes

    @property
    def board(self) -> Board:
        """The curved one, with every hole."""
        return self.boards.board

    @property
    def holes(self) -> frozenset[Tile]:
        return self.board.holes

    @property
    def wait(self) -> int:
        """The lock, as far as it binds the side to move."""
        return self.lock

    @property
    def doomed(self) -> frozenset[Tile]:
        return frozenset() if self.ending else doomed_by(self.modifiers, self.boards)

    def status(self) -> tuple[Indicator, ...]:
        return Indicator("lock", "Shift", self.wait), *super().status()

    def legal_moves(self) -> list[Move]:
        return self._with_shift(self.live.legal_moves())

    def quick_moves(self) -> list[Move]:
        return self._with_shift(self.live.quick_moves())

    def has_move(self) -> bool:
        """The quickest ways to tell come first."""
        if self.can_shift() or any(self._allowed([move]) for move in self.live.quick_moves()):
            return True
        return super().has_move()

    def _with_shift(self, moves: list[Move]) -> list[Move]:
        if self.is_shift_open():
            moves.append(SHIFT)
        return self._allowed(moves) if self.modifiers else moves

    def is_shift_open(self) -> bool:
        if (self.lock and self.wait) or (not self.is_flat and self.stranded()):
            return False
        return not self.is_attacked_after_shift(self.colour)

    def can_shift(self) -> bool:
        return self.is_shift_open() and bool(self._allowed([SHIFT]))

    def is_attacked_after_shift(self, colour: int) -> bool:
        """Whether that side's king would be in check on the other board."""
        other = (self.boards.curved if self.is_flat else self.boards.flat.generator).table
        king = self.cells.find(KING | colour, 0, len(other.movement.names))
        return king >= 0 and bool(other.attackers_in(self.cells, king, colour ^ BLACK))

    def stranded(self) -> list[Tile]:
        """The kings and pawns that have no place on the flat board."""
        cells = self.cells
        kings = [at for colour in COLOURS.values() if (at := cells.find(KING | colour)) >= ANCHORS]
        pawns = [at for at in _BACK_RANKS if cells[at] & KIND == PAWN]
        return [self.boards.names[tile] for tile in kings + pawns]

    def moved(self, move: Move) -> Self:
        live, lock = self.live, self.lock and self.lock - 1
        if move.word == SHIFT.word:
            number = self.move_number + (self.turn == "black")
            live, lock = self._other_live(opponent(self.turn), number), LOCK_AFTER_SHIFT
        elif type(live) is FlatPosition and move.target:  # a pawn gets its default heading
            headings = self.boards.default_headings[self.colour]
            live = live.after(move, headings.get(self.numbers[move.target], 0))
        else:
            live = live.after(move)
        return type(self)(self.boards, live, lock, self.modifiers)

    def in_other_geometry(self) -> Self:
        return self._with(self._other_live(self.turn, self.move_number), self.modifiers)

    def _other_live(self, turn: Side, move_number: int) -> ChessPosition:
        if self.is_flat:
            return CurvedPosition(self.boards.curved, self.cells, turn, (0, move_number))
        return FlatPosition(self.boards.flat, self.cells, turn, "", None, (0, move_number))

    def on(self, boards: Boards, cells: bytes, *, en_passant: bool = True) -> Self:
        """With other boards or pieces, and no castling rights."""
        live, turn, counters = self.live, self.turn, (self.halfmoves, self.move_number)
        if isinstance(live, FlatPosition):
            skipped = live.skipped if en_passant else None
            live = FlatPosition(boards.flat, cells, turn, "", skipped, counters)
        else:
            live = CurvedPosition(boards.curved, cells, turn, counters)
        return type(self)(boards, live, self.lock, self.modifiers)
