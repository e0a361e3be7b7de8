"""The built-in players, which player takes a seat, and how long it may think."""

from random import Random

from game.computer.engine import Engine
from game.computer.player import Decision, Player
from game.computer.search import MATE_THRESHOLD
from game.computer.sparring import SparringEngine
from game.match.player_types import RANDOM, UCI
from rules import Game

DEFAULT_SECONDS = 3.0  # for a move, with no clock
_MOVES_TO_GO, _RESERVE, _LONGEST = 30, 0.5, 20
_HOPELESS, _HOPELESS_MOVES = 1000, 3  # it resigns when this far behind for so many moves


class EnginePlayer(Player):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._hopeless_moves = 0  # in a row

    def choose(self, game: Game, seconds: float) -> Decision:
        result = self._engine.think(game, seconds)
        after = game.play(result.moves[0])
        dead = self._engine.evaluator.is_dead_draw(after.position)
        offers_draw = dead and self._engine.accepts_draw(after, result.score)
        hopeless = not dead and self._is_hopeless(game, result.score)
        self._hopeless_moves = self._hopeless_moves + 1 if hopeless else 0
        # It lets the opponent have a mate that is about to be given.
        would_resign = self._hopeless_moves >= _HOPELESS_MOVES and result.score > -MATE_THRESHOLD
        return Decision(result.moves[0], offers_draw, would_resign)

    def _is_hopeless(self, game: Game, score: int) -> bool:
        """Measured from the start, so that it plays on when it has given odds."""
        start = game.positions[0]
        odds = self._engine.evaluator.score(start) * (1 if start.turn == game.turn else -1)
        return score < min(odds, 0) - _HOPELESS


class RandomPlayer(Player):
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, game: Game, seconds: float) -> Decision:
        return Decision(self._rng.choice(game.legal_moves()))


def player_for(who: str, game: Game, rng: Random) -> Player:
    """After a colon comes a UCI engine's program, or a level's style.

    A ladder opponent has a second colon, and after it any rule that it does not use.
    """
    kind, _, detail = who.partition(":")
    if kind == UCI:
        from game.computer.uci_engine import UciPlayer  # chess.engine is slow to import

        return UciPlayer(detail)
    if kind == RANDOM:
        return RandomPlayer(rng)
    if ":" in detail:
        return EnginePlayer(SparringEngine(game, int(kind), rng, *detail.split(":")))
    return EnginePlayer(Engine(game, int(kind), rng, style=detail))


def seconds_for_move(left: float, increment: float) -> float:
    """The seconds to spend on a move. Asking and answering take a little, so some are kept back."""
    spare = max(0, left - _RESERVE)
    return max(0.005, min(spare / _MOVES_TO_GO + 0.8 * increment, spare / 3, _LONGEST))
