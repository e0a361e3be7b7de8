"""The title screen's menus, which list every way to play."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from game import __version__
from game.modes.mode import Mode
from game.screens.dialogs.dialog import Dialog
from game.screens.play.screen import play
from game.screens.shell import Screen, Shell
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.widget import Row, Widget

# The rows of buttons behind More. Each names a mode, a screen or a function, which is called with
# the shell. It is imported only then, so a local game never loads the network libraries.
MORE = (
    {"Lessons": "game.screens.training.lesson_list:LessonList"},
    {
        "Host a LAN game": "game.screens.lan.hosting:HostGame",
        "Join a LAN game": "game.screens.lan.joining:JoinGame",
    },
    {
        "Saved games": "game.screens.library.saved_games:show_saved_games",
        "Open a file": "game.screens.library.open_games:browse",
        "Paste a game": "game.screens.title.menu:paste",
    },
    {
        "Settings": "game.screens.dialogs.settings:SettingsDialog",
        "Help": "game.screens.dialogs.help:Help",
    },
    {"Quit": "game.screens.shell:Shell.quit"},
)


def enter(shell: Shell, opened: object) -> None:
    """Go to what a button has made."""
    if isinstance(opened, Mode):
        play(shell, opened)
    elif isinstance(opened, Screen):
        shell.open(opened)


def paste(shell: Shell) -> None:
    shell.handle(Command.PASTE)


class MoreMenu(Dialog):
    title = "More"
    width = 460

    def _choose(self, name: str) -> None:
        enter(self.shell, resolve_name(name)(self.shell))

    def header(self) -> Widget:
        version = Label(f"Version {__version__}", self.shell.style.theme.muted, 12, align=1)
        return Row(super().header(), version)

    def content(self) -> Sequence[Widget]:
        return [
            Row(*(Button(label, partial(self._choose, to), size=44) for label, to in row.items()))
            for row in MORE
        ]
