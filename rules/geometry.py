"""The kinds of board that a position can stand on. The client has a layout for each kind."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.hyperbolic import Motion

Tile = str  # a tile's name: "e4", "z9"
Shade = Literal["light", "dark", "extra"]


@dataclass(frozen=True, eq=False)
class Geometry:
    name: str
    shades: Mapping[Tile, Shade]  # every tile, in board order
    neighbours: Mapping[Tile, tuple[Tile | None, ...]]  # by edge, anticlockwise; None is the rim


@dataclass(frozen=True, eq=False)
class Grid(Geometry):
    """Squares, listed rank by rank from White's left. Edge 0 is to White's right."""

    files: tuple[str, ...]
    ranks: tuple[str, ...]
    frame: frozenset[Tile] = frozenset()  # border squares that have rules of their own
    wraps: bool = False  # the first file and the last are neighbours
    extra_axes: tuple[int, ...] = ()  # the sizes of any further axes, listed slice by slice

    @cached_property
    def slices(self) -> list[list[Tile]]:
        tiles, each = list(self.shades), len(self.files) * len(self.ranks)
        return [tiles[first : first + each] for first in range(0, len(tiles), each)]

    def column(self, tile: Tile) -> list[Tile]:
        """The same square on every slice."""
        place = next(tiles.index(tile) for tiles in self.slices if tile in tiles)
        return [tiles[place] for tiles in self.slices]


@dataclass(frozen=True, eq=False)
class Patch(Geometry):
    """Part of the {4,5} tiling."""

    motions: Mapping[Tile, Motion]  # what carries the model tile onto each tile
