"""The title screen's menu, which lists every way to play."""

from functools import partial
from itertools import starmap
from pkgutil import resolve_name

from game.modes.mode import Mode
from game.screens.play.screen import play
from game.screens.shell import Screen, Shell
from game.ui.controls import Button
from game.ui.widget import Row, Widget

# Rows of buttons. Each names a mode, a screen or a function, which is called with the shell.
# It is imported only then, so a local game never loads the network libraries.
MENU = (
    {"Play": "game.screens.new_game.dialog:NewGame"},
    {"Continue": "game.screens.library.saved_games:continue_game"},
    {
        "Play the computer": "game.screens.new_game.dialog:against_the_computer",
        "Puzzles": "game.screens.training.puzzle_list:PuzzleList",
    },
    {
        "Host a LAN game": "game.screens.lan.hosting:HostGame",
        "Join a LAN game": "game.screens.lan.joining:JoinGame",
    },
    {"Explore curved routes": "game.screens.training.lesson_list:LessonList"},
    {
        "Saved games": "game.screens.library.saved_games:show_saved_games",
        "Open a file": "game.screens.library.open_games:browse",
    },
    {
        "Settings": "game.screens.dialogs.settings:SettingsDialog",
        "Help": "game.screens.dialogs.help:Help",
        "Quit": "game.screens.shell:Shell.quit",
    },
)


def menu_rows(shell: Shell) -> list[Widget]:
    def choose(name: str) -> None:
        match resolve_name(name)(shell):
            case Mode() as mode:
                play(shell, mode)
            case Screen() as screen:
                shell.open(screen)

    def button(label: str, name: str) -> Button:
        first = label in MENU[0]
        return Button(label, partial(choose, name), primary=first, size=50 if first else 38)

    return [Row(*starmap(button, row.items())) for row in MENU]
