"""Squares: one board, or several slices, spread out from above and stacked at the table."""

import cmath
import math
from functools import lru_cache

import numpy as np
import pygame

from game.board.arrow_keys import Steps, arrows_by_edge
from game.board.camera import Camera, Pose
from game.board.layout.base import Layout, slabs_of
from game.board.layout.slices import (
    SLICE_MARGIN,
    draw_files_and_ranks,
    draw_name_at_table,
    draw_slice_name,
    piles_of,
    spread_out,
)
from game.board.render.backdrop import Fade, draw_shaft, draw_trays
from game.board.render.tiles import TileJob, draw_shrunk_grid, draw_squares, inside_rim
from game.board.shape import SAMPLES, Shape, Slab, Spot, Viewport
from game.ui.commands import DIRECTIONS
from game.ui.paint import Points
from rules.geometry import Grid, Tile

MARGIN = 0.07  # round a lone grid, for its coordinates, as a share of half its side
_VOID_STRIP = 0.3
_STACK_SIZE = 0.5  # small and then magnified, since strong perspective would flatten the top level
_SHADOW_SIZE = 0.556  # of a square
_LARGEST_SHADOW = 0.17  # of half the board's side
SQUARE_OUTLINE = np.array(
    [1j**edge * complex(0.5, step / SAMPLES - 0.5) for edge in range(4) for step in range(SAMPLES)]
)


def cells_of(grid: Grid) -> Points:
    """The centres of one slice's squares about its middle, in cells, with y upward."""
    files, ranks = len(grid.files), len(grid.ranks)
    middle = complex(files - 1, ranks - 1) / 2
    return np.array([complex(x, y) - middle for y in range(ranks) for x in range(files)])


def _inset(viewport: Viewport) -> float:
    """How many cells are cropped from each side. After a fall, a strip of the void shows."""
    return viewport.cropped - _VOID_STRIP * min(1, max(0, viewport.cropped - viewport.absent))


