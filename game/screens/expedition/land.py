"""The ground of the map: the plane's squares, each cut into eight triangles, light and dark."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.camera import between
from game.board.tiling import incircles, on_each
from game.ui import paint
from game.ui.paint import Points
from game.ui.theme import Theme
from rules.hyperbolic import ACROSS_EDGE, CORNERS, Motion, distance, rings

# Widths of a tile, in radii: below the first it has faded away, and below the second it is not cut.
_LEAST, _LEAST_CUT = 0.016, 0.045
_MIDDLING, _LARGE = 0.1, 0.25  # above each, its triangles need more points for their curves
_CONTRAST = 0.13


def inverse(motion: Motion) -> Motion:
    return Motion(motion.a.conjugate(), -motion.b)


def _outline(corners: list[complex], steps: int) -> list[complex]:
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    return [between(start, end, step / steps) for start, end in sides for step in range(steps)]


@cache
def _tiling() -> tuple[Points, Points, Points]:
    """By tile: its centre, its outline and the outlines of its triangles."""
    tiles = [tile for ring in rings(Motion(), 7) for tile in ring if abs(tile(0)) < 0.992]
    around = np.array(_outline(list(CORNERS), 2))
    triangles = np.array([_outline([0j, around[n - 1], around[n]], 6) for n in range(8)])
    return (
        on_each(tiles, np.zeros(1, complex))[:, 0],
        on_each(tiles, around),
        on_each(tiles, triangles.ravel()).reshape(len(tiles), *triangles.shape),
    )


def _tile_under(point: complex) -> Motion:
    tile = Motion()
    while True:
        around = (tile, *(tile @ crossing for crossing in ACROSS_EDGE))
        if (nearest := min(around, key=lambda each: round(distance(each(0), point), 3))) is tile:
            return tile
        tile = nearest


def draw_land(
    surface: pygame.Surface,
    theme: Theme,
    centre: complex,
    radius: float,
    camera: Motion,
    sites: Points,
    colours: NDArray[np.intp],
) -> None:
    """A piece has the colour of the nearest of the `sites`, given as the camera sees them."""
    eye = [inverse(camera) @ _tile_under(camera(0))]  # the tiling is the same round every tile
    centres, squares, triangles = _tiling()
    _, widths = incircles(on_each(eye, centres)[0])
    near, void = np.abs(sites) < 0.993, np.array(theme.void)
    sites, colours = sites[near], colours[near]

    def draw(outlines: Points, tile_widths: paint.Lengths) -> None:
        """`outlines` has the pieces of each tile."""
        pieces = outlines.shape[1]
        seen = on_each(eye, outlines.ravel()).reshape(-1, outlines.shape[2])
        middles, across = seen.mean(axis=1)[:, None], tile_widths.repeat(pieces)
        apart = np.abs((middles - sites) / (1 - middles.conj() * sites))
        shade = np.resize([-1, 1], len(seen)) * np.clip((across - _LEAST_CUT) * 30, 0, 1)
        glow = (0.64 - 0.44 * apart.min(axis=1) ** 2) * (1 + _CONTRAST * shade)
        strength = np.minimum((across - _LEAST) * 14, 1) ** 0.6 * glow
        fills = void + (colours[apart.argmin(axis=1)] - void) * strength[:, None]
        pixels, whole = centre + radius * seen.conj(), np.ones(len(seen), np.intp)
        listed = paint.subsampled(pixels + paint.HALF_PIXEL, whole)
        coloured = list(zip(fills.astype(int).tolist(), listed, strict=True))
        if pieces > 1:  # a coarser neighbour's edge would leave a crack
            for fill, outline in coloured:
                pygame.draw.polygon(surface, fill, outline, 3)
        for fill, outline in coloured:
            pygame.draw.polygon(surface, fill, outline)

    pygame.draw.circle(surface, theme.void, paint.xy(centre), radius)
    sizes = np.digitize(widths, (_LEAST, _LEAST_CUT, _MIDDLING, _LARGE))
    shapes = squares[:, None], triangles[..., ::6], triangles[..., ::3], triangles
    for size, outlines in enumerate(shapes, 1):
        draw(outlines[sizes == size], widths[sizes == size])
