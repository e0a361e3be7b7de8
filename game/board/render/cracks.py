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
CRACK = (58, 18, 34)
_LEAST_RADIUS = 130  # pixels; on a smaller curved board, dashes would bury the tiles
_ROOM = 11  # pixels of a tile's width for each crack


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


def cracks_in(tile: Tile, outline: Points, centre: complex, size: float, severity: int) -> Points:
    """On screen, with a row for each. A small tile has fewer."""
    (starts, shapes), most = _pattern(tile, severity), int(size / _ROOM)
    inward = centre - (mouths := outline[starts[:most], None])
    inward *= np.minimum(1, 0.7 * size / (np.abs(inward) + 1e-9))
    return np.asarray(mouths + inward * shapes[:most])


def draw_cracks(
    surface: pygame.Surface, shape: Shape, damage: Damage, tiles: Iterable[Tile], *, quick: bool
) -> None:
    for tile in tiles:
        if tile not in damage.doomed or tile not in shape.index:
            continue
        if (spot := shape.spots[tile]).size < _ROOM * (1 + quick):
            continue
        cracks = cracks_in(tile, shape.outlines[shape.index[tile]], *spot, damage.severity)
        if not quick and spot.size * damage.severity > 80:  # wide enough to taper
            along = cracks[:, -1:] - cracks[:, :1]
            aside = (
                1j * along / np.abs(along) * _TAPER * min(spot.size, 90) * 0.0045 * damage.severity
            )
            cracks = np.concatenate((cracks + aside, (cracks - aside)[:, ::-1]), axis=1)
            for wedge in cracks:
                pygame.draw.polygon(surface, CRACK, pairs(wedge + HALF_PIXEL))
        for crack in cracks:
            pygame.draw.aalines(surface, CRACK, False, pairs(crack))


def draw_fault(
    surface: pygame.Surface, shape: Shape, damage: Damage, theme: Theme, *, quick: bool
) -> None:
    """Dashes along what will be the rim."""
    if not damage.doomed or shape.viewport.radius < _LEAST_RADIUS * shape.bend:
        return
    width = max(1.5, shape.viewport.radius / 340 * (2 + 2 * damage.severity / WORST))
    rim = rim_points(shape, damage.holes | damage.doomed)
    if quick:
        pygame.draw.lines(surface, theme.red, True, pairs(rim[:, :-1:4].ravel()), 2)
        return
    for edge in rim:
        for dash in (edge[1:7], edge[10:16]):
            thick = min(width, abs(dash[-1] - dash[0]) / 2)
            paint.stroke(surface, dash, (INK, thick + 1.6), (theme.red, thick))
