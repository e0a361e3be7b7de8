"""Lines of text in Inter: measured, wrapped, shortened and drawn.

A character that Inter lacks is taken from one of the system's fonts.
All text goes through `one_line`, since pygame raises on NUL and on lone surrogates.
"""

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype

from game.ui import system_fonts
from game.ui.theme import Colour
from rules.words import one_line
from sprites import FAST_FORMAT, FONT

REGULAR, BOLD, BLACK = 4, 6, 9  # named instances of the variable font
_CAP_HEIGHT = 0.727
_SMALLEST_KERNED = 11  # pixels; below it, kerning runs letters together and swallows full stops


class Font(NamedTuple):
    size: int  # in pixels
    weight: int = REGULAR

    @property
    def line_height(self) -> int:
        return round(self.size * 1.38)

    @property
    def is_kerned(self) -> bool:
        return self.weight == REGULAR and self.size >= _SMALLEST_KERNED


@cache
def _face() -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(FONT)


def _regular(size: int) -> pygame.font.Font:
    """One face serves every size, since each new one takes milliseconds to work out its hints."""
    if (face := _face()).point_size != size:
        face.point_size = size
    return face


@cache
def _weighted(weight: int) -> pygame.freetype.Font:
    """`pygame.font` kerns, but only `pygame.freetype` can open the other weights."""
    pygame.freetype.init()
    return pygame.freetype.Font(FONT, font_index=weight << 16)


@lru_cache(maxsize=4096)
def _stand_in(character: str, weight: int) -> pygame.freetype.Font | None:
    """None where Inter serves, if only with a box."""
    if character.isascii() or system_fonts.has(_weighted(BOLD), character):
        return None
    return system_fonts.font_with(character, bold=weight > REGULAR)


def _runs(text: str, weight: int) -> list[tuple[str, pygame.freetype.Font | None]]:
    """The text in pieces, each with the font that stands in for Inter."""
    if (text := one_line(text)).isascii():
        return [(text, None)]
    runs = groupby(text, lambda character: _stand_in(character, weight))
    return [("".join(characters), face) for face, characters in runs]


def _run_width(run: str, font: Font, face: pygame.freetype.Font | None) -> int:
    if face:
        return round(sum(metrics[4] for metrics in face.get_metrics(run, size=font.size)))
    if font.is_kerned:
        return _regular(font.size).size(run)[0]
    return _weighted(font.weight).get_rect(run, size=font.size).width


def _run_picture(
    run: str, font: Font, face: pygame.freetype.Font | None, colour: Colour
) -> tuple[pygame.Surface, pygame.Rect]:
    """The picture, and its place from the start of the baseline."""
    if not _run_width(run, font, face):  # rendering raises on text of no width
        return pygame.Surface((0, 0)), pygame.Rect()
    if not face and font.is_kerned:
        picture = _regular(font.size).render(run, True, colour)
        return picture, picture.get_rect(top=-_regular(font.size).get_ascent())
    picture, bounds = (face or _weighted(font.weight)).render(run, colour, size=font.size)
    return picture.convert(FAST_FORMAT), picture.get_rect(x=bounds.x if face else 0, y=-bounds.y)


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> int:
    return sum(_run_width(run, font, face) for run, face in _runs(text, font.weight))


@lru_cache(maxsize=1024)
def _rendered(text: str, font: Font, colour: Colour) -> tuple[pygame.Surface, int]:
    """The picture, and how far its top is above the middle of a capital."""
    middle, left, pieces = round(font.size * _CAP_HEIGHT / 2), 0, []
    for run, face in (runs := _runs(text, font.weight)):
        picture, rect = _run_picture(run, font, face, colour)
        if len(runs) == 1 and not face:
            return picture, -rect.top - middle
        pieces.append((picture, rect.move(left, 0)))
        left += _run_width(run, font, face)
    top, bottom = min(rect.top for _, rect in pieces), max(rect.bottom for _, rect in pieces)
    line = pygame.Surface((left, bottom - top), pygame.SRCALPHA, 32)
    line.blits([(picture, rect.move(0, -top)) for picture, rect in pieces])
    return line, -top - middle


def draw(
    surface: pygame.Surface,
    text: str,
    font: Font,
    colour: Colour,
    at: tuple[float, float],
    align: float = 0,
) -> int:
    """Draw with the line's middle at height `at`; `align` 0 is left, 1 right. Gives the width."""
    picture, rise = _rendered(text, font, colour)
    surface.blit(picture, (round(at[0] - picture.width * align), round(at[1]) - rise))
    return picture.width


def fitting(text: str, font: Font, room: float, ending: str = "") -> int:
    """How many of the first characters fit."""
    most = min(len(text), int(room))  # no character is under a pixel wide
    return max(
        0, bisect_right(range(most + 1), room, key=lambda n: width(text[:n] + ending, font)) - 1
    )


def shortened(text: str, font: Font, room: int) -> str:
    if len(text) <= room and width(text, font) <= room:
        return text
    return text[: fitting(text, font, room, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, font: Font, room: int) -> tuple[str, ...]:
    lines = [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if width(joined, font) <= room:
            lines[-1] = joined
            continue
        if not lines[-1]:
            lines.pop()
        while (cut := max(1, fitting(word, font, room))) < len(word):
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return tuple(lines)


def take_up_late_fonts() -> bool:
    """True if text that was drawn as boxes should now be laid out and drawn again."""
    if have_come := system_fonts.installed.have_just_come():
        for remembered in (_stand_in, width, _rendered, wrapped):
            remembered.cache_clear()
    return have_come
