"""The names written on curved tiles: where they are needed, or on all of them."""

from functools import lru_cache

import numpy as np
import pygame

from game.board.render.canvas import Canvas
from game.board.render.marks import heading_spot
from game.board.shape import Shape, Spot
from game.ui import paint, text
from game.ui.paint import Lengths, Points, stamp, xy
from game.ui.text import BOLD, Font
from game.ui.theme import PAPER, Colour, ink_on
from rules.geometry import Tile

_LEAST_TEXT = 9  # pixels
_LEAST_TILE = 19  # pixels; on a narrower one, a name would hide the neighbours
# The places tried for a name: in these directions from a piece, and this far. 1 just clears it.
_AROUND = np.exp(2j * np.pi * np.arange(32) / 32)
_OUTWARD = np.array([0.7, 0.8, 0.9, 1, 1.15])


def draw_name(canvas: Canvas, tile: Tile, at: complex, height: float) -> None:
    font = Font(max(_LEAST_TEXT, int(height)), BOLD)
    text.draw(canvas.surface, tile, font, ink_on(canvas.colour_of(tile)), xy(at), 0.5)


def draw_names(canvas: Canvas) -> None:
    """On the crossing of an empty tile, like a station's, and beside whatever stands on another."""
    shape, scene = canvas.shape, canvas.scene
    if not shape.bend:
        return
    pointed = (scene.cursor, scene.hover)
    wanted = (*scene.destinations, *(shape.index if scene.all_names else ()), *pointed)
    covered = {*scene.goals, *scene.aids.risks, *scene.aids.reach, *scene.self_harming}
    covered.update([scene.route.end] if scene.route else ())
    covered.update(scene.pawn_path.tiles[-1:] if scene.pawn_path else ())
    for tile in dict.fromkeys(wanted):
        if not tile or tile not in shape.index or tile in scene.damage.holes:
            continue
        at, size = shape.spots[tile]
        if size < _LEAST_TILE or tile in canvas.badges:
            continue
        height = round(max(_LEAST_TEXT, min(5 + size * 0.17, 13 * canvas.unit)))
        label = name_label(tile, height, canvas.theme.edge)
        if (piece := scene.pieces.get(tile)) or tile in covered:
            heading = heading_spot(shape, scene, tile)
            at = _free_place(shape, tile, bool(piece), heading, complex(*label.size) / 2)
        elif mark := canvas.table.marks.get(tile):
            at = mark.centre
        stamp(canvas.surface, label, at)


@lru_cache(maxsize=512)
def _free_place(
    shape: Shape, tile: Tile, has_piece: bool, avoid: Spot | None, half: complex
) -> complex:
    """Where a label of twice the size `half` best keeps inside its tile and off what is there."""

    def distance(offsets: Points, box: complex) -> Lengths:
        """It is 1 on the edge of a box round 0."""
        return np.maximum(np.abs(offsets.real) / box.real, np.abs(offsets.imag) / box.imag)

    number, (centre, size) = shape.index[tile], shape.spots[tile]
    size = shape.piece_size(size)
    figure = size * (0.34 + 0.38j if has_piece else 0.32 + 0.32j) + half
    middle = shape.standing(centre, size * has_piece)
    places = middle + np.outer(_OUTWARD, _AROUND / distance(_AROUND, figure))
    around = shape.outlines[number] - places[..., None]
    inside = np.abs(np.angle(np.roll(around, 1, -1) * around.conj()).sum(axis=-1)) > np.pi
    scores = np.where(inside, np.minimum(distance(around, half).min(axis=-1), 1), -1)
    # Below is best, clear of the lines. Further off is better than over the piece.
    scores += 0.2 * _AROUND.imag - np.maximum(2.5 * (1 - _OUTWARD), _OUTWARD - 1)[:, None]
    scores -= 0.25 * (distance(shape.arms[number].ravel() - places[..., None], half).min(-1) < 1)
    if avoid:
        scores -= 2 * (distance(places - avoid.centre, half + avoid.size * (0.3 + 0.3j)) < 1)
    return complex(places.flat[scores.argmax()])


@lru_cache(maxsize=1024)
def name_label(name: str, size: int, background: Colour) -> pygame.Surface:
    """On a dark plate, so that it can be read over any tile or line."""
    font = Font(size, BOLD)
    picture = pygame.Surface((text.width(name, font) + 6, size + 2), pygame.SRCALPHA, 32)
    paint.box(picture, picture.get_rect(), size // 3, background)
    text.draw(picture, name, font, PAPER, (picture.width / 2, picture.height // 2), 0.5)
    return picture
