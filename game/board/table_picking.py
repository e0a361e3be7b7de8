"""What lies under a point in the table view, where pieces stand in front of tiles."""

from collections.abc import Iterable, Sequence

import numpy as np

import sprites
from game.board.render.table_view import TiltedSlab, covers
from game.board.shape import Shape
from game.match.scene import Scene
from rules.geometry import Tile


def pick(shape: Shape, stack: Sequence[TiltedSlab], scene: Scene, point: complex) -> Tile | None:
    """From the front. Clicks pass through a translucent level, except on its destinations."""
    under, through = shape.tiles_at(point), None
    for level in reversed(stack):
        tiles = shape.index if len(stack) == 1 else set(level.slab.tiles)
        standing = (tile for tile in scene.pieces if tile in tiles)
        found = _piece_at(shape, scene, standing, point) or next(
            (t for t in under if t in tiles), None
        )
        if not level.translucent and (found or covers(level.top, np.array([point]))[0]):
            return found or through
        if found in scene.destinations:
            return found
        through = through or found
    return through


def _piece_at(shape: Shape, scene: Scene, tiles: Iterable[Tile], point: complex) -> Tile | None:
    for tile in sorted(tiles, key=lambda tile: -shape.spots[tile].centre.imag):
        spot, piece = shape.spots[tile], scene.pieces[tile]
        size = shape.piece_size(spot.size)
        offset = point - shape.standing(spot.centre, size)
        if max(abs(offset.real), abs(offset.imag)) < size / 2:
            sprite = sprites.piece(piece.side, piece.kind, size)
            at = round(offset.real + sprite.width / 2), round(offset.imag + sprite.height / 2)
            if sprite.get_rect().collidepoint(at) and sprite.get_at(at).a > 100:
                return tile
    return None
