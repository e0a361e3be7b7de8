"""Lichess's table of puzzles, as it comes or as a spreadsheet saves it again."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from game.errors import UserError
from rules import Record
from rules.limits import MAX_GAMES

_LONGEST_ROW = 10_000
_LINE = re.compile(r"[^\n]++")
_PLACEMENT = re.compile(r"(?:[pnbrqk1-8]{1,8}+/){5}", re.IGNORECASE)
_MOVE = re.compile(r"[a-h][1-8][a-h][1-8]", re.IGNORECASE)
# A header with the two columns that matter, or a row with a position and a move.
_FIRST_LINE = re.compile(
    r'(?:^|[,;\t])[ "]*+FEN[ "]*+([,;\t])(?=[^\n]*\bMoves\b)'
    r'|\bMoves[ "]*+([,;\t])(?=[^\n]*\bFEN[ "]*+(?:[,;\t]|$))'
    rf'|[,;\t][ "]*+{_PLACEMENT.pattern}[^,;\t\n]*+([,;\t])[ "]*+{_MOVE.pattern}',
    re.IGNORECASE | re.MULTILINE,
)
_USUAL_HEADER = (
    "PuzzleId FEN Moves Rating RatingDeviation Popularity NbPlays Themes GameUrl OpeningTags"
)
_TAGS = {
    "rating": "PuzzleRating",
    "themes": "PuzzleThemes",
    "gameurl": "Site",
    "openingtags": "Opening",
}


def separator_of(text: str) -> str:
    """What stands between the columns, or nothing if the text is no such table."""
    return "".join(found.groups("")) if (found := _FIRST_LINE.search(text, 0, 2000)) else ""


def puzzles_in(text: str, separator: str) -> Iterator[Record]:
    """Each begins with the move that sets it. A line with no position or move is passed over."""
    has_header = "fen" in text[:2000].lower()
    if next(islice(_LINE.finditer(text), MAX_GAMES + has_header, None), None):
        raise UserError(f"A file holds at most {MAX_GAMES:,} puzzles.")
    columns, number = _USUAL_HEADER.lower().split(), 0
    # Line by line, so that a stray quote cannot swallow the rows after it.
    for line in _LINE.finditer(text):
        row = csv.reader([line[0][:_LONGEST_ROW]], delimiter=separator, skipinitialspace=True)
        cells = [cell.strip() for cell in next(row)]
        named = dict(zip(columns, cells, strict=False))
        if {"fen", "moves"} <= set(map(str.lower, cells)):
            columns = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
        elif _PLACEMENT.search(line[0]) or _MOVE.match(named.get("moves", "")):
            number += 1
            yield Record(
                number, _tags(named), named.get("moves", ""), progress=line.end() / len(text)
            )


def _tags(row: dict[str, str]) -> dict[str, str]:
    event = f"Puzzle {row.get('puzzleid', '')}".strip()
    tags = {"Event": event, "SetUp": "1", "FEN": row.get("fen") or "?"}
    return tags | {tag: row[column] for column, tag in _TAGS.items() if row.get(column)}
