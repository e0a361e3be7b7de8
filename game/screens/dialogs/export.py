"""Copying a game or a position so that it pastes back the same, or writing it to a file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from game.library.game_files import named_position, position_text
from game.library.saved_games import export
from game.match.match import Match
from game.match.pgn import PgnWriter
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.progress import run_in_background
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget
from rules import Game


def copy_fen(shell: Shell, fen: str, rules: str, options: Mapping[str, str]) -> None:
    text = position_text(fen, rules, options)
    if shell.copy("FEN", text) and text == fen:
        shell.standard_fen = fen


def copy_position(shell: Shell, game: Game) -> None:
    copy_fen(shell, game.fen(), game.rules, game.options)


def is_standard_copy(shell: Shell, text: str) -> bool:
    return text.strip() == shell.standard_fen


def pasted_position(shell: Shell, text: str) -> Game | None:
    """A game with the rules, options and position that were copied, as a FEN or as PGN.

    None if the text does not say which rules are meant. Raises RulesError if it is faulty.
    """
    return Game.start("standard", text) if is_standard_copy(shell, text) else named_position(text)


def export_to_folder(
    shell: Shell,
    match: Match,
    kind: str,
    text: Callable[[], str],
    then: Callable[[], object] = lambda: None,
) -> None:
    """Ask where. The game goes on meanwhile, so `text` is called only when the player has said."""
    name = f"{match.name('white')[:20]} vs {match.name('black')[:20]}"

    def written(path: Path) -> None:
        shell.notify(f"Saved as {path}")
        then()

    def write_to(folder: Path) -> None:
        write = partial(export, folder, name, f".{kind.lower()}", text().rstrip() + "\n")
        run_in_background(shell, "Exporting", lambda _: write(), written)

    FileBrowser(shell, f"Export the {kind} to", write_to, files=False).show()


def pgn_of(match: Match) -> str:
    return PgnWriter(match).snapshot()()


def _fen_shown(match: Match) -> str:
    game = match.history.shown
    return position_text(game.fen(), game.rules, game.options)


class ExportDialog(Dialog):
    title = "Copy or export"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._match = match

    def _row(self, kind: str, text: Callable[[], str], copy: Callable[[], object]) -> Widget:
        to_folder = partial(export_to_folder, self.shell, self._match, kind, text)
        return Row(
            Button(f"Copy {kind}", self.closing(copy)),
            Button(f"Export {kind}", self.closing(to_folder)),
        )

    def content(self) -> Sequence[Widget]:
        shell, match, muted = self.shell, self._match, self.shell.style.theme.muted
        return [
            Label("The whole game", muted),
            self._row("PGN", partial(pgn_of, match), lambda: shell.copy("PGN", pgn_of(match))),
            Label("The position shown", muted),
            self._row(
                "FEN", partial(_fen_shown, match), lambda: copy_position(shell, match.history.shown)
            ),
        ]
