"""What lies under a point in the table view, where pieces stand in front of tiles."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pygame

import sprites
from game.board.render.marks import signs_of
from game.board.render.table_view import TiltedSlab, covers
from game.board.shape import Shape
from game.board.table_marks import Mark
from game.interaction.scene import Scene
from game.ui.theme import INK
from rules.geometry import Tile

_MIDDLE = 0.4  # of a mark's core


def pick_mark(
    shape: Shape, scene: Scene, marks: Mapping[Tile, Mark], point: complex
) -> Tile | None:
    """A mark's very middle comes first, then the topmost paint, then whatever a mark encloses."""
    near = [tile for tile, mark in marks.items() if abs(point - mark.centre) < 3 * mark.half.real]
    if not near:
        return None
    nearest = min(near, key=lambda tile: _depth(marks[tile], point))
    if _depth(marks[nearest], point) <= _MIDDLE:
        return nearest
    for tile in reversed(near):
        for sign in signs_of(shape, scene, tile, marks[tile]):
            if _is_painted(sign.sprite(INK), sign.centre, point):
                return tile
    inside = (tile for tile in near if _encloses(marks[tile], point))
    return min(inside, key=lambda tile: _depth(marks[tile], point), default=None)


def _encloses(mark: Mark, point: complex) -> bool:
    """A piece in front may show within a frame, so a frame on its own tile holds only its core."""
    if mark.is_on_piece and not mark.aside:
        return _depth(mark, point) <= 1
    away = point - mark.centre
    return math.hypot(away.real / mark.half.real, away.imag / mark.half.imag) <= 1


def _is_painted(sprite: pygame.Surface, centre: complex, point: complex) -> bool:
    corner = centre - complex(*sprite.size) / 2
    at = round(point.real) - round(corner.real), round(point.imag) - round(corner.imag)
    return sprite.get_rect().collidepoint(at) and sprite.get_at(at).a > 100


def _depth(mark: Mark, point: complex) -> float:
    """1 at the edge of the mark's core."""
    away = point - mark.centre
    return max(abs(away.real) / mark.core.real, abs(away.imag) / mark.core.imag)


def pick(shape: Shape, stack: Sequence[TiltedSlab], scene: Scene, point: complex) -> Tile | None:
    """From the front. Clicks pass through a translucent level, except on its destinations."""
    under, through = shape.tiles_at(point), None
    for level in reversed(stack):
        tiles = level.slab.tiles
        standing = (tile for tile in tiles if tile in scene.pieces)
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
        middle = shape.standing(spot.centre, size)
        if abs(point - middle) < size and _is_painted(
            sprites.piece(piece.side, piece.kind, size), middle, point
        ):
            return tile
    return None
