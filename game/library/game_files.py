"""Games from elsewhere: a file or pasted text that holds PGN, FEN, EPD or Lichess's puzzles."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import StringIO
from itertools import islice

from game.errors import UserError
from game.match.fair_play import why_no_help
from rules import Game, Record, RulesError, read_pgn
from rules.catalogue import RULE_SETS
from rules.limits import MAX_GAMES, MAX_PROSE_LINES
from rules.options import format_options
from rules.pgn.reader import looks_like_moves
from rules.rule_set import RuleSet

_FEN_FIELDS = 6
_LONGEST_LINE = 10_000
_MOST_LINES = 4 * MAX_GAMES
_POSITION = re.compile(
    r"^[ \t\ufeff]*+(?:[a-z ]{1,40}(?::[ \t]*+| ))?"
    r"(?=\w++(?:(?:[/|]++\w++){5}|(?>[/|]++\w++)++ [wb]\b))",
    re.ASCII | re.IGNORECASE | re.MULTILINE,
)
_RANKS = re.compile(r"[/|]\w++(?:[/|]| [wb]\b)", re.IGNORECASE)
# EPD is a FEN's first four fields, then operations such as `bm Nf3;`.
_OPERATIONS = re.compile(
    r"(?i);|\s(?=(?:ac[dns]|[abdps]m|[cv]\d|ce|eco|fmvn|hmvc|id|nic|noop|options|pv|rc|variant)"
    r"(?:;|\s+[^\s\d]|\s+\d+\s*(?:;|$)))"
)
_OPERATION = re.compile(r'(\w++)\s*+((?>"[^"]*+"|[^;])*+)')
_OPERATION_TAGS = {"id": "Event", "variant": "Variant", "options": "Options"}
_CHECKS_NEEDED = re.compile(r"\d\+\d")  # only orthodox Three-check has this field
_FILLED_LINE = re.compile(r"\S[^\n]*+")


class BarePosition(Record):
    """A position that does not say which rules it is for. Until someone does, it is Curvature."""

    def __init__(self, number: int, tags: Mapping[str, str], remarks: str, progress: float) -> None:
        super().__init__(number, {"Variant": "curvature", **tags}, remarks, progress=progress)

    def possible_rules(self) -> list[RuleSet]:
        """Those in which it is valid, and of them, any whose usual board has this shape."""
        fen, valid = self.tags["FEN"], []
        for rule_set in RULE_SETS.values():
            with suppress(RulesError):
                valid.append(Game.start(rule_set.id, fen).rule_set)
        return [each for each in valid if _shape(each.start) == _shape(fen)] or valid

    def under(self, rules: str) -> Record:
        tags = {**self.tags, "Variant": rules}
        if rules == "standard":
            del tags["Variant"]
        return Record(self.number, tags, self.movetext)


def _shape(fen: str) -> list[str]:
    return re.findall(r"[/|]", fen)


def position_text(fen: str, rules: str, options: Mapping[str, str]) -> str:
    """A FEN that names its rules as EPD operations. A standard one is left for other programs."""
    if rules == "standard" and not options:
        return fen
    usual = {each.name: each.default for each in RULE_SETS[rules].options}
    changed = format_options({name: each for name, each in options.items() if each != usual[name]})
    return f"{fen} variant {rules};" + (changed and f" options {changed};")


def records_in(text: str, fen_tags: Mapping[str, str] | None = None) -> Iterator[Record]:
    """At least one, or a UserError. `fen_tags` are for positions that do not name their rules."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    is_tagged = '"]' in text[:2000]
    position = None if is_tagged else _first_position(text)
    above = text[: position.start()] if position else text
    if not is_tagged and (separator := separator_of(text)):
        found = puzzles_in(text, separator)
    elif not position or '"]' in above or above.rfind("{") > above.rfind("}"):
        found = read_pgn(text)
    else:
        found = _games_and_positions(above, text[position.start() :], fen_tags)
    if (first := next(found, None)) is None:
        raise UserError("There is no game or position in it.")
    yield first
    yield from found


def _first_position(text: str) -> re.Match[str] | None:
    ranks = _RANKS.search(text)  # far quicker to look for
    return ranks and _POSITION.search(text, text.rfind("\n", 0, ranks.start()) + 1)


