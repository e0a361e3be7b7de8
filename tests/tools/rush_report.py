"""Deals seeded rushes to a player who solves everything, and prints how fair and even they are."""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean

from game.training.guesses import guesses_that_solve
from game.training.puzzles import GAMES
from game.training.rush_dealer import RushDealer

SEEDS, LENGTH = 1000, 25


def dealt(rules, seed):
    dealer = RushDealer(rules, Random(seed))
    return [dealer.deal(score) for score in range(LENGTH)]


def most_by_one_guess(rush):
    """In any ten in a row."""
    tens = (rush[start : start + 10] for start in range(len(rush) - 9))
    counts = (Counter(guess for each in ten for guess in guesses_that_solve(each)) for ten in tens)
    return max(max(each.values(), default=0) for each in counts)


def mean_difficulties(rushes):
    return [mean(each.difficulty for each in place) for place in zip(*rushes, strict=True)]


def report(name, rushes):
    most, means = list(map(most_by_one_guess, rushes)), mean_difficulties(rushes)
    steps = [after - before for before, after in pairwise(means)]
    jumps = (max(b.difficulty - a.difficulty for a, b in pairwise(rush)) for rush in rushes)
    print(f"{name}: one guess solves at most {max(most)} of ten")
    print(f"  rushes in which it solves over three: {mean(each > 3 for each in most):.0%}")
    print("  mean difficulty:", *(round(each) for each in means))
    print(f"  its steps: {min(steps):.1f} to {max(steps):.1f}")
    print(f"  a rush's largest step, on average: {mean(jumps):.1f}")
    print("  sum of the first 5, 10, 15, 20:", *(round(sum(means[:n])) for n in (5, 10, 15, 20)))


if __name__ == "__main__":
    for rules in GAMES:
        report(rules, [dealt(rules, seed) for seed in range(SEEDS)])
