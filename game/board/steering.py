"""Which arrow crosses which edge of a tile."""

import math

from game.board.camera import Camera
from game.board.layouts import Layout
from game.ui.commands import DIRECTIONS, Command
from rules.geometry import Tile

# An edge that lies exactly diagonal takes the arrow anticlockwise of it, however the sums round.
_TIE_BREAK = 1e-6


def arrows(layout: Layout, tile: Tile, camera: Camera) -> list[Command]:
    """The arrow for each edge. Edges leave a tile's centre at right angles, so each has its own."""
    first = math.floor(layout.first_edge(tile, camera) / (math.pi / 2) + 0.5 + _TIE_BREAK)
    ways = list(DIRECTIONS)
    return [ways[(first + edge) % 4] for edge in range(4)]


def neighbour(layout: Layout, tile: Tile, camera: Camera, arrow: Command) -> Tile | None:
    return layout.geometry.neighbours[tile][arrows(layout, tile, camera).index(arrow)]
