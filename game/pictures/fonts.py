"""Text for a drawing: cleaned, measured and wrapped, with the font that has each character.

It keeps faces of its own, since an export runs on a thread while the window draws its text.
Measuring may wait for the list of the system's fonts, so it is not for the frame loop.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import normalize

import pygame.freetype

from game.ui import system_fonts
from rules.words import one_line, quoted
from sprites import FONT

INTER = str(FONT)
MISSING = "□"  # shown for a character that no font has
_MEASURED_AT = 1000


@cache
def _face(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, _MEASURED_AT)


def clean(text: str) -> str:
    """On one line, with each accent joined to its letter."""
    return " ".join(normalize("NFC", one_line(text)).split())


def _file_with(character: str) -> str | None:
    if system_fonts.has(_face(INTER), character):
        return INTER
    system_fonts.installed.wait()
    font = system_fonts.font_with(character, bold=False)
    return font.path if font else None


def runs(text: str) -> list[tuple[str, str | None]]:
    """The text in pieces, each with its font's file, or None where no font has it."""
    if text.isascii():
        return [(text, INTER)]
    return [("".join(characters), path) for path, characters in groupby(text, _file_with)]


def warning(texts: Iterable[str]) -> str:
    """Of the characters that no font has, if there are any."""
    pieces = (run for text in texts for run, path in runs(text) if not path)
    lacking = "".join(dict.fromkeys("".join(pieces)))
    return lacking and f"No font here has {quoted(lacking)}, so boxes stand in."


@lru_cache(maxsize=4096)
def _advance(character: str) -> float:
    path = _file_with(character)
    return _face(path or INTER).get_metrics(character if path else MISSING)[0][4] / _MEASURED_AT


def width(text: str, size: float) -> float:
    return size * sum(map(_advance, text))


def _fitting(text: str, size: float, room: float) -> int:
    return max(1, bisect_right(range(len(text) + 1), room, key=lambda n: width(text[:n], size)) - 1)


def wrapped(text: str, size: float, room: float, most: int) -> list[str]:
    """At most that many lines, of which the last ends in an ellipsis if some text is left out."""
    longest = round(5 * room / size)  # in characters, of the narrowest kind
    rest, lines = clean(text[: 4 * longest * most]), list[str]()
    while rest and len(lines) < most:
        cut = _fitting(rest[:longest], size, room)
        if cut < len(rest) and len(lines) == most - 1:
            return [*lines, rest[: _fitting(rest[:longest], size, room - size)].rstrip() + "…"]
        if cut < len(rest) and " " in rest[: cut + 1]:
            cut = rest.rindex(" ", 0, cut + 1)
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return lines
