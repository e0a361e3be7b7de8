"""The fields that every rule set's FEN has."""

import re
from collections.abc import Mapping, Sequence

from rules.geometry import Grid
from rules.position import RulesError, Side
from rules.words import quoted

MAX_LENGTH = 2000
_NUMBER = re.compile(r"-?[0-9]+")
_PLAIN = str.maketrans("\u2013\u2014\u2212", "---", "\ufeff")  # word processors lengthen a lone -
_TURNS: dict[str, Side] = {"w": "white", "b": "black"}


def split_fields(text: str) -> list[str]:
    """At least one. Any spacing and a BOM are tolerated."""
    if len(text) > MAX_LENGTH:
        raise RulesError(f"A position is at most {MAX_LENGTH} characters long.")
    if not (fields := text.translate(_PLAIN).split()):
        raise RulesError("The position is empty.")
    return fields


def parse_rank(text: str, letters: Mapping[str, int], where: str = "") -> bytes:
    """A byte for each square: what `letters` gives for its piece, or 0."""
    for char in text:
        if char not in letters and char not in "123456789":
            raise RulesError(f"{quoted(char)}{where} is not a piece or a count.")
    return b"".join(bytes([letters[char]] if char in letters else int(char)) for char in text)


def parse_placement(text: str, letters: Mapping[str, int], size: int) -> bytes:
    """Of a square board, from a1."""
    if len(ranks := text.split("/")) != size:
        raise RulesError(f"A position needs {size} ranks between slashes; this has {len(ranks)}.")
    cells = b""
    for number, rank in enumerate(reversed(ranks), start=1):
        if len(row := parse_rank(rank, letters, f" on rank {number}")) != size:
            raise RulesError(f"Rank {number} has {len(row)} squares instead of {size}.")
        cells += row
    return cells


def write_placement(grid: Grid, letters: Sequence[str]) -> str:
    """From each tile's letter, if any. Slices are joined by | along the third axis, then by ||."""
    parts = [letter or "1" for letter in letters]
    axes = [(len(grid.files), ""), (len(grid.ranks), "/")]
    axes += [(size, "|" * bars) for bars, size in enumerate(grid.extra_axes, start=1)]
    for size, separator in axes:
        groups = (parts[first : first + size] for first in range(0, len(parts), size))
        parts = [separator.join(group[::-1] if separator == "/" else group) for group in groups]
    return re.sub("1{1,9}", lambda run: str(len(run[0])), parts[0])


def pop_turn(fields: list[str]) -> Side:
    if not fields:
        raise RulesError("The position does not say whose turn it is: add w or b.")
    if (turn := fields.pop(0)).lower() not in _TURNS:
        raise RulesError(f"The side to move is w or b, not {quoted(turn)}.")
    return _TURNS[turn.lower()]


def pop_counters(fields: list[str]) -> tuple[int, int]:
    """The half-move clock and the move number. Either may be missing, and move 0 is move 1."""
    return _pop_counter(fields, "half-move clock"), max(1, _pop_counter(fields, "move number"))


def _pop_counter(fields: list[str], name: str) -> int:
    if not fields or not _NUMBER.fullmatch(fields[0]):
        return 0
    text = fields.pop(0)
    if not 0 <= int(text) < 10**9:
        raise RulesError(f"The {name} cannot be {quoted(text)}.")
    return int(text)
