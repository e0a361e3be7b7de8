"""The title screen's menus, which list every way to play."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import starmap

from game import __version__
from game.modes.mode import Mode
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.help import Help
from game.screens.dialogs.settings import SettingsDialog
from game.screens.library.open_games import browse
from game.screens.library.saved_games import show_saved_games
from game.screens.play.screen import play
from game.screens.profiles.players import Players
from game.screens.ratings.page import show_ratings
from game.screens.shell import Screen, Shell
from game.screens.training.ladder import LadderScreen
from game.screens.training.lesson_list import LessonList
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.widget import Column, Row, Widget

# These import late, so that a local game never loads the network libraries.


def _host(shell: Shell) -> Screen:
    from game.screens.lan.hosting import HostGame

    return HostGame(shell)


def _join(shell: Shell) -> Screen:
    from game.screens.lan.joining import JoinGame

    return JoinGame(shell)


def _events(shell: Shell) -> None:
    from game.screens.event.start import show_events

    show_events(shell, partial(enter, shell, _join))


# The rows of buttons behind More, under their headings.
# Each button has a mode, a screen or a function to call with the shell.
MORE: Mapping[str, Mapping[str, Callable[[Shell], object]]] = {
    "Get better": {"Lessons": LessonList, "The ladder": LadderScreen, "Your rating": show_ratings},
    "Play with others": {"Host a LAN game": _host, "Join a LAN game": _join, "Events": _events},
    "Look at a game": {
        "Saved games": show_saved_games,
        "Open a file": browse,
        "Paste a game": lambda shell: shell.handle(Command.PASTE),
    },
    "Set up": {"Players": Players, "Settings": SettingsDialog, "Help": Help},
}


def enter(shell: Shell, to: Callable[[Shell], object]) -> None:
    """Go to what a button makes."""
    if isinstance(opened := to(shell), Mode):
        play(shell, opened)
    elif isinstance(opened, Screen):
        shell.open(opened)


class MoreMenu(Dialog):
    title = "More"
    width = 520

    def header(self) -> Widget:
        version = Label(f"Version {__version__}", self.shell.style.theme.muted, 12, align=1)
        return Row(super().header(), version)

    def content(self) -> Sequence[Widget]:
        muted = self.shell.style.theme.muted
        return [
            Column(Label(heading, muted), Row(*starmap(self._button, row.items())), gap=4)
            for heading, row in MORE.items()
        ]

    def _button(self, label: str, to: Callable[[Shell], object]) -> Button:
        return Button(label, partial(enter, self.shell, to), size=44)

    def buttons(self) -> Sequence[Widget]:
        return [Button("Quit", self.shell.quit), *super().buttons()]
