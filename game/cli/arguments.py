"""The commands and options that `cwb` accepts, and the values that they stand for."""

import argparse
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.errors import UserError
from game.event.records import FORMATS, MAX_MINUTES, MAX_ROUNDS, Format, Plan
from game.library.game_files import named_position
from game.match.clock import TimeControl
from game.match.player_types import HUMAN
from rules import Game
from rules.catalogue import RULE_SETS, find_rule_set
from rules.limits import MAX_GAMES, MAX_PLIES
from rules.options import format_options, gather_options
from rules.position import SIDES
from rules.words import quoted

MAX_DEPTH = 20
MAX_SECONDS = 3600
_RULES = ", ".join(RULE_SETS)
_WHO = "a level from 1 to 8, random or uci:PROGRAM"
_VOICES = ("voice", "print")
SIDE_PIXELS = range(240, 8192 + 1)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cwb",
        description="Chess Without Borders: one game on a flat board and a hyperbolic one. "
        "With no command, it opens the menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"cwb {__version__}")
    parser.set_defaults(command="menu", speak=None)
    _add_speech(parser)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, summary: str, *, rules_help: str = _RULES) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        own.set_defaults(command=name)
        if name in ("play", "expedition", "host", "event", "join", "open"):
            _add_speech(own)
        if rules_help:
            own.add_argument("--rules", metavar="ID", help=rules_help)
            own.add_argument(
                "--option",
                action="append",
                default=[],
                type=_option,
                metavar="NAME=VALUE",
                help="an option of the rule set",
            )
        if rules_help == _RULES:
            own.add_argument("--fen", help="the start position")
        return own

    play = command("play", "start a game on this screen")
    for side in SIDES:
        play.add_argument(
            f"--{side}", default=HUMAN, metavar="WHO", help=f"human (default), {_WHO}"
        )
    run = command("expedition", "go on with an expedition, or start one", rules_help="")
    run.add_argument(
        "--seed", type=_integer(0, 10**9 - 1), metavar="N", help="default: a random one"
    )
    host = command("host", "host a LAN game, and print its invite")
    event = command("event", "run a tournament, and print its invite")
    _add_event(event)
    for timed in (play, host, event):
        timed.add_argument("--clock", metavar="5+3", help="minutes, plus seconds a move")
    host.add_argument(
        "--side", type=str.lower, choices=("white", "black", "random"), default="white"
    )
    for listening in (host, event):
        add = listening.add_argument
        add("--port", type=_integer(0, 65535), metavar="N", help="default 8787, or a free one")
        add("--bind", metavar="ADDRESS", help="listen on this IPv4 or IPv6 address only")
        add("--no-announce", action="store_true", help="stay out of other players' lists")
    host.add_argument(
        "--watchers", action="store_true", help="allow watchers, and print their invite second"
    )
    join = command("join", "join or watch a LAN game", rules_help="")
    join.add_argument("invite", metavar="INVITE", help="cwb://ADDRESS:PORT/CODE")
    for name, summary in (
        ("open", "open a PGN, FEN or EPD file"),
        ("replay", "print each game's final position, one a line"),
        ("export", "print every game of a file as this program writes it"),
    ):
        reader = command(name, summary, rules_help="the rule set of a FEN file")
        reader.add_argument("file", type=Path, metavar="FILE")
        reader.add_argument(
            "--encoding", default="", metavar="NAME", help="of the file, such as cp1251"
        )
    command("moves", "print the legal moves, one a line")
    count = command("perft", "count the lines of play to a depth")
    count.add_argument("depth", type=_integer(0, MAX_DEPTH), metavar="DEPTH")
    count.add_argument("--divide", action="store_true", help="count for each first move too")
    best = command("best", "print the computer's move, last")
    best.add_argument(
        "--level", type=_integer(1, 8), default=8, metavar="N", help="1 to 8 (default)"
    )
    selfplay = command("selfplay", "play a match between two computers")
    selfplay.add_argument("who", nargs=2, metavar="WHO", help=_WHO)
    selfplay.add_argument(
        "--games", type=_integer(1, 100_000), default=2, metavar="N", help="default 2"
    )
    selfplay.add_argument("--seed", type=_integer(0, 10**18), default=0, metavar="N")
    selfplay.add_argument(
        "--max-plies", type=_integer(1, MAX_PLIES), default=300, metavar="N", help="default 300"
    )
    for timed, seconds in ((best, 2), (selfplay, 0.2)):
        about = f"a move; default {seconds}"
        timed.add_argument("--seconds", type=_seconds, default=seconds, metavar="S", help=about)
    _add_pictures(command("render", "draw the play screen, a diagram, a worksheet or a game"))
    return parser


