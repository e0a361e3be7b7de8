"""What the player sees after an error that nobody foresaw."""

from collections.abc import Sequence
from functools import partial

from game.screens.dialogs.dialog import Dialog
from game.screens.library.saved_games import show_saved_games
from game.screens.shell import Shell
from game.storage.files import error_log, log_error
from game.ui.controls import Button, Label
from game.ui.widget import Widget


def show_error(shell: Shell, error: Exception) -> None:
    """Raises the error again if this dialog itself is failing."""
    if any(isinstance(screen, ErrorDialog) for screen in shell.stack):
        raise error
    log_note = log_error(error)
    autosaves = [screen.autosave for screen in shell.stack if screen.autosave]
    for autosave in autosaves:
        autosave.save()
    while len(shell.stack) > 1:
        try:
            shell.close_from(1)  # which stops the clocks and saves them
        except Exception as another:
            log_error(another)
            shell.stack.pop()
    shell.writer.flush()
    saved = bool(autosaves) and shell.unsaved.keys().isdisjoint(autosaves)
    shell.open(ErrorDialog(shell, log_note, saved=saved))


class ErrorDialog(Dialog):
    title = "Something went wrong"
    width = 520

    def __init__(self, shell: Shell, log_note: str, *, saved: bool) -> None:
        super().__init__(shell)
        self._log_note, self._saved = log_note, saved

    def content(self) -> Sequence[Widget]:
        words = "The fault is the program's, not yours."
        words += " Your game is safe, at the top of Saved games." * self._saved
        return [Label(words, size=15), Label(self._log_note, self.shell.style.theme.muted)]

    def buttons(self) -> Sequence[Widget]:
        onward = Button(
            "Saved games", self.closing(partial(show_saved_games, self.shell)), primary=True
        )
        path = Button("Copy the path", partial(self.shell.copy, "path", str(error_log())))
        return [*([onward] if self._saved else []), path, *super().buttons()]
