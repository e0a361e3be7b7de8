"""The copies of a joined grid's outer squares, which are shown beyond its seams."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from game.board.shape import Shape, Spot
from game.interaction.seams import Beyond, Cell, surround
from game.ui.paint import Points
from rules.geometry import Grid, Tile


@lru_cache(maxsize=8)
def copies_of(shape: Shape) -> list[Shape]:
    """A shape for each side and corner, in which the tiles are mirrored if the seam flips them."""
    if shape.top_view and shape.projection:
        return [each.through(shape.projection) for each in copies_of(shape.top_view)]
    if not shape.in_rows or not isinstance(grid := shape.geometry, Grid):
        return []
    strips: dict[Cell, dict[Cell, Beyond]] = {}
    for (x, y), beyond in surround(grid).items():
        strips.setdefault((x // len(grid.files), y // len(grid.ranks)), {})[x, y] = beyond
    return [_strip(shape, len(grid.files), cells) for cells in strips.values()]


def _strip(shape: Shape, files: int, cells: dict[Cell, Beyond]) -> Shape:
    origin = shape.centres[0]
    right, up = shape.centres[[1, files]] - origin
    centres = np.array([origin + x * right + y * up for x, y in cells])
    square, first = (shape.outlines[0] - origin) / right, next(iter(cells.values()))
    outline = right * (square.real * first.east + 1j * square.imag * first.north)
    return replace(
        shape,
        index={each.tile: number for number, each in enumerate(cells.values())},
        outlines=centres[:, None] + outline,
        centres=centres,
        sizes=shape.sizes[: len(cells)],
        exact_arms=None,
    )


def copied_tile_at(shape: Shape, point: complex) -> Tile | None:
    return next((tile for copy in copies_of(shape) for tile in copy.tiles_at(point)), None)


def nearest_copy(shape: Shape, tile: Tile, point: complex) -> Spot | None:
    spots = (copy.spots[tile] for copy in copies_of(shape) if tile in copy.index)
    return min(spots, key=lambda spot: abs(spot.centre - point), default=None)


def copied_points(shape: Shape, point: complex) -> list[complex]:
    """Where a point of the board shows again."""
    tile = list(shape.index)[np.abs(shape.centres - point).argmin()]
    return [_carried(shape, copy, tile, point) for copy in copies_of(shape) if tile in copy.index]


def repeats_of(shape: Shape, point: complex) -> list[complex]:
    """Where it would show again if the copies were whole boards."""
    return [_carried(shape, copy, next(iter(copy.index)), point) for copy in copies_of(shape)]


def _carried(shape: Shape, copy: Shape, tile: Tile, point: complex) -> complex:
    """The point that lies from a tile's copy as this one lies from the tile."""
    axes, offset = _axes(shape, tile), point - shape.spots[tile].centre
    shares = np.linalg.solve([axes.real, axes.imag], [offset.real, offset.imag])
    return copy.spots[tile].centre + complex(_axes(copy, tile) @ shares)


def _axes(shape: Shape, tile: Tile) -> Points:
    return np.array([shape.edge_middle(tile, edge) - shape.spots[tile].centre for edge in (0, 1)])
