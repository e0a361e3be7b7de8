"""A damaged board: cracks in the doomed ring, the line where it will break, and the void."""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np
import pygame

from game.board.shape import SAMPLES, Shape
from game.board.tiling import rim_points
from game.match.damage import WORST, Damage
from game.ui import paint
from game.ui.paint import HALF_PIXEL, Lengths, Numbers, Points, pairs, xy
from game.ui.theme import INK, Theme, mix
from rules.geometry import Tile

_AROUND = 4 * SAMPLES
_BENDS = 6  # points along a crack
_TAPER = np.linspace(1, 0, _BENDS) ** 0.8
_LEAST_SIZE = 9  # pixels; a narrower tile only changes colour


@cache
def _pattern(tile: Tile, severity: int) -> tuple[Numbers, Lengths]:
    """For each point of each crack: a point of the outline, and the share of the way out to it."""
    rng = Random(tile)  # so that a crack stays where it is as it grows
    start, places, shares = rng.randrange(_AROUND), [], []
    for crack in range(min(severity, 4)):
        first = start + crack * 25 + rng.randint(-3, 3)
        zigzag = [(-1) ** bend * rng.randint(0, 1 + bend // 2) for bend in range(_BENDS)]
        length = min(0.9, rng.uniform(0.35, 0.5) + 0.13 * (severity - crack - 1))
        places.append([(first + aside) % _AROUND for aside in zigzag])
        shares.append(np.linspace(0.99, 1 - length, _BENDS))
    return np.array(places), np.array(shares)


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
    places, shares = _pattern(tile, severity)
    cracks = centre + (outline[places] - centre) * shares
    if quick:
        for crack in cracks:
            pygame.draw.aalines(surface, INK, False, pairs(crack))
        return
    along = cracks[:, -1:] - cracks[:, :1]
    aside = 1j * along / np.maximum(np.abs(along), 1e-9) * _TAPER
    aside *= min(size, 90) * 0.0042 * (severity - 1)
    for wedge in np.concatenate((cracks + aside, (cracks - aside)[:, ::-1]), axis=1):
        if severity > 1:
            pygame.draw.polygon(surface, INK, pairs(wedge + HALF_PIXEL))
        pygame.draw.aalines(surface, INK, False, pairs(wedge))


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
    if not damage.doomed:
        return
    width = max(1.5, shape.viewport.radius / 340 * (2 + 2 * damage.severity / WORST))
    stroke = paint.quick_stroke if quick else paint.stroke
    for edge in rim_points(shape, damage.holes | damage.doomed):
        for dash in (edge[1:7], edge[10:16]):
            thick = min(width, abs(dash[-1] - dash[0]) / 2)
            stroke(surface, dash, (INK, thick + 1.6), (theme.red, thick))


def draw_void(surface: pygame.Surface, shape: Shape, holes: Iterable[Tile], theme: Theme) -> None:
    """A few far-off specks where each tile was."""
    for tile in holes:
        if tile in shape.index and (spot := shape.spots[tile]).size >= 2 * _LEAST_SIZE:
            places, shares = _pattern(tile, 3)
            specks = shape.outlines[shape.index[tile], places[:, 0]] - spot.centre
            for speck, share in zip(specks.tolist(), shares[:, -1].tolist(), strict=True):
                colour = mix(theme.void, theme.outer_tiling, 1 - share)
                radius = min(spot.size, 90) / 90 + share
                pygame.draw.aacircle(surface, colour, xy(spot.centre + speck * share * 1.3), radius)
