"""What the search needs to know of a rule set besides its moves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from rules.position import Move, Position

Kind = TypeVar("Kind", bound=Position)
LOUD = 70  # a move that gains this much takes something, or promotes


class Evaluation(ABC, Generic[Kind]):
    """In hundredths of a pawn, for the side to move."""

    @abstractmethod
    def score(self, position: Kind) -> int: ...

    @abstractmethod
    def gains(self, position: Kind, moves: Sequence[Move]) -> list[int]:
        """A quick guess at what each move adds to the score, if it goes unanswered."""

    def worth_trying(self, position: Kind, *, first: bool = False) -> list[Move]:
        """The legal moves, less any that seldom matter. `first` is for the move to be played."""
        return position.legal_moves()

    def is_rash(self, position: Kind, move: Move) -> bool:
        """Whether a capture plainly costs more than it takes."""
        return False

    @abstractmethod
    def is_ending(self, position: Kind) -> bool:
        """Whether so little is left that having to move can hurt, and quiet moves decide."""

    @abstractmethod
    def is_dead(self, position: Kind) -> bool:
        """Whether neither side can expect to win."""
