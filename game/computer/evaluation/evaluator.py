"""What the search needs to know of a rule set besides its moves."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules.explainer import PositionT
from rules.position import PROMOTION_KINDS, Move, Position

CAPTURE_GAIN = 70  # a move that gains this much takes something, or promotes


class Evaluator(ABC, Generic[PositionT]):
    """In hundredths of a pawn, for the side to move."""

    # About the most that a move gains without a capture or promotion. Where that is small, a search
    # that is far behind need not even list such moves.
    quiet_gain: float = math.inf

    @abstractmethod
    def score(self, position: PositionT) -> int: ...

    def estimate(self, position: PositionT, guess: int | None, low: float, high: float) -> int:
        """The score, though it may be rough if it is not between `low` and `high`.

        Any `guess` follows from the score before the last move and that move's gain.
        """
        return self.score(position)

    @abstractmethod
    def gains(self, position: PositionT, moves: Sequence[Move]) -> list[int]:
        """A quick guess at what each move adds to the score, if it goes unanswered."""

    def candidate_moves(self, position: PositionT, *, at_root: bool = False) -> list[Move]:
        """The legal moves, less any that seldom matter. `at_root` is for the move to be played."""
        return position.legal_moves() if at_root else position.quick_moves()

    def loses_exchange(self, position: PositionT, move: Move) -> bool:
        """Whether the piece will plainly be taken where it lands, for more than it has won."""
        return False

    @abstractmethod
    def is_endgame(self, position: PositionT) -> bool:
        """Whether so little is left that having to move can hurt, and quiet moves decide."""

    @abstractmethod
    def is_dead_draw(self, position: PositionT) -> bool:
        """Whether neither side can expect to win."""


_USUAL = {"pawn": 100, "knight": 300, "bishop": 320, "rook": 500, "queen": 900, "king": 0}
_UNKNOWN = 300


class MaterialEvaluator(Evaluator[Position]):
    """Counting pieces serves for a rule set that has no evaluator of its own."""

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
