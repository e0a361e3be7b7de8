"""From a geometry and a camera to a Shape: the grid, the disk, and the morph between them."""

import cmath
import math
import operator
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from game.board.camera import Camera, between, seen_from
from game.board.ellipse import CIRCLE
from game.board.shape import SAMPLES, Frame, Shape
from game.ui.paint import Lengths, Numbers, Points
from rules.geometry import Geometry, Grid, Patch, Tile
from rules.hyperbolic import CORNERS, STEP, Motion, spot

_INRADIUS = math.tanh(STEP / 4)  # of the model tile, in the disk's own measure
_STEPS = [(edge, step / SAMPLES) for edge in range(4) for step in range(SAMPLES)]
MODEL_OUTLINE = np.array([between(CORNERS[e], CORNERS[(e + 1) % 4], share) for e, share in _STEPS])
_SQUARE_OUTLINE = np.array([1j**edge * complex(0.5, share - 0.5) for edge, share in _STEPS])


MARGIN = 0.07  # round a lone grid, for its coordinates, as a share of half its side
SLICE_MARGIN, _SLICE_GAP = 0.42, 0.3 + 0.7j
_STACK_SIZE = 0.5  # small and then magnified, since strong perspective would flatten the top level
# From one level to the next, as a share of a slice's depth with its margins.
_LEVEL_GAP, _AIRY_GAP = 0.62, 1.25


class Slab(NamedTuple):
    """What tiles lie on, as seen from above."""

    outline: Points
    height: float
    thickness: float
    tiles: list[Tile]


def outlines_of(motions: Iterable[Motion]) -> tuple[Points, Points]:
    """The outlines and centres of tiles, in the plane."""
    a, b = np.array([(each.a, each.b) for each in motions], dtype=complex).T[:, :, None]
    return (a * MODEL_OUTLINE + b) / (b.conj() * MODEL_OUTLINE + a.conj()), (b / a.conj())[:, 0]


def incircles(centres: Points) -> tuple[Points, Lengths]:
    """The middle and width of the largest circle in each tile: the disk shows it off-centre."""
    squared = np.abs(centres) ** 2
    shrink = 1 - _INRADIUS**2 * squared
    return centres * (1 - _INRADIUS**2) / shrink, 2 * _INRADIUS * (1 - squared) / shrink


