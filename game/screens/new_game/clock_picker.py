"""Choosing the clock of a new game."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from game.errors import UserError
from game.match.clock import ODDS_TAGS, TimeControl, format_clock
from game.screens.new_game.covers import dial
from game.screens.new_game.sheet import Picker
from game.screens.shell import Shell
from game.ui.controls import Stepper
from game.ui.picture_card import Gallery, Painter, PictureCard
from game.ui.text_field import TextField
from game.ui.widget import Widget
from rules.position import SIDES, Side

_NONE, _OWN = "No clock", "Your own"
_SHARES = {2: "½", 3: "⅓", 5: "⅕"}  # of the time, for the side that gives odds
_USUAL = {
    "1+0": "Bullet",
    "3+2": "Blitz",
    "5+3": "Blitz",
    "10+5": "Rapid",
    "15+10": "Rapid",
    "30+0": "Classical",
}


def _in_words(control: TimeControl) -> str:
    increment = f" + {control.increment:g} s a move" if control.increment else " each"
    return f"{control.seconds / 60:g} min{increment}"


class ClockPicker(Picker):
    title = "Clock"
    width = 640

    def __init__(
        self, shell: Shell, clock: str, people: Callable[[], Mapping[Side, str]] = dict
    ) -> None:
        """`people` gives the names of two who share this screen, and so may give time odds."""
        super().__init__(shell)
        self._people = people
        self._odds: tuple[Side, int] | None = None  # who has less time, and by what divisor
        self._own = TextField("own clock", "Minutes + seconds, like 7+4", self.done, limit=20)
        self._chosen = clock or _NONE
        if self._chosen not in (_NONE, *_USUAL):
            self._own.set(self._chosen)
            self._chosen = _OWN

    @property
    def text(self) -> str:
        """As `TimeControl.parse` reads it, or "" for no clock."""
        return {_NONE: "", _OWN: self._own.value.strip()}.get(self._chosen, self._chosen)

    def control(self) -> TimeControl | None:
        with suppress(UserError):
            return TimeControl.parse(self.text)
        return None

    def odds(self) -> dict[Side, TimeControl]:
        """Each side's control, if they differ. The increment is the same for both."""
        if not (self._odds and self._people() and (control := self.control())):
            return {}
        side, divisor = self._odds
        less = control._replace(seconds=max(1, round(control.seconds / divisor)))
        return dict.fromkeys(SIDES, control) | {side: less}

    def tags(self) -> dict[str, str]:
        return {ODDS_TAGS[side]: control.tag() for side, control in self.odds().items()}

    def error(self) -> str:
        if self._chosen != _OWN:
            return ""
        try:
            TimeControl.parse(self.text)
        except UserError as error:
            return str(error) if self.text else "Type the minutes, plus seconds a move."
        return ""

    def summary(self) -> str:
        if odds := self.odds():
            times = " vs ".join(format_clock(odds[side].seconds) for side in SIDES)
            return times + f" + {odds['white'].increment:g} s" * bool(odds["white"].increment)
        control = self.control()
        return _in_words(control) if control else "Not set" if self.error() else "No time limit"

    def picture(self) -> Painter:
        return partial(dial, self.control())

    def first_focus(self) -> str:
        return self._own.key if self._chosen == _OWN else self._chosen

    def _choose(self, choice: str) -> None:
        self._chosen = choice
        if choice == _OWN:
            self.shell.top.form.focus = self._own.key
        else:
            self.done()

    def _card(self, choice: str, detail: str, control: TimeControl | None) -> Widget:
        choose, on = partial(self._choose, choice), choice == self._chosen
        return PictureCard(choice, detail, partial(dial, control), choose, on=on, most=84)

    def _odds_stepper(self) -> Widget:
        offered: dict[tuple[Side, int] | None, str] = {None: "None"}
        for side, name in self._people().items():
            offered |= {(side, by): f"{name[:12]} has {share}" for by, share in _SHARES.items()}
        return Stepper(
            "Time odds",
            offered,
            self._odds,
            partial(setattr, self, "_odds"),
            "Time odds: less time for one player",
        )

    def content(self) -> Sequence[Widget | None]:
        is_own = self._chosen == _OWN
        cards = (
            self._card(_NONE, "Take your time", None),
            *(self._card(each, name, TimeControl.parse(each)) for each, name in _USUAL.items()),
            self._card(_OWN, "Minutes + seconds", self.control() if is_own else None),
        )
        odds = self._odds_stepper() if self._people() else None
        return [Gallery(*cards, most_in_a_row=4), self._own if is_own else None, odds]
