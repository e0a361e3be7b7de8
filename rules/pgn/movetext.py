"""A game's movetext as tokens, with each variation nested in its line. Nothing is played here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rules.limits import MAX_GAME_CHARACTERS, MAX_NESTING, MAX_PLIES, MAX_TOKENS
from rules.pgn import signs, syntax
from rules.position import RulesError

# A word stops where a result or the next move's number is run on to it, as in e52.Nf3.
_RUN_ON = rf"(?=[\d½])(?:(?:(?<=[a-h][1-8])|(?<=[+#!?OQRBN]))\d{{1,4}}\.|{syntax.RESULT})"
_WORD = rf"(?>(?!{_RUN_ON})[^\s{{;()$*\\,])++"
# Some exports put a backslash before each NAG, and people put commas between moves.
_TOKEN = re.compile(
    rf"(?P<comment>{syntax.COMMENT})|(?P<skipped>{syntax.ESCAPE_LINE}|,)|(?P<open>\()|(?P<close>\))"
    rf"|(?P<result>{syntax.RESULT})|(?P<nag>\\?\$\d{{1,9}}+)"
    r"|(?P<number>(?:\d++ ?)?[.…]++(?> ?[.…]++)*+|[1-9]\d{0,2}+(?!\S))"
    rf"|(?P<word>{_WORD}(?:\([QRBN]\)[+#]?)?|\S)"
)
# Written back among other words, these could pass for a tag, an escape or a result.
_MISLEADING = re.compile(rf"[\[}}]|^%|(?<![\w-])[01]$|{syntax.RESULT}")
_SAID_OF_A_MOVE = ("ep", "e.p.", "e.p", "ch", "check", "mate", "checkmate")
# Every program has its own, and a word processor makes other dashes of --.
NULL_MOVE = re.compile(
    rf"([-{syntax.DASHES}]{{2}}|----|z0|0000|@@@@|<>|null|pass)[!?]{{0,2}}", re.IGNORECASE
)
_REMARK = re.compile(
    rf"({syntax.COMMENT})|{syntax.ESCAPE_LINE}|({syntax.BRACKETED}|[^\s{{][^{{\n]*+)"
)


class Token(NamedTuple):
    kind: str  # "word", "number", "nag", "sign", "comment" or "result"
    text: str


@dataclass(slots=True)
class Line:
    items: list[Token | Line] = field(default_factory=list)
    span: slice = field(default_factory=lambda: slice(0))  # of a variation, in the movetext
    plies: int = 0

    def words(self) -> list[str]:
        """Its own moves, as they were written."""
        return [each.text for each in self.items if isinstance(each, Token) and each.kind == "word"]


@dataclass
class Movetext:
    source: str
    main: Line = field(default_factory=Line)
    result: str = "*"
    has_result: bool = False  # even if it is *
    closing_comments: tuple[str, ...] = ()
    fault: str = ""  # what is wrong with its brackets
    fault_at: int | None = None  # the main line's item before which it is so


def tokens(text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    return _TOKEN.finditer(text, start, len(text) if end is None else end)


def parse_movetext(text: str) -> Movetext:
    """Raises RulesError past the limits."""
    if len(text) > MAX_GAME_CHARACTERS:
        raise RulesError(f"it has more than {MAX_GAME_CHARACTERS:,} characters.")
    # Counted first, since that needs no memory.
    if len(text) > MAX_TOKENS and next(islice(tokens(text), MAX_TOKENS, None), None):
        raise RulesError(f"it has more than {MAX_TOKENS:,} moves, comments, signs and brackets.")
    parsed = Movetext(text)
    lines = [parsed.main]

    def note_fault(fault: str, back: int = 0) -> None:
        if not parsed.fault:
            parsed.fault, parsed.fault_at = fault, len(parsed.main.items) - back

    for match in tokens(text):
        kind, word, line = match.lastgroup or "", match[0], lines[-1]
        if kind == "comment" and word[0] == "{" and word[-1] != "}":
            note_fault("a comment is never closed", back=len(lines) > 1)
        if kind == "open":
            line.items.append(variation := Line(span=slice(match.start(), None)))
            lines.append(variation)
            if len(lines) > MAX_NESTING + 1:
                raise RulesError(f"its variations nest more than {MAX_NESTING} deep.")
        elif kind == "close" and len(lines) == 1:
            note_fault("a bracket closes a variation that was never opened")
        elif kind == "close":
            lines.pop().span = slice(line.span.start, match.end())
        elif kind == "result" and len(lines) == 1:
            parsed.result, parsed.has_result = syntax.plain_result(word), True
            parsed.closing_comments = tuple(_remarks(text, match.end(), parsed.result))
            if _is_unclosed(text, match.end()):
                note_fault("a comment is never closed")
            break
        elif kind != "skipped":
            _add(line, kind, word)
            if parsed.main.plies > MAX_PLIES:
                raise RulesError(f"it has more than {MAX_PLIES:,} plies.")
    if len(lines) > 1:
        note_fault("a variation is never closed", back=1)
    return parsed


def _remarks(text: str, start: int, result: str) -> Iterator[str]:
    """Whatever follows the result, in braces, in brackets or bare."""
    for found in _REMARK.finditer(text, start):
        comment, other = found.groups("")
        words = other[1:-1] if re.fullmatch(syntax.BRACKETED, other) else other
        words = " ".join(re.sub("[{}]", " ", words).split())
        if comment and (said := comment_in(comment)):
            yield said
        elif words.strip(".,") and (len(words) > 20 or syntax.plain_result(words) != result):
            yield words


def _is_unclosed(text: str, start: int) -> bool:
    comments = (found[1] or "" for found in _REMARK.finditer(text, start))
    return any(each.startswith("{") and not each.endswith("}") for each in comments)


def _add(line: Line, kind: str, word: str) -> None:
    if kind == "word" and not NULL_MOVE.fullmatch(word):
        if line.plies and word.lower() in _SAID_OF_A_MOVE:
            return
        kind = "sign" if signs.is_sign(word) else kind
    line.plies += kind == "word"
    line.items.append(Token(kind, word))


def comment_in(token: str) -> str:
    """A space just inside each brace is not part of the comment."""
    if token[0] == ";":
        return syntax.LineComment(token[1:].strip())
    return token[1:].removesuffix("}").removeprefix(" ").removesuffix(" ")


def words_of(items: Iterable[Token | Line]) -> Iterator[str]:
    """Every token as it was written, with each variation in balanced brackets."""
    for item in items:
        if isinstance(item, Line):
            yield from ("(", *words_of(item.items), ")")
        elif item.kind == "comment" and item.text[0] == "{":
            yield item.text.removesuffix("}") + "}"
        elif item.kind in ("comment", "nag", "number"):
            yield item.text + "." * item.text.isdigit()
        elif item.kind != "result":
            yield _MISLEADING.sub("_", item.text) if item.text.isprintable() else "_"
