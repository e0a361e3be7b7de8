"""A picture as shapes and text, which every file format is written from.

Points are complex numbers, with y downward. Text lies over all the shapes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.board.camera import extent
from game.pictures import fonts
from game.ui.paint import Points
from game.ui.theme import Colour

_CAP_HEIGHT = 0.727  # of the text's size
_QUARTER = np.exp(0.5j * np.pi * np.linspace(0, 1, 7))


class Path(NamedTuple):
    points: Points
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0
    is_closed: bool = True
    dash: float = 0  # the length of a dash, and of a gap

    def placed(self, at: complex, scale: float) -> "Path":
        return self._replace(
            points=at + self.points * scale, width=self.width * scale, dash=self.dash * scale
        )

    def bounds(self) -> Iterable[complex]:
        low, high = extent(self.points)
        return low - self.width * (0.5 + 0.5j), high + self.width * (0.5 + 0.5j)


class Sprite(NamedTuple):
    svg: str  # a square picture from `sprites`
    centre: complex
    size: float

    def placed(self, at: complex, scale: float) -> "Sprite":
        return self._replace(centre=at + self.centre * scale, size=self.size * scale)

    def bounds(self) -> Iterable[complex]:
        return self.centre - self.size * (0.5 + 0.5j), self.centre + self.size * (0.5 + 0.5j)


class Text(NamedTuple):
    """One line, which `fonts.clean` has left nothing unprintable in."""

    words: str
    at: complex  # as high as the middle of a capital
    size: float
    colour: Colour
    align: float = 0  # 0 if `at` is its left end, 0.5 its middle, 1 its right end
    is_bold: bool = False

    @property
    def width(self) -> float:
        return fonts.width(self.words, self.size)

    @property
    def start(self) -> complex:
        """Of its baseline."""
        return self.at + complex(-self.width * self.align, self.size * _CAP_HEIGHT / 2)

    def placed(self, at: complex, scale: float) -> "Text":
        return self._replace(at=at + self.at * scale, size=self.size * scale)

    def bounds(self) -> Iterable[complex]:
        return self.start - 0.8j * self.size, self.start + complex(self.width, 0.25 * self.size)


Item = Path | Sprite | Text


@dataclass
class Drawing:
    size: complex  # its width and height, from 0
    items: list[Item] = field(default_factory=list)

    @classmethod
    def around(cls, items: Sequence[Item]) -> "Drawing":
        """Just large enough for them."""
        low, high = extent(np.array([corner for item in items for corner in item.bounds()]))
        return cls(high - low, [item.placed(-low, 1) for item in items])

    def add(self, other: "Drawing", at: complex, scale: float = 1) -> None:
        self.items += [item.placed(at, scale) for item in other.items]

    def scale_to_fit(self, room: complex) -> float:
        return min(room.real / self.size.real, room.imag / self.size.imag)

    def scaled(self, scale: float) -> "Drawing":
        return Drawing(self.size * scale, [item.placed(0, scale) for item in self.items])

    def with_margin(self, margin: float) -> "Drawing":
        corner = margin * (1 + 1j)
        return Drawing(self.size + 2 * corner, [item.placed(corner, 1) for item in self.items])


def line(points: Points | Sequence[complex], colour: Colour, width: float, dash: float = 0) -> Path:
    return Path(np.asarray(points), None, colour, width, is_closed=False, dash=dash)


def circle(centre: complex, radius: float) -> Points:
    return np.asarray(centre + radius * np.exp(2j * np.pi * np.arange(96) / 96))


def box(centre: complex, size: complex, rounding: float) -> Points:
    inner = size / 2 - rounding * (1 + 1j)
    corners = inner, -inner.conjugate(), -inner, inner.conjugate()
    arcs = [corner + rounding * _QUARTER * 1j**turn for turn, corner in enumerate(corners)]
    return np.asarray(centre + np.concatenate(arcs))
