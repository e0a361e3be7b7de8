"""Cutting a text into games, without playing any of their moves."""

import re
from collections.abc import Iterator

from rules.pgn import syntax
from rules.pgn.record import Record
from rules.position import RulesError

_KNOWN_TAGS = {name.lower(): name for name in (*syntax.ROSTER, *syntax.DERIVED, *syntax.OTHER_TAGS)}
_SPACE = re.compile(rf"(?:\s++|{syntax.ESCAPE_LINE})*+")
_LINE = re.compile(r"[^\n]*+")
# Some programs leave quotes in a value unescaped, and word processors curl the outer ones.
_TAG = re.compile(
    r'\[\s*+(\w++)\s*+(?:"((?:\\.|[^\\\n"]++|"(?![ \t]*+\]))*+)"|“([^\n]*?)”)[ \t]*+\]'
)
_DELIMITER = re.compile(
    rf"(?=[{{;%()\[01½*])(?:{syntax.COMMENT}|{syntax.ESCAPE_LINE}|(?P<open>\()|(?P<close>\))"
    rf'|(?P<tag>\[\s*+\w++\s*+["“])|(?P<result>{syntax.RESULT}))'
)
_MOVE = r"(?:[o0]-[o0]|shift|[pnbrqk♔-♟]?(?:[a-hz]?\d{0,2})[-x]?(?:[a-h][1-8]|z\d\d?)(?:=?[qrbn])?)"
_LOOKS_LIKE_MOVES = re.compile(
    rf"(?i)[{{;]|(?:\d++\s*+)?\.*+\s*+{_MOVE}(?![\w-])"
    rf"|.*?(?<!\d)\d++\.++\s*+{_MOVE}(?![\w-])|\d++\.++\s*+$"
)
_ONLY_COMMENTS = re.compile(rf"(?:\s++|{syntax.COMMENT})*+")


def read_pgn(text: str) -> Iterator[Record]:
    """The games in a text, in order. Moves are replayed only when a Record's game is asked for.

    Any line ends, a BOM and titles above games are tolerated. A fault within one game is that
    Record's `problem`; only a text past the limits raises RulesError.
    """
    if len(text) > syntax.MAX_CHARACTERS:
        raise RulesError(f"A PGN text is at most {syntax.MAX_CHARACTERS:,} characters long.")
    return _records(text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def _records(text: str) -> Iterator[Record]:
    at, number = _skip_space(text, 0), 0
    while at < len(text):
        if (start := _skip_titles(text, at)) == len(text):  # titles of nothing: report them
            yield Record(number + 1, {}, text[at:])
            return
        tags, fault, start = _read_tags(text, start)
        at = _end_of_moves(text, start)
        moves, at = text[start:at], _skip_space(text, at)
        if not tags and not fault and _ONLY_COMMENTS.fullmatch(moves) and _is_closed(moves):
            continue  # a remark between games
        if (number := number + 1) > syntax.MAX_GAMES:
            raise RulesError(f"A PGN text holds at most {syntax.MAX_GAMES:,} games.")
        yield Record(number, tags, moves, fault, at / len(text))


def _is_closed(comments: str) -> bool:
    return comments.rfind("{") <= comments.rfind("}")


def _skip_space(text: str, at: int) -> int:
    return match.end() if (match := _SPACE.match(text, at)) else at


def _line_at(text: str, at: int) -> str:
    return match[0] if (match := _LINE.match(text, at)) else ""


def _skip_titles(text: str, at: int) -> int:
    """Past any lines of prose."""
    while at < len(text):
        if text[at] == "[" or _LOOKS_LIKE_MOVES.match(_line_at(text[at : at + 200], 0)):
            return at
        at = _skip_space(text, at + len(_line_at(text, at)))
    return at


def _read_tags(text: str, at: int) -> tuple[dict[str, str], str, int]:
    tags: dict[str, str] = {}
    fault = ""
    while text.startswith("[", at):
        if not (tag := _TAG.match(text, at)):
            line = _line_at(text, at)
            fault, at = fault or line, _skip_space(text, at + len(line))
            continue
        name = _KNOWN_TAGS.get(tag[1].lower(), tag[1])
        if name in tags and name in ("Event", "White", "FEN"):
            break  # the next game's: this one has no moves
        value = tag[2] or tag[3] or ""
        tags[name] = re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value
        at = _skip_space(text, tag.end())
    return tags, fault, at


def _end_of_moves(text: str, at: int) -> int:
    depth = 0
    for delimiter in _DELIMITER.finditer(text, at):
        match delimiter.lastgroup:
            case "open":
                depth += 1
            case "close":
                depth -= 1
            case "tag":
                return delimiter.start()
            case "result" if depth <= 0:
                return delimiter.end()
    return len(text)
