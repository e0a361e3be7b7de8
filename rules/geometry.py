"""The kinds of board that a position can stand on. The client has a layout for each kind."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.hyperbolic import Motion

Tile = str  # a tile's name: "e4", "z9"
Shade = Literal["light", "dark", "extra"]
Vector = tuple[int, int, int]  # to White's right, toward Black, and toward the viewer


def distances(
    tiles: Iterable[Tile], beside: Callable[[Tile], Iterable[Tile | None]]
) -> dict[Tile, int]:
    """How many steps each tile is from the nearest of these, if a step leads to those `beside`."""
    steps = dict.fromkeys(frontier := list(tiles), 0)
    for tile in frontier:
        for other in beside(tile):
            if other and other not in steps:
                steps[other] = steps[tile] + 1
                frontier.append(other)
    return steps


@dataclass(frozen=True, eq=False)
class Geometry:
    name: str
    shades: Mapping[Tile, Shade]  # every tile, in board order
    neighbours: Mapping[Tile, tuple[Tile | None, ...]]  # by edge, anticlockwise; None is the rim

    def steps_from(self, tiles: Iterable[Tile]) -> dict[Tile, int]:
        """How many edges lie between each tile and the nearest of these."""
        return distances(tiles, self.neighbours.__getitem__)

    def rings_lost(self, holes: frozenset[Tile]) -> int:
        """How many of the outermost rings are all holes, so that a picture can leave them out."""
        return 0

    def is_seam(self, one: Tile, other: Tile) -> bool:
        """Whether two tiles share an edge, but are drawn apart."""
        return False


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

    def is_seam(self, one: Tile, other: Tile) -> bool:
        if self.extra_axes or other not in self.neighbours[one]:
            return False
        (y, x), (to_y, to_x) = (
            divmod(self.slices[0].index(t), len(self.files)) for t in (one, other)
        )
        return abs(to_x - x) + abs(to_y - y) > 1

    def rings_lost(self, holes: frozenset[Tile]) -> int:
        files, ranks = len(self.files), len(self.ranks)
        places = (divmod(n, files) for n, tile in enumerate(self.slices[0]) if tile not in holes)
        return min((min(x, y, files - 1 - x, ranks - 1 - y) for y, x in places), default=0)


@dataclass(frozen=True, eq=False)
class Patch(Geometry):
    """Part of the {4,5} tiling."""

    motions: Mapping[Tile, Motion]  # what carries the model tile onto each tile

    @cached_property
    def _rings(self) -> dict[Tile, int]:
        return self.steps_from([min(self.motions, key=lambda tile: abs(self.motions[tile](0)))])

    def rings_lost(self, holes: frozenset[Tile]) -> int:
        rings = self._rings
        return max(rings.values()) - max(map(rings.__getitem__, rings.keys() - holes), default=0)


@dataclass(frozen=True, eq=False)
class Cube(Geometry):
    """The surface of a cube round the origin, on which a tile is 2 wide."""

    centres: Mapping[Tile, Vector]
    directions: Mapping[Tile, tuple[Vector, ...]]  # from its centre to each edge