def _add_pictures(render: argparse.ArgumentParser) -> None:
    render.add_argument("out", type=Path, metavar="OUT", help="ending in .png, .svg, .pdf or .gif")
    render.add_argument("--size", type=_size, help="in pixels; the play screen's is 1280x800")
    render.add_argument("--select", metavar="TILE", help="the piece to show selected")
    render.add_argument(
        "--view", metavar="atlas|disk|globe", help="the big picture of a curved board"
    )
    for flag, about in (
        ("--diagram", "only the boards and their caption, as every .svg and .pdf has"),
        ("--black-and-white", "a diagram or worksheet for such a printer"),
        ("--empty", "a diagram with no pieces"),
        ("--flip", "with Black at the bottom"),
    ):
        render.add_argument(flag, action="store_true", help=about)
    render.add_argument("--game", type=Path, metavar="FILE", help="a PGN, FEN or EPD file")
    render.add_argument(
        "--number", type=_integer(1, MAX_GAMES), metavar="N", help="of the game in it; default 1"
    )
    render.add_argument(
        "--ply", type=_integer(0, MAX_PLIES), metavar="N", help="moves into the game; default all"
    )
    render.add_argument("--encoding", metavar="NAME", help="of the file, such as cp1251")
    render.add_argument(
        "--puzzles", type=_numbers, metavar="N[-M]", help="one as a diagram, or more as a worksheet"
    )


def _add_event(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, Plan()
    add("--title", default=usual.title, metavar="NAME", help=f"default {usual.title}")
    add("--form", type=str.lower, choices=FORMATS, help="default round-robin")
    add(
        "--rounds",
        type=_integer(1, MAX_ROUNDS),
        metavar="N",
        help=f"of a Swiss; default {usual.rounds}",
    )
    add(
        "--minutes",
        type=_integer(1, MAX_MINUTES),
        metavar="N",
        help=f"of an arena; default {usual.minutes}",
    )
    add("--no-chat", action="store_true", help="turn chat off in every game")
    add("--no-aids", action="store_true", help="turn off the marks that warn of danger")
    add("--hot-seat", action="store_true", help="play it all on this computer, with no network")
    add("--resume", action="store_true", help="go on with the latest unfinished event instead")


def _add_speech(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--speak",
        nargs="?",
        const="voice",
        default=argparse.SUPPRESS,  # or a command's default would undo the flag before it
        type=str.lower,
        choices=_VOICES,
        help="say all that the screen shows; print writes it to standard output instead",
    )


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """A bare --speak must not take the command or file after it for its value."""
    following = (*arguments[1:], "")
    words = [
        f"{word}={_VOICES[0]}" if word == "--speak" and after.lower() not in _VOICES else word
        for word, after in zip(arguments, following, strict=False)
    ]
    return make_parser().parse_args(words)


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {quoted(text)}")
    return name.strip(), value.strip()


def _integer(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", text.strip()) or not least <= int(text) <= most:
            wanted = f"a number from {least} to {most}"
            raise argparse.ArgumentTypeError(f"give {wanted}, not {quoted(text)}")
        return int(text)

    return parse


def _numbers(text: str) -> range:
    ends = re.fullmatch(r"\s*([0-9]{1,5})\s*(?:[-\u2013]\s*([0-9]{1,5})\s*)?", text)
    if not ends or not 0 < int(ends[1]) <= int(ends[2] or ends[1]):
        raise argparse.ArgumentTypeError(f"write a number or a range like 1-12, not {quoted(text)}")
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)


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


def start_of(options: argparse.Namespace) -> Game:
    """A position that was copied from the game names its rules, unless `--rules` does."""
    fen, rules, values = options.fen, "curvature", {}
    if fen and " variant " in fen and (named := named_position(fen)):
        fen, rules, values = named.fen(), named.rules, named.options
    if options.rules is not None and find_rule_set(options.rules).id != rules:
        rules, values = options.rules, {}
    return Game.start(rules, fen, values | gather_options(options.option))


def fen_tags_of(options: argparse.Namespace) -> dict[str, str] | None:
    if options.rules is None and not options.option:
        return None
    game = Game.start(
        "curvature" if options.rules is None else options.rules,
        None,
        gather_options(options.option),
    )
    return {"Variant": game.rules, "Options": format_options(game.options)}


def plan_of(options: argparse.Namespace) -> Plan:
    """A number of rounds is enough to ask for a Swiss, and minutes for an arena."""
    lengths: dict[Format, int | None] = {"swiss": options.rounds, "arena": options.minutes}
    forms = {options.form, *(form for form, length in lengths.items() if length)} - {None}
    if len(forms) > 1:
        raise UserError("Only a Swiss has --rounds, and only an arena has --minutes.")
    usual = Plan()
    plan = Plan(
        options.title,
        forms.pop() if forms else usual.format,
        rounds=options.rounds or usual.rounds,
        minutes=options.minutes or usual.minutes,
        chat=not options.no_chat,
        aids=not options.no_aids,
    )
    return plan.playing(start_of(options), time_control_of(options))


def time_control_of(options: argparse.Namespace) -> TimeControl | None:
    return None if options.clock is None else TimeControl.parse(options.clock)
