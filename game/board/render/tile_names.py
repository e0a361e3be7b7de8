"""The names written on curved tiles: where they are needed, or on all of them."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product

import numpy as np
import pygame

from game.board.render.canvas import Canvas
from game.board.render.marks import heading_spot
from game.board.shape import Shape, Spot, encloses
from game.board.table_marks import ring_size
from game.ui import paint, text
from game.ui.paint import Lengths, Points, xy
from game.ui.text import BOLD, Font
from game.ui.theme import INK, PAPER, Colour, ink_on
from rules.geometry import Tile

_LEAST_TEXT = 9  # pixels
_LEAST_TILE = 19  # pixels; on a narrower one, a name would hide the neighbours
_LEAST_RADIUS = 100  # pixels; a smaller board has no names
_LEAST_ON_DISK = 44  # for a name that is not needed: the disk's many small tiles do without
# In half widths or heights of a label: from it to the next, and from a short line that it clears.
_LEAST_APART, _OFF_THE_LINE = 3.2, 2.2
# The places tried for a name: in these directions from a piece, and this far. 1 just clears it.
_AROUND = np.exp(2j * np.pi * np.arange(32) / 32)
_OUTWARD = np.array([0.6, 0.7, 0.8, 0.9, 1, 1.15])
# How a name may move to clear another, in quarters of its height.
_NUDGES = sorted(product(range(-4, 5), repeat=2), key=lambda nudge: abs(complex(*nudge)))


def draw_name(canvas: Canvas, tile: Tile, at: complex, height: float) -> None:
    font = Font(max(_LEAST_TEXT, int(height)), BOLD)
    text.draw(canvas.surface, tile, font, ink_on(canvas.colour_of(tile)), xy(at), 0.5)


def draw_names(canvas: Canvas) -> None:
    """Each moves a little if it would cover another."""
    shape, scene = canvas.shape, canvas.scene
    if shape.is_flat or shape.radius < _LEAST_RADIUS:
        return
    least = _LEAST_ON_DISK * (shape.rounding == 1)
    others = [tile for tile, spot in shape.spots.items() if scene.all_names and spot.size > least]
    wanted = {scene.cursor, scene.hover, *scene.destinations, *others}
    if shape.in_rows and not scene.all_names:  # its files and ranks are lettered
        return
    wanted -= {*scene.damage.holes, *canvas.badges}
    tiles = [
        tile for tile in shape.index if tile in wanted and shape.spots[tile].size > _LEAST_TILE
    ]
    bounds = pygame.Rect(0, 0, 2 * shape.viewport.outer, 2 * shape.viewport.outer)
    bounds.center = xy(shape.viewport.centre)
    taken: list[pygame.Rect] = []
    for tile in sorted(
        tiles, key=lambda tile: (tile in scene.pieces, tile not in scene.destinations)
    ):
        label, at = _label_of(canvas, tile)
        rect = label.get_rect(center=(round(at.real), round(at.imag)))
        places = (rect.move(x * rect.height / 4, y * rect.height / 4) for x, y in _NUDGES)
        if shape.rounding < 1 and not shape.projection:
            places = (place.clamp(bounds) for place in places)
        rect = next((place for place in places if place.collidelist(taken) < 0), rect)
        taken.append(rect.inflate(-2, -2))
        canvas.surface.blit(label, rect)


def _label_of(canvas: Canvas, tile: Tile) -> tuple[pygame.Surface, complex]:
    """On the crossing of an empty tile, like a station's, and beside whatever stands on another."""
    shape, scene, theme = canvas.shape, canvas.scene, canvas.theme
    (centre, size), has_piece = shape.spots[tile], tile in scene.pieces
    height = round(max(_LEAST_TEXT, min(4.6 + size * 0.15, 13 * canvas.unit)))
    label = name_label(tile, height, PAPER if has_piece else theme.edge)
    half = complex(*label.size) / 2
    marks = scene.goals, scene.drops, scene.aids.risks, scene.aids.reach, scene.self_harming
    ends = scene.route and scene.route.end, scene.pawn_path and scene.pawn_path.tiles[-1]
    if has_piece or any(tile in marked for marked in (*marks, ends)):
        return label, _kept(free_place, shape)(
            tile, has_piece, heading_spot(shape, scene, tile), half
        )
    if tile not in scene.destinations:
        return label, _kept(station, shape)(tile, half)
    if ring_size(shape, size) < 2.5 * height:  # it hides the ring, so it takes its colour
        is_extra = scene.destinations[tile] == "extra"
        label = name_label(tile, height, theme.lavender if is_extra else theme.gold)
    return label, canvas.table.marks[tile].centre if tile in canvas.table.marks else centre


