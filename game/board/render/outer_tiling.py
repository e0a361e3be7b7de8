"""The tiling beyond the wall, drawn faintly so that a recentred disk is not left empty."""

from functools import cache, lru_cache

import numpy as np
import pygame

from game.board.camera.mobius import seen_from
from game.board.render.tiles import TileJob
from game.board.shape import SAMPLES, Shape
from game.board.tiling import incircles, outlines_of, own_edges
from game.ui.paint import Numbers, Points, split, subsampling
from game.ui.theme import Colour, mix
from rules.geometry import Patch, Tile
from rules.hyperbolic import Motion, rings

# Tile widths, in disk radii, between which the lines fade out. All tiles wider than the first
# lie within five steps of the tile in the middle, so none pops in as the middle changes.
_GONE, _FULL = 0.045, 0.3
_POINTS = 8  # along an edge
_FINER = np.array([36, 120])  # tile widths in pixels, past each of which twice as many are drawn
_SHADES = 12
_LEAST_RADIUS = 140  # pixels; on a smaller disk, the patch leaves no room for it until recentred


@cache
def _model() -> tuple[Points, Points, Numbers]:
    """The tiling round 0: each tile's own lines, its centre, and how many edges those are."""
    tiles = [tile for ring in rings(Motion(), 5) for tile in ring if abs(tile(0)) < 0.98]
    outlines, centres = outlines_of(tiles)
    along, counts = own_edges(outlines)
    return np.take_along_axis(outlines, along, axis=1)[:, :: SAMPLES // _POINTS], centres, counts


def _moved(motion: Motion, points: Points) -> Points:
    a, b = complex(motion.a), complex(motion.b)
    return (a * points + b) / (b.conjugate() * points + a.conjugate())


@lru_cache(maxsize=4)
def _centres(patch: Patch) -> Points:
    return outlines_of(patch.motions.values())[1]


@lru_cache(maxsize=256)
def _beyond(patch: Patch, middle: Motion, holes: frozenset[Tile]) -> Numbers:
    """Which tiles of the model, laid round one of the patch, are not standing tiles."""
    standing = _centres(patch)[[tile not in holes for tile in patch.motions]]
    gaps = np.abs(_moved(middle, _model()[1])[:, None] - standing)
    return np.flatnonzero(gaps.min(axis=1) > 1e-6)


def draw_outer_tiling(surface: pygame.Surface, patch: Patch, shape: Shape, job: TileJob) -> None:
    """The tiling looks the same round every tile, so one model serves wherever the camera is."""
    (lines, centres, counts), viewport, camera = _model(), shape.viewport, shape.camera
    theme, quick = job.theme, job.quick
    if not camera.centre and viewport.radius < _LEAST_RADIUS:
        return
    nearest = np.abs(seen_from(camera.centre, _centres(patch))).argmin()
    middle = list(patch.motions.values())[nearest]
    beyond, motion = _beyond(patch, middle, job.holes), Motion(1, -camera.centre) @ middle
    _, widths = incircles(_moved(motion, centres[beyond]))
    gone = _GONE * (1.5 if quick else 1)  # the faintest are the most, and are not missed in motion
    seen, widths = beyond[widths > gone], widths[widths > gone]
    strengths = np.minimum((widths - gone) / (_FULL - gone), 1) ** 0.5 * (_SHADES - 1)
    strides = 4 >> _FINER.searchsorted(widths * viewport.radius * camera.zoom)
    # Lines this faint show no steps while they move, and plain ones are far cheaper.
    draw = pygame.draw.lines if quick else pygame.draw.aalines
    shades = _shades(theme.void, theme.outer_tiling, 0.75 if quick else 1)
    rows, places, ends = subsampling(counts[seen] * _POINTS + 1, strides)
    points = camera.magnify(_moved(motion, lines[seen[rows], places]))
    points = viewport.centre + viewport.radius * points.conj()
    for line, strength in zip(
        split(shape.seen(points), ends), strengths.astype(int).tolist(), strict=True
    ):
        if len(line) > 1:
            draw(surface, shades[strength], False, line)


@cache
def _shades(background: Colour, colour: Colour, strongest: float) -> list[Colour]:
    return [mix(background, colour, strongest * (shade + 1) / _SHADES) for shade in range(_SHADES)]
