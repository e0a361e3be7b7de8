"""What the game asks of anything that chooses moves."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from rules import Game, Move


@dataclass(frozen=True)
class Decision:
    move: Move
    offers_draw: bool = False
    would_resign: bool = False  # in place of the move, where that is allowed


class Player(ABC):
    """For one game."""

    @abstractmethod
    def choose(self, game: Game, seconds: float) -> Decision: ...

    def close(self) -> None:  # noqa: B027
        """Let go of whatever it has started."""
