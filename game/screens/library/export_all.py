"""Exporting saved games together, as one PGN file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.library.collection import Collection, collected
from game.library.saved_games import SavedFile
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.dialogs.new_file import save_new
from game.screens.dialogs.progress import run_in_background
from game.screens.shell import Shell
from game.ui.controls import Label
from game.ui.widget import Widget
from rules.words import counted

_ROW = 52  # points


def export_all(shell: Shell, newest_first: Sequence[SavedFile]) -> None:
    def report(games: Collection, path: Path | None) -> None:
        said = f"Saved {counted(games.games, 'game')} as {path}" if path else "Nothing was saved."
        if games.left_out:
            shell.open(LeftOut(shell, said, games.left_out))
        else:
            shell.notify(said)

    def save(folder: Path, games: Collection) -> None:
        if games.games:
            save_new(shell, folder, "Saved games", "pgn", games.pgn, partial(report, games))
        else:
            report(games, None)

    def collect(folder: Path) -> None:
        job = partial(collected, newest_first[::-1])
        run_in_background(shell, "Gathering the games", job, partial(save, folder))

    FileBrowser(shell, "Export the games to", collect, files=False).show()


class LeftOut(Dialog):
    width = 680
    tall = True

    def __init__(self, shell: Shell, outcome: str, faults: Sequence[tuple[str, str]]) -> None:
        super().__init__(shell)
        self.title, self._outcome = f"Left out {counted(len(faults), 'game')}", outcome
        self._list = ItemList[Entry](lambda entry: entry, lambda _: None, _ROW, "")
        self._list.items = [Entry(name, why, faulty=True) for name, why in faults]

    def content(self) -> Sequence[Widget]:
        return [Label(self._outcome), self._list]
