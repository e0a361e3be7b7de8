"""A rating on the usual chess scale, and how one game moves it. openskill does the update."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

LOWEST, HIGHEST = 100, 4000
_SCALE = 400 / math.log(10)  # as in Elo's system, 400 points are odds of ten to one
_DRIFT = 12  # how far strength may change in one game; it keeps a settled rating moving
_SETTLED = 125  # the deviation below which a rating is no longer provisional


class Rating(NamedTuple):
    value: float
    deviation: float = 0  # how far out it may be; a fixed point has none

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED

    def __str__(self) -> str:
        return f"{round(self.value)}{'?' * self.is_provisional}"

    def spoken(self) -> str:
        return f"{round(self.value)}{', provisional' * self.is_provisional}"


NEWCOMER = Rating(800, 350)


def expected_score(rating: Rating, opponent: Rating) -> float:
    """From 0 to 1. The less sure the ratings are, the nearer it is to a half."""
    spread = math.hypot(_SCALE, rating.deviation, opponent.deviation)
    return 1 / (1 + math.exp((opponent.value - rating.value) / spread))


def updated(rating: Rating, opponent: Rating, score: float) -> Rating:
    """After one game, in which the score was 1, 0.5 or 0."""
    model = _model()
    players = [[model.rating(*rating)], [model.rating(*opponent)]]
    (after,), _ = model.rate(players, ranks=[1 - score, score])
    return Rating(min(max(after.mu, LOWEST), HIGHEST), min(after.sigma, NEWCOMER.deviation))


@cache
def _model() -> BradleyTerryFull:
    from openskill.models import BradleyTerryFull  # slow to import

    # The usual gamma suits games of many teams. With two players it keeps a rating unsure for long.
    return BradleyTerryFull(beta=_SCALE / math.sqrt(2), tau=_DRIFT, gamma=lambda *_: 1)
