"""Where destinations are marked in the table view, so that each can be seen and clicked.

The marks lie over every piece and level. One that would fall on another moves aside.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame

from game.board.shape import Shape, Spot
from game.interaction.scene import Scene
from rules.geometry import Tile

_LEAST_TILE = 11  # pixels; a narrower tile is marked as if it were this wide
_FLATTEST = 0.4  # a ring's height over its width, however low the player looks from
# The share of a mark's width and height that is its own. Rims may cross, as they do from above.
_RING_CORE, _PIECE_CORE = 0.72, 0.46
_BODY = 0.3 + 0.45j  # half of what a piece's figure covers, in its widths
_STEPS_ASIDE = sorted(  # in cores: fine steps nearby, then whole ones
    {
        (x * step, y * step)
        for step, most in ((0.25, 2), (0.5, 4), (1, 24))
        for x, y in product(range(-most, most + 1), repeat=2)
    },
    key=lambda step: (step[0] ** 2 + step[1] ** 2, step),
)


class Mark(NamedTuple):
    centre: complex
    half: complex  # of its width and height
    tile_size: float
    is_on_piece: bool
    has_warning: bool = False  # at its upper right corner
    aside: complex = 0j  # how far it has moved from its tile

    @property
    def core(self) -> complex:
        """Half the width and height of what no other mark's core may cover."""
        return self.half * (_PIECE_CORE if self.is_on_piece else _RING_CORE)


class TableMarks(NamedTuple):
    marks: Mapping[Tile, Mark]  # in drawing order
    in_the_way: frozenset[Tile] = frozenset()  # pieces that stand before a mark, and are faded


NO_MARKS = TableMarks({})


def ring_size(shape: Shape, tile_size: float) -> float:
    unit = shape.viewport.unit
    return min(
        tile_size * 0.5 + 16 * unit, tile_size * 0.86, 96 * unit, shape.piece_sizes[1] * 0.62
    )


def ring_squash(shape: Shape) -> float:
    return max(shape.projection.squash, _FLATTEST) if shape.projection else 1


def table_marks(
    shape: Shape, scene: Scene, badges: Mapping[Tile, Spot], area: pygame.Rect | None
) -> TableMarks:
    """Marks are kept apart within `area`, if given. A tile that has a badge needs no mark."""
    tiles = [tile for tile in scene.destinations if tile in shape.index and tile not in badges]
    if not tiles:
        return NO_MARKS
    tiles.sort(key=lambda tile: (tile not in scene.pieces, shape.spots[tile].centre.imag))
    marks = {tile: _mark_on(shape, scene, tile) for tile in tiles}
    if area:
        marks = _kept_apart(marks, badges, area)
    # The frames round pieces are thin, so they go over the rings.
    marks = dict(sorted(marks.items(), key=lambda placed: placed[1].is_on_piece))
    return TableMarks(marks, _pieces_in_the_way(shape, scene, marks))


def _mark_on(shape: Shape, scene: Scene, tile: Tile) -> Mark:
    centre, size = shape.spots[tile]
    size = max(size, _LEAST_TILE)
    is_risky = tile in scene.aids.risks
    if tile in scene.pieces:
        across = shape.piece_size(size)
        middle, half = shape.standing(centre, across), across * (0.5 + 0.5j)
        return Mark(middle, half, size, is_on_piece=True, has_warning=is_risky)
    is_upright = is_risky or tile in scene.self_harming
    half = ring_size(shape, size) / 2 * complex(1, 0.8 if is_upright else ring_squash(shape))
    return Mark(centre, half, size, is_on_piece=False)


def _kept_apart(
    marks: Mapping[Tile, Mark], badges: Mapping[Tile, Spot], area: pygame.Rect
) -> dict[Tile, Mark]:
    """All that fit on their tiles are placed first, so that as few as can be have to move."""
    taken, placed = pygame.Mask(area.bottomright), dict(marks)
    for centre, size in badges.values():
        corner = round(centre.real - size / 2), round(centre.imag - size / 2)
        taken.draw(pygame.Mask((round(size), round(size)), fill=True), corner)

    def take_first_free(tile: Tile, steps: list[tuple[float, float]]) -> bool:
        mark = marks[tile]
        width, height = round(2 * mark.core.real) + 1, round(2 * mark.core.imag) + 1
        core = pygame.Mask((width, height), fill=True)
        left, top = round(mark.centre.real - width / 2), round(mark.centre.imag - height / 2)
        for across, down in steps:
            x, y = round(across * width), round(down * height)
            if taken.overlap(core, (left + x, top + y)):
                continue
            if not (x or y) or area.contains(left + x, top + y, width, height):
                taken.draw(core, (left + x, top + y))
                if mark.has_warning:
                    taken.draw(core, (left + x + width * 2 // 3, top + y - height * 2 // 3))
                aside = complex(x, y)
                placed[tile] = mark._replace(centre=mark.centre + aside, aside=aside)
                return True
        return False

    for tile in [tile for tile in marks if not take_first_free(tile, [(0, 0)])]:
        take_first_free(tile, _STEPS_ASIDE)
    return placed


def _pieces_in_the_way(shape: Shape, scene: Scene, marks: Mapping[Tile, Mark]) -> frozenset[Tile]:
    tiles = [tile for tile in scene.pieces if tile in shape.index and tile not in marks]
    if not tiles:
        return frozenset()
    sizes = [shape.piece_size(shape.spots[tile].size) for tile in tiles]
    middles = [shape.standing(shape.spots[t].centre, s) for t, s in zip(tiles, sizes, strict=True)]
    away = (np.array([mark.centre for mark in marks.values()])[:, None] - middles) / sizes
    covers = (np.abs(away.real) < _BODY.real) & (np.abs(away.imag) < _BODY.imag)
    if scene.selected in tiles:  # the piece in hand fades only if it hides one that it could take
        covers[:, tiles.index(scene.selected)] &= [mark.is_on_piece for mark in marks.values()]
    return frozenset(tiles[number] for number in np.flatnonzero(covers.any(axis=0)))
