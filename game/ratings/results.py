"""One game's result, and the record and rating that a list of them gives."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from game.ratings.rating import NEWCOMER, Rating, updated

Verdict = Literal["won", "lost", "drawn", "void"]
SCORES: dict[Verdict, float] = {"won": 1, "drawn": 0.5, "lost": 0}
OPPOSITE: dict[Verdict, Verdict] = {"won": "lost", "lost": "won", "drawn": "drawn", "void": "void"}
_MOST_POINTS = 10_000


@dataclass(frozen=True, slots=True)
class Rival:
    """The opponent. Its rating is as it was at the time, and allows for any odds."""

    kind: Literal["level", "ladder", "expedition", "engine", "profile", "lan", "guest"]
    name: str
    id: str = ""  # a profile's
    rating: Rating | None = None

    def __post_init__(self) -> None:
        if not all(abs(each) <= _MOST_POINTS for each in self.rating or ()):
            raise ValueError("the rating is out of range")


@dataclass(frozen=True, slots=True)
class Result:
    id: str  # the game's, which lasts through copies of it
    rules: str
    rival: Rival
    verdict: Verdict  # as the game ended; it is void if the ending was withdrawn
    unrated: str = ""  # why it does not move the rating, such as "help"
    odds: str = ""  # in words, such as "giving a rook"
    date: datetime.date = field(default_factory=datetime.date.today)
    correction: Verdict | None = None  # the player's; void strikes it out

    @property
    def counts_as(self) -> Verdict:
        return self.correction or self.verdict

    @property
    def is_rated(self) -> bool:
        return bool(self.rival.rating) and not self.unrated and self.counts_as != "void"

    def applied_to(self, rating: Rating) -> Rating:
        if not (self.is_rated and self.rival.rating):
            return rating
        return updated(rating, self.rival.rating, SCORES[self.counts_as])


def tally(results: Iterable[Result]) -> Counter[Verdict]:
    return Counter(each.counts_as for each in results if each.counts_as != "void")


@dataclass(frozen=True)
class Standing:
    """A player's results in order, replayed."""

    results: Sequence[Result] = ()
    ratings: Sequence[Rating] = (NEWCOMER,)  # at the start, then after each result

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    @cached_property
    def record(self) -> Counter[Verdict]:
        return tally(self.results)

    @cached_property
    def places(self) -> dict[str, int]:
        """Each game's index in the results."""
        return {each.id: place for place, each in enumerate(self.results)}

    def find(self, game: str) -> Result | None:
        return self.results[self.places[game]] if game in self.places else None

    def rating_before(self, game: str) -> Rating:
        """Today's, if the game has no result yet."""
        return self.ratings[self.places.get(game, -1)]

    def change(self, game: str) -> int:
        """Between the rounded ratings, so that the figures on screen add up."""
        before, after = self.ratings[self.places[game] : self.places[game] + 2]
        return round(after.value) - round(before.value)

    def with_results(self, results: Sequence[Result]) -> Standing:
        """It replays only from the first one that differs."""
        pairs = enumerate(zip(self.results, results, strict=False))
        shared = min(len(self.results), len(results))
        same = next((place for place, (old, new) in pairs if old != new), shared)
        ratings = list(self.ratings[: same + 1])
        for result in results[same:]:
            ratings.append(result.applied_to(ratings[-1]))
        return Standing(results, ratings)
