"""The tiling beyond the wall, drawn faintly so that a recentred disk is not left empty."""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.camera import Camera
from game.board.layouts import DiskLayout, incircles, outlines_of, own_edges, within_horizon
from game.board.shape import SAMPLES, Frame
from game.ui.paint import Points
from game.ui.theme import Colour, mix
from rules.hyperbolic import Motion, rings

# Tile widths, in disk radii, between which the lines fade out. All tiles wider than the first
# lie within five steps of the tile in the middle, so none pops in as the middle changes.
_GONE, _FULL = 0.045, 0.3
_POINTS = 8  # along an edge
_SHADES = 12


@cache
def _model() -> tuple[Points, Points, list[int]]:
    """The tiling round 0: each tile's own lines, its centre, and how many edges those are."""
    tiles = [tile for ring in rings(Motion(), 5) for tile in ring if abs(tile(0)) < 0.98]
    outlines, centres = outlines_of(tiles)
    along, counts = own_edges(outlines)
    return np.take_along_axis(outlines, along, axis=1)[:, :: SAMPLES // _POINTS], centres, counts


def _moved(motion: Motion, points: Points) -> Points:
    a, b = complex(motion.a), complex(motion.b)
    return (a * points + b) / (b.conjugate() * points + a.conjugate())


@lru_cache(maxsize=256)
def _beyond(disk: DiskLayout, middle: Motion) -> NDArray[np.bool_]:
    """Which tiles of the model, laid round one of the patch, are not part of the patch."""
    gaps = np.abs(_moved(middle, _model()[1])[:, None] - disk.centres)
    return np.asarray(gaps.min(axis=1) > 1e-6)


def draw_ghost(
    surface: pygame.Surface,
    disk: DiskLayout,
    camera: Camera,
    frame: Frame,
    ground: Colour,
    colour: Colour,
) -> None:
    """The tiling looks the same round every tile, so one model serves wherever the camera is."""
    lines, centres, counts = _model()
    middle = disk.motions[np.abs(camera.project(disk.centres)).argmin()]
    _, widths = incircles(camera.project(_moved(middle, centres)) / camera.zoom)
    seen = np.flatnonzero((widths > _GONE) & _beyond(disk, middle))
    shown = camera.project(_moved(middle, lines[seen]))
    shown = (
        frame.centre + frame.radius * (within_horizon(shown) if camera.zoom > 1 else shown).conj()
    )
    points = shown.view(np.float64).reshape(*shown.shape, 2)
    strengths = np.minimum((widths[seen] - _GONE) / (_FULL - _GONE), 1) ** 0.5 * (_SHADES - 1)
    shades = [mix(ground, colour, (shade + 1) / _SHADES) for shade in range(_SHADES)]
    sizes = (widths[seen] * frame.radius * camera.zoom).tolist()
    for row, (tile, strength, size) in enumerate(zip(seen, strengths.tolist(), sizes, strict=True)):
        stride = 1 if size > 90 else 2 if size > 30 else 4
        line = points[row, : counts[tile] * _POINTS + 1 : stride].tolist()
        if len(line) > 1:
            pygame.draw.aalines(surface, shades[int(strength)], False, line)
