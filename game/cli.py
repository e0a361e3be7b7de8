"""The `cwb` command line. Those commands that need no window never import pygame."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.computer import cli_commands
from game.errors import UserError
from game.link.invite import Invite
from game.match.clock import TimeControl
from game.match.game_files import read_text, records_in
from game.match.player_types import HUMAN, parse_who
from game.match.storage import log_error
from rules import Game, RulesError
from rules.catalogue import RULE_SETS
from rules.options import format_options
from rules.perft import perft
from rules.pgn.syntax import MAX_PLIES
from rules.position import SIDES
from rules.words import quoted

MAX_DEPTH = 20
MAX_SECONDS = 3600
_RULES = ", ".join(RULE_SETS)
_WHO = "a level from 1 to 8, random or uci:PROGRAM"
SIDE_PIXELS = range(240, 8192 + 1)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


def prepare_process() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Route tables and frames make many small objects and no cycles. At the default threshold they
    # set off full collections, which slow the launch and cost a glide a frame or two each.
    gc.set_threshold(100_000)


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_process()
    options = _parser().parse_args(arguments)
    try:
        status: int | None = options.run(options)
        sys.stdout.flush()
    except (RulesError, UserError) as error:
        print(f"cwb: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `cwb moves | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        print(f"cwb: Something went wrong. {log_error(error)}", file=sys.stderr)
        return 1
    return status or 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cwb",
        description="Chess Without Borders: one game on a flat board and a hyperbolic one. "
        "With no command, it opens the menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"cwb {__version__}")
    parser.set_defaults(run=_menu)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(
        name: str,
        summary: str,
        run: Callable[[argparse.Namespace], int | None],
        *,
        ruled: str = _RULES,
    ) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        own.set_defaults(run=run)
        if ruled:
            own.add_argument("--rules", default="curvature", metavar="ID", help=ruled)
            own.add_argument(
                "--option",
                action="append",
                default=[],
                type=_option,
                metavar="NAME=VALUE",
                help="an option of the rule set",
            )
        if ruled == _RULES:
            own.add_argument("--fen", help="the start position")
        return own

    play = command("play", "start a game on this screen", _play)
    for side in SIDES:
        play.add_argument(
            f"--{side}", default=HUMAN, metavar="WHO", help=f"human (default), {_WHO}"
        )
    host = command("host", "host a LAN game, and print its invite", _host)
    for timed in (play, host):
        timed.add_argument("--clock", metavar="5+3", help="minutes, plus seconds a move")
    host.add_argument(
        "--side", type=str.lower, choices=("white", "black", "random"), default="white"
    )
    host.add_argument(
        "--port", type=_whole(0, 65535), metavar="N", help="default 8787, or a free one"
    )
    host.add_argument("--bind", metavar="ADDRESS", help="listen on this address only")
    host.add_argument("--no-announce", action="store_true", help="stay out of other players' lists")
    join = command("join", "join a LAN game", _join, ruled="")
    join.add_argument("invite", metavar="INVITE", help="cwb://ADDRESS:PORT/CODE")
    for name, summary, run in (
        ("open", "open a PGN or FEN file", _open),
        ("replay", "print each game's final position, one a line", _replay),
    ):
        reader = command(name, summary, run, ruled="the rule set of a FEN file")
        reader.add_argument("file", type=Path, metavar="FILE")
    command("moves", "print the legal moves, one a line", _moves)
    count = command("perft", "count the lines of play to a depth", _perft)
    count.add_argument("depth", type=_whole(0, MAX_DEPTH), metavar="DEPTH")
    count.add_argument("--divide", action="store_true", help="count for each first move too")
    best = command("best", "print the computer's move, last", _best)
    best.add_argument("--level", type=_whole(1, 8), default=8, metavar="N", help="1 to 8 (default)")
    duel = command("selfplay", "play a match between two computers", _selfplay)
    duel.add_argument("who", nargs=2, metavar="WHO", help=_WHO)
    duel.add_argument("--games", type=_whole(1, 100_000), default=2, metavar="N", help="default 2")
    duel.add_argument("--seed", type=_whole(0, 10**18), default=0, metavar="N")
    duel.add_argument(
        "--max-plies", type=_whole(1, MAX_PLIES), default=300, metavar="N", help="default 300"
    )
    for timed, seconds in ((best, 2), (duel, 0.2)):
        timed.add_argument(
            "--seconds",
            type=_seconds,
            default=seconds,
            metavar="S",
            help=f"a move; default {seconds}",
        )
    render = command("render", "draw the play screen to a file, with no window", _render)
    render.add_argument("out", type=Path, metavar="OUT.png")
    render.add_argument("--size", type=_size, default=(1280, 800), help="default 1280x800")
    render.add_argument("--select", metavar="TILE", help="the piece to show selected")
    render.add_argument("--view", metavar="atlas|disk", help="the big picture of a curved board")
    return parser


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {quoted(text)}")
    return name.strip(), value.strip()


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", text.strip()) or not least <= int(text) <= most:
            wanted = f"a number from {least} to {most}"
            raise argparse.ArgumentTypeError(f"give {wanted}, not {quoted(text)}")
        return int(text)

    return parse


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text.replace(",", "."))) <= MAX_SECONDS:
            return seconds
    wanted = f"over 0 and up to {MAX_SECONDS} seconds"
    raise argparse.ArgumentTypeError(f"give {wanted}, not {quoted(text)}")


def _size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX\u00d7]\s*([0-9]{1,5})\s*", text)
    if not size or not all(int(side) in SIDE_PIXELS for side in size.groups()):
        limits = f"each from {SIDE_PIXELS[0]} to {SIDE_PIXELS[-1]}"
        raise argparse.ArgumentTypeError(f"write WIDTHxHEIGHT, {limits}, not {quoted(text)}")
    return int(size[1]), int(size[2])


def _game(options: argparse.Namespace) -> Game:
    return Game.start(options.rules, options.fen, dict(options.option))


def _fen_tags(options: argparse.Namespace) -> dict[str, str]:
    game = Game.start(options.rules, None, dict(options.option))
    return {"Variant": game.rules, "Options": format_options(game.options)}


def _control(options: argparse.Namespace) -> TimeControl | None:
    return None if options.clock is None else TimeControl.parse(options.clock)


def _moves(options: argparse.Namespace) -> None:
    for move in sorted(map(str, _game(options).legal_moves())):
        print(move)


def _perft(options: argparse.Namespace) -> None:
    position = _game(options).position
    if not options.divide or not options.depth:
        print(perft(position, options.depth))
        return
    total = 0
    for move in sorted(position.legal_moves(), key=str):
        total += (count := perft(position.after(move), options.depth - 1))
        print(f"{move}: {count}", flush=True)
    print(total)


def _best(options: argparse.Namespace) -> None:
    cli_commands.best(_game(options), options.level, options.seconds)


def _selfplay(options: argparse.Namespace) -> None:
    terms = options.games, options.seconds, options.seed, options.max_plies
    cli_commands.selfplay(_game(options), options.who, *terms)


def _menu(options: argparse.Namespace) -> None:
    from game import window_commands

    window_commands.menu()


def _play(options: argparse.Namespace) -> None:
    game, control = _game(options), _control(options)
    players = {side: parse_who(getattr(options, side), game.rules) for side in SIDES}
    from game import window_commands

    window_commands.play(game, control, players)


def _host(options: argparse.Namespace) -> None:
    game, control = _game(options), _control(options)
    from game import window_commands

    window_commands.host(
        game, control, options.side, options.port, options.bind, announce=not options.no_announce
    )


def _join(options: argparse.Namespace) -> None:
    invite = Invite.parse(options.invite)
    from game import window_commands

    window_commands.join(invite)


def _open(options: argparse.Namespace) -> None:
    text, tags = read_text(options.file), _fen_tags(options)
    first, *more = islice(records_in(text, tags), 2)
    if not more and not first.game:
        raise UserError(first.problem)
    from game import window_commands

    window_commands.open_text(options.file.name, text, tags)


def _replay(options: argparse.Namespace) -> int:
    status = 0
    for record in records_in(read_text(options.file), _fen_tags(options)):
        if record.game:
            print(record.game.fen())
        if record.problem:
            print(f"cwb: {record.problem}", file=sys.stderr)
            status = 1
    return status


def _render(options: argparse.Namespace) -> None:
    game = _game(options)
    from game import window_commands

    window_commands.render(game, options.out, options.size, options.select, options.view)
