"""Play on the curved board, as if there were no shift."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache

from chess import PAWN

from rules.orthodox.cells import HEADING, KIND, PROMOTIONS
from rules.orthodox.movement import Movement
from rules.orthodox.position import ChessPosition
from rules.position import Move, Side, opponent


@cache
def _pawn_after(movement: Movement, cell: int, origin: int, target: int) -> int:
    """With the heading that it has there."""
    (stop,) = movement.ray_to(cell, origin, target)
    return cell % HEADING | stop.heading * HEADING


class CurvedPosition(ChessPosition):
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
            cell = _pawn_after(self.movement, cell, origin, target)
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
