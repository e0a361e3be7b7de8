"""The commands that draw: each opens its screen, then runs the window or saves a picture."""

from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pygame

from game.app import App
from game.board.layout.registry import VIEWS
from game.errors import UserError
from game.link.invite import Invite
from game.match.clock import TimeControl
from game.match.local_match import LocalMatch
from game.match.storage import home
from game.modes.local import LocalGame, new_local_game
from game.screens.library import open_games
from game.screens.play.screen import PlayScreen
from game.screens.shell import Shell
from game.screens.title.screen import Title
from rules import Game
from rules.position import Side
from rules.words import listed, quoted


def start() -> App:
    """A window on the title screen, not yet running."""
    shell = Shell(home())
    shell.open(Title(shell))
    return App(shell)


def menu() -> None:
    start().run()


def play(game: Game, control: TimeControl | None, players: Mapping[Side, str]) -> None:
    app = start()
    app.shell.open(PlayScreen(app.shell, new_local_game(app.shell, game, control, players)))
    app.run()


def open_text(title: str, text: str, fen_tags: Mapping[str, str]) -> None:
    app = start()
    open_games.open_text(app.shell, title, lambda: text, fen_tags)
    app.run()


def host(
    game: Game,
    control: TimeControl | None,
    side: str,
    port: int | None,
    bind: str | None,
    *,
    announce: bool,
) -> None:
    from game.link.host import Host
    from game.screens.lan.hosting import WaitingDialog, host_seat

    app = start()
    seat = host_seat(game, control, side, app.shell.settings.name)
    seat.announce, seat.address = announce, bind or seat.address
    seat.port = seat.port if port is None else port
    peer = Host(seat, app.shell.seats, port_is_fixed=port is not None)
    app.shell.open(WaitingDialog(app.shell, peer))
    print(peer.invites[0], flush=True)
    app.run()


def join(invite: Invite) -> None:
    from game.screens.lan.joining import JoinGame

    app = start()
    app.shell.open(dialog := JoinGame(app.shell, invite))
    dialog.join()
    app.run()


def render(
    game: Game, out: Path, size: tuple[int, int], select: str | None, view: str | None = None
) -> None:
    shell = Shell(home())
    if view is not None:
        if (name := view.strip().lower()) not in VIEWS:
            raise UserError(f"The view is {listed(VIEWS, 'or')}, not {quoted(view)}.")
        shell.settings = replace(shell.settings, view=name)
    shell.resize(size)
    screen = PlayScreen(shell, LocalGame(shell, LocalMatch(game)))
    screen.keyboard_in_use = False
    shell.open(screen)
    if select is not None:
        if (tile := select.strip().lower()) not in game.position.pieces():
            raise UserError(f"There is no piece on {quoted(select)} to select.")
        screen.selection.select(tile)
        screen.refresh()
    screen.boards.finish()
    picture, encoded = pygame.Surface(size, 0, 32), BytesIO()
    shell.frame(picture, 0)
    pygame.image.save(picture, encoded, "png")
    try:
        out.write_bytes(encoded.getvalue())
    except OSError as error:
        raise UserError(f"Cannot write {str(out)!r}: {error.strerror}.") from None
