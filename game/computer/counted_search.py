"""A search that is limited by nodes, so that it sees as far on a slow or busy machine."""

import time
from typing import Any

from game.computer.evaluation.evaluator import Evaluator
from game.computer.search import MAX_PLY, Search, SearchResult
from rules import Game, Move

_USUAL_RATE = 25_000  # nodes a second
_LEAST_RATE = 12_000  # where nodes come more slowly, as on the largest boards, time is the limit
_NODES_A_READING = 16  # the processor's clock is slow to read
_FORCED_DEPTH = 3


class CountedSearch(Search):
    """Its clock shows the seconds that its nodes would usually take, from 0."""

    def __init__(self, evaluator: Evaluator[Any]) -> None:
        super().__init__(evaluator)
        self._began, self._least_count = time.process_time(), 0.0

    def now(self) -> float:
        if not self.nodes % _NODES_A_READING:
            self._least_count = (time.process_time() - self._began) * _LEAST_RATE
        return max(self.nodes, self._least_count) / _USUAL_RATE

    def within(self, game: Game, nodes: float, moves: list[Move] | None = None) -> SearchResult:
        moves = moves or self.evaluator.candidate_moves(game.position, at_root=True)
        depth = MAX_PLY if moves[1:] else _FORCED_DEPTH
        self.nodes, self._began = 0, time.process_time()
        return self.best(game.positions, nodes / _USUAL_RATE, depth, dict.fromkeys(moves, 0))
