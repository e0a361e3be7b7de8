"""The names written on curved tiles."""

from functools import lru_cache
from itertools import compress

import numpy as np
import pygame

from game.board.render.canvas import Canvas
from game.board.render.marks import heading_spot
from game.board.route_lines import lines_of
from game.board.shape import SAMPLES, Shape, Spot
from game.board.table_marks import ring_size
from game.ui import text
from game.ui.paint import Lengths, Points, stamp, xy
from game.ui.text import BOLD, Font
from game.ui.theme import Colour, ink_on
from rules.geometry import Tile

_LEAST_TEXT = 8  # pixels
# The places tried for a name: in these directions from a piece, and this far. 1 just clears it.
_AROUND = np.exp(2j * np.pi * np.arange(32) / 32)
_OUTWARD = np.array([0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.8])


def draw_name(canvas: Canvas, tile: Tile, at: complex, height: float) -> None:
    font = Font(max(_LEAST_TEXT + 1, int(height)), BOLD)
    text.draw(canvas.surface, tile, font, ink_on(canvas.colour_of(tile)), xy(at), 0.5)


def draw_names(canvas: Canvas) -> None:
    shape = canvas.shape
    if shape.name_size:
        _draw_on_every_tile(canvas)
    elif shape.bend:
        _draw_where_there_is_room(canvas)


def _draw_on_every_tile(canvas: Canvas) -> None:
    """In the middle of an empty tile, and beside whatever stands on any other."""
    shape, scene, least = canvas.shape, canvas.scene, round(canvas.shape.name_size)
    if least < _LEAST_TEXT - 2:
        return
    marked = {*scene.pieces, *scene.destinations, *scene.goals, *scene.aids.reach}
    marked.update(scene.route.tiles if scene.route and canvas.is_live else ())
    marked.update(scene.pawn_path.tiles[-1:] if scene.pawn_path else ())
    arrows = {  # the end of the last move's
        route.end: [Spot(at, 14 * canvas.unit) for at in lines_of(shape, route)[-1][0][-6:]]
        for route in (scene.last_routes if canvas.is_live else ())
    }
    for tile, (at, size) in shape.spots.items():
        if tile in scene.damage.holes:
            continue
        height = max(_LEAST_TEXT, least, min(round(size * 0.24), round(least * 1.25)))
        label = _outlined(tile, height, canvas.colour_of(tile))
        if tile in marked:
            if least < _LEAST_TEXT and size < 3.6 * height:  # it would bury the piece
                continue
            piece, half = scene.pieces.get(tile), complex(label.width / 2, height * 0.5)
            avoid = tuple(
                filter(
                    None, (heading_spot(canvas.shape, canvas.scene, tile), *arrows.get(tile, ()))
                )
            )
            at = _free_place(shape, tile, piece.kind if piece else "", avoid, half)
        stamp(canvas.surface, label, at)


@lru_cache(maxsize=512)
def _free_place(
    shape: Shape, tile: Tile, kind: str, avoid: tuple[Spot, ...], half: complex
) -> complex:
    """Where a label of twice the size `half` best keeps inside its tile and off what is there."""

    def distance(offsets: Points, box: complex) -> Lengths:
        """It is 1 on the edge of a box round 0."""
        return np.maximum(np.abs(offsets.real) / box.real, np.abs(offsets.imag) / box.imag)

    centre, size = shape.spots[tile].centre, shape.piece_size(shape.spots[tile].size)
    figure = size * {"": 0.35 + 0.35j, "pawn": 0.26 + 0.42j}.get(kind, 0.37 + 0.42j) + half
    places = shape.standing(centre, size * bool(kind)) + np.outer(
        _OUTWARD, _AROUND / distance(_AROUND, figure)
    )
    around = shape.outlines[shape.index[tile]] - places[..., None]
    inside = np.abs(np.angle(np.roll(around, 1, -1) * around.conj()).sum(axis=-1)) > np.pi
    scores = np.where(inside, np.minimum(distance(around, half).min(axis=-1), 1.2), -1)
    # Below is best, and further off is better than over the piece.
    scores += 0.08 * _AROUND.imag - np.maximum(3 * (1 - _OUTWARD), 0.3 * (_OUTWARD - 1))[:, None]
    for spot in avoid:
        scores -= 2 * (distance(places - spot.centre, half + spot.size * (0.36 + 0.36j)) < 1)
    return complex(places.flat[scores.argmax()])


@lru_cache(maxsize=1024)
def _outlined(name: str, size: int, background: Colour) -> pygame.Surface:
    """With a border of the tile's colour, so that it can be read over a route."""
    font = Font(size, BOLD)
    picture = pygame.Surface((text.width(name, font) + 4, size + 6), pygame.SRCALPHA, 32)
    picture.fill((*background, 0))
    middle = complex(picture.width / 2, picture.height // 2 - 1)
    for offset in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j, -1, 1, -1j, 1j, 0):
        colour = background if offset else ink_on(background)
        text.draw(picture, name, font, colour, xy(middle + offset), 0.5)
    return picture


def _draw_where_there_is_room(canvas: Canvas) -> None:
    scene, shape, unit = canvas.scene, canvas.shape, canvas.unit
    busy = {*scene.pieces, *scene.goals, *scene.aids.risks, *scene.aids.reach, *scene.self_harming}
    if canvas.is_live:
        routes = (scene.route, scene.pawn_path, *scene.checks)
        busy.update(tile for route in routes if route for tile in route.tiles)
    least = 24 * max(1, unit * 0.7)
    large = (shape.sizes * (shape.projection.squash if shape.projection else 1) >= least).tolist()
    for tile, (centre, size) in compress(shape.spots.items(), large):
        if tile in scene.damage.holes:
            continue
        if tile not in busy:
            height = min(size * 0.2 + 5, 21 * unit)
            if tile in scene.destinations:
                height = min(height, ring_size(shape, size) * 0.9 / len(tile))
            if height >= _LEAST_TEXT:
                draw_name(canvas, tile, centre, height)
        elif size > 88 * unit and not shape.projection:
            drop = shape.piece_size(size) * 0.47j
            if tile not in scene.pieces:  # routes cross edges, so a corner is clear of them
                corners = shape.outlines[shape.index[tile], ::SAMPLES] - centre
                drop = corners[corners.imag.argmax()] * 0.58
            draw_name(canvas, tile, centre + drop, min(size * 0.11, 14 * unit))
