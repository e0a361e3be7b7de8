"""Deals the rated stream to simulated solvers: python -m tests.tools.stream_report [SOLVERS]

A solver has a true rating, and solves each puzzle with the chance that Elo's formula gives.
"""

import sys
from datetime import date
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.training.attempts import Attempt
from game.training.stream import PuzzleRating, next_puzzle, rating_of

TODAY = date(2026, 6, 1)
PUZZLES, SETTLED = 120, 20
WEAKNESS = 400  # of rating


class Step(NamedTuple):
    puzzle: object
    solved: bool
    rating: float


def simulate(strength, seed, count=PUZZLES, weak_at="", rules="pocket"):
    """Each step, and the rating at the end."""
    rng, player, log, tried, steps = Random(f"{strength} {seed}"), PuzzleRating(), [], {}, []
    for _ in range(count):
        puzzle = next_puzzle(rules, player, lambda each: tried.get(each.id), TODAY, str(seed))
        lead = strength - WEAKNESS * (weak_at in puzzle.ideas) - rating_of(puzzle).value
        solved, tried[puzzle.id] = rng.random() < 1 / (1 + 10 ** (-lead / 400)), TODAY
        log.append(Attempt(puzzle.id, TODAY, solved, is_rated=True))
        player.follow(log)
        steps.append(Step(puzzle, solved, player.rating.value))
    return steps, player


def main(solvers=20):
    print("true rating | error after 10, 30, 120 | solved after the 20th | told of a weakness")
    for strength in (600, 800, 1100, 1400, 1700, 2000):
        runs = [simulate(strength, seed) for seed in range(solvers)]
        errors = [
            fmean(abs(steps[at - 1].rating - strength) for steps, _ in runs) for at in (10, 30, 120)
        ]
        share = fmean(step.solved for steps, _ in runs for step in steps[SETTLED:])
        named = sum(bool(player.weak_ideas()) for _, player in runs)
        print(f"{strength} | {[round(each) for each in errors]} | {share:.0%} | {named}/{solvers}")
    print("weak at | named after 120 | another named | its share of the last 60, and without")
    usual = [simulate(1200, seed)[0] for seed in range(solvers)]
    for idea in ("shift", "shadow", "quiet"):
        runs = [simulate(1200, seed, weak_at=idea) for seed in range(solvers)]
        names = [{each.idea for each in player.weak_ideas()} for _, player in runs]
        shares = (
            fmean(idea in step.puzzle.ideas for steps in group for step in steps[-60:])
            for group in ([steps for steps, _ in runs], usual)
        )
        right, wrong = sum(idea in it for it in names), sum(bool(it - {idea}) for it in names)
        print(f"{idea} | {right}/{solvers} | {wrong}/{solvers} |", *(f"{s:.0%}" for s in shares))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
