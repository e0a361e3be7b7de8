"""What annotators put on a move: signs such as !?, and commands such as [%clk] in a comment."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.geometry import Tile
from rules.position import RulesError
from rules.words import listed

_PAIRED_SIGNS = {22: "zugzwang", 32: "↑↑", 36: "↑", 40: "→", 44: "=/∞", 132: "↔", 138: "time"}
# PGN's numeric annotation glyphs (NAGs), as books print them.
SIGNS = {
    1: "!",
    2: "?",
    3: "!!",
    4: "??",
    5: "!?",
    6: "?!",
    7: "□",
    10: "=",
    11: "=",
    12: "=",
    13: "∞",
    14: "+=",
    15: "=+",
    16: "+/-",
    17: "-/+",
    18: "+-",
    19: "-+",
    20: "+--",
    21: "--+",
    140: "Δ",
    142: "≥",
    146: "N",
    # Each of these is White's, and the next number is Black's.
    **{nag + black: sign for nag, sign in _PAIRED_SIGNS.items() for black in (0, 1)},
}
MEANINGS = {
    1: "good",
    2: "a mistake",
    3: "brilliant",
    4: "a blunder",
    5: "interesting",
    6: "dubious",
    10: "equal",
    13: "unclear",
    14: "White is slightly better",
    15: "Black is slightly better",
    16: "White is better",
    17: "Black is better",
    18: "White is winning",
    19: "Black is winning",
}
MOVE_NAGS, POSITION_NAGS = range(1, 10), range(10, 22)  # a move has one of each at most
COLOURS = {"G": "green", "R": "red", "B": "blue", "Y": "yellow"}

_COMMAND = re.compile(r"\[%(\w*+)\s*+([^\[\]]*+)\]")
_TILE = r"[a-z][0-9]+(?::[0-9]+)?"
_ARROW = re.compile(rf"([a-z]?)({_TILE})({_TILE})?")
_CLOCK = re.compile(r"(?:([0-9]{1,4}):)?([0-9]{1,3}):([0-9]{1,2}(?:\.[0-9]{1,9})?)")
_ARROWS_A_COMMAND = 16  # so that each fits on a line


class Arrow(NamedTuple):
    """From a tile to itself, it is a ring round that tile."""

    start: Tile
    end: Tile
    colour: str = "green"


def prose_in(comments: Iterable[str]) -> str:
    """On one line, and without the commands."""
    return " ".join(_COMMAND.sub(" ", " ".join(comments)).split())


def with_prose(comments: Sequence[str], prose: str) -> tuple[str, ...]:
    commands = [command[0] for comment in comments for command in _COMMAND.finditer(comment)]
    text = " ".join([*commands, prose.replace("[%", "[ %")]).strip()  # prose is never a command
    return (text,) if text else ()


def _arguments(comments: Iterable[str], *names: str) -> list[str]:
    return [text for each in comments for name, text in _COMMAND.findall(each) if name in names]


def _with_commands(comments: Sequence[str], names: Sequence[str], new: str) -> tuple[str, ...]:
    """With `new` in place of every command that has one of those names."""
    kept = (_COMMAND.sub(lambda old: "" if old[1] in names else old[0], each) for each in comments)
    first, *rest = [*filter(None, map(str.strip, kept))] or [""]
    return tuple(filter(None, (f"{new} {first}".strip(), *rest)))


def arrows_in(comments: Iterable[str]) -> tuple[Arrow, ...]:
    entries = ",".join(_arguments(comments, "cal", "csl")).lower().split(",")
    found = (match.groups() for each in entries if (match := _ARROW.fullmatch(each.strip())))
    return tuple(
        Arrow(start, end or start, COLOURS.get(letter.upper(), "green"))
        for letter, start, end in found
    )


def with_arrows(comments: Sequence[str], arrows: Iterable[Arrow]) -> tuple[str, ...]:
    letters = {colour: letter for letter, colour in COLOURS.items()}
    entries: dict[str, list[str]] = {"cal": [], "csl": []}
    for start, end, colour in arrows:
        if colour not in letters or not all(re.fullmatch(_TILE, str(t)) for t in (start, end)):
            raise RulesError(f"An arrow has two tiles, and is {listed(letters, 'or')}.")
        name, tiles = ("csl", start) if start == end else ("cal", start + end)
        entries[name].append(letters[colour] + tiles)
    commands = (
        f"[%{name} {','.join(each[first : first + _ARROWS_A_COMMAND])}]"
        for name, each in entries.items()
        for first in range(0, len(each), _ARROWS_A_COMMAND)
    )
    return _with_commands(comments, ("cal", "csl"), " ".join(commands))


def clock_in(comments: Iterable[str]) -> float | None:
    return parse_clock(times[-1]) if (times := _arguments(comments, "clk")) else None


def with_clock(comments: Sequence[str], seconds: float | None) -> tuple[str, ...]:
    if seconds is not None and not (isinstance(seconds, int | float) and 0 <= seconds < 36e6):
        raise RulesError("A clock's time is a number of seconds, from 0 to 10,000 hours.")
    command = "" if seconds is None else f"[%clk {format_clock(seconds)}]"
    return _with_commands(comments, ("clk",), command)


def format_clock(seconds: float) -> str:
    minutes, thousandths = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{thousandths / 1000:06.3f}".removesuffix(".000")


def parse_clock(text: str) -> float | None:
    """Hours, minutes and seconds. The hours may be left out."""
    match = _CLOCK.fullmatch(text.strip())
    return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3]) if match else None
