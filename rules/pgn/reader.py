"""Cutting a text into games, without playing any of their moves."""

import re
from collections.abc import Iterator

from rules.limits import MAX_CHARACTERS, MAX_GAMES
from rules.pgn import syntax
from rules.pgn.movetext import tokens
from rules.pgn.record import Record
from rules.position import RulesError, require

_KNOWN_TAGS = {name.lower(): name for name in (*syntax.ROSTER, *syntax.DERIVED, *syntax.OTHER_TAGS)}
_SPACE = re.compile(rf"(?>\s++|{syntax.ESCAPE_LINE})*+")
_LINE = re.compile(r"[^\n]*+")
# Some programs leave quotes in a value unescaped, and word processors curl the outer ones.
_TAG = re.compile(
    rf"\[\s*+({syntax.TAG_NAME})\s*+"
    r'(?:"((?>\\.|[^\\\n"]++|"(?![ \t]*+(?:\]|$)))*+)"|“([^\n]*?)”)[ \t]*+(?:\]|$)',
    re.MULTILINE,
)
# Others leave backslashes unescaped, and the last one of a folder's name then hides the quote.
_PATH_TAG = re.compile(
    rf'\[\s*+({syntax.TAG_NAME})\s*+()"((?:[^"\n]*[^"\\\n])?(?>\\\\)*+\\)"[ \t]*+\]'
    r"(?=[ \t]*+(?:\n|$|\[\w++\s*+\"))"
)
_FIRST_MOVE = r"1[ \t]?\.(?![ \t]*+[.…])"
_DELIMITER = re.compile(
    rf"(?=[{{;%()\[01½*\n])(?:{syntax.COMMENT}|{syntax.ESCAPE_LINE}|(?P<open>\()|(?P<close>\))"
    rf'|(?P<tag>\[\s*+{syntax.TAG_NAME}\s*+["“])|(?P<result>{syntax.RESULT})'
    rf"|(?P<gap>\n(?=[ \t]*+\n))|(?P<restart>\n(?=[ \t]*+{_FIRST_MOVE})))"
)
_NEW_GAME = re.compile(rf'{_FIRST_MOVE}|\[\s*+{syntax.TAG_NAME}\s*+["“]')
# After a blank line, a comment is this game's only if no other follows.
_CLOSING_COMMENTS = re.compile(
    rf"(?>\s*+(?:{syntax.COMMENT}))++(?=\s*+\Z)"
    rf"|(?>[ \t]*+\n?[ \t]*+(?:{syntax.COMMENT}))++(?=[ \t]*+(?:\n|\Z))"
)
_MOVE = r"(?:[o0]-[o0]|shift|[pnbrqk♔-♟]?(?:[a-hz]?\d{0,2})[-x]?(?:[a-h][1-8]|z\d\d?)(?:=?[qrbn])?)"
# Such a line is never dropped as a title, even if its moves are in a form that we cannot read.
_LOOKS_LIKE_MOVES = re.compile(
    rf"(?i)[{{;]|(?:\d++\s*+)?\.*+\s*+{_MOVE}(?![\w-])"
    rf"|.*?(?<!\d)\d++\.++\s*+{_MOVE}(?![\w-])|\d++\.++\s*+$"
    rf"|(?:{syntax.RESULT}|0-0)\s*+$|[^\W\d]{{1,2}}[-x:]?[a-h][1-8]\b"
    r"|\d{1,3}\s?[.…)]++\s*+(?:[^\s\d]{1,5}\d(?!\d)|[1-8]{4}\b)"
    r"|.*?(?<!\d)1\.\s*+[^\W\d]{1,2}[a-h][1-8]\b"
    r"|.*?\b(?:[pnbrqk1-8]{1,8}+/){7}"
)
_MOVE_IN_ANY_FORM = re.compile(
    r"(?:\d++\.++)?(?:\w{0,3}[-x:]?[a-h][1-8]|[A-Z]{1,3}[-x][A-Z]{1,3}\d?)\W*+"
)
_ONLY_COMMENTS = re.compile(rf"(?>\s++|{syntax.COMMENT})*+")


