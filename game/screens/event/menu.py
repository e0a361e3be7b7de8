"""The organiser's menu, and the exports."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.event.event import Event
from game.event.exports import as_csv, as_pgn
from game.modes.event_session import Organising
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.new_file import save_new
from game.screens.dialogs.progress import Progress, run_in_background
from game.screens.dialogs.settings import SettingsDialog
from game.screens.event.visit import leave
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget


def _export(shell: Shell, name: str, kind: str, text: Callable[[Progress], str]) -> None:
    def written(path: Path) -> None:
        shell.notify(f"Saved as {path}")

    def write_to(folder: Path) -> None:
        write = partial(save_new, shell, folder, name, kind, then=written)
        run_in_background(shell, "Exporting", text, write)

    FileBrowser(shell, f"Export the {kind.upper()} to", write_to, files=False).show()


def export_buttons(shell: Shell, event: Event, size: float = 38) -> list[Widget]:
    name, has_games = f"{event.plan.title} {event.date}", any(e.was_played for e in event.pairings)
    games = partial(_export, shell, name, "pgn", partial(as_pgn, event))
    table = partial(_export, shell, name, "csv", lambda _: as_csv(event))
    return [
        Button("Export the games", games if has_games else None, size=size),
        Button("Export the standings", table if event.round else None, size=size),
    ]


class EventMenu(Dialog):
    title = "Event menu"
    width = 480

    def __init__(
        self,
        shell: Shell,
        session: Organising,
        more: Callable[[], Sequence[Widget | None]],
    ) -> None:
        super().__init__(shell)
        self._session, self._more = session, more

    def _ask_to_end(self) -> None:
        detail = "There will be no more pairings. Games that have begun are played out."
        end = self.closing(partial(self._session.change, Event.closed))
        self.shell.open(Confirmation(self.shell, "End the event now?", detail, "End it", end))

    def content(self) -> Sequence[Widget | None]:
        shell, event = self.shell, self._session.event
        can_end = event.round and not (event.is_closed or event.is_over)
        return [
            *self._more(),
            Row(*export_buttons(shell, event)),
            Row(
                Button("End the event", self._ask_to_end if can_end else None),
                Button("Settings", lambda: shell.open(SettingsDialog(shell))),
            ),
        ]

    def footnote(self) -> Widget:
        words = "The event is saved. If you leave, it waits under More, then Events."
        return Label(words, self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        return [
            Button("Close", self.back, hint="Esc"),
            Button("Main menu", partial(leave, self.shell)),
        ]
