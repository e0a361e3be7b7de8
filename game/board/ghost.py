"""The tiling beyond the wall, drawn faintly so that a recentred disk is not left empty."""

from functools import cache, lru_cache

import numpy as np
import pygame

from game.board.camera import Camera
from game.board.layouts import DiskLayout, incircles, outlines_of, within_horizon
from game.board.shape import Frame, thinned
from game.ui.paint import Points, pairs
from game.ui.theme import Colour, mix
from rules.hyperbolic import Motion, rings, spot

# Tile widths, in disk radii, between which the lines fade out. All tiles wider than the first
# lie within five steps of the tile in the middle, so none pops in as the middle changes.
_GONE, _FULL = 0.04, 0.3


@cache
def _model() -> list[Motion]:
    return [tile for ring in rings(Motion(), 5) for tile in ring if abs(tile(0)) < 0.982]


@lru_cache(maxsize=32)
def _around(disk: DiskLayout, tile: int) -> tuple[Points, Points]:
    """The outlines and centres of the tiles near one of the patch that are not part of it."""
    middle = list(disk.geometry.motions.values())[tile]
    patch = set(map(spot, disk.centres.tolist()))
    near = (middle @ each for each in _model())
    return outlines_of([each for each in near if spot(each(0)) not in patch])


def draw_ghost(
    surface: pygame.Surface,
    disk: DiskLayout,
    camera: Camera,
    frame: Frame,
    ground: Colour,
    colour: Colour,
) -> None:
    outlines, centres = _around(disk, int(np.abs(camera.project(disk.centres)).argmin()))
    _, widths = incircles(camera.project(centres) / camera.zoom)
    seen = widths > _GONE
    if not seen.any():
        return
    shown = camera.project(outlines[seen])
    if camera.zoom > 1:
        shown = within_horizon(shown)
    shown = frame.centre + frame.radius * shown.conj()
    strengths = np.minimum((widths[seen] - _GONE) / (_FULL - _GONE), 1) ** 0.5
    for outline, stride, strength in zip(
        shown, thinned(shown, 0.6), strengths.tolist(), strict=True
    ):
        pygame.draw.aalines(surface, mix(ground, colour, strength), True, pairs(outline[::stride]))
