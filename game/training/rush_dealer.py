"""Dealing a rush: each puzzle a little harder than the last, and few for any blind guess."""

from random import Random

from game.training.guesses import hard_to_guess
from game.training.puzzles import Puzzle, puzzles

CLIMB = 3  # difficulty for each point scored
_SPREAD = 4  # of difficulty: how far chance may stray from that, so that rushes differ


class RushDealer:
    def __init__(self, rules: str, rng: Random) -> None:
        self._rng, self._unseen = rng, list(puzzles(rules))
        self._dealt: list[Puzzle] = []

    @property
    def has_more(self) -> bool:
        return any(hard_to_guess(self._unseen, self._dealt))

    def deal(self, score: int) -> Puzzle:
        def distance(puzzle: Puzzle) -> float:
            return abs(puzzle.difficulty - CLIMB * (score + 1)) + self._rng.uniform(0, _SPREAD)

        puzzle = next(hard_to_guess(sorted(self._unseen, key=distance), self._dealt))
        self._unseen.remove(puzzle)
        self._dealt.append(puzzle)
        return puzzle
