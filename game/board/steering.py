"""Which arrow crosses which edge of a tile."""

import math
from typing import TYPE_CHECKING

from game.board.camera import Camera
from game.board.layouts import Layout
from game.board.lens import Pose
from game.ui.commands import DIRECTIONS, Command
from rules.geometry import Geometry, Grid, Tile

if TYPE_CHECKING:
    from game.board.view import BoardView

# An edge that lies exactly diagonal takes the arrow anticlockwise of it, however the sums round.
_TIE_BREAK = 1e-6


def arrows(layout: Layout, tile: Tile, camera: Camera, pose: Pose) -> list[Command]:
    """The arrow for each edge. Edges leave a tile's centre at right angles, so each has its own."""
    bearing = layout.first_edge(tile, camera) + pose.orbit * pose.tilt
    first, ways = math.floor(bearing / (math.pi / 2) + 0.5 + _TIE_BREAK), list(DIRECTIONS)
    return [ways[(first + edge) % 4] for edge in range(4)]


def neighbour(board: "BoardView", tile: Tile, arrow: Command) -> Tile | None:
    """From the edge of a slice, an arrow crosses to the nearest cell of another one that way."""
    layout, geometry = board.layout, board.layout.geometry
    edge = arrows(layout, tile, board.glide.target, board.pose.target).index(arrow)
    if geometry.neighbours[tile][edge] or not isinstance(geometry, Grid) or not geometry.extra_axes:
        return geometry.neighbours[tile][edge]
    spots = board.goal().spots
    ways = {
        other: (spots[other].centre - spots[tile].centre) / DIRECTIONS[arrow]
        for tiles in geometry.slices
        if tile not in tiles
        for other in tiles
        if not geometry.neighbours[other][edge - 2]
    }
    ahead = (other for other, way in ways.items() if way.real > 0)
    return min(ahead, key=lambda other: ways[other].real + 2 * abs(ways[other].imag), default=None)


def on_next_slice(geometry: Geometry, tile: Tile, by: int) -> Tile:
    column = geometry.column(tile) if isinstance(geometry, Grid) else [tile]
    return column[max(0, min(column.index(tile) + by, len(column) - 1))]


def steered(board: "BoardView", tile: Tile, command: Command) -> Tile:
    """Where a command of `steps_on` takes the cursor."""
    if command in DIRECTIONS:
        return neighbour(board, tile, command) or tile
    return on_next_slice(board.layout.geometry, tile, 1 if command is Command.PAGE_UP else -1)


def steps_on(geometry: Geometry) -> set[Command]:
    """The commands that move the cursor on this board."""
    sliced = isinstance(geometry, Grid) and geometry.extra_axes
    return {*DIRECTIONS, *((Command.PAGE_UP, Command.PAGE_DOWN) if sliced else ())}