class GridLayout(Layout):
    name = "grid"
    shows = Grid
    geometry: Grid
    arrows_cross_edges = True

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        files, ranks = len(grid.files), len(grid.ranks)
        self._size, self._cells = complex(files, ranks), cells_of(grid)
        # Round each slice, in cells: for the coordinates and, with several, for its name.
        self._margin = SLICE_MARGIN if grid.extra_axes else MARGIN * max(files, ranks) / 2
        self._piles = piles_of(self._size, grid.extra_axes or (1,))  # at the table
        if grid.extra_axes:
            self.table_pitch = self._piles.pitch

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        spin, further, heights = cmath.exp(1j * camera.facing), self.geometry.extra_axes, None
        middles = np.zeros(1, complex)
        side = (
            2 * viewport.half_side / (max(self._size.real, self._size.imag) - 2 * _inset(viewport))
        )
        is_stack = False
        if further:
            middles, side, is_stack, _ = spread_out(self._size, further, viewport.space)
        # Whole pixels keep the squares equal. While it turns, the board shrinks to stay in frame.
        shrinking = abs(spin.real) + abs(spin.imag)
        side = max(1, side // 1) / shrinking
        if is_stack:  # each level turns where it lies, so that the first stays the lowest
            middles = middles * shrinking / spin
        if further and tilt:
            piles = self._piles.middles
            levels = np.tile(np.arange(further[0]) - (further[0] - 1) / 2, len(piles))
            levels *= self._piles.level_gap
            reach = max(np.abs(piles).max() + abs(self._size) / 2, levels.max())
            side += (_STACK_SIZE * viewport.radius / reach - side) * tilt
            middles = middles + (np.repeat(piles, further[0]) - middles) * tilt
            heights = np.repeat(levels, len(self._cells)) * side * tilt
        cells = (middles[:, None] + self._cells).ravel()
        centres = viewport.centre + (cells * spin * side).conj()
        outlines = centres[:, None] + (SQUARE_OUTLINE * spin * side).conj()
        sizes = np.full(len(centres), side)
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            outlines,
            centres,
            sizes,
            0,
            heights=heights,
        )

    def _margin_in(self, shape: Shape) -> float:
        """In cells, which grow as the board is cropped."""
        return self._margin * (1 - 2 * _inset(shape.viewport) / self._size.real)

    def slabs(self, top_view: Shape) -> list[Slab]:
        beyond = self._margin_in(top_view) - _inset(top_view.viewport)
        near, far = -(0.5 + beyond) * (1 + 1j), self._size + (beyond - 0.5) * (1 + 1j)
        xs = np.array([near.real, far.real, far.real, near.real])
        ys = np.array([near.imag, near.imag, far.imag, far.imag])
        each, files = len(self._cells), len(self.geometry.files)
        origins, thickness = top_view.centres[::each], top_view.sizes[0] * 0.3
        right, up = top_view.centres[[1, files]] - origins[0]
        outlines = origins[:, None] + (right * xs + up * ys)
        heights = np.zeros(len(origins)) if top_view.heights is None else top_view.heights[::each]
        return [
            Slab(outline, height, thickness, tiles)
            for outline, height, tiles in zip(
                outlines, heights.tolist(), self.geometry.slices, strict=True
            )
        ]

    def table_room(self, top_view: Shape) -> complex:
        viewport = top_view.viewport
        if not self.geometry.extra_axes:
            return super().table_room(top_view)
        beside, below = min(viewport.space.real / 3.4, viewport.badge * 5), viewport.badge * 0.8j
        return viewport.space - (
            below if self._piles.is_spaced else beside
        )  # for the levels' names

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        """From the edge of a slice, an arrow crosses to the nearest cell of another one."""
        grid, steps = self.geometry, {}
        for edge, arrow in enumerate(arrows_by_edge(shape.camera.facing, pose)):
            beyond = grid.neighbours[tile][edge]
            if beyond and grid.is_seam(tile, beyond):
                continue  # the cursor stops at the edge, where pieces go round
            if beyond := beyond or self._across_gap(shape, tile, edge, DIRECTIONS[arrow]):
                steps[arrow] = beyond
        return steps

    def _across_gap(self, shape: Shape, tile: Tile, edge: int, way: complex) -> Tile | None:
        offsets = {
            other: (shape.spots[other].centre - shape.spots[tile].centre) / way
            for tiles in self.geometry.slices
            if tile not in tiles
            for other in tiles
            if not self.geometry.neighbours[other][edge - 2]
        }
        costs = {other: at.real + 2 * abs(at.imag) for other, at in offsets.items() if at.real > 0}
        return min(costs, key=costs.__getitem__, default=None)

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        if abs(math.sin(top_view.camera.facing)) < 1e-6:  # a tray cannot turn with the board
            slabs, further = slabs_of(self, top_view), self.geometry.extra_axes
            if further and spread_out(self._size, further, top_view.viewport.space).is_stack:
                draw_shaft(surface, slabs, fade)
            draw_trays(surface, slabs, self._margin_in(top_view) * top_view.sizes[0], fade)
            for slab in slabs if fade.opacity == 1 else ():
                self.draw_labels(surface, top_view, TileJob((), fade.theme, False, slab))

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        grid, slab = self.geometry, job.slab
        # Smooth edges would be over a quarter of a moving stack's frame, and blur away in motion.
        smooth = not (job.quick and slab and grid.extra_axes)
        slices = [slab.tiles] if slab else grid.slices
        if not job.holes.isdisjoint(self.index):
            has_shrunk = len(inside_rim(grid, job.holes)) < self._squares_in(shape.viewport)
            draw_shrunk_grid(surface, shape, job, self._pit(shape) if has_shrunk else None)
        else:
            draw_squares(surface, grid, shape, job.colours, slices, smooth=smooth)

    def _squares_in(self, viewport: Viewport) -> int:
        """How many there are without the rings that the game never had."""
        return int(
            (self._size.real - 2 * viewport.absent) * (self._size.imag - 2 * viewport.absent)
        )

    def _pit(self, shape: Shape) -> Points:
        """The corners of the void inside the tray."""
        top_view = shape.top_view or shape
        tray, middle = slabs_of(self, shape)[0].outline, top_view.centres.mean()
        return shape.seen(middle + (tray - middle) / (1 + MARGIN))

    def draw_labels(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        if job.slab and (further := self.geometry.extra_axes):
            if shape.projection:
                draw_name_at_table(surface, shape, job.slab, self._margin, job.theme, self._piles)
            else:
                beside = spread_out(self._size, further, shape.viewport.space).is_column
                draw_slice_name(surface, shape, job.slab, self._margin, job.theme, beside=beside)
        if job.slab and not job.quick:
            gap = shape.viewport.cropped - _inset(shape.viewport)
            draw_files_and_ranks(surface, shape, job.slab, self._margin_in(shape), job.theme, gap)


@lru_cache(maxsize=8)
def shadow_spots(
    shape: Shape, layout: Layout, curved: Layout, tiles: tuple[Tile, ...]
) -> dict[Tile, Spot]:
    """Where shadows wait: round the grid's edge, each toward its own tile on the curved board."""
    top_view = shape.top_view or shape
    tray = slabs_of(layout, shape)[0].outline
    middle, half = tray.mean(), abs(tray[1] - tray[0]) / 2
    size = min(top_view.sizes[0] * _SHADOW_SIZE, half * _LARGEST_SHADOW)
    places = _shadow_places(top_view, (tray - middle) * (1 - size / 2 / half) + middle, len(tiles))
    homes = curved.top_view(Camera(facing=shape.camera.facing), shape.viewport)
    spots, free = {}, places.tolist()
    for tile in tiles:
        way = homes.spots[tile].centre - shape.viewport.centre
        way = way if abs(way) > 1 else 1  # the middle tile lies no way at all
        free.remove(place := max(free, key=lambda at: -abs(cmath.phase((at - middle) / way))))
        spots[tile] = Spot(complex(shape.seen(np.array([place]))[0]), size)
    return spots


def _shadow_places(top_view: Shape, corners: Points, wanted: int) -> Points:
    """Between the squares, where they cover neither a piece nor the letters and numbers."""
    cell, sides = top_view.sizes[0], np.roll(corners, -1) - corners
    across = int(abs(sides[0]) / cell + 0.3)
    step = 1 / -(-wanted // (4 * across))  # less than a square only if there are too many
    offsets = np.arange(step - across / 2, across / 2 - step / 2, step) * cell
    between = (corners + sides / 2)[:, None] + (sides / np.abs(sides))[:, None] * offsets
    return np.concatenate((between.ravel(), corners))
