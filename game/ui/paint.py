"""Smooth shapes. A point on screen is a complex number, x + iy, with y downward."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.theme import Colour

Points = NDArray[np.complex128]
Lengths = NDArray[np.float64]
Numbers = NDArray[np.intp]
# pygame truncates a polygon's points but not a smooth line's; this lines the two up.
HALF_PIXEL = 0.5 + 0.5j
_THINNER = np.array([[1.9], [2.4], [1]])  # by how much a stroke's fill and its two borders are


def pairs(points: Points) -> list[tuple[float, float]]:
    """Zipped, since numpy is slow to make nested lists and pygame is quick to read tuples."""
    return list(zip(points.real.tolist(), points.imag.tolist(), strict=True))


def subsampled(lines: Points, strides: Numbers) -> list[list[tuple[float, float]]]:
    """Every `stride`th point of each row, converted all at once."""
    rows, places, ends = subsampling(lines.shape[1], strides)
    return split(lines[rows, places], ends)


def subsampling(lengths: Numbers | int, strides: Numbers) -> tuple[Numbers, Numbers, list[int]]:
    """The row and place of every `stride`th point of each row, and where each row's points end."""
    counts = (lengths - 1) // strides + 1
    ends, rows = counts.cumsum(), np.arange(len(strides)).repeat(counts)
    return rows, (np.arange(len(rows)) - (ends - counts)[rows]) * strides[rows], ends.tolist()


def split(points: Points, ends: list[int]) -> list[list[tuple[float, float]]]:
    line = pairs(points)
    return [line[start:end] for start, end in pairwise((0, *ends))]


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def stamp(surface: pygame.Surface, sprite: pygame.Surface, centre: complex) -> None:
    surface.blit(
        sprite, (round(centre.real - sprite.width / 2), round(centre.imag - sprite.height / 2))
    )


def stroke(
    surface: pygame.Surface, points: Points, *layers: tuple[Colour, Lengths | float]
) -> None:
    """A line with mitred corners, in layers of (colour, width); a width may vary along it."""
    legs = np.diff(points)
    legs /= np.maximum(np.abs(legs), 1e-9)
    ahead = np.concatenate((legs[:1], (legs[:-1] + legs[1:]) / 2, legs[-1:]))
    sideways = 1j * ahead / np.maximum(np.abs(ahead) ** 2, 0.4)

    there_and_back = np.concatenate((points, points[::-1]))
    for colour, width in layers:
        # The fill comes out a pixel fat, so it is drawn thinner, inside two smooth borders.
        offsets = sideways * np.maximum(width - _THINNER, 0) / 2
        ribbons = there_and_back + np.concatenate((offsets, -offsets[:, ::-1]), axis=1)
        pygame.draw.polygon(surface, colour, pairs(ribbons[0] + HALF_PIXEL))
        # A loop has no ends to close: each side of it is a ring by itself.
        for border in ribbons[1:].reshape(4, -1)[:, 1:] if points[0] == points[-1] else ribbons[1:]:
            pygame.draw.aalines(surface, colour, True, pairs(border))


def quick_stroke(
    surface: pygame.Surface, points: Points, *layers: tuple[Colour, Lengths | float]
) -> None:
    """Cheaper than `stroke`, and good enough on a board that is moving."""
    line = pairs(points + HALF_PIXEL)
    for colour, width in layers:
        widest = width.max() if isinstance(width, np.ndarray) else width
        pygame.draw.lines(surface, colour, False, line, max(1, round(widest - 0.3)))


def box(
    surface: pygame.Surface,
    rect: pygame.Rect,
    radius: int,
    fill: Colour | None,
    border: Colour | None = None,
    thickness: int = 1,
) -> None:
    """A rounded rectangle. pygame's own has jagged corners."""
    radius = min(radius, rect.width // 2, rect.height // 2)
    if radius < 1:
        return
    wide, tall = rect.inflate(0, -2 * radius), rect.inflate(-2 * radius, 0)
    if fill:
        pygame.draw.rect(surface, fill, wide)
        pygame.draw.rect(surface, fill, (tall.x, rect.y, tall.width, radius))
        pygame.draw.rect(surface, fill, (tall.x, wide.bottom, tall.width, radius))
    if border:
        for x in (rect.left, rect.right - thickness):
            pygame.draw.rect(surface, border, (x, wide.y, thickness, wide.height))
        for y in (rect.top, rect.bottom - thickness):
            pygame.draw.rect(surface, border, (tall.x, y, tall.width, thickness))
    corners = _corners(radius, fill, border, thickness)
    for x, left in ((rect.left, 0), (tall.right, radius)):
        for y, top in ((rect.top, 0), (wide.bottom, radius)):
            surface.blit(corners, (x, y), (left, top, radius, radius))


@lru_cache(maxsize=128)
def _corners(radius: int, fill: Colour | None, border: Colour | None, width: int) -> pygame.Surface:
    """One circle, whose quarters are the four corners."""
    across = np.arange(2 * radius) + 0.5 - radius
    depth = radius - np.hypot(*np.meshgrid(across, across)) + 0.5
    outer, inner = np.clip(depth, 0, 1), np.clip(depth - width, 0, 1)
    rim, middle = np.array(border or fill), np.array(fill or border)
    circle = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA, 32)
    pygame.surfarray.pixels3d(circle)[:] = rim + (middle - rim) * inner[..., None]
    pygame.surfarray.pixels_alpha(circle)[:] = 255 * (outer if fill else outer - inner)
    return circle
