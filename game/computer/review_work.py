"""Sharing a review between processes, one for each core."""

import os
from functools import partial

from game.computer.review import Verdict, judge, stretches
from game.computer.worker import Worker
from rules import Game

_MOST_PROCESSES = 4


class ReviewWork:
    """The stretches are handed out in order, so that the first mistakes are known first."""

    def __init__(self, game: Game, first: int = 0, processes: int = os.cpu_count() or 1) -> None:
        """It leaves out the moves before `first`. Nothing starts until it is polled."""
        self._game, self._next_ply, self._stretches = game, first, stretches(game, first)
        self._workers = [Worker() for _ in range(min(processes, _MOST_PROCESSES))]
        self._waiting: dict[int, Verdict] = {}  # by ply, for earlier ones to be judged

    @property
    def judged(self) -> int:
        """How many moves, whether or not their verdicts have been given out."""
        return self._next_ply + len(self._waiting)

    def poll(self) -> list[Verdict]:
        """The verdicts that follow those already given. Raises UserError if a process has died."""
        for worker in self._workers:
            worker.poll()
            if worker.busy:
                continue
            if stretch := next(self._stretches, None):
                worker.ask(partial(self._take, stretch), partial(judge, self._game, stretch))
            else:
                worker.close()
        ready = []
        while self._next_ply in self._waiting:
            ready.append(self._waiting.pop(self._next_ply))
            self._next_ply += 1
        return ready

    def _take(self, stretch: range, verdicts: list[Verdict]) -> None:
        self._waiting.update(zip(stretch, verdicts, strict=True))

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
