"""A quick look over a finished game, for the move that decided it."""

import time
from dataclasses import dataclass
from itertools import pairwise

from game.computer.chances import as_played, win_chance
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import Search
from rules import Game

_SECONDS, _DEPTH = 1.5, 2  # for the whole game, and the most for any position
_MOST_PLIES = 400
_LEAST_SWING = 0.1
_IN_HAND = 0.45  # the winner's chances never fell below this after the turning point


@dataclass(frozen=True)
class GameCourse:
    win_chances: tuple[float, ...]  # White's, in each of the last positions, less any odds given
    turning_point: int | None  # the ply that the deciding move led to


def course_of(game: Game) -> GameCourse:
    outcome, search = game.outcome(), Search(evaluator_for(game.position))
    first = max(0, len(game.moves) - _MOST_PLIES)
    positions = [as_played(game, ply).position for ply in range(first, len(game.positions))]
    start = game.positions[0]
    odds = search.evaluator.score(start) * (1 if start.turn == "white" else -1)
    chances = []
    for position in positions:
        if ending := position.outcome(1):
            chances.append({"white": 1, "black": 0, None: 0.5}[ending.winner])
            continue
        score = search.best([position], time.monotonic() + _SECONDS / len(positions), _DEPTH).score
        chances.append(win_chance((score if position.turn == "white" else -score) - odds))
    if not first:
        chances[0] = 0.5  # the start is level, since the odds have been taken off
    ply = turning_point(chances, outcome.winner if outcome else None)
    return GameCourse(tuple(chances), None if ply is None else first + ply)


def turning_point(chances: list[float], winner: str | None) -> int | None:
    """The winner's greatest gain that lasted or, in a draw, the greatest lead thrown away."""
    if winner:
        own = [each if winner == "white" else 1 - each for each in chances]
        behind = max((ply for ply, each in enumerate(own) if each < _IN_HAND), default=0)
        swings = {ply: own[ply] - own[ply - 1] for ply in range(behind + 1, len(own))}
    else:
        leads = pairwise(abs(each - 0.5) for each in chances)
        swings = {ply: before - after for ply, (before, after) in enumerate(leads, start=1)}
    ply = max(swings, key=swings.__getitem__, default=None)
    return ply if ply and swings[ply] >= _LEAST_SWING else None
