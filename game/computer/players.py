"""Everything but a person that can take a seat."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from game.computer.levels import Thinker
from game.match.seats import RANDOM, UCI
from rules import Game, Move

USUAL_SECONDS = 3.0  # for a move, with no clock
_MOVES_TO_GO, _RESERVE, _LONGEST = 30, 0.5, 20


class Choice(NamedTuple):
    move: Move
    offers_draw: bool = False


class Player(ABC):
    """For one game."""

    @abstractmethod
    def choose(self, game: Game, seconds: float) -> Choice: ...

    def close(self) -> None:  # noqa: B027
        """Let go of whatever it has started."""


class Computer(Player):
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker

    def choose(self, game: Game, seconds: float) -> Choice:
        line = self._thinker.think(game, seconds)
        after = game.play(line.moves[0])
        dead = self._thinker.evaluation.is_dead(after.position)
        return Choice(line.moves[0], dead and self._thinker.takes_draw(after, line.score))


class RandomMover(Player):
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, game: Game, seconds: float) -> Choice:
        return Choice(self._rng.choice(game.legal_moves()))


def player_for(who: str, game: Game, rng: Random) -> Player:
    kind, _, program = who.partition(":")
    if kind == UCI:
        from game.computer.uci import Engine  # chess.engine is slow to import

        return Engine(program)
    return RandomMover(rng) if kind == RANDOM else Computer(Thinker(game, int(kind), rng))


def budget(left: float, increment: float) -> float:
    """The seconds to spend on a move. Asking and answering take a little, so some are kept back."""
    spare = max(0, left - _RESERVE)
    return max(0.005, min(spare / _MOVES_TO_GO + 0.8 * increment, spare / 3, _LONGEST))
