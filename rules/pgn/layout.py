"""Laying the words of a movetext out in lines."""

import re
from collections.abc import Iterable

_USUAL, _LONGEST = 79, 250  # a comment keeps its own lines, unless they near PGN's limit of 255
# Not within a command, nor where the next line would look like a tag or an escape.
_PIECE = re.compile(r" *+(?>\[%[^\[\]]{0,200}+\]|[^ ]| ++(?=%|\[Event\s))++| ++")
_MISLEADING_BREAK = re.compile(r"\n(?=\[Event\s)")
_END_OF_LINE = -1  # the column after a ; comment


def laid_out(words: Iterable[str], column: int = 0) -> tuple[str, int]:
    """The text that goes on from a column, and the column where it stops."""
    parts: list[str] = []
    brackets = ""
    for word in words:
        if word == "(":  # it stays with the word after it
            brackets += word
            continue
        text, brackets = brackets + _wrapped(word), ""
        width = len(text.partition("\n")[0])
        space = "" if text == ")" else " "
        if column == _END_OF_LINE or (column and column + width >= _USUAL):
            space, column = "\n", 0
        elif not column:
            space = ""
        parts += space, text
        column = len(text.rpartition("\n")[2]) if "\n" in text else column + width + (space == " ")
        column = _END_OF_LINE if word[0] == ";" else column
    return "".join(parts), column


def _wrapped(word: str) -> str:
    if "\n" in word:
        word = word.replace("\n", " ") if word[0] == ";" else _MISLEADING_BREAK.sub(" ", word)
    if len(word) <= _LONGEST:
        return word
    opening = "; " if word[0] == ";" else ""
    return "\n".join(_wrapped_line(line, opening) for line in word.split("\n"))


def _wrapped_line(line: str, opening: str) -> str:
    """A run with no space in it, such as a web address, stays whole however long it is."""
    if len(line) <= _LONGEST:
        return line
    rows = [""]
    for piece in _PIECE.findall(line):
        if rows[-1].strip("; {") and len(rows[-1]) + len(piece) > _USUAL:
            rows.append(opening + piece.removeprefix(" "))
        else:
            rows[-1] += piece
    return "\n".join(rows)
