"""Counting pieces: it serves for a rule set that has no evaluator of its own."""

from collections.abc import Sequence

from game.computer.evaluation.evaluator import Evaluator
from rules.position import PROMOTION_KINDS, Move, Position

_USUAL = {"pawn": 100, "knight": 300, "bishop": 320, "rook": 500, "queen": 900, "king": 0}
_UNKNOWN = 300


class MaterialEvaluator(Evaluator[Position]):
    def score(self, position: Position) -> int:
        return sum(
            _USUAL.get(piece.kind, _UNKNOWN) * (1 if piece.side == position.turn else -1)
            for piece in position.pieces().values()
        )

    def gains(self, position: Position, moves: Sequence[Move]) -> list[int]:
        pieces = position.pieces()
        return [
            (
                _USUAL.get(pieces[taken].kind, _UNKNOWN)
                if (taken := position.captured_tile(move))
                else 0
            )
            + (_USUAL[PROMOTION_KINDS[move.promotion]] if move.promotion else 0)
            for move in moves
        ]

    def is_endgame(self, position: Position) -> bool:
        return True  # so that nothing is pruned on the word of so rough a score

    def is_dead_draw(self, position: Position) -> bool:
        return False
