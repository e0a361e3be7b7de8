"""Algebraic notation in Curvature. A curved move names its whole origin, or none of it."""

from chess import PAWN

from rules.curvature.position import CurvaturePosition
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import KIND, letter_of
from rules.orthodox.notation import AlgebraicNotation, flat_san
from rules.position import Move


class CurvatureNotation(AlgebraicNotation[CurvaturePosition]):
    def piece_move_san(self, move: Move) -> str:
        position = self.position
        if isinstance(position.live, FlatPosition):
            return flat_san(position.live, move)
        kind, captures = position.cell(move.origin) & KIND, bool(position.captured_tile(move))
        needs_origin = (kind == PAWN and captures) or any(
            other.target == move.target
            and other.origin != move.origin
            and position.cell(other.origin) & KIND == kind
            for other in self.legal_moves
        )
        return (
            ("" if kind == PAWN else letter_of(kind))
            + (move.origin if needs_origin else "")
            + ("x" if captures else "")
            + move.target
            + (f"={move.promotion.upper()}" if move.promotion else "")
        )