@lru_cache(maxsize=8)
def _kept(find_place: Callable[..., complex], shape: Shape) -> Callable[..., complex]:
    """Places are slow to find and shapes are large, so only the latest shapes keep theirs."""
    return cache(partial(find_place, shape))


def _distance(offsets: Points, box: complex) -> Lengths:
    """It is 1 on the edge of a box round 0."""
    return np.maximum(np.abs(offsets.real) / box.real, np.abs(offsets.imag) / box.imag)


def station(shape: Shape, tile: Tile, half: complex) -> complex:
    """The tile's centre or, where a label there would hide a short line, nearer the rim."""
    centre, beyond = shape.spots[tile].centre, shape.geometry.neighbours[tile]
    ends = [edge for edge in range(4) if beyond[edge - 2] and not beyond[edge]]  # of its lines
    others = np.array([shape.spots[each].centre for each in beyond if each])
    if len(ends) < 2 or _distance(others - centre, half).min() > _LEAST_APART:
        return centre
    outward = max(shape.arms[shape.index[tile], ends] - centre, key=lambda arm: abs(arm[-1].imag))
    return centre + complex(np.interp(_OFF_THE_LINE, _distance(outward, half), outward))


def free_place(
    shape: Shape, tile: Tile, has_piece: bool, avoid: Spot | None, half: complex
) -> complex:
    """Where a label of twice the size `half` best keeps inside its tile and off what is there."""
    number, (centre, size) = shape.index[tile], shape.spots[tile]
    size = shape.piece_size(size)
    figure = size * (0.34 + 0.4j if has_piece else 0.32 + 0.32j) + half
    middle = shape.standing(centre, size * has_piece)
    places = middle + np.outer(_OUTWARD, _AROUND / _distance(_AROUND, figure))
    around = shape.outlines[number] - places[..., None]
    scores = np.where(encloses(around), np.minimum(_distance(around, half).min(axis=-1), 1), -1)
    # Below is best, clear of the lines. Further off is better than over the piece.
    scores += 0.2 * _AROUND.imag - np.maximum(2.5 * (1 - _OUTWARD), _OUTWARD - 1)[:, None]
    scores -= 0.25 * (_distance(shape.arms[number].ravel() - places[..., None], half).min(-1) < 1)
    # It must not seem to belong to the next tile.
    to_others = np.abs(np.delete(shape.centres, number) - places[..., None]).min(axis=-1)
    scores -= 4 * np.maximum(1.4 - to_others / np.abs(places - centre), 0)
    if avoid:
        scores -= 2 * (_distance(places - avoid.centre, half + avoid.size * (0.3 + 0.3j)) < 1)
    return complex(places.flat[scores.argmax()])


@lru_cache(maxsize=1024)
def name_label(name: str, size: int, background: Colour) -> pygame.Surface:
    """On a plate, so that it can be read over any tile or line."""
    font = Font(size, BOLD)
    margin = 3 if size > _LEAST_TEXT else 2
    picture = pygame.Surface(
        (text.width(name, font) + 2 * margin, size + margin), pygame.SRCALPHA, 32
    )
    paint.box(picture, picture.get_rect(), size // 3, background, INK)
    text.draw(
        picture, name, font, ink_on(background), (picture.width / 2, picture.height // 2), 0.5
    )
    return picture
