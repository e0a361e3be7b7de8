"""The built-in players, which player takes a seat, and how long it may think."""

from random import Random

from game.computer.engine import Engine
from game.computer.player import Decision, Player
from game.match.player_types import RANDOM, UCI
from rules import Game

DEFAULT_SECONDS = 3.0  # for a move, with no clock
_MOVES_TO_GO, _RESERVE, _LONGEST = 30, 0.5, 20


class EnginePlayer(Player):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def choose(self, game: Game, seconds: float) -> Decision:
        result = self._engine.think(game, seconds)
        after = game.play(result.moves[0])
        dead = self._engine.evaluator.is_dead_draw(after.position)
        return Decision(result.moves[0], dead and self._engine.accepts_draw(after, result.score))


class RandomPlayer(Player):
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, game: Game, seconds: float) -> Decision:
        return Decision(self._rng.choice(game.legal_moves()))


def player_for(who: str, game: Game, rng: Random) -> Player:
    kind, _, program = who.partition(":")
    if kind == UCI:
        from game.computer.uci_engine import UciPlayer  # chess.engine is slow to import

        return UciPlayer(program)
    return RandomPlayer(rng) if kind == RANDOM else EnginePlayer(Engine(game, int(kind), rng))


def seconds_for_move(left: float, increment: float) -> float:
    """The seconds to spend on a move. Asking and answering take a little, so some are kept back."""
    spare = max(0, left - _RESERVE)
    return max(0.005, min(spare / _MOVES_TO_GO + 0.8 * increment, spare / 3, _LONGEST))
