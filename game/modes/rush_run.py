"""The rules of puzzle rush: its clock, its score and combo, and which puzzle comes next."""

from random import Random

from game.computer.puzzles import Puzzle, puzzles

SECONDS, MISS_SECONDS = 180, 10
COMBO_STEP = 3  # every so many in a row earn a bonus
BONUS_SECONDS = (5, 7, 10)  # the last goes on for as long as the combo does
_CLIMB = 20  # places in the order of difficulty, for each puzzle solved
_CHOICE = 40  # each puzzle is drawn from so many neighbours in that order


class RushRun:
    def __init__(self, best: int, rng: Random) -> None:
        self.seconds: float = SECONDS
        self.score = self.combo = self.longest_combo = 0
        self.best_before = best
        self.missed: list[Puzzle] = []
        self.last_change: int | None = None  # the seconds that the last puzzle earned or cost
        self._rng, self._unseen = rng, list(puzzles())

    @property
    def is_over(self) -> bool:
        return self.seconds <= 0 or not self._unseen

    @property
    def next_bonus(self) -> int:
        return BONUS_SECONDS[min(self.combo // COMBO_STEP, len(BONUS_SECONDS) - 1)]

    def deal(self) -> Puzzle:
        easiest = max(0, min(self.score * _CLIMB, len(self._unseen) - _CHOICE))
        hardest = min(easiest + _CHOICE, len(self._unseen))
        return self._unseen.pop(self._rng.randrange(easiest, hardest))

    def solve(self) -> None:
        self.last_change = 0 if (self.combo + 1) % COMBO_STEP else self.next_bonus
        self.score, self.combo = self.score + 1, self.combo + 1
        self.longest_combo = max(self.longest_combo, self.combo)
        self.seconds += self.last_change

    def miss(self, puzzle: Puzzle) -> None:
        self.missed.append(puzzle)
        self.combo, self.last_change = 0, -MISS_SECONDS
        self.seconds -= MISS_SECONDS
