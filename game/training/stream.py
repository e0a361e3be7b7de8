"""The stream of rated puzzles: the player's rating, their weak ideas, and what comes next."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.ratings.rating import NEWCOMER, Rating, expected_score, updated
from game.training.attempts import Attempt
from game.training.guesses import hard_to_guess
from game.training.puzzles import GAMES, IDEAS, Puzzle, puzzle_of_the_day, puzzles

_EASIEST, _STEP = 500, 14  # the rating of difficulty 0, and what each point of difficulty adds
_HANDICAP = 190  # so far below the player's rating, three puzzles in four are solved
_RUN = 3  # clean solves in a row, which suggest that a provisional rating is too low
_SPREAD = 100  # of rating: how far chance may stray from that
_OTHER_GAME = 250  # of rating: how much nearer the other game's puzzle must be, to be dealt
_LEANING, _LEAN = 0.4, 250  # how often a weak idea is favoured, and by how much of rating
DAYS_KEPT_BACK = 30  # whose puzzles of the day are not dealt
RECENT = 120  # the attempts that weak ideas are judged by
LEAST_TRIES = 8  # with an idea, and without it
_LEAST_SHORTFALL = 2.6  # standard errors; there are eleven ideas for chance to choose from
_MOST_NAMED = 2
_SHORT_LIST = 12  # of the nearest puzzles, among which one that is hard to guess is preferred


def rating_of(puzzle: Puzzle) -> Rating:
    return Rating(_EASIEST + _STEP * puzzle.difficulty)


@cache
def _by_id() -> Mapping[str, Puzzle]:
    return {each.id: each for rules in GAMES for each in puzzles(rules)}


class WeakIdea(NamedTuple):
    idea: str
    solved: int
    tried: int


class PuzzleRating:
    """The rated attempts, replayed."""

    def __init__(self) -> None:
        self.rating = NEWCOMER
        self.attempts: list[Attempt] = []

    def follow(self, log: Iterable[Attempt]) -> None:
        """It replays only what is new, unless another window has put something in between."""
        attempts = [each for each in log if each.is_rated and each.puzzle in _by_id()]
        if attempts[: len(self.attempts)] != self.attempts:
            self.rating, self.attempts = NEWCOMER, []
        for each in attempts[len(self.attempts) :]:
            self.rating = updated(self.rating, rating_of(_by_id()[each.puzzle]), each.is_clean)
        self.attempts = attempts

    @property
    def aim(self) -> float:
        """The next puzzle's rating. Easy ones would take long to place a strong newcomer."""
        run = [each.is_clean for each in self.attempts[-_RUN:]]
        is_underrated = self.rating.is_provisional and run == [True] * _RUN
        return self.rating.value - _HANDICAP * (not is_underrated)

    def weak_ideas(self) -> list[WeakIdea]:
        """Missed more than the rest, and more than their difficulty or chance would explain.

        The weakest's puzzles are then left out, or missing shadows would make shifts look weak too.
        """
        recent = [(_by_id()[each.puzzle], each.is_clean) for each in self.attempts[-RECENT:]]
        tries, found = recent, list[WeakIdea]()
        while len(found) < _MOST_NAMED:
            shortfall, idea = max((self._shortfall(idea, tries), idea) for idea in IDEAS)
            if shortfall < _LEAST_SHORTFALL:
                break
            results = [solved for puzzle, solved in recent if idea in puzzle.ideas]
            found.append(WeakIdea(idea, sum(results), len(results)))
            tries = [each for each in tries if idea not in each[0].ideas]
        return found

    def _shortfall(self, idea: str, tries: Sequence[tuple[Puzzle, bool]]) -> float:
        """In standard errors, between the puzzles that have the idea and the others."""
        with_it = [each for each in tries if idea in each[0].ideas]
        others = [each for each in tries if idea not in each[0].ideas]
        if min(len(with_it), len(others)) < LEAST_TRIES:
            return 0
        share = fmean(solved for _, solved in tries)
        error = math.sqrt(share * (1 - share) * (1 / len(with_it) + 1 / len(others)))
        return error and (self._surplus(others) - self._surplus(with_it)) / error

    def _surplus(self, tries: Sequence[tuple[Puzzle, bool]]) -> float:
        """The share solved, less the share that the rating predicts."""
        return fmean(done - expected_score(self.rating, rating_of(each)) for each, done in tries)


def weakness_words(weak: Sequence[WeakIdea]) -> str:
    kinds = " and ".join(
        f"{IDEAS[idea].name.lower()} puzzles ({solved} of {tried} solved)"
        for idea, solved, tried in weak
    )
    return kinds and f"You are weakest at {kinds}, so more of those will come."


def next_puzzle(
    rules: str,
    player: PuzzleRating,
    last_tried: Callable[[Puzzle], date | None],
    today: date,
    seed: str,
) -> Puzzle:
    """A fresh one, of that game while it has any that suit, or else the one tried longest ago.

    It is the same until it has been tried, so leaving is no way to skip a hard one.
    """
    kept_back = {puzzle_of_the_day(today + timedelta(days)).id for days in range(DAYS_KEPT_BACK)}
    pool = [each for each in _by_id().values() if each.id not in kept_back]
    if not (fresh := [each for each in pool if not last_tried(each)]):
        return min(pool, key=lambda each: (last_tried(each), each.rules != rules))
    rng, aim = Random(f"{seed} {len(player.attempts)}"), player.aim
    weak = {each.idea for each in player.weak_ideas()} if rng.random() < _LEANING else set()

    def distance(puzzle: Puzzle) -> float:
        bias = _OTHER_GAME * (puzzle.rules != rules) - _LEAN * bool(weak.intersection(puzzle.ideas))
        return abs(rating_of(puzzle).value - aim) + rng.uniform(0, _SPREAD) + bias

    ranked = sorted(fresh, key=distance)
    dealt = [_by_id()[each.puzzle] for each in player.attempts]
    return next(hard_to_guess(ranked[:_SHORT_LIST], dealt), ranked[0])
