"""The puzzles: what each one is, how hard it is, and which is the puzzle of the day."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules import Game

_STAR_STEPS = (20, 40, 55, 70)  # the difficulty at which each further star begins
MOST_STARS = len(_STAR_STEPS) + 1
_DAILY_STARS = (2, 3, 4)


class Idea(NamedTuple):
    name: str
    hint: str


# A puzzle's hint is that of its first idea in this order.
IDEAS = {
    "shadow": Idea("Shadow", "Think of what a shift does to the pieces on extra tiles."),
    "sacrifice": Idea("Sacrifice", "Be ready to give something up."),
    "promotion": Idea("Promotion", "A pawn is close to promoting."),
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
    gain: int  # the points to be won and kept; 0 where the goal is mate
    solution: str  # one line, in coordinates. No other first move forces the goal
    difficulty: int = 0  # up to 100
    ideas: tuple[str, ...] = ()

    @property
    def goal(self) -> str:
        return f"{'Win material' if self.gain else 'Mate'} in {self.turns}"

    @property
    def stars(self) -> int:
        return 1 + bisect_right(_STAR_STEPS, self.difficulty)

    def game(self) -> Game:
        return Game.start("curvature", self.fen)


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The easiest first."""
    text = files(__package__).joinpath("puzzles.json").read_text(encoding="utf-8")
    return tuple(Puzzle(**each | {"ideas": tuple(each["ideas"])}) for each in json.loads(text))


@cache
def number_of(puzzle: Puzzle) -> int:
    return puzzles().index(puzzle) + 1


def puzzle_of_the_day(day: date) -> Puzzle:
    """Ids are hashes, so taking them in order shuffles the puzzles without repeating any."""
    pool = sorted((each for each in puzzles() if each.stars in _DAILY_STARS), key=lambda p: p.id)
    return pool[day.toordinal() % len(pool)]
