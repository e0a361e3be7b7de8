"""Lines of text in Inter: measured, wrapped, shortened and drawn.

All text goes through `one_line`, since pygame raises on NUL and on lone surrogates.
"""

from bisect import bisect_right
from functools import cache, lru_cache
from typing import NamedTuple

import fontpkg_inter
import pygame
import pygame.freetype

from game.ui.theme import Colour
from rules.words import one_line
from sprites import FAST_FORMAT

REGULAR, BOLD, BLACK = 4, 6, 9  # named instances of the variable font
_PATH = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
_CAP_HEIGHT = 0.727


class Font(NamedTuple):
    size: int  # in pixels
    weight: int = REGULAR

    @property
    def line_height(self) -> int:
        return round(self.size * 1.38)


@cache
def _face() -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_PATH)


def _regular(size: int) -> pygame.font.Font:
    """One face serves every size, since each new one takes milliseconds to work out its hints."""
    if (face := _face()).point_size != size:
        face.point_size = size
    return face


@cache
def _weighted(weight: int) -> pygame.freetype.Font:
    """`pygame.font` kerns, but only `pygame.freetype` can open the other weights."""
    pygame.freetype.init()
    return pygame.freetype.Font(_PATH, font_index=weight << 16)


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> int:
    if font.weight == REGULAR:
        return _regular(font.size).size(one_line(text))[0]
    return _weighted(font.weight).get_rect(one_line(text), size=font.size).width


@lru_cache(maxsize=1024)
def _rendered(text: str, font: Font, colour: Colour) -> tuple[pygame.Surface, int]:
    """The picture, and how far its top is above the middle of a capital."""
    middle = round(font.size * _CAP_HEIGHT / 2)
    if not width(text, font):  # rendering raises on text of no width
        return pygame.Surface((0, 0)), 0
    if font.weight == REGULAR:
        face = _regular(font.size)
        return face.render(one_line(text), True, colour), face.get_ascent() - middle
    picture, bounds = _weighted(font.weight).render(one_line(text), colour, size=font.size)
    return picture.convert(FAST_FORMAT), bounds.y - middle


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
