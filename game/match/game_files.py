"""Games from elsewhere: a file or pasted text, holding PGN or FEN. The source is only ever read."""

import re
from collections.abc import Iterator, Mapping

from game.errors import UserError
from rules import Record, read_pgn
from rules.pgn.syntax import MAX_GAMES

CURVATURE = {"Variant": "curvature"}
_PLACEMENT = re.compile(
    r"^[ \t\ufeff]*+\w++(?:(?:[/|]++\w++){5}|(?:[/|]++\w++)++ [wb]\b)",
    re.ASCII | re.IGNORECASE | re.MULTILINE,
)


def records_in(text: str, fen_tags: Mapping[str, str] = CURVATURE) -> Iterator[Record]:
    """At least one, or a UserError. A bare FEN names no rule set or options, so the caller does."""
    head = text[:2000].replace("\r", "\n")
    position = _PLACEMENT.search(head)
    is_fen = position and '"]' not in head and "{" not in head[: position.start()]
    found = (
        _positions(text[position.start() :], fen_tags) if position and is_fen else read_pgn(text)
    )
    if (first := next(found, None)) is None:
        raise UserError("There is no game or position in it.")
    yield first
    yield from found


def _positions(text: str, tags: Mapping[str, str]) -> Iterator[Record]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_GAMES:
        raise UserError(f"A file holds at most {MAX_GAMES:,} positions.")
    for number, line in enumerate(lines, start=1):
        yield Record(number, {**tags, "FEN": line}, "", progress=number / len(lines))
