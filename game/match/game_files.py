"""Games from elsewhere: a file's text or pasted text, holding PGN, FEN or EPD."""

import re
from collections.abc import Iterator, Mapping

from game.errors import UserError
from rules import Record, read_pgn
from rules.limits import MAX_GAMES
from rules.pgn.reader import looks_like_moves

CURVATURE = {"Variant": "curvature"}  # what a position is for, if nobody has said
_FEN_FIELDS = 6
_POSITION = re.compile(
    r"^[ \t\ufeff]*+(?:[a-z ]{1,40}(?::[ \t]*+| ))?"
    r"(?=\w++(?:(?:[/|]++\w++){5}|(?>[/|]++\w++)++ [wb]\b))",
    re.ASCII | re.IGNORECASE | re.MULTILINE,
)
# EPD is a FEN's first four fields, then operations such as `bm Nf3;`.
_OPERATIONS = re.compile(
    r"(?i);|\s(?=(?:ac[dns]|[abdps]m|[cv]\d|ce|eco|fmvn|hmvc|id|nic|noop|pv|rc)(?:;|\s+[^\s\d]|\s+\d+\s*(?:;|$)))"
)
_OPERATION = re.compile(r'(\w++)\s*+((?>"[^"]*+"|[^;])*+)')


def records_in(text: str, fen_tags: Mapping[str, str] = CURVATURE) -> Iterator[Record]:
    """At least one, or a UserError. A bare FEN names no rule set or options, so the caller does."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    position = None if '"]' in text[:2000] else _POSITION.search(text)
    above = text[: position.start()] if position else text
    if not position or '"]' in above or above.rfind("{") > above.rfind("}"):
        found = read_pgn(text)
    else:
        found = _games_and_positions(above, text[position.start() :], fen_tags)
    if (first := next(found, None)) is None:
        raise UserError("There is no game or position in it.")
    yield first
    yield from found


def _games_and_positions(above: str, text: str, tags: Mapping[str, str]) -> Iterator[Record]:
    """Moves above the first position are a game, and moves below one are played from it."""
    has_moves = any(looks_like_moves(line.strip()[:200]) for line in above.split("\n"))
    games = list(read_pgn(above)) if has_moves else []
    yield from games
    entries: list[list[str]] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        position = _POSITION.match(line)
        if line[0] in "#;%":
            continue
        if not position and entries and (entries[-1][1:] or looks_like_moves(line[:200])):
            entries[-1].append(line)
        else:
            entries.append([line[position.end() :] if position else line])
        if len(entries) > MAX_GAMES:
            raise UserError(f"A file holds at most {MAX_GAMES:,} positions.")
    given = {name: value for name, value in tags.items() if value not in ("", "standard")}
    for number, (line, *moves) in enumerate(entries, start=1):
        own, comment = _read_position(line)
        movetext = "\n".join((comment, *moves))
        # Moves or EPD operations come from an orthodox program, unless they show otherwise.
        is_plain = len(own["FEN"].split()) <= _FEN_FIELDS and "shift" not in movetext.lower()
        if tags is not CURVATURE or not (is_plain and (movetext or "Event" in own)):
            own = given | own
        yield Record(len(games) + number, own, movetext, progress=number / len(entries))


def _read_position(line: str) -> tuple[dict[str, str], str]:
    """Its tags, and a comment with the EPD operations that have no tag."""
    fields = line.split(maxsplit=4)
    rest = f" {fields.pop()}" if len(fields) > 4 and len(line) < 10_000 else ""
    cut = found.start() if (found := _OPERATIONS.search(rest)) else len(rest)
    fields += rest[:cut].split()
    operations = {name: value.strip() for name, value in _OPERATION.findall(rest[cut:])}
    if operations and len(fields) == 4:
        fields += operations.pop("hmvc", "0"), operations.pop("fmvn", "1")
    tags = {"SetUp": "1", "FEN": " ".join(fields).rstrip(";")}
    if "id" in operations:
        tags["Event"] = operations.pop("id").strip('"')
    remarks = "; ".join(f"{name} {value}".strip() for name, value in operations.items())
    return tags, remarks and "{" + remarks.replace("}", ")") + "}"
