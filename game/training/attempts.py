"""A try at a puzzle, and when a mistake's puzzle is next due."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

INTERVALS = (1, 3, 7, 21)  # days until it comes back, after each clean solve in a row
_LAST_DAY = datetime.date.max - datetime.timedelta(max(INTERVALS))


@dataclass(frozen=True)
class Attempt:
    puzzle: str  # its id
    date: datetime.date
    is_clean: bool  # solved with no wrong move and no hint
    is_rated: bool = False  # in the stream, and never seen before

    def __post_init__(self) -> None:
        if self.date > _LAST_DAY:
            raise ValueError("The date is too late.")

    @property
    def id(self) -> str:
        """Only the first of a day counts, since the answer is known after it."""
        return f"{self.puzzle} {self.date}"


class Schedule(NamedTuple):
    solves: int = 0  # clean ones in a row, each when it was due
    due: datetime.date = datetime.date.min

    @property
    def is_learnt(self) -> bool:
        return self.solves > len(INTERVALS)

    def is_due(self, today: datetime.date) -> bool:
        return not self.is_learnt and self.due <= today

    def after(self, attempt: Attempt) -> "Schedule":
        """Solving it early proves little, but missing it always means starting again."""
        if not attempt.is_clean:
            return Schedule(0, attempt.date + datetime.timedelta(1))
        if not self.is_due(attempt.date):
            return self
        days = (*INTERVALS, 0)[self.solves]
        return Schedule(self.solves + 1, attempt.date + datetime.timedelta(days))

    def when(self, today: datetime.date) -> str:
        days = (self.due - today).days
        return "now" if days <= 0 else "tomorrow" if days == 1 else f"in {days} days"


def schedules(attempts: Iterable[Attempt]) -> dict[str, Schedule]:
    """By puzzle."""
    found: dict[str, Schedule] = {}
    for each in attempts:
        found[each.puzzle] = found.get(each.puzzle, Schedule()).after(each)
    return found
