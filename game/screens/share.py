"""Copying a game or a position, or writing it to a file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.match.archive import export
from game.match.match import Match
from game.match.notation import Scribe
from game.screens.browser import Browser
from game.screens.dialog import Dialog
from game.screens.shell import Shell
from game.screens.working import work
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget


class Share(Dialog):
    title = "Copy or export"

    def __init__(self, shell: Shell, match: Match, ply: int) -> None:
        super().__init__(shell)
        self._name = f"{match.name('white')[:20]} vs {match.name('black')[:20]}"
        self._pgn, self._fen = Scribe(match).snapshot(), match.game.rewound(ply).fen

    def _export(self, kind: str, text: Callable[[], str]) -> None:
        def write_to(folder: Path) -> None:
            def job(_: object) -> Path:
                return export(folder, self._name, f".{kind.lower()}", text().rstrip() + "\n")

            work(self.shell, "Exporting", job, lambda path: self.shell.notify(f"Saved as {path}"))

        Browser(self.shell, f"Export the {kind} to", write_to, files=False).show()

    def _row(self, kind: str, text: Callable[[], str]) -> Widget:
        return Row(
            Button(f"Copy {kind}", self.then(lambda: self.shell.copy(kind, text()))),
            Button(f"Export {kind}", self.then(partial(self._export, kind, text))),
        )

    def content(self) -> Sequence[Widget]:
        muted = self.shell.style.theme.muted
        return [
            Label("The whole game", muted),
            self._row("PGN", self._pgn),
            Label("The position shown", muted),
            self._row("FEN", self._fen),
        ]
