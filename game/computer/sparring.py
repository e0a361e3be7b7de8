"""The engine as a ladder opponent: it uses no untaught rule, and is not beaten at once."""

from collections.abc import Callable
from random import Random

from game.computer.engine import Engine
from game.computer.search import SearchResult
from game.computer.solver import Solver
from rules import Game
from rules.position import SHIFT, Move, Position, opponent

# On each of its first turns, it allows no forced win in so many moves, however careless its level.
_WARY_OF = 2, 2, 1


def _is_flat(position: Position) -> bool:
    return position.geometry.name == "flat"


def _makes_shadows(position: Position, move: Move) -> bool:
    """It leaves pieces as shadows, or puts one where a shift would."""
    shades = position.geometry.shades
    tiles = position.pieces() if move == SHIFT else [move.target]
    return "extra" in map(shades.get, tiles)


_USES: dict[str, Callable[[Position, Move], bool]] = {
    "": lambda position, move: False,
    # It may shift back from the flat board, since the player has then shifted first.
    "shift": lambda position, move: move == SHIFT and not _is_flat(position),
    "shadows": _makes_shadows,
}


def moves_without(rule: str, position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if not _USES[rule](position, move)]


class SparringEngine(Engine):
    def __init__(self, game: Game, level: int, rng: Random, style: str, unused_rule: str) -> None:
        super().__init__(game, level, rng, style)
        self._unused_rule = unused_rule

    def think(self, game: Game, seconds: float, moves: list[Move] | None = None) -> SearchResult:
        position, turn = game.position, len(game.moves) // 2
        moves = moves or moves_without(self._unused_rule, position) or list(position.legal_moves())
        for horizon in range(_WARY_OF[turn] if turn < len(_WARY_OF) else 0, 0, -1):
            if result := self._best_that_lasts(game, seconds, moves, horizon):
                return result
        return super().think(game, seconds, moves)

    def _best_that_lasts(
        self, game: Game, seconds: float, moves: list[Move], horizon: int
    ) -> SearchResult | None:
        """None if every move loses by force within so many of the other side's."""
        solver, untried = Solver(opponent(game.turn)), list(moves)
        while untried:
            result = super().think(game, seconds, untried)
            move = result.moves[0]
            # A move that it was not offered is a mate that the engine has found.
            if move not in untried or not solver.is_forced(game.position.after(move), horizon):
                return result
            untried.remove(move)
        return None
