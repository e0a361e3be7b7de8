"""Cutting a text into games, without playing any of their moves."""

import re
from collections.abc import Iterator
from itertools import islice

from rules.limits import (
    MAX_CHARACTERS,
    MAX_GAME_CHARACTERS,
    MAX_GAMES,
    MAX_PROSE_LINES,
    MAX_TAGS,
    MAX_TOKENS,
)
from rules.pgn import syntax
from rules.pgn.movetext import tokens
from rules.pgn.record import Record
from rules.pgn.tag_section import TagSection, end_of_tags
from rules.position import RulesError, require

_TOO_MANY_TAGS = (
    f"it has more than {MAX_TAGS:,} tags, or {MAX_GAME_CHARACTERS:,} characters in them."
)
_FIRST_MOVE = r"1[ \t]?\.(?![ \t]*+[.…])"
_TAG_START = rf'\[\s*+{syntax.TAG_NAME}\s*+["“]'
# Comments and the simplest variations cannot end a game, so a run of them is one match.
_PASSED_OVER = rf"(?>(?:{syntax.COMMENT}|\([^(){{;%\[]*+\))[^{{;%()\[01½*\n]*+)++"
_DELIMITER = re.compile(
    rf"(?=[{{;%()\[01½*\n])(?:{_PASSED_OVER}|{syntax.ESCAPE_LINE}|(?P<open>\()|(?P<close>\))"
    rf"|(?P<tag>{_TAG_START})|(?P<result>{syntax.RESULT})"
    rf"|(?P<gap>(?>\n[ \t]*+(?=\n))++)|(?P<restart>\n(?=[ \t]*+{_FIRST_MOVE})))"
)
_NEW_GAME = re.compile(rf"{_FIRST_MOVE}|{_TAG_START}")
_NEXT_TAGS = re.compile(rf'\n\[{syntax.TAG_NAME} ["“]')
_MOVE = (
    r"(?:[o0](?:-[o0]){1,2}|shift"
    r"|[pnbrqk♔-♟]?(?:[a-hz]?\d{0,2})[-x]?(?:[a-h][1-8]|z\d\d?)(?:=?[qrbn])?)"
)
# Such a line is never dropped as a title, even if its moves are in a form that we cannot read.
_LOOKS_LIKE_MOVES = re.compile(
    rf"(?i)[{{;]|(?:\d++\s*+)?\.*+\s*+{_MOVE}(?![\w-])"
    rf"|.*?(?<!\d)\d++\.++\s*+{_MOVE}(?![\w-])|\d++\.++\s*+$"
    rf"|(?:{syntax.RESULT}|0-0)\s*+$|[^\W\d]{{1,2}}[-x:]?[a-h][1-8]\b"
    r"|\d{1,3}\s?[.…)]++\s*+(?:[^\s\d]{1,5}\d(?!\d)|[1-8]{4}\b)"
    r"|\d++\.++\s*+--(?!\S)"
    r"|.*?(?<!\d)1\.\s*+[^\W\d]{1,2}[a-h][1-8]\b"
    r"|.*?\b(?:[pnbrqk1-8]{1,8}+/){7}"
)
_MOVE_IN_ANY_FORM = re.compile(
    r"(?:\d++\.++)?(?:\w{0,3}[-x:]?[a-h][1-8]|[A-Z]{1,3}[-x][A-Z]{1,3}\d?)\W*+"
)
_ONLY_COMMENTS = re.compile(rf"(?>\s++|{syntax.COMMENT})*+")
# What may follow a result. Prose stops where another game begins on the same line.
_REMARK = rf"(?:{syntax.COMMENT}|{syntax.BRACKETED})"
_GAME_START = rf"{_TAG_START}|(?<![\d.])1[ \t]?\.++\s*+(?i:{_MOVE})(?![\w-])"
_PROSE = rf"(?>(?!{_GAME_START})[^\s{{][^\s{{\[]*+[ \t]*+)++"
_REST_OF_LINE = re.compile(rf"(?>[ \t]++|{_REMARK}|(?!(?i:{_MOVE})(?![\w-])){_PROSE})*+")
_REMARKS_BENEATH = re.compile(rf"(?>[ \t]*+\n?[ \t]*+{_REMARK})++(?=[ \t]*+(?:\n|\Z))")
# After a blank line, a remark is this game's unless it leads up to the moves of another.
_LATER_REMARKS = re.compile(rf"(?>\s*+{_REMARK})++(?=\s*+(?:\Z|\[))")
# A whole sentence there is a remark too, since a title has no full stop.
_LATER_SENTENCES = re.compile(
    rf"(?>\s*+[^\W\d_]{{2,20}}+,? [^\W\d_]"
    rf"(?>(?!{_GAME_START}|[ \t]*+(?:\n|\Z)).){{0,999}}+(?<=[.!]))"
    r"{1,20}+(?=\s*+(?:\Z|\[))"
)
_LONE_RESULT = re.compile(rf"\s*+({syntax.RESULT})(?=[ \t]*+(?:\n|\Z))")
_LINES_BENEATH = re.compile(r"(?>\n[ \t]*+[^\s\[%][^\n]{0,999}+){1,20}+(?=\n[ \t]*+\n|\s*+\Z)")


