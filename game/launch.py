"""The commands that draw: each sets up the screens, then runs the window or saves a picture."""

from io import BytesIO
from pathlib import Path

import pygame

from game.app import App
from game.errors import CommandError
from game.match.disk import home
from game.match.match import Match
from game.screens.play.screen import PlayScreen
from game.screens.shell import Shell
from game.screens.title import Title
from rules import Game
from rules.words import quoted


def start() -> App:
    """A window on the title screen, not yet running."""
    shell = Shell(home())
    shell.open(Title(shell))
    return App(shell)


def menu() -> None:
    start().run()


def play(game: Game) -> None:
    app = start()
    app.shell.go_to(PlayScreen(app.shell, Match(game)))
    app.run()


def render(game: Game, out: Path, size: tuple[int, int], select: str | None) -> None:
    shell = Shell(home())
    shell.resize(size)
    screen = PlayScreen(shell, Match(game))
    screen.keyboard_in_use = False
    shell.open(screen)
    if select is not None:
        if (tile := select.strip().lower()) not in game.position.pieces():
            raise CommandError(f"There is no piece on {quoted(select)} to select.")
        screen.selection.select(tile)
        screen.refresh()
    screen.table.board.finish()
    picture, encoded = pygame.Surface(size, 0, 32), BytesIO()
    shell.frame(picture, 0)
    pygame.image.save(picture, encoded, "png")
    try:
        out.write_bytes(encoded.getvalue())
    except OSError as error:
        raise CommandError(f"Cannot write {str(out)!r}: {error.strerror}.") from None
