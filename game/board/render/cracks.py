"""A damaged board: cracks in the doomed ring, and the line where it will break."""

import cmath
from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np
import pygame

from game.board.shape import SAMPLES, Shape
from game.board.tiling import rim_points
from game.match.damage import WORST, Damage
from game.ui import paint
from game.ui.paint import HALF_PIXEL, Numbers, Points, pairs
from game.ui.theme import INK, Theme
from rules.geometry import Tile

_AROUND = 4 * SAMPLES
_BENDS = 6  # points along a crack
_TAPER = np.linspace(1, 0, _BENDS) ** 0.8
_CRACK = (58, 18, 34)
_LEAST_RADIUS = 130  # pixels; on a smaller curved board, dashes would bury the tiles
_LEAST_SIZE = 11  # pixels; a narrower tile only changes colour


@cache
def _pattern(tile: Tile, severity: int) -> tuple[Numbers, Points]:
    """Where on the outline each crack starts, and its points, with the tile's centre 1 away."""
    rng = Random(tile)  # so that a crack stays where it is as it grows
    first, starts, cracks = rng.randrange(_AROUND), [], []
    for crack in range(min(severity, 4)):
        starts.append((first + crack * 25 + rng.randint(-3, 3)) % _AROUND)
        lean = rng.uniform(-0.5, 0.5)
        turns = [lean + (-1) ** bend * rng.uniform(0.1, 0.75) for bend in range(_BENDS - 1)]
        steps = [cmath.rect(rng.uniform(0.6, 1.6), turn) for turn in turns]
        length = min(1, 0.5 + 0.13 * (severity - crack - 1))
        cracks.append(np.cumsum([0, *steps]) * length / _BENDS)
    return np.array(starts), np.array(cracks)


def draw_cracks_in(
    surface: pygame.Surface,
    tile: Tile,
    outline: Points,
    centre: complex,
    size: float,
    severity: int,
    *,
    quick: bool,
) -> None:
    if size < _LEAST_SIZE:
        return
    starts, shapes = (each[: int(size / _LEAST_SIZE)] for each in _pattern(tile, severity))
    inward = centre - outline[starts, None]
    cracks = (
        outline[starts, None]
        + inward * np.minimum(1, 0.7 * size / (np.abs(inward) + 1e-9)) * shapes
    )
    if quick:
        for crack in cracks:
            pygame.draw.aalines(surface, _CRACK, False, pairs(crack))
        return
    along = cracks[:, -1:] - cracks[:, :1]
    aside = 1j * along / np.maximum(np.abs(along), 1e-9) * _TAPER
    aside *= min(size, 90) * 0.0045 * severity
    for wedge in np.concatenate((cracks + aside, (cracks - aside)[:, ::-1]), axis=1):
        if size * severity > 80:
            pygame.draw.polygon(surface, _CRACK, pairs(wedge + HALF_PIXEL))
        pygame.draw.aalines(surface, _CRACK, False, pairs(wedge))


def draw_cracks(
    surface: pygame.Surface, shape: Shape, damage: Damage, tiles: Iterable[Tile], *, quick: bool
) -> None:
    for tile in tiles:
        if tile in damage.doomed and tile in shape.index:
            outline, spot = shape.outlines[shape.index[tile]], shape.spots[tile]
            draw_cracks_in(surface, tile, outline, *spot, damage.severity, quick=quick)


def draw_fault(
    surface: pygame.Surface, shape: Shape, damage: Damage, theme: Theme, *, quick: bool
) -> None:
    """Dashes along what will be the rim."""
    if not damage.doomed or shape.viewport.radius < _LEAST_RADIUS * shape.bend:
        return
    width = max(1.5, shape.viewport.radius / 340 * (2 + 2 * damage.severity / WORST))
    stroke = paint.quick_stroke if quick else paint.stroke
    for edge in rim_points(shape, damage.holes | damage.doomed):
        for dash in (edge[1:7], edge[10:16]):
            thick = min(width, abs(dash[-1] - dash[0]) / 2)
            stroke(surface, dash, (INK, thick + 1.6), (theme.red, thick))
