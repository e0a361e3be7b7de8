"""Where the title screen's buttons lead. Loaded at the first press, so the title shows sooner."""

from collections.abc import Callable
from functools import partial

import pygame

from game.screens.browser import Browser
from game.screens.help import Help
from game.screens.lessons import LessonList
from game.screens.new_game import NewGame
from game.screens.opening import open_file, open_text
from game.screens.puzzles import PuzzleList
from game.screens.saved_games import continue_game, show_saved_games
from game.screens.settings import SettingsDialog
from game.screens.shell import Shell
from game.ui.commands import Dropped
from rules import Game


def _browse(shell: Shell) -> None:
    Browser(shell, "Open a PGN or FEN file", partial(open_file, shell), files=True).show()


def _paste(shell: Shell) -> None:
    pasted = pygame.scrap.get_text()
    open_text(shell, "Pasted games", lambda: pasted)


# The LAN libraries are loaded only for a player who asks for them.


def _host(shell: Shell) -> None:
    from game.screens.lan.hosting import HostGame

    shell.open(HostGame(shell))


def _join(shell: Shell) -> None:
    from game.screens.lan.joining import JoinGame

    shell.open(JoinGame(shell))


_ENTRANCES: dict[str, Callable[[Shell], object]] = {
    "Play": lambda shell: shell.open(NewGame(shell)),
    "Continue": continue_game,
    "Play the computer": lambda shell: shell.open(NewGame(shell, str(shell.settings.level))),
    "Puzzles": lambda shell: shell.open(PuzzleList(shell)),
    "Host a LAN game": _host,
    "Join a LAN game": _join,
    "Explore curved routes": lambda shell: shell.open(LessonList(shell)),
    "Saved games": show_saved_games,
    "Open a file": _browse,
    "Settings": lambda shell: shell.open(SettingsDialog(shell)),
    "Help": lambda shell: shell.open(Help(shell, Game.start())),
    "Quit": Shell.quit,
    "Paste": _paste,
}


def enter(shell: Shell, by: str | Dropped) -> None:
    if isinstance(by, Dropped):
        open_file(shell, by.path)
    else:
        _ENTRANCES[by](shell)
