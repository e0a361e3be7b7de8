"""Copying a game or a position so that it pastes back the same, or writing it to a file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from game.library.game_files import named_position, position_text
from game.match.match import Match
from game.match.pgn import PgnWriter
from game.modes.mode import Mode
from game.modes.puzzle import PuzzleBoard
from game.pictures.subject import of_position, of_puzzle
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.new_file import save_new
from game.screens.dialogs.pictures import DiagramDialog, export_animation
from game.screens.shell import Shell
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget
from rules import Game
from rules.position import Side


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
        save_new(shell, folder, name, kind.lower(), text().rstrip() + "\n", written)

    FileBrowser(shell, f"Export the {kind} to", write_to, files=False).show()


def pgn_of(match: Match) -> str:
    return PgnWriter(match).snapshot()()


def _fen_shown(match: Match) -> str:
    game = match.history.shown
    return position_text(game.fen(), game.rules, game.options)


def offers_export(mode: Mode) -> bool:
    """Of the whole game. Any other mode exports only a diagram."""
    return any(choice.action is Command.EXPORT for choice in mode.menu())


def open_export(shell: Shell, mode: Mode, bottom: Side) -> None:
    if offers_export(mode):
        shell.open(ExportDialog(shell, mode.match, bottom))
    elif isinstance(mode, PuzzleBoard):
        shell.open(DiagramDialog(shell, of_puzzle(mode.puzzle)))
    else:
        _export_diagram(shell, mode.match, bottom)


def _export_diagram(shell: Shell, match: Match, bottom: Side) -> None:
    shell.open(DiagramDialog(shell, of_position(match.history.tree, match.history.cursor, bottom)))


class ExportDialog(Dialog):
    title = "Copy or export"
    width = 480

    def __init__(self, shell: Shell, match: Match, bottom: Side = "white") -> None:
        """Pictures have that side at the bottom."""
        super().__init__(shell)
        self._match, self._bottom = match, bottom

    def _buttons(
        self, kind: str, text: Callable[[], str], copy: Callable[[], object]
    ) -> list[Widget]:
        to_folder = partial(export_to_folder, self.shell, self._match, kind, text)
        return [
            Button(f"Copy {kind}", self.closing(copy)),
            Button(f"Export {kind}", self.closing(to_folder)),
        ]

    def content(self) -> Sequence[Widget]:
        shell, match, muted = self.shell, self._match, self.shell.style.theme.muted
        pgn = self._buttons("PGN", partial(pgn_of, match), lambda: shell.copy("PGN", pgn_of(match)))
        fen = self._buttons(
            "FEN", partial(_fen_shown, match), lambda: copy_position(shell, match.history.shown)
        )
        animation = self.closing(partial(export_animation, shell, match, self._bottom))
        diagram = self.closing(partial(_export_diagram, shell, match, self._bottom))
        return [
            Label("The whole game", muted),
            Row(*pgn, Button("Animated GIF", animation)),
            Label("The position shown", muted),
            Row(*fen, Button("Diagram", diagram)),
        ]
