"""Copying a game or a position, or writing it to a file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.match.match import Match
from game.match.pgn import PgnWriter
from game.match.saved_games import export
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.progress import run_in_background
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget


class ExportDialog(Dialog):
    title = "Copy or export"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._name = f"{match.name('white')[:20]} vs {match.name('black')[:20]}"
        self._pgn = PgnWriter(match).snapshot()
        self._fen = match.game.rewound(match.history.cursor.ply).fen

    def _export(self, kind: str, text: Callable[[], str]) -> None:
        def write_to(folder: Path) -> None:
            def job(_: object) -> Path:
                return export(folder, self._name, f".{kind.lower()}", text().rstrip() + "\n")

            run_in_background(
                self.shell, "Exporting", job, lambda path: self.shell.notify(f"Saved as {path}")
            )

        FileBrowser(self.shell, f"Export the {kind} to", write_to, files=False).show()

    def _row(self, kind: str, text: Callable[[], str]) -> Widget:
        return Row(
            Button(f"Copy {kind}", self.closing(lambda: self.shell.copy(kind, text()))),
            Button(f"Export {kind}", self.closing(partial(self._export, kind, text))),
        )

    def content(self) -> Sequence[Widget]:
        muted = self.shell.style.theme.muted
        return [
            Label("The whole game", muted),
            self._row("PGN", self._pgn),
            Label("The position shown", muted),
            self._row("FEN", self._fen),
        ]
