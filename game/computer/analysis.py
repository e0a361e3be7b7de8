"""The computer's opinion of each position of a game, and of the moves between them."""

import math
from dataclasses import dataclass
from functools import partial

from game.computer import jobs
from game.computer.jobs import PositionAnalysis
from game.computer.search import MATE, MATE_THRESHOLD
from game.computer.worker import Worker
from rules import Game
from rules.position import Position, indicators

QUICK_SECONDS, DEEP_SECONDS = 0.2, 1.5  # for every position, and for the one on show
_MISTAKES = ((0.25, "blunder"), (0.14, "mistake"))  # by the share of the game that a move gives up


def win_chance(score: int) -> float:
    """White's, from 0 to 1. A lead of three pawns is three in four."""
    return (1 + math.tanh(score / 550)) / 2


def format_score(score: int, position: Position, minus: str = "\u2212") -> str:
    if abs(score) < MATE_THRESHOLD:
        return f"{score / 100:+.1f}".replace("-0.0", "+0.0").replace("-", minus)
    side, turns = "White" if score > 0 else "Black", (MATE - abs(score) + 1) // 2
    if turns and indicators(position, "slot"):  # the search counts actions there, not turns
        return f"{side} wins by force"
    return f"{side} mates in {turns}" if turns else f"{side} has won"


@dataclass(frozen=True)
class Chart:
    """By ply, as far as the game has been analysed."""

    win_chances: dict[int, float]  # White's chances
    mistakes: dict[int, str]


class GameAnalysis:
    def __init__(self) -> None:
        self._worker = Worker()
        self._found: dict[
            int, tuple[Position, float, PositionAnalysis]
        ] = {}  # by ply, with the seconds
        self._chart: tuple[Game, Chart] | None = None
        self._done: tuple[Game, int] | None = None

    def at(self, game: Game, ply: int) -> PositionAnalysis | None:
        return self._found[ply][2] if self._seconds(game, ply) else None

    def _seconds(self, game: Game, ply: int) -> float:
        position, seconds, _ = self._found.get(ply, (None, 0, None))
        return seconds if position is game.positions[ply] else 0

    def mistake(self, game: Game, ply: int) -> str:
        """What was wrong with the move that led to a position, if anything."""
        before, after = (self.at(game, each) for each in (max(0, ply - 1), ply))
        if not ply or not before or not after or before.moves[:1] == game.moves[ply - 1 : ply]:
            return ""
        lost = win_chance(before.score) - win_chance(after.score)
        lost *= 1 if game.positions[ply - 1].turn == "white" else -1
        return next((name for least, name in _MISTAKES if lost >= least), "")

    def chart(self, game: Game) -> Chart:
        if not self._chart or self._chart[0] is not game:
            analyses = ((ply, self.at(game, ply)) for ply in range(len(game.positions)))
            win_chances = {
                ply: win_chance(analysis.score) for ply, analysis in analyses if analysis
            }
            mistakes = {ply: mistake for ply in win_chances if (mistake := self.mistake(game, ply))}
            self._chart = game, Chart(win_chances, mistakes)
        return self._chart[1]

    def _record(
        self, ply: int, position: Position, seconds: float, analysis: PositionAnalysis
    ) -> None:
        self._found[ply], self._chart = (position, seconds, analysis), None

    def poll(self, game: Game, shown: int) -> bool:
        """Once a frame. True if there is something new."""
        was_busy = self._worker.busy
        self._worker.poll()
        if self._worker.busy or (self._done and self._done[0] is game and self._done[1] == shown):
            return False
        unseen = (ply for ply in range(len(game.positions)) if not self._seconds(game, ply))
        ply = min(unseen, key=lambda ply: abs(ply - shown), default=shown)
        seconds = DEEP_SECONDS if self._seconds(game, ply) else QUICK_SECONDS
        self._done = (game, shown) if self._seconds(game, ply) == DEEP_SECONDS else None
        if not self._done:
            self._worker.ask(
                partial(self._record, ply, game.positions[ply], seconds),
                partial(jobs.analyse, game.rewound(ply), seconds),
            )
        return was_busy

    def close(self) -> None:
        self._worker.close()
