"""Dealing a rush: each puzzle a little harder than the last, and few for any blind guess."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from game.training.guesses import guesses_that_solve
from game.training.puzzles import Puzzle, puzzles

CLIMB = 3  # difficulty for each point scored
_SPREAD = 4  # of difficulty: how far chance may stray from that, so that rushes differ
_IN_A_ROW, _MOST_BY_ONE_GUESS = 10, 3


class RushDealer:
    def __init__(self, rules: str, rng: Random) -> None:
        self._rng, self._unseen = rng, list(puzzles(rules))
        self._dealt: list[Puzzle] = []

    @property
    def has_more(self) -> bool:
        return any(self._fair(self._unseen))

    def deal(self, score: int) -> Puzzle:
        def distance(puzzle: Puzzle) -> float:
            return abs(puzzle.difficulty - CLIMB * (score + 1)) + self._rng.uniform(0, _SPREAD)

        puzzle = next(self._fair(sorted(self._unseen, key=distance)))
        self._unseen.remove(puzzle)
        self._dealt.append(puzzle)
        return puzzle

    def _fair(self, candidates: list[Puzzle]) -> Iterator[Puzzle]:
        """Neither the last puzzle's move or guesses may work again, nor an overused guess."""
        recent = [guesses_that_solve(each) for each in self._dealt[1 - _IN_A_ROW :]]
        counts = Counter(guess for guesses in recent for guess in guesses)
        spent = {guess for guess in counts if counts[guess] >= _MOST_BY_ONE_GUESS}
        spent.update(*recent[-1:])
        last_move = self._dealt[-1].first_move if self._dealt else None
        return (
            each
            for each in candidates
            if each.first_move != last_move and spent.isdisjoint(guesses_that_solve(each))
        )