def read_pgn(text: str) -> Iterator[Record]:
    """The games in a text, in order. Moves are replayed only when a Record's game is asked for.

    Any line ends, a BOM and titles above games are tolerated. A fault within one game is that
    Record's `problem`; only a text past the limits raises RulesError.
    """
    if len(require(text, str, "A PGN text")) > MAX_CHARACTERS:
        raise RulesError(f"A PGN text is at most {MAX_CHARACTERS:,} characters long.")
    return _records(text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def _records(text: str) -> Iterator[Record]:
    at, number = _skip_space(text, 0), 0
    while at < len(text):
        if (start := _skip_titles(text, at)) == len(text):  # titles of nothing: report them
            yield Record(number + 1, {}, text[at:])
            return
        tags, fault, start = _read_tags(text, start)
        at = _end_of_moves(text, start, is_ours="CWBVersion" in tags)
        moves, at = text[start:at], _skip_space(text, at)
        if not tags and not fault and _ONLY_COMMENTS.fullmatch(moves) and _is_closed(moves):
            continue  # a remark between games
        if (number := number + 1) > MAX_GAMES:
            raise RulesError(f"A PGN text holds at most {MAX_GAMES:,} games.")
        yield Record(number, tags, moves, fault, at / len(text))


def _is_closed(comments: str) -> bool:
    return comments.rfind("{") <= comments.rfind("}")


def _skip_space(text: str, at: int) -> int:
    return match.end() if (match := _SPACE.match(text, at)) else at


def _line_at(text: str, at: int) -> str:
    return match[0] if (match := _LINE.match(text, at)) else ""


def looks_like_moves(line: str) -> bool:
    if _LOOKS_LIKE_MOVES.match(line):
        return True
    words = line.split()
    moves = sum(bool(_MOVE_IN_ANY_FORM.fullmatch(word)) for word in words)
    numbers = sum(word.rstrip(".").isdigit() for word in words)
    return moves > 1 and 2 * (moves + numbers) > len(words)


def _skip_titles(text: str, at: int) -> int:
    """Past any lines of prose."""
    while at < len(text):
        if text[at] == "[" or looks_like_moves(_line_at(text[at : at + 200], 0)):
            return at
        at = _skip_space(text, at + len(_line_at(text, at)))
    return at


def _read_tags(text: str, at: int) -> tuple[dict[str, str], str, int]:
    tags: dict[str, str] = {}
    fault, follows_gap = "", False
    while text.startswith("[", at):
        if not (tag := _PATH_TAG.match(text, at) or _TAG.match(text, at)):
            line = _line_at(text, at)
            fault, at = fault or line, _skip_space(text, at + len(line))
            continue
        name = _KNOWN_TAGS.get(tag[1].lower(), tag[1])
        if name in tags and (follows_gap or name in ("Event", "White", "FEN")):
            break  # the next game's: this one has no moves
        value = tag[2] or tag[3] or ""
        is_escaped = "\\" in value and tag.re is _TAG
        tags[name] = re.sub(r'\\(["\\])', r"\1", value) if is_escaped else value
        at = _skip_space(text, tag.end())
        follows_gap = text.count("\n", tag.end(), at) > 1
    return tags, fault, at


def _end_of_moves(text: str, at: int, *, is_ours: bool) -> int:
    """At the result or, if there is none, where the next game begins. Ours always have one."""
    depth = plies = 0
    counted = looked = at
    for delimiter in _DELIMITER.finditer(text, at):
        kind, here = delimiter.lastgroup, delimiter.start()
        depth += (kind == "open") - (kind == "close")
        if kind == "tag":
            return here
        if kind == "result" and depth <= 0:
            return (_CLOSING_COMMENTS.match(text, delimiter.end()) or delimiter).end()
        if kind in ("gap", "restart") and depth <= 0 and here >= looked and not is_ours:
            looked = _skip_titles(text, _skip_space(text, here))
            if _NEW_GAME.match(text, looked):
                plies += sum(each.lastgroup == "word" for each in tokens(text, counted, here))
                counted = here
                # After White's first move alone, 1. on the next line may be Black's reply.
                if plies > (kind == "restart"):
                    return here
    return len(text)
