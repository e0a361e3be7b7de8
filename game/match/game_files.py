"""Games from elsewhere: a file or pasted text, holding PGN or FEN. The source is only ever read."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.errors import UserError
from rules import Record, read_pgn
from rules.pgn.syntax import MAX_CHARACTERS, MAX_GAMES

MAX_BYTES = MAX_CHARACTERS
CURVATURE = {"Variant": "curvature"}
_PLACEMENT = re.compile(
    r"^[ \t\ufeff]*+\w++(?:(?:[/|]++\w++){5}|(?:[/|]++\w++)++ [wb]\b)",
    re.ASCII | re.IGNORECASE | re.MULTILINE,
)


def read_text(path: Path) -> str:
    import charset_normalizer  # slow to import, and most launches open no file

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UserError(f"Cannot read {str(path)!r}: {cause}.") from None
    if len(data) > MAX_BYTES:
        raise UserError(f"{path.name!r} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if text is None:
        raise UserError(f"{path.name!r} is not a text file.")
    return str(text)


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
