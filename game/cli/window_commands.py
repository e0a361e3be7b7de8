"""The commands that draw: each opens its screen, then runs the window or saves a picture."""

import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import pygame

from game.app import App
from game.cli.arguments import fen_tags_of, plan_of, start_of, time_control_of
from game.errors import UserError
from game.event import hot_seat_file
from game.event.event import Event
from game.event.files import EVENTS_FOLDER
from game.library.game_files import BarePosition, records_in
from game.link.invite import Invite
from game.match.player_types import parse_player
from game.modes.local import new_local_game
from game.screens.dialogs.introduction import when_introduced
from game.screens.dialogs.progress import when_prepared
from game.screens.event.hot_seat import open_hot_seat
from game.screens.expedition.start import set_out
from game.screens.library import open_games
from game.screens.play.screen import PlayScreen
from game.screens.shell import Shell
from game.screens.title.screen import Title
from game.speech.voices import PrintedVoice
from game.storage.files import home
from game.storage.text_files import read_file
from game.ui.commands import Dropped
from rules.position import SIDES
from rules.words import one_line


def start(speak: str | None = None) -> App:
    """A window on the title screen, not yet running. `speak` turns speech on for this run."""
    shell = Shell(home())
    if speak:
        shell.settings = replace(shell.settings, speech=True)
    if speak == "print":
        shell.announcer.make_voice = PrintedVoice
    shell.open(Title(shell))
    return App(shell)


def menu(options: Namespace) -> None:
    start(options.speak).run()


def play(options: Namespace) -> None:
    game, control = start_of(options), time_control_of(options)
    players = {side: parse_player(getattr(options, side), game) for side in SIDES}
    app = start(options.speak)
    shell, mode = app.shell, partial(new_local_game, app.shell, game, control, players)
    begin = partial(when_prepared, shell, game, lambda: shell.open(PlayScreen(shell, mode())))
    when_introduced(shell, game.rule_set, begin)
    app.run()


def expedition(options: Namespace) -> None:
    app = start(options.speak)
    set_out(app.shell, options.seed)
    app.run()


def open(options: Namespace) -> None:
    read, fen_tags = read_file(options.file, options.encoding), fen_tags_of(options)
    first, *more = islice(records_in(read.text, fen_tags), 2)
    if not (more or first.game or (isinstance(first, BarePosition) and first.possible_rules())):
        raise UserError(first.problem)
    app = start(options.speak)
    open_games.open_file(app.shell, options.file, options.encoding, fen_tags)
    app.run()


def host(options: Namespace) -> None:
    from game.link.host import Host
    from game.screens.lan.hosting import WaitingDialog, host_seat, stated_rating

    game, control, port = start_of(options), time_control_of(options), options.port
    app = start(options.speak)
    seat = host_seat(game, control, options.side, app.shell.lan_name, watchers=options.watchers)
    seat.announce, seat.address = not options.no_announce, options.bind or seat.address
    seat.port = seat.port if port is None else port
    seat.rating = stated_rating(app.shell)
    peer = Host(seat, app.shell.seats, port_is_fixed=port is not None)
    app.shell.open(WaitingDialog(app.shell, peer))
    print(*filter(None, (peer.invites[0], peer.watch_invite)), sep="\n", flush=True)
    if problem := peer.network_problem:
        print(f"cwb: {problem} For now the invite works only here.", file=sys.stderr)
    app.run()


def event(options: Namespace) -> None:
    (_hot_seat_event if options.hot_seat else _lan_event)(options, Event.new(plan_of(options)))


def _warn(words: str) -> None:
    print("cwb:", words, file=sys.stderr)


def _latest_unfinished(saved: list[tuple[Path, Event]]) -> Path:
    if not (paths := [path for path, event in saved if not event.is_over]):
        raise UserError("There is no unfinished event of that kind to go on with.")
    return max(paths, key=lambda path: path.stat().st_mtime)


def _hot_seat_event(options: Namespace, new: Event) -> None:
    if options.bind or options.port is not None:
        raise UserError("A hot-seat event has no network, so it takes no --bind or --port.")
    folder = home() / hot_seat_file.HOT_SEAT_FOLDER
    saved = options.resume and _latest_unfinished(hot_seat_file.saved_events(folder, _warn)).stem
    app = start(options.speak)
    open_hot_seat(app.shell, saved or new)
    app.run()


def _lan_event(options: Namespace, new: Event) -> None:
    from game.link.event.organiser import Organiser, saved_events
    from game.screens.event.lan import open_organiser

    folder, bind, port = home() / EVENTS_FOLDER, options.bind, options.port
    saved = options.resume and _latest_unfinished(saved_events(folder, _warn))
    app = start(options.speak)
    if saved:
        organiser = Organiser.reopen(saved, bind, port, False if options.no_announce else None)
    else:
        organiser = Organiser.create(new, folder, bind, port, not options.no_announce)
    open_organiser(app.shell, organiser)
    print(organiser.invites[0], flush=True)
    if problem := organiser.network_problem:
        print(f"cwb: {problem} For now the invite works only here.", file=sys.stderr)
    app.run()


def join(options: Namespace) -> None:
    from game.screens.lan.joining import JoinGame

    invite, app = Invite.parse(options.invite), start(options.speak)
    app.shell.open(dialog := JoinGame(app.shell, invite))
    dialog.join()
    app.run()


def render(options: Namespace) -> None:
    from game.cli.render import render

    render(options)


def open_dropped(path: Path) -> None:
    """As if it were dropped on the window, so that the window says what is wrong with it."""
    app = start()
    app.shell.handle(Dropped(path))
    app.run()


def show_problem(problem: str) -> None:
    """For a game that was started from its icon, with no terminal."""
    with suppress(pygame.error):  # the problem may be that there is no display
        pygame.display.message_box("Chess Without Borders", one_line(problem), "error")
