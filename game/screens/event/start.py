"""The way in: a new event, or one that was saved."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.event import hot_seat_file, words
from game.event.event import Event
from game.event.files import EVENTS_FOLDER, delete
from game.link.event.files import TICKETS
from game.link.event.organiser import Organiser, saved_events
from game.link.event.participant import Participant, saved_tickets
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.item_list import Entry, ItemList, date_and_time
from game.screens.dialogs.progress import Progress, run_in_background
from game.screens.event.hot_seat import open_hot_seat
from game.screens.event.lan import open_organiser
from game.screens.event.lobby import open_lobby
from game.screens.event.setup import NewEvent
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.widget import Fixed, Row, Widget
from rules.words import counted

_ROW_POINTS, _MOST_ROWS = 54, 6
_ABOUT = "Tournaments for a club or a family, on a LAN or on one computer."


class Saved(NamedTuple):
    path: Path
    modified: float
    event: Event
    role: str
    open: Callable[[Shell, Path], object]


def _reopen_hot_seat(shell: Shell, path: Path) -> None:
    open_hot_seat(shell, path.stem)


def _reopen_organiser(shell: Shell, path: Path) -> None:
    def reopen(_: Progress) -> Organiser:
        shell.writer.flush()
        return Organiser.reopen(path)

    shell.close_background()
    run_in_background(shell, "Opening the event", reopen, partial(open_organiser, shell))


def _rejoin(shell: Shell, path: Path) -> None:
    def reopen(_: Progress) -> Participant:
        shell.writer.flush()
        return Participant.reopen(path)

    def attend(participant: Participant) -> None:
        participant.start()
        open_lobby(shell, participant)

    shell.close_background()
    run_in_background(shell, "Returning to the event", reopen, attend)


def return_with(shell: Shell, ticket: Path) -> None:
    """The ticket of those who play at the organiser's window has the event's own name."""
    if (organised := shell.home / EVENTS_FOLDER / ticket.name).exists():
        _reopen_organiser(shell, organised)
    else:
        _rejoin(shell, ticket)


def _saved(shell: Shell) -> list[Saved]:
    """The latest first. An event that nobody joined is not worth a row."""
    shell.writer.flush()
    folder, warn = shell.home / EVENTS_FOLDER, shell.writer.warnings.append
    here = hot_seat_file.saved_events(shell.home / hot_seat_file.HOT_SEAT_FOLDER, warn)
    kinds = (
        (here, "On this computer", _reopen_hot_seat),
        (saved_events(folder, warn), "You organise", _reopen_organiser),
        (saved_tickets(folder, warn), "You play", _rejoin),
    )
    found = (
        Saved(path, path.stat().st_mtime, event, role, open)
        for saved, role, open in kinds
        for path, event in saved
        if event.players and path.exists()
    )
    return sorted(found, key=lambda each: -each.modified)


def _delete(shell: Shell, saved: Saved) -> list[Saved]:
    """Gives those that are left."""
    delete(saved.path)
    if (organisers := saved.path.parent / TICKETS / saved.path.name).exists():
        delete(organisers)
    return _saved(shell)


def unfinished_since(shell: Shell, since: float) -> Saved | None:
    """The latest event, if it has changed since then and is not over. Keep this off the frame."""
    latest = next(iter(_saved(shell)), None)
    is_due = latest and not latest.event.is_over and latest.modified > since
    return latest if is_due else None


class Events(Dialog):
    title = "Events"
    width = 680

    def __init__(self, shell: Shell, saved: Sequence[Saved], join: Callable[[], object]) -> None:
        super().__init__(shell)
        self._join = join
        self._list = ItemList[Saved](self._entry, self._open, _ROW_POINTS, "")
        self._list.items, self._list.least_rows, self._list.click_selects = saved, 1, True
        self.form.focus = self._list.key if saved and not saved[0].event.is_over else "New event"

    @staticmethod
    def _entry(saved: Saved) -> Entry:
        event, when = saved.event, date_and_time(saved.modified)
        facts = words.stage(event, time.time()), counted(len(event.entrants), "player"), when
        return Entry(event.plan.title, " · ".join(facts), saved.role)

    def _open(self, saved: Saved) -> None:
        saved.open(self.shell, saved.path)

    def _ask_to_delete(self) -> None:
        shell, saved = self.shell, self._list.items[self._list.current]

        def show(left: list[Saved]) -> None:
            self._list.items = left
            self.refresh()

        detail = f"{saved.event.plan.title} and its standings will be gone from this computer. "
        if not saved.event.is_over:
            detail += "It has not finished, and you cannot go back to it. "
        detail += "Saved games and players' records stay."
        go = partial(run_in_background, shell, "Deleting", lambda _: _delete(shell, saved), show)
        shell.open(Confirmation(shell, "Delete this event?", detail, "Delete", go))

    def handle(self, event: Input) -> None:
        if event is Command.DELETE and self._list.items:
            self._ask_to_delete()
        else:
            super().handle(event)

    def content(self) -> Sequence[Widget]:
        rows, px = min(len(self._list.items), _MOST_ROWS), self.shell.style.px
        if not rows:
            return [Label(_ABOUT, self.shell.style.theme.muted, 16)]
        return [Fixed(self._list, rows * px(_ROW_POINTS) + 2 * px(4))]

    def footnote(self) -> Widget | None:
        if not self._list.items:
            return None
        reopen = Button("Open", lambda: self._list.choose(self._list.current))
        return Row(reopen, Button("Delete", self._ask_to_delete))

    def buttons(self) -> Sequence[Widget]:
        new = Button("New event", lambda: self.shell.open(NewEvent(self.shell)), primary=True)
        return [new, Button("Join an event", self._join), *super().buttons()]


def show_events(shell: Shell, join: Callable[[], object]) -> None:
    def show(saved: list[Saved]) -> None:
        shell.open(Events(shell, saved, join))

    run_in_background(shell, "Finding the events", lambda _: _saved(shell), show)