def own_edges(outlines: Points, skipped: Iterable[complex] = ()) -> tuple[Numbers, Numbers]:
    """Share the edges out so that each is drawn once, for tiles listed from the centre outward.

    Gives each outline's indices from its first own edge round to the same point, and how many
    edges in a row are its own. Edges whose middles are in `skipped` go to no tile.
    """
    drawn = set(map(spot, skipped))
    firsts, counts = [], []
    for middles in outlines[:, SAMPLES // 2 :: SAMPLES].tolist():
        edges = [spot(middle) for middle in middles]
        fresh = [edge not in drawn for edge in edges]
        drawn.update(edges)
        first = next((edge for edge in range(4) if fresh[edge] and not fresh[edge - 1]), 0)
        firsts.append(first)
        counts.append(max((step + 1 for step in range(4) if fresh[(first + step) % 4]), default=0))
    return (np.array(firsts)[:, None] * SAMPLES + np.arange(4 * SAMPLES + 1)) % (
        4 * SAMPLES
    ), np.array(counts)


class GridLayout:
    """One slice, or several: side by side from above, and stacked by level at the table."""

    def __init__(self, grid: Grid) -> None:
        self.geometry = grid
        self.index = {tile: number for number, tile in enumerate(grid.shades)}
        files, ranks = len(grid.files), len(grid.ranks)
        self._size = complex(files, ranks)
        places = [complex(x, y) for y in range(ranks) for x in range(files)]
        self._cells = np.array(places) - (self._size - 1 - 1j) / 2
        # Round each slice, in cells: for the coordinates and, with several, for its name.
        self.margin = SLICE_MARGIN if grid.extra_axes else MARGIN * max(files, ranks) / 2
        self._pitch = self._size + 2 * self.margin * (1 + 1j) + _SLICE_GAP
        self._piles, _ = self._arranged(grid.extra_axes[1:] or (1,), 4 + 1j)  # at the table
        # One row of low piles leaves height to spare, so their levels need not overlap.
        in_one_row = len(grid.extra_axes) > 1 and not self._piles.imag.any()
        self.airy = in_one_row and len(self._piles) >= grid.extra_axes[0]

    def _spread(self, count: int, columns: int) -> tuple[Points, complex]:
        """The middles of slices in rows from the bottom left, and the size of it all, in cells."""
        rows, places = math.ceil(count / columns), []
        for number in range(count):
            row, column = divmod(number, columns)
            across = column - (min(columns, count - row * columns) - 1) / 2
            places.append(
                complex(across * self._pitch.real, (row - (rows - 1) / 2) * self._pitch.imag)
            )
        return np.array(places), complex(columns * self._pitch.real, rows * self._pitch.imag)

    @lru_cache(maxsize=16)  # noqa: B019  (keeping a few old layouts costs little)
    def _arranged(self, axes: tuple[int, ...], room: complex) -> tuple[Points, float]:
        """As large as fits. With several axes, a row holds whole ones, so that the grid is true."""
        count = math.prod(axes)
        widths = range(1, count + 1) if len(axes) == 1 else accumulate((1, *axes), operator.mul)
        options = (self._spread(count, columns) for columns in widths)
        sized = (
            (places, min(room.real / size.real, room.imag / size.imag)) for places, size in options
        )
        return max(sized, key=lambda option: option[1])

    def shape(self, camera: Camera, frame: Frame, stacking: float = 0) -> Shape:
        spin, further, heights = cmath.exp(1j * camera.facing), self.geometry.extra_axes, None
        middles, side = (
            np.zeros(1, complex),
            2 * frame.half_side / max(self._size.real, self._size.imag),
        )
        if further:
            middles, side = self._arranged(further, frame.space)
        # Whole pixels keep the squares equal. While it turns, the board shrinks to stay in frame.
        side = max(1, side // 1) / (abs(spin.real) + abs(spin.imag))
        if further and stacking:
            piles = self._piles
            levels = np.tile(np.arange(further[0]) - (further[0] - 1) / 2, len(piles))
            levels *= (_AIRY_GAP if self.airy else _LEVEL_GAP) * (self._size.imag + 2)
            reach = max(np.abs(piles).max() + abs(self._size) / 2, levels.max())
            side += (_STACK_SIZE * frame.radius / reach - side) * stacking
            middles = middles + (np.repeat(piles, further[0]) - middles) * stacking
            heights = np.repeat(levels, len(self._cells)) * side * stacking
        cells = (middles[:, None] + self._cells).ravel()
        centre = frame.centre + (frame.sink if further else frame.drop) * 1j
        centres = centre + (cells * spin * side).conj()
        outlines = centres[:, None] + (_SQUARE_OUTLINE * spin * side).conj()
        sizes = np.full(len(centres), side)
        return Shape(frame, self.index, outlines, centres, sizes, bend=0, heights=heights)

    def slabs(self, plan: Shape) -> list[Slab]:
        files, each, found = len(self.geometry.files), len(self._cells), []
        for number, tiles in enumerate(self.geometry.slices):
            first = plan.centres[number * each]
            right, up = (
                plan.centres[number * each + 1] - first,
                plan.centres[number * each + files] - first,
            )
            near, far = -(0.5 + self.margin) * (1 + 1j), self._size + (self.margin - 0.5) * (1 + 1j)
            corners = np.array(
                [near, complex(far.real, near.imag), far, complex(near.real, far.imag)]
            )
            height = 0 if plan.heights is None else plan.heights[number * each]
            found.append(
                Slab(
                    first + right * corners.real + up * corners.imag,
                    height,
                    plan.sizes[0] * 0.3,
                    tiles,
                )
            )
        return found

    def first_edge(self, tile: Tile, camera: Camera) -> float:
        """The bearing on screen of a tile's edge 0, anticlockwise from the right."""
        return camera.facing


class DiskLayout:
    def __init__(self, patch: Patch) -> None:
        self.geometry = patch
        self.index = {tile: number for number, tile in enumerate(patch.shades)}
        self.motions = list(patch.motions.values())
        self.outlines, self.centres = outlines_of(self.motions)

    def centre_of(self, tile: Tile) -> complex:
        return self.geometry.motions[tile](0)

    def slabs(self, plan: Shape) -> list[Slab]:
        centre, radius = plan.frame.centre, plan.frame.radius
        return [Slab(centre + radius * CIRCLE[::-1], 0, radius * 0.07, list(self.index))]

    def shape(self, camera: Camera, frame: Frame, stacking: float = 0) -> Shape:
        centres, sizes = incircles(seen_from(camera.centre, self.centres))
        scale = frame.radius * camera.zoom
        turned = scale * camera.spin
        return Shape(
            frame,
            self.index,
            frame.centre + (turned * seen_from(camera.centre, self.outlines)).conj(),
            frame.centre + (turned * centres).conj(),
            scale * sizes,
            bend=1,
            zoom=camera.zoom,
        )

    def first_edge(self, tile: Tile, camera: Camera) -> float:
        motion = self.geometry.motions[tile]
        stretch = motion.a.conjugate() * (1 - camera.centre.conjugate() * motion(0))
        return cmath.phase(camera.spin / stretch**2)  # of the derivative at the tile's centre

    @cached_property
    def lines(self) -> tuple[Numbers, Numbers]:
        """`own_edges`, in the order of the tiles. The rim is left to the wall."""
        outward = np.argsort(np.abs(self.centres), kind="stable")
        tiles, places = self.wall
        rim = self.outlines[tiles, places[:, SAMPLES // 4]]
        along, counts = own_edges(self.outlines[outward], rim.tolist())
        back = np.argsort(outward)
        return along[back], counts[back]

    @cached_property
    def wall(self) -> tuple[Numbers, Numbers]:
        """The rim edges in order round the patch: their tiles, and every other point along each."""
        neighbours = self.geometry.neighbours
        first = next(
            (tile, edges.index(None)) for tile, edges in neighbours.items() if None in edges
        )
        found: list[tuple[int, int]] = []
        tile, edge = first
        while not found or (tile, edge) != first:
            found.append((self.index[tile], edge))
            edge = (edge + 1) % 4
            while beyond := neighbours[tile][edge]:
                tile, edge = beyond, (neighbours[beyond].index(tile) + 1) % 4
        tiles, edges = np.array(found).T
        return tiles, (edges[:, None] * SAMPLES + np.arange(0, SAMPLES + 1, 2)) % (4 * SAMPLES)


Layout = GridLayout | DiskLayout


@lru_cache(maxsize=32)  # the set-up board can make any number of grids
def layout_of(geometry: Geometry) -> Layout:
    if isinstance(geometry, Grid):
        return GridLayout(geometry)
    assert isinstance(geometry, Patch)
    return DiskLayout(geometry)


class Morph:
    """Each square flows into its tile, while the extra tiles grow from between the squares."""

    def __init__(self, grid: GridLayout, disk: DiskLayout, camera: Camera) -> None:
        self.grid, self.disk = grid, disk
        squares = len(grid.index)  # the patch lists the anchors first, in the grid's order
        # Of the four ways to match a square's corners with its tile's, take the least turning.
        twist = [grid.first_edge(t, camera) - disk.first_edge(t, camera) for t in grid.index]
        quarters = np.round(np.array(twist) / (math.pi / 2)).astype(int)
        self._order = (np.arange(4 * SAMPLES) - quarters[:, None] * SAMPLES) % (4 * SAMPLES)
        apart = np.abs([seen_from(c, disk.centres[:squares]) for c in disk.centres[squares:]])
        pull = ((1 - apart) / (1 + apart)) ** 2  # falls off exponentially with distance
        self._seeds = pull / pull.sum(axis=1, keepdims=True)

    def shape(self, camera: Camera, frame: Frame, bend: float) -> Shape:
        flat, curved = self.grid.shape(camera, frame), self.disk.shape(camera, frame)
        seeds = (self._seeds * flat.centres).sum(axis=1)
        squares = np.take_along_axis(flat.outlines, self._order, axis=1)
        outlines = np.concatenate((squares, np.repeat(seeds[:, None], 4 * SAMPLES, axis=1)))
        centres = np.concatenate((flat.centres, seeds))
        sizes = np.concatenate((flat.sizes, np.zeros(len(seeds))))
        return Shape(
            frame,
            curved.index,
            outlines + (curved.outlines - outlines) * bend,
            centres + (curved.centres - centres) * bend,
            sizes + (curved.sizes - sizes) * bend,
            bend,
        )
