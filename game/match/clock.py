"""A chess clock."""

import re
import time
from collections.abc import Mapping
from typing import NamedTuple

from game.errors import UserError
from rules import notes
from rules.position import SIDES, Side
from rules.words import quoted

Times = dict[Side, float]  # seconds left
MAX_MINUTES, MAX_INCREMENT = 1440, 600
ODDS_TAGS: dict[Side, str] = {side: f"{side.title()}TimeControl" for side in SIDES}
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{1,6})?)"
_CONTROL = re.compile(rf"\s*{_NUMBER}\s*(?:[+|]\s*{_NUMBER}\s*)?")
_UNITS = re.compile(r"\s*min(?:ute)?s?\b\.?|\s*sec(?:ond)?s?\b\.?(?=\s*$)", re.IGNORECASE)


class TimeControl(NamedTuple):
    seconds: float
    increment: float

    @staticmethod
    def parse(text: str) -> "TimeControl":
        """As players write it: minutes, plus seconds a move."""
        numbers = _numbers(text)
        if not numbers:
            raise UserError(
                f"A clock is minutes plus seconds a move, like 5+3, not {quoted(text)}."
            )
        minutes, increment = numbers
        if not 0 < minutes <= MAX_MINUTES or increment > MAX_INCREMENT:
            limits = f"over 0 and up to {MAX_MINUTES} minutes, plus up to {MAX_INCREMENT} seconds"
            raise UserError(f"A clock has {limits}.")
        return TimeControl(round(minutes * 60, 6), increment)

    @staticmethod
    def from_tag(text: str) -> "TimeControl | None":
        """PGN counts seconds, but 5|5 and 5 min count minutes. 40/7200 and such give no clock."""
        unit = 60 if "|" in text or "min" in text.lower() else 1
        numbers = _numbers(_UNITS.sub("", text[:100]))
        return TimeControl(numbers[0] * unit, numbers[1]) if numbers and numbers[0] else None

    def tag(self) -> str:
        return "+".join(f"{number:.6f}".rstrip("0").rstrip(".") for number in self)

    @property
    def low(self) -> float:
        """The seconds under which a player is warned."""
        return min(max(self.seconds / 10, 10), 60, self.seconds / 2)


def _numbers(text: str) -> tuple[float, float] | None:
    if not (match := _CONTROL.fullmatch(text)):
        return None
    first, second = (float((number or "0").replace(",", ".")) for number in match.groups())
    return first, second


def format_clock(seconds: float) -> str:
    if seconds < 10:
        return f"0:{int(seconds * 10) / 10:04.1f}"
    return notes.format_clock(int(seconds)).removeprefix("0:").removeprefix("0")


def odds_in(tags: Mapping[str, str]) -> dict[Side, TimeControl]:
    """Each side's own control, if the tags give both."""
    found = {side: TimeControl.from_tag(tags.get(name, "")) for side, name in ODDS_TAGS.items()}
    odds = {side: control for side, control in found.items() if control}
    return odds if len(odds) == len(SIDES) else {}


class Clock:
    def __init__(
        self, control: TimeControl, odds: Mapping[Side, TimeControl] | None = None
    ) -> None:
        self.control = control
        self.controls = dict(odds or dict.fromkeys(SIDES, control))
        self.running: Side | None = None
        self._left = self.full()
        self._since = 0.0

    def full(self) -> Times:
        return {side: control.seconds for side, control in self.controls.items()}

    def times(self) -> Times:
        if not self.running:
            return dict(self._left)
        left = max(0, self._left[self.running] - (time.monotonic() - self._since))
        return self._left | {self.running: left}

    def set(self, times: Times, running: Side | None) -> None:
        self._left, self.running, self._since = dict(times), running, time.monotonic()
