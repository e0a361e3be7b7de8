"""The puzzles: what each one is, how hard it is, which is today's, and how the player did."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from game.storage.progress import PlayerProgress
from rules import Game

GAMES = ("pocket", "curvature")  # the rule sets that have puzzles, each in a file of its own
_STAR_STEPS = (20, 40, 55, 70)  # the difficulty at which each further star begins
MOST_STARS = len(_STAR_STEPS) + 1
_DAILY_STARS = (2, 3, 4)
_VALUES = "a knight or bishop is 3, a rook 5, a queen 9"


class Idea(NamedTuple):
    name: str
    hint: str


# A puzzle's hint is that of its first idea in this order.
IDEAS = {
    "shadow": Idea("Shadow", "Think of what a shift does to the pieces on extra tiles."),
    "sacrifice": Idea("Sacrifice", "Be ready to give something up."),
    "promotion": Idea("Promotion", "A pawn is close to promoting."),
    "bare": Idea("Bare king", "Taking every piece but the king wins too."),
    "shift": Idea("Shift", "Look at the other board."),
    "discovery": Idea("Discovered attack", "One of your pieces is in the way of another."),
    "fork": Idea("Fork", "One piece can attack two at once."),
    "quiet": Idea("Quiet move", "Not every move has to check or capture."),
    "loose": Idea("Free capture", "Something can be taken at once."),
    "route": Idea("Curved route", "A piece can go where it could not on the flat board."),
    "mate": Idea("Checkmate", "Take away the king's last tile."),
}


@dataclass(frozen=True)
class Puzzle:
    id: str  # stored in the player's progress, so it never changes
    fen: str
    turns: int
    gain: int  # the points to be won and kept; 0 where the goal is to win the game
    solution: str  # one line, in coordinates. No other first move forces the goal
    difficulty: int = 0  # up to 100
    ideas: tuple[str, ...] = ()
    rules: str = "curvature"

    @property
    def goal(self) -> str:
        aim = "Win material" if self.gain else "Win" if "bare" in self.ideas else "Mate"
        return f"{aim} in {self.turns}"

    @property
    def task(self) -> str:
        count = f" Come out {self.gain} points better: {_VALUES}." if self.gain else ""
        ways = " Mate, or take every piece but the king." * ("bare" in self.ideas)
        return f"{self.game().turn.title()} to play.{count}{ways}"

    @property
    def first_move(self) -> str:
        return self.solution.split()[0]

    @property
    def stars(self) -> int:
        return 1 + bisect_right(_STAR_STEPS, self.difficulty)

    def game(self) -> Game:
        return Game.start(self.rules, self.fen)


class PuzzleSet(NamedTuple):
    title: str
    puzzles: Sequence[Puzzle]


@cache
def puzzles(rules: str) -> tuple[Puzzle, ...]:
    """The easiest first."""
    text = files(__package__).joinpath(f"{rules}_puzzles.json").read_text(encoding="utf-8")
    return tuple(Puzzle(**each | {"ideas": tuple(each["ideas"])}) for each in json.loads(text))


@cache
def number_of(puzzle: Puzzle) -> int:
    return puzzles(puzzle.rules).index(puzzle) + 1


def puzzle_of_the_day(day: date) -> Puzzle:
    """Ids are hashes, so taking them in order shuffles the puzzles without repeating any.

    Any change to this pool would change the puzzle of every date, so it stays as released.
    """
    pool = _daily_pool()
    return pool[day.toordinal() % len(pool)]


@cache
def _daily_pool() -> list[Puzzle]:
    pool = (each for each in puzzles("curvature") if each.stars in _DAILY_STARS)
    return sorted(pool, key=lambda each: each.id)


SHOWN, SECOND_TRY, CLEAN = 1, 2, 3
RESULT_NAMES = {CLEAN: "Clean solve", SECOND_TRY: "Second try", SHOWN: "Answer shown"}
_RESULTS, _DAYS, _SLIPS = "puzzles", "daily", "puzzle-slips"


class PuzzleRecord:
    """The first result stands, since a second time the answer is known."""

    def __init__(self, progress: PlayerProgress) -> None:
        self._progress = progress

    def result(self, puzzle_id: str) -> int:
        """0 if it has not been finished."""
        return min(max(self._progress.get(_RESULTS, puzzle_id), 0), CLEAN)

    def result_on(self, day: date) -> int:
        return min(max(self._progress.get(_DAYS, day.isoformat()), 0), CLEAN)

    def has_tried(self, puzzle_id: str) -> bool:
        return bool(self.result(puzzle_id) or self._progress.get(_SLIPS, puzzle_id))

    def slip(self, puzzle_id: str) -> None:
        """A wrong move or a hint. It is saved, so that starting again does not wipe it out."""
        self._progress.improve(_SLIPS, puzzle_id, 1)

    def finish(self, puzzle_id: str, *, shown: bool = False, day: date | None = None) -> int:
        """Record that it was solved or shown, perhaps as a day's puzzle. Gives what that earns."""
        earned = SHOWN if shown else SECOND_TRY if self._progress.get(_SLIPS, puzzle_id) else CLEAN
        if earlier := self.result(puzzle_id):
            earned = min(earned, earlier)
        else:
            self._progress.improve(_RESULTS, puzzle_id, earned)
        if day and not self.result_on(day):
            self._progress.improve(_DAYS, day.isoformat(), earned)
        return earned

    def streak(self, today: date) -> int:
        """Days in a row whose puzzle was solved. Today's may be still to come."""
        last, days = today if self.result_on(today) else today - timedelta(1), 0
        while self.result_on(last - timedelta(days)) > SHOWN:
            days += 1
        return days
