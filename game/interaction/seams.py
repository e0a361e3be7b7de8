"""Where the edges of a grid are joined: what lies beyond them, and which steps cross them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from rules.board import EAST, NORTH, SOUTH, WEST
from rules.geometry import Geometry, Grid, Tile

Cell = tuple[int, int]  # a file and a rank, counted from 0


class Beyond(NamedTuple):
    """A tile as it lies beyond a seam."""

    tile: Tile
    east: int = 1  # -1 if its east and west have changed places
    north: int = 1

    @property
    def is_flipped(self) -> bool:
        return self.east != self.north


@lru_cache(maxsize=8)
def cells_by_tile(grid: Grid) -> Mapping[Tile, Cell]:
    files = len(grid.files)
    return {tile: (number % files, number // files) for number, tile in enumerate(grid.slices[0])}


@lru_cache(maxsize=8)
def is_regular(grid: Grid) -> bool:
    """Whether its only joins are of one whole side to the opposite one, with or without a flip."""
    tiles, files = grid.slices[0], len(grid.files)
    ranks = [tiles[first : first + files] for first in range(0, len(tiles), files)]
    for edge, rows in ((NORTH, ranks), (EAST, list(map(list, zip(*ranks, strict=True))))):
        ahead = [[grid.neighbours[tile][edge] for tile in row] for row in rows]
        behind = [[grid.neighbours[tile][edge - 2] for tile in row] for row in rows]
        rim = [None] * len(rows[0])
        ends = (rim, rim), (rows[0], rows[-1]), (rows[0][::-1], rows[-1][::-1])
        if (ahead[:-1], behind[1:]) != (rows[1:], rows[:-1]) or (ahead[-1], behind[0]) not in ends:
            return False
    return True


@lru_cache(maxsize=8)
def surround(geometry: Geometry) -> Mapping[Cell, Beyond]:
    """The cells just outside a regular grid that its seams lead to, corners included."""
    if not isinstance(geometry, Grid) or geometry.name != "curved" or not is_regular(geometry):
        return {}
    cells, files, ranks = cells_by_tile(geometry), len(geometry.files), len(geometry.ranks)
    tiles, found = {cell: tile for tile, cell in cells.items()}, {}
    for x, y in product(range(-1, files + 1), range(-1, ranks + 1)):
        own_x, own_y = min(max(x, 0), files - 1), min(max(y, 0), ranks - 1)
        at: Beyond | None = Beyond(tiles[own_x, own_y])
        if at and x != own_x:
            tile = geometry.neighbours[at.tile][EAST if x > own_x else WEST]
            at = Beyond(tile, north=1 if cells[tile][1] == own_y else -1) if tile else None
        if at and y != own_y:
            tile = geometry.neighbours[at.tile][NORTH if (y - own_y) * at.north > 0 else SOUTH]
            is_level = tile and cells[tile][0] == cells[at.tile][0]
            at = Beyond(tile, 1 if is_level else -1, at.north) if tile else None
        if at and (x, y) not in tiles:
            found[x, y] = at
    return found


def beyond_seam(geometry: Geometry, tile: Tile, other: Tile) -> Beyond | None:
    """How `other` lies, if it touches `tile` across a seam, even at a corner."""
    if not (outside := surround(geometry)) or not isinstance(geometry, Grid):
        return None
    x, y = cells_by_tile(geometry)[tile]
    around = (outside.get(cell) for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)))
    return next((each for each in around if each and each.tile == other), None)


def joins(geometry: Geometry) -> list[str]:
    """Such as "the a-file is joined to the h-file, with a flip"."""
    if not (outside := surround(geometry)) or not isinstance(geometry, Grid):
        return []
    (left, *_, right), (bottom, *_, top) = geometry.files, geometry.ranks
    sides = {
        (-1, 0): f"the {left}-file is joined to the {right}-file",
        (0, -1): f"rank {top} is joined to rank {bottom}",
    }
    return [
        words + ", with a flip" * outside[cell].is_flipped
        for cell, words in sides.items()
        if cell in outside
    ]


def seam_crossings(geometry: Geometry, tiles: Sequence[Tile]) -> list[Beyond]:
    """One for each step along the tiles that crosses a seam."""
    return [each for step in pairwise(tiles) if (each := beyond_seam(geometry, *step))]
