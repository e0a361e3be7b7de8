"""The tiling beyond the wall, drawn faintly so that a recentred disk is not left empty."""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.camera import Camera
from game.board.layouts import DiskLayout, incircles, outlines_of, own_edges
from game.board.shape import SAMPLES, Shape
from game.ui.paint import Points, thin_lines
from game.ui.theme import Colour, Theme, mix
from rules.hyperbolic import Motion, rings

# Tile widths, in disk radii, between which the lines fade out. All tiles wider than the first
# lie within five steps of the tile in the middle, so none pops in as the middle changes.
_GONE, _FULL = 0.045, 0.3
_POINTS = 8  # along an edge
_SHADES = 12


@cache
def _model() -> tuple[Points, Points, NDArray[np.intp]]:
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
    shape: Shape,
    theme: Theme,
    *,
    quick: bool,
) -> None:
    """The tiling looks the same round every tile, so one model serves wherever the camera is."""
    (lines, centres, counts), frame = _model(), shape.frame
    middle = disk.motions[np.abs(camera.project(disk.centres)).argmin()]
    _, widths = incircles(camera.project(_moved(middle, centres)) / camera.zoom)
    seen = np.flatnonzero((widths > _GONE) & _beyond(disk, middle))
    shown = camera.project(_moved(middle, lines[seen]))
    shown = shape.seen(frame.centre + frame.radius * shown.conj())
    strengths = np.minimum((widths[seen] - _GONE) / (_FULL - _GONE), 1) ** 0.5 * (_SHADES - 1)
    sizes = widths[seen] * frame.radius * camera.zoom
    strides = np.where(sizes > 120, 1, np.where(sizes > 36, 2, 4))
    shades = _shades(theme.void, mix(theme.void, theme.ghost, 0.75) if quick else theme.ghost)
    # Lines this faint show no steps while they move, and plain ones are far cheaper.
    draw = pygame.draw.lines if quick else pygame.draw.aalines
    thinned = thin_lines(shown, strides, counts[seen] * _POINTS + 1)
    for line, strength in zip(thinned, strengths.astype(int).tolist(), strict=True):
        if len(line) > 1:
            draw(surface, shades[strength], False, line)


@cache
def _shades(ground: Colour, colour: Colour) -> list[Colour]:
    return [mix(ground, colour, (shade + 1) / _SHADES) for shade in range(_SHADES)]
