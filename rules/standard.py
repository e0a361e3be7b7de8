"""Orthodox chess, drawn at once where the laws would let a player claim."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

import chess

from rules.orthodox.fen import check_armies, check_flat_pawns, check_waiting_king, parse_fen
from rules.orthodox.flat_position import FlatPosition
from rules.position import Move, RulesError, Side
from rules.words import quoted

if TYPE_CHECKING:
    from rules.orthodox.draft import ChessDraft

_NUMBERS = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}


class StandardPosition(FlatPosition):
    numbers = _NUMBERS

    @classmethod
    def parse(cls, text: str) -> Self:
        cells, board, further = parse_fen(text)
        if further:
            is_curvature = further[0].lower() in ("flat", "curved")
            hint = " That field belongs to Curvature." if is_curvature else ""
            raise RulesError(f"A standard position cannot go on with {quoted(further[0])}.{hint}")
        check_armies(cells)
        check_flat_pawns(board)
        position = cls(cells, board)
        check_waiting_king(position)
        return position

    def after(self, move: Move) -> Self:
        cells, board = self._pushed(move)
        return type(self)(bytes(cells), board)

    def with_turn(self, side: Side) -> Self:
        return type(self)(self.cells, self._board_with_turn(side))

    def fen(self) -> str:
        return self.board.fen()

    def draft(self) -> ChessDraft:
        from rules.orthodox.draft import ChessDraft  # only the set-up board needs it

        return ChessDraft(
            cells=self.cells,
            turn=self.turn,
            castling=self.board.castling_rights,
            en_passant=self.board.ep_square,
            counters=(self.halfmoves, self.move_number),
        )

    def can_win(self, side: Side) -> bool:
        return not self.board.has_insufficient_material(side == "white")

    def ended_by_rule(self, occurrences: int) -> str | None:
        if self.board.is_insufficient_material():
            return "insufficient-material"
        return super().ended_by_rule(occurrences) or (
            "fifty-move" if self.halfmoves >= 100 else None
        )
