"""A board of squares that is bent in space, so that parts of it hide others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from game.board.rotation import Vectors, across
from game.board.shape import Shape, encloses
from game.ui.paint import Lengths, Numbers, Points
from rules.geometry import Tile

COARSE, FINE = 4, 8  # facets along a square's side; even, so that its middle is on their corners
Placing = Callable[[Points], Vectors]  # from places on the board to pixels, and nearness as z


class Mesh:
    """The board cut into facets that are nearly flat. Rows run as ranks do."""

    def __init__(self, place: Placing, squares: int, detail: int) -> None:
        self.detail, steps = detail, np.linspace(-0.5, 0.5, squares * detail + 1)
        self.vertices = at = place(steps + 1j * steps[:, None])
        corners = at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]
        self.facets: Vectors = np.stack(corners, axis=2).reshape(-1, 4, 3)
        self.nearness: Lengths = self.facets[..., 2].sum(axis=1) / 4
        own = np.arange(squares * detail) // detail
        self.tiles: Numbers = (own + squares * own[:, None]).ravel()

    def under(self, points: Points) -> tuple[Numbers, Numbers]:
        """Each pair of a point and a facet that it lies on."""
        outlines = across(self.facets)
        reach = np.abs(outlines - outlines[:, :1]).max(axis=1)
        near = np.abs(points.real[:, None] - outlines[:, 0].real) <= reach
        near &= np.abs(points.imag[:, None] - outlines[:, 0].imag) <= reach
        which, facets = np.nonzero(near)
        inside = encloses(outlines[facets] - points[which, None])
        return which[inside], facets[inside]


@dataclass(frozen=True, eq=False)
class Solid(Shape):
    """A square whose middle is hidden has no size, so nothing is drawn on it."""

    rolled: float = field(kw_only=True)  # from 0 while it lies flat, to 1
    place: Placing = field(kw_only=True)
    mesh: Mesh = field(kw_only=True)
    nearness: Lengths = field(kw_only=True)  # of each square's middle

    @cached_property
    def fine_mesh(self) -> Mesh:
        return Mesh(self.place, len(self.mesh.vertices) // COARSE, FINE)

    def tile_at(self, point: complex, occupied: Sequence[Tile] = ()) -> Tile | None:
        there = (tile for tile in occupied if tile in self.index)
        return super().tile_at(
            point, sorted(there, key=lambda tile: self.nearness[self.index[tile]])
        )

    def tiles_at(self, point: complex) -> list[Tile]:
        """The nearest first."""
        names, facets = list(self.index), self.mesh.under(np.array([point]))[1]
        return [names[self.mesh.tiles[n]] for n in facets[np.argsort(-self.mesh.nearness[facets])]]
