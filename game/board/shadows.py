"""Where shadows wait while the board is flat: round its edge, each toward its own curved tile."""

import cmath
from functools import lru_cache

import numpy as np

from game.board.camera.mobius import Camera
from game.board.layout.base import Layout, slabs_of
from game.board.shape import Shape, Spot
from game.ui.paint import Points
from rules.geometry import Tile

_SIZE = 0.13  # of half the board's side: a little over half a square


@lru_cache(maxsize=8)
def shadow_spots(
    shape: Shape, layout: Layout, curved: Layout, tiles: tuple[Tile, ...]
) -> dict[Tile, Spot]:
    """`layout` made the flat shape, and `curved` shows the board that the tiles belong to."""
    top_view = shape.top_view or shape
    tray = slabs_of(layout, shape)[0].outline
    middle, half = tray.mean(), abs(tray[1] - tray[0]) / 2
    size = half * _SIZE
    places = _places(top_view, (tray - middle) * (1 - size / 2 / half) + middle, len(tiles))
    homes = curved.top_view(Camera(facing=shape.camera.facing), shape.viewport)
    spots, free = {}, places.tolist()
    for tile in tiles:
        way = homes.spots[tile].centre - shape.viewport.centre
        way = way if abs(way) > 1 else 1  # the middle tile lies no way at all
        free.remove(place := max(free, key=lambda at: -abs(cmath.phase((at - middle) / way))))
        spots[tile] = Spot(complex(shape.seen(np.array([place]))[0]), size)
    return spots


def _places(top_view: Shape, corners: Points, wanted: int) -> Points:
    """Between the squares, where they cover neither a piece nor the letters and numbers."""
    cell, sides = top_view.sizes[0], np.roll(corners, -1) - corners
    across = int(abs(sides[0]) / cell + 0.3)
    step = 1 / -(-wanted // (4 * across))  # less than a square only if there are too many
    offsets = np.arange(step - across / 2, across / 2 - step / 2, step) * cell
    between = (corners + sides / 2)[:, None] + (sides / np.abs(sides))[:, None] * offsets
    return np.concatenate((between.ravel(), corners))