def read_pgn(text: str) -> Iterator[Record]:
    """The games in a text, in order. Moves are replayed only when a Record's game is asked for.

    Any line ends, a BOM and titles above games are tolerated. A fault within one game is that
    Record's `problem`; only a text past the limits raises RulesError.
    """
    if len(require(text, str, "A PGN text")) > MAX_CHARACTERS:
        raise RulesError(f"A PGN text is at most {MAX_CHARACTERS:,} characters long.")
    return _records(text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def _records(text: str) -> Iterator[Record]:
    at, number = syntax.skip_space(text, 0), 0
    while at < len(text):
        if (start := _skip_titles(text, at)) == len(text):  # titles of nothing: report them
            yield Record(number + 1, {}, text[at:])
            return
        first, are_tags_in_limits = end_of_tags(text, start)
        tags = text[start:first] if are_tags_in_limits else ""
        at = _end_of_moves(text, first, is_ours="[CWBVersion " in tags)
        moves, at = text[first:at], syntax.skip_space(text, at)
        if first == start and _ONLY_COMMENTS.fullmatch(moves) and _is_closed(moves):
            continue  # a remark between games
        if (number := number + 1) > MAX_GAMES:
            raise RulesError(f"A PGN text holds at most {MAX_GAMES:,} games.")
        refusal = "" if are_tags_in_limits else _TOO_MANY_TAGS
        yield Record(number, TagSection(tags), moves, refusal, at / len(text))


def _is_closed(comments: str) -> bool:
    return comments.rfind("{") <= comments.rfind("}")


def looks_like_moves(line: str) -> bool:
    if _LOOKS_LIKE_MOVES.match(line):
        return True
    words = line.split()
    moves = sum(bool(_MOVE_IN_ANY_FORM.fullmatch(word)) for word in words)
    numbers = sum(word.rstrip(".").isdigit() for word in words)
    return moves > 1 and 2 * (moves + numbers) > len(words)


def _skip_titles(text: str, at: int) -> int:
    """Past any lines of prose."""
    for _ in range(MAX_PROSE_LINES + 1):
        if at == len(text) or text[at] == "[":
            return at
        if looks_like_moves(text[at : at + 200].partition("\n")[0]):
            return at
        at = syntax.skip_space(text, syntax.end_of(syntax.LINE, text, at))
    raise RulesError(f"It has more than {MAX_PROSE_LINES:,} lines in a row that are not a game.")


def _end_of_moves(text: str, at: int, *, is_ours: bool) -> int:
    """After the result or, if there is none, where the next game begins. Ours always have one."""
    depth = plies = 0
    counted = looked = at
    limit = at + MAX_GAME_CHARACTERS + 1
    for count, delimiter in enumerate(_DELIMITER.finditer(text, at, limit)):
        kind, here = delimiter.lastgroup, delimiter.start()
        if count > 2 * MAX_TOKENS and kind in ("open", "close"):
            limit = here
            break
        depth += (kind == "open") - (kind == "close")
        if kind == "tag":
            return here
        if kind == "result" and depth <= 0:
            return _end_of_remarks(text, delimiter)
        if kind in ("gap", "restart") and depth <= 0 and here >= looked and not is_ours:
            looked = _skip_titles(text, syntax.skip_space(text, here))
            if _NEW_GAME.match(text, looked):
                words = (each for each in tokens(text, counted, here) if each.lastgroup == "word")
                plies, counted = plies + len(list(islice(words, 2))), here
                # After White's first move alone, 1. on the next line may be Black's reply.
                if plies > (kind == "restart"):
                    return here
    # A game past the limits will be refused, so only those after it matter.
    return following.start() if (following := _NEXT_TAGS.search(text, limit)) else len(text)


def _end_of_remarks(text: str, result: re.Match[str]) -> int:
    """Past what is said of a game after its result."""
    at = result.end()
    if _NEW_GAME.match(text, syntax.skip_space(text, at)):  # as it nearly always does
        return at
    if (again := _LONE_RESULT.match(text, at)) and again[1] == result[0] != "*":
        at = again.end()
    at = syntax.end_of(_REST_OF_LINE, text, at)
    at = syntax.end_of(_REMARKS_BENEATH, text, at)
    beneath = _LINES_BENEATH.match(text, at)
    if beneath and not any(looks_like_moves(line.strip()[:200]) for line in beneath[0].split("\n")):
        at = beneath.end()
    at = syntax.end_of(_LATER_SENTENCES, text, syntax.end_of(_LATER_REMARKS, text, at))
    is_last = _skip_titles(text, syntax.skip_space(text, at)) == len(text)
    return len(text) if is_last else at
