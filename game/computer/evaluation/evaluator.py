"""What the search needs to know of a rule set besides its moves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules.explainer import PositionT
from rules.position import Move

CAPTURE_GAIN = 70  # a move that gains this much takes something, or promotes


class Evaluator(ABC, Generic[PositionT]):
    """In hundredths of a pawn, for the side to move."""

    @abstractmethod
    def score(self, position: PositionT) -> int: ...

    @abstractmethod
    def gains(self, position: PositionT, moves: Sequence[Move]) -> list[int]:
        """A quick guess at what each move adds to the score, if it goes unanswered."""

    def candidate_moves(self, position: PositionT, *, at_root: bool = False) -> list[Move]:
        """The legal moves, less any that seldom matter. `at_root` is for the move to be played."""
        return position.legal_moves()

    def is_losing_capture(self, position: PositionT, move: Move) -> bool:
        """Whether a capture plainly costs more than it takes."""
        return False

    @abstractmethod
    def is_endgame(self, position: PositionT) -> bool:
        """Whether so little is left that having to move can hurt, and quiet moves decide."""

    @abstractmethod
    def is_dead_draw(self, position: PositionT) -> bool:
        """Whether neither side can expect to win."""
