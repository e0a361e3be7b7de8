"""The eight levels: one search, held back in different ways."""

import time
from random import Random
from typing import NamedTuple

from game.computer.proof import Proof
from game.computer.search import DECIDED, MATE, MAX_PLY, Line, Search
from rules import Game, Move


class Level(NamedTuple):
    share: float  # of the time allowed
    depth: int
    whim: int  # the spread of its misjudgement of each move
    haste: float = 0  # how often it does not look at the reply at all


LEVELS = {
    1: Level(0.1, 1, 70, 0.45),
    2: Level(0.1, 1, 55, 0.15),
    3: Level(0.1, 2, 50, 0.04),
    4: Level(0.1, 2, 28),
    5: Level(0.15, 3, 18),
    6: Level(0.25, 4, 10),
    7: Level(0.45, 6, 3),
    8: Level(1, MAX_PLY, 0),
}
_OPENING_PLIES, _OPENING_WHIM = 8, 14
_TIME_FOR_PROOF = 0.75  # seconds; with less, the search has better uses for them
_LEAST_SECONDS = 0.02
_WON = 700  # past this lead, whims would only keep it from finishing


class Thinker:
    """For one game. It remembers what it has searched from move to move."""

    def __init__(self, game: Game, level: int = max(LEVELS), rng: Random | None = None) -> None:
        """With no `rng` it has no whims."""
        from game.computer.evaluation.catalogue import evaluation_for  # a window needs none

        self.evaluation = evaluation_for(game.position)
        self.search, self._level, self._rng = Search(self.evaluation), LEVELS[level], rng

    def think(self, game: Game, seconds: float, moves: list[Move] | None = None) -> Line:
        level, position, start = self._level, game.position, time.monotonic()
        seconds = max(seconds * level.share, min(seconds, _LEAST_SECONDS))
        moves = moves or self.evaluation.worth_trying(position, first=True)
        whims = self._whims(game, moves)
        if self._rng and self._rng.random() < level.haste and (line := self._glance(game, whims)):
            return line
        if seconds >= _TIME_FOR_PROOF and (line := _short_mate(game, start + seconds / 2)):
            return line
        depth = level.depth if len(moves) > 1 else min(level.depth, 3)
        return self.search.best(game.positions, start + seconds, depth, whims)

    def _whims(self, game: Game, moves: list[Move]) -> dict[Move, int]:
        if not self._rng:
            return dict.fromkeys(moves, 0)
        spread = max(self._level.whim, _OPENING_WHIM * (len(game.moves) < _OPENING_PLIES))
        if self.evaluation.is_ending(game.position) and self.evaluation.score(game.position) > _WON:
            spread //= 8
        return {move: round(self._rng.gauss(0, spread)) for move in moves}

    def _glance(self, game: Game, whims: dict[Move, int]) -> Line | None:
        """As a beginner plays: the move that looks best, with no thought for the reply."""
        position, score = game.position, self.evaluation.score(game.position)
        if self.evaluation.is_ending(position) or any(Proof(game.turn).moves(position, 1)):
            return None
        gains = dict(zip(whims, self.evaluation.gains(position, list(whims)), strict=True))
        return Line((max(whims, key=lambda move: gains[move] + whims[move]),), score, 0)

    def takes_draw(self, game: Game, score: int) -> bool:
        """`score` is the search's, for the side that is asked."""
        if self.evaluation.is_dead(game.position):
            return score < DECIDED
        return score < (20 if len(game.moves) >= 60 else -150)


def _short_mate(game: Game, deadline: float) -> Line | None:
    """The search prunes, so it can be slow to see a mate in two that begins quietly."""
    proof = Proof(game.turn, hurry=lambda: time.monotonic() > deadline)
    for turns in (1, 2):
        for move in proof.moves(game.position, turns):
            if not (outcome := game.play(move).outcome()) or outcome.winner:
                return Line((move,), MATE - (2 * turns - 1), 2 * turns - 1)
    return None
