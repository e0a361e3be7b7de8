"""The Poincaré disk: angles are true, and tiles shrink toward the horizon."""

import cmath
from functools import cache, lru_cache

import numpy as np
import pygame

from game.board.arrow_keys import Steps, steps_across_edges
from game.board.camera import Camera, Pose, seen_from
from game.board.layout.base import CurvedLayout
from game.board.render.tiles import TileJob
from game.board.shape import SAMPLES, Shape, Viewport
from game.board.tiling import arms_of, incircles, on_each, outlines_of, own_edges
from game.ui.paint import Numbers, Points, split, subsampling
from game.ui.theme import Colour, mix
from rules.geometry import Patch, Tile
from rules.hyperbolic import Motion, rings

# The tiling beyond the rim is drawn faintly, so that a recentred disk is not left empty.
# Tile widths, in disk radii, between which the lines fade out. All tiles wider than the first
# lie within five steps of the tile in the middle, so none pops in as the middle changes.
_GONE, _FULL = 0.045, 0.3
_POINTS = 8  # along an edge
_FINER = np.array([36, 120])  # tile widths in pixels, past each of which twice as many are drawn
_SHADES = 12
_OVERHANG = 0.17  # of a tile's width, for each of its edges that is on the rim
_WIDEST_OVERHUNG = 0.17  # disk radii
_LEAST_RADIUS = 140  # pixels; on a smaller disk, the patch leaves no room for it until recentred


class DiskLayout(CurvedLayout):
    name = "disk"
    shows = Patch
    geometry: Patch
    movable = arrows_cross_edges = True

    def __init__(self, patch: Patch) -> None:
        super().__init__(patch)
        outlines, self._centres = outlines_of(patch.motions.values())
        self._outlines, self._arms = outlines.conj(), arms_of(patch.motions.values()).conj()

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        centres, sizes = incircles(seen_from(camera.centre, self._centres))
        if viewport.absent:  # a small patch leaves room round its rim for larger pieces
            roomy = sizes * (1 + _OVERHANG * _open_edges(self.geometry, viewport.absent))
            sizes = np.maximum(sizes, np.minimum(roomy, _WIDEST_OVERHUNG))
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            camera.on_screen(self._outlines, viewport.centre, viewport.radius),
            viewport.centre + viewport.radius * camera.magnify(centres).conj(),
            viewport.radius * camera.zoom * sizes,
            bend=1,
            radius=viewport.radius,
            zoom=camera.zoom,
            piece_sizes=(0, viewport.radius * 0.46 * camera.zoom),
            exact_arms=camera.on_screen(self._arms, viewport.centre, viewport.radius),
        )

    def point_of(self, tile: Tile) -> complex:
        return self.geometry.motions[tile](0)

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        """By how the tile lies when the whole disk is in view, so recentring changes nothing."""
        bearing = cmath.phase(shape.camera.spin * self.geometry.motions[tile].a ** 2)
        return steps_across_edges(self.geometry, tile, bearing, pose)

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        if not shape.morphing:
            _draw_outer_tiling(surface, self.geometry, shape, job)
        super().draw_tiles(surface, shape, job)


@cache
def _model() -> tuple[Points, Points, Numbers]:
    """The tiling round 0: each tile's own lines, its centre, and how many edges those are."""
    tiles = [tile for ring in rings(Motion(), 5) for tile in ring if abs(tile(0)) < 0.98]
    outlines, centres = outlines_of(tiles)
    along, counts = own_edges(outlines)
    return np.take_along_axis(outlines, along, axis=1)[:, :: SAMPLES // _POINTS], centres, counts


@lru_cache(maxsize=4)
def _centres(patch: Patch) -> Points:
    return outlines_of(patch.motions.values())[1]


@lru_cache(maxsize=4)
def _open_edges(patch: Patch, absent: int) -> Numbers:
    """How many edges of each tile are on the rim, without that many of the outermost rings."""
    rings = patch.steps_from([list(patch.motions)[np.abs(_centres(patch)).argmin()]])
    standing = {tile for tile, ring in rings.items() if ring <= max(rings.values()) - absent}
    return np.array([4 - len(standing.intersection(patch.neighbours[t])) for t in patch.motions])


@lru_cache(maxsize=256)
def _beyond(patch: Patch, middle: Motion, holes: frozenset[Tile]) -> Numbers:
    """Which tiles of the model, laid round one of the patch, are not standing tiles."""
    standing = _centres(patch)[[tile not in holes for tile in patch.motions]]
    gaps = np.abs(on_each([middle], _model()[1]).T - standing)
    return np.flatnonzero(gaps.min(axis=1) > 1e-6)


def _draw_outer_tiling(surface: pygame.Surface, patch: Patch, shape: Shape, job: TileJob) -> None:
    """The tiling looks the same round every tile, so one model serves wherever the camera is."""
    (lines, centres, counts), viewport, camera = _model(), shape.viewport, shape.camera
    theme, quick = job.theme, job.quick
    if not camera.centre and viewport.radius < _LEAST_RADIUS:
        return
    nearest = np.abs(seen_from(camera.centre, _centres(patch))).argmin()
    middle = list(patch.motions.values())[nearest]
    beyond, motion = _beyond(patch, middle, job.holes), Motion(1, -camera.centre) @ middle
    _, widths = incircles(on_each([motion], centres[beyond])[0])
    gone = _GONE * (1.5 if quick else 1)  # the faintest are the most, and are not missed in motion
    seen, widths = beyond[widths > gone], widths[widths > gone]
    strengths = np.minimum((widths - gone) / (_FULL - gone), 1) ** 0.5 * (_SHADES - 1)
    strides = 4 >> _FINER.searchsorted(widths * viewport.radius * camera.zoom)
    # Lines this faint show no steps while they move, and plain ones are far cheaper.
    draw = pygame.draw.lines if quick else pygame.draw.aalines
    shades = _shades(theme.void, theme.outer_tiling, 0.75 if quick else 1)
    rows, places, ends = subsampling(counts[seen] * _POINTS + 1, strides)
    points = camera.magnify(on_each([motion], lines[seen[rows], places])[0])
    points = viewport.centre + viewport.radius * points.conj()
    for line, strength in zip(
        split(shape.seen(points), ends), strengths.astype(int).tolist(), strict=True
    ):
        if len(line) > 1:
            draw(surface, shades[strength], False, line)


@cache
def _shades(background: Colour, colour: Colour, strongest: float) -> list[Colour]:
    return [mix(background, colour, strongest * (shade + 1) / _SHADES) for shade in range(_SHADES)]
