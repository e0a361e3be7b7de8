"""For a game that was started from its icon, with no terminal."""

from contextlib import suppress
from pathlib import Path

import pygame

from game.cli import window_commands
from game.ui.commands import Dropped
from rules.words import one_line


def open_dropped(path: Path) -> None:
    """As if it were dropped on the window, so that the window says what is wrong with it."""
    app = window_commands.start()
    app.shell.handle(Dropped(path))
    app.run()


def show_problem(problem: str) -> None:
    with suppress(pygame.error):  # the problem may be that there is no display
        pygame.display.message_box("Chess Without Borders", one_line(problem), "error")