def _games_and_positions(above: str, text: str, tags: Mapping[str, str] | None) -> Iterator[Record]:
    """Moves above the first position are a game, and moves below one are played from it."""
    has_moves = any(looks_like_moves(line[:200]) for line in islice(_lines(above), MAX_PROSE_LINES))
    games = list(read_pgn(above)) if has_moves else []
    yield from games
    if next(islice(_FILLED_LINE.finditer(text), _MOST_LINES, None), None):
        raise UserError(f"A file of positions has at most {_MOST_LINES:,} lines.")
    entries = _entries(line for line in _lines(text) if line[0] not in "#;%")
    given = {name: value for name, value in (tags or {}).items() if value not in ("", "standard")}
    for place, (line, moves) in enumerate(entries, start=1):
        own, comment = _read_position(line)
        number, movetext, progress = len(games) + place, comment + moves, place / len(entries)
        # Moves or EPD operations come from an orthodox program, unless they show otherwise.
        is_plain = len(own["FEN"].split()) <= _FEN_FIELDS and "shift" not in movetext.lower()
        if "Variant" in own or (tags is None and is_plain and (movetext or "Event" in own)):
            yield Record(number, own, movetext, progress=progress)
        elif tags is not None:
            yield Record(number, given | own, movetext, progress=progress)
        else:
            yield BarePosition(number, own, movetext, progress)


def _lines(text: str) -> Iterator[str]:
    return (line[0].rstrip() for line in _FILLED_LINE.finditer(text))


def _entries(lines: Iterable[str]) -> list[tuple[str, str]]:
    """Each position, and the lines of moves beneath it."""
    positions: list[str] = []
    moves: dict[int, StringIO] = {}
    for line in lines:
        position, last = _POSITION.match(line), len(positions) - 1
        if position or not positions or not (last in moves or looks_like_moves(line[:200])):
            positions.append(line[position.end() :] if position else line)
        else:
            moves[last] = moves.get(last) or StringIO()
            moves[last].write(f"\n{line}")
        if len(positions) > MAX_GAMES:
            raise UserError(f"A file holds at most {MAX_GAMES:,} positions.")
    return [
        (line, moves[at].getvalue() if at in moves else "") for at, line in enumerate(positions)
    ]


def _read_position(line: str) -> tuple[dict[str, str], str]:
    """Its tags, and a comment with the EPD operations that have no tag."""
    if len(line) >= _LONGEST_LINE:
        return {"SetUp": "1", "FEN": line[:_LONGEST_LINE]}, ""
    fields = line.split(maxsplit=4)
    rest = f" {fields.pop()}" if len(fields) > 4 else ""
    cut = found.start() if (found := _OPERATIONS.search(rest)) else len(rest)
    fields += rest[:cut].split()
    operations = {name: value.strip() for name, value in _OPERATION.findall(rest[cut:])}
    if operations and len(fields) == 4:
        fields += operations.pop("hmvc", "0"), operations.pop("fmvn", "1")
    tags = {"SetUp": "1", "FEN": " ".join(fields).rstrip(";")}
    if len(fields) > 4 and _CHECKS_NEEDED.fullmatch(fields[4]):
        tags["Variant"] = "Three-check"
    for name in list(operations):
        if tag := _OPERATION_TAGS.get(name.lower()):
            tags[tag] = operations.pop(name).strip('"')
    remarks = "; ".join(f"{name} {value}".strip() for name, value in operations.items())
    return tags, remarks and "{" + remarks.replace("}", ")") + "}"


def named_position(text: str) -> Game | None:
    """A game that starts where the text's first one stands, if the text says which rules it has.

    Raises RulesError if it does, but cannot be read.
    """
    if not text.strip():
        return None
    try:
        record = next(records_in(text))
    except UserError:
        return None
    if isinstance(record, BarePosition) or not record.tags:
        return None
    if not (game := record.game) or record.problem:
        raise RulesError(record.problem)
    if refusal := why_no_help(record.tags, game):
        raise RulesError(refusal)
    return Game(game.rules, (game.position,))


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
