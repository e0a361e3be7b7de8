"""A game, or anything else, that could not be saved: the player says what becomes of it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from game.library.saved_games import Autosave
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.export import export_to_folder, pgn_of
from game.screens.dialogs.progress import run_in_background
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget


class UnsavedGames:
    """Watches the last save of each game that is left, and asks about those that fail."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._put_off: set[Future[str]] = set()  # failures that the player has seen
        self._quitting = self._insists = False

    def _is_asking(self) -> bool:
        return any(isinstance(screen, UnsavedGame) for screen in self._shell.stack)

    def poll(self) -> None:
        """Once a frame."""
        shell = self._shell
        for autosave, answer in list(shell.unsaved.items()):
            failed = answer.done() and answer.result()
            if failed and answer not in self._put_off and not self._is_asking():
                self._put_off.add(answer)
                shell.open(UnsavedGame(shell, autosave, answer.result(), quitting=self._quitting))
        if self._quitting and not self._is_asking():
            self._quitting = False
            if not shell.unsaved:  # otherwise the player has chosen to stay
                shell.quit()

    def allow_quitting(self) -> bool:
        """Leave every screen and save what is left. A second request to quit is never refused."""
        shell = self._shell
        insists = self._quitting or self._insists or isinstance(shell.top, UnsavedFiles)
        shell.close_from(1)
        shell.close_background()
        for autosave in list(shell.unsaved):
            shell.keep_until_saved(autosave)
        shell.progress.mend()
        failures = shell.writer.finish()
        if insists or not (shell.unsaved or failures):
            return True
        shell.running, self._quitting = True, bool(shell.unsaved)
        if shell.unsaved:
            self.poll()
        else:
            shell.open(UnsavedFiles(shell, failures, self._quit_anyway))
        return False

    def _quit_anyway(self) -> None:
        self._insists = True
        self._shell.quit()


class UnsavedFiles(Dialog):
    """On quitting, about the progress, the settings or a seat in a LAN game."""

    title = "Not everything is saved"
    width = 500

    def __init__(
        self, shell: Shell, failures: Sequence[str], quit_anyway: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self._failures, self._quit_anyway = failures, quit_anyway
        self.form.focus = "Try again"
        shell.writer.warnings.clear()  # which would only say the same
        shell.notify("")

    def content(self) -> Sequence[Widget]:
        theme = self.shell.style.theme
        return [
            *(Label(failure, theme.warning, 15) for failure in self._failures),
            Label("Make room and try again, or it will be lost.", theme.muted),
        ]

    def buttons(self) -> Sequence[Widget]:
        return [
            Button("Try again", self.closing(self.shell.quit), primary=True),
            Button("Quit without it", self._quit_anyway),
            Button("Stay", self.back, hint="Esc"),
        ]


class UnsavedGame(Dialog):
    title = "This game is not saved"
    width = 500

    def __init__(self, shell: Shell, autosave: Autosave, cause: str, *, quitting: bool) -> None:
        super().__init__(shell)
        self._autosave, self._cause, self._quitting = autosave, cause, quitting
        self._is_copied = False
        shell.writer.warnings.clear()  # which would only say the same
        shell.notify("")

    def _try_again(self) -> None:
        answer = self._autosave.settle()
        run_in_background(self.shell, "Saving", lambda _: answer.result(), self._tried)

    def _tried(self, cause: str) -> None:
        self.shell.notify(f"Still not saved: {cause}." if cause else "The game is saved.")
        if not cause:
            self._let_go()

    def _save_elsewhere(self) -> None:
        match = self._autosave.match
        export_to_folder(self.shell, match, "PGN", partial(pgn_of, match), self._let_go)

    def _copy(self) -> None:
        """The dialog stays, since on Linux what was copied may go when the program does."""
        self._is_copied = self.shell.copy("PGN", pgn_of(self._autosave.match))

    def _let_go(self) -> None:
        self.shell.writer.abandon(self._autosave)
        self.shell.unsaved.pop(self._autosave, None)
        self.shell.close(self)

    def content(self) -> Sequence[Widget]:
        match, theme = self._autosave.match, self.shell.style.theme
        players = f"{match.name('white')[:30]} \u2013 {match.name('black')[:30]}"
        advice = "Make room and try again, or keep the game somewhere else."
        if self._is_copied:
            advice = "Paste it into a note or a message before you go on."
        return [
            Label(f"The last moves of {players} could not be written.", size=15),
            Label(f"{self._cause[:1].upper()}{self._cause[1:]}.", theme.warning, 15),
            Label(advice, theme.muted),
            Row(
                Button("Try again", self._try_again, primary=True),
                Button("Save elsewhere", self._save_elsewhere),
                Button("Copy PGN", self._copy),
            ),
        ]

    def buttons(self) -> Sequence[Widget]:
        drop, stay = (
            ("Quit without it", "Stay") if self._quitting else ("Discard the moves", "Later")
        )
        return [Button(drop, self._let_go), Button(stay, self.back, hint="Esc")]
