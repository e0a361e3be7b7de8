"""What shows how a grid is joined: faded copies beyond its seams, and arrows along them."""

import cmath
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pygame

from game.board.copies import copies_of
from game.board.render import marks
from game.board.render.canvas import Canvas
from game.board.render.pieces import draw_piece
from game.board.shape import SAMPLES, Shape, Spot
from game.interaction.seams import cells_by_tile, surround
from game.ui import text
from game.ui.paint import HALF_PIXEL, Points, box, pairs, xy
from game.ui.text import BOLD, Font
from game.ui.theme import INK, SEAM_COLOURS, Colour, Theme, mix
from rules.board import EAST, EDGES, NORTH, SOUTH
from rules.geometry import Grid, Tile

COPY_OPACITY = 150  # of a piece
COPY_SIZE = 0.84  # and its share of the real one's width
_TILE_STRENGTH = 0.42
_FACE = 0.92  # of a copy's side
_SHOWN_FROM = 0.75  # of a shift's way, when the shrinking board has left room for the copies
_LEAST_NAMED = 28  # pixels of a tile's width
_ARROW_PLACES = (0.25, 0.75)  # along a seam; on corners, so that they cover no piece
_OFF_THE_NUMBERS = 0.2  # of a square; a rank's number is just below such a corner
_WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)  # by edge


def _copies(canvas: Canvas) -> list[tuple[Canvas, list[Tile]]]:
    """For each strip of copies, a canvas and the tiles that stand."""
    holes = canvas.scene.damage.holes
    return [
        (canvas.on_copy(copy), [tile for tile in copy.index if tile not in holes])
        for copy in copies_of(canvas.shape)
    ]


def copy_colour(theme: Theme, own: Colour, shown: float = 1) -> Colour:
    return mix(theme.void, own, _TILE_STRENGTH * shown)


def draw_copied_tiles(canvas: Canvas) -> None:
    shape, theme, holes = canvas.shape, canvas.theme, canvas.scene.damage.holes
    shown = (shape.bend - _SHOWN_FROM) / (1 - _SHOWN_FROM)
    for copy in copies_of(shape) if shown > 0 else ():
        faces = copy.outlines[:, ::SAMPLES] * _FACE + copy.centres[:, None] * (1 - _FACE)
        for tile, face in zip(copy.index, faces, strict=True):
            if tile not in holes:
                colour = copy_colour(theme, canvas.colour_of(tile), shown)
                pygame.draw.polygon(canvas.surface, colour, pairs(face + HALF_PIXEL))
                pygame.draw.aalines(canvas.surface, colour, True, pairs(face))


def draw_copied_pieces(canvas: Canvas) -> None:
    """With their marks."""
    scene = canvas.scene
    for own, tiles in () if canvas.shape.morphing else _copies(canvas):
        marks.draw_outlines(own, tiles)
        for tile in tiles:
            if tile in scene.pieces:
                _draw_copied_piece(own, tile)
            if tile in scene.destinations:
                marks.draw_destination(own, tile)
            if tile in scene.aids.reach:
                marks.draw_reach(own, tile)
        marks.draw_warnings(own)


def _draw_copied_piece(canvas: Canvas, tile: Tile) -> None:
    shape, piece, spot = canvas.shape, canvas.scene.pieces[tile], canvas.shape.spots[tile]
    size = shape.piece_size(spot.size) * COPY_SIZE
    at = shape.standing(spot.centre, size)
    if tile in canvas.scene.checked:
        canvas.mark("check", at, size * 1.1, canvas.theme.red)
    if tile not in canvas.lifted:
        draw_piece(canvas.surface, piece, at, size, COPY_OPACITY, edged=True)
        if piece.heading is not None:
            marks.draw_heading(canvas, tile, piece.heading, COPY_OPACITY)


def draw_copied_names(canvas: Canvas) -> None:
    """On the empty copies. Each is on a plate of its copy's colour, since routes end there."""
    scene, theme = canvas.scene, canvas.theme
    taken = {*scene.pieces, *scene.destinations, *scene.aids.reach, *scene.damage.holes}
    for copy in copies_of(canvas.shape):
        for tile, (centre, size) in copy.spots.items():
            if tile not in taken and size >= _LEAST_NAMED:
                font = Font(max(9, round(size * 0.2)), BOLD)
                plate = pygame.Rect(0, 0, text.width(tile, font) + 4, font.size + 2)
                plate.center = xy(centre)
                box(canvas.surface, plate, 4, copy_colour(theme, canvas.colour_of(tile)))
                text.draw(canvas.surface, tile, font, theme.muted, xy(centre), 0.5)


class Seam(NamedTuple):
    """One joined side of a grid. Its arrows point the same way as its partner's, once they meet."""

    axis: int  # 0 if it joins the files, and 1 if the ranks
    lines: list[Points]  # where no hole breaks it
    arrowheads: list[tuple[Spot, float]]  # each with its angle


def seams_on(shape: Shape, holes: frozenset[Tile]) -> Iterator[Seam]:
    if not shape.in_rows or not isinstance(grid := shape.geometry, Grid):
        return
    outside = surround(grid)
    for edge, (right, up) in zip(EDGES, _WAYS, strict=True):
        side = {
            tile: outside[x + right, y + up]
            for tile, (x, y) in cells_by_tile(grid).items()
            if (x + right, y + up) in outside
        }
        if not side:
            continue
        seam, corners = Seam(edge % 2, [], []), _corners_along(shape, list(side), edge)
        is_open = [holes.isdisjoint((tile, beyond.tile)) for tile, beyond in side.items()]
        for joined, run in groupby(range(len(side)), is_open.__getitem__):
            if joined and (steps := list(run)):
                seam.lines.append(corners[[steps[0], steps[-1] + 1]])
        is_flipped = any(each.is_flipped for each in side.values())
        for place in (round(share * len(side)) for share in _ARROW_PLACES):
            if is_open[place - 1] or is_open[place]:
                way = corners[place + 1] - corners[place]
                way *= -1 if is_flipped and edge in (EAST, NORTH) else 1
                above = 1j * abs(way) * _OFF_THE_NUMBERS * (edge % 2 == 0)
                seam.arrowheads.extend(_arrowheads(corners[place] - above, way, 1 + seam.axis))
        yield seam


def draw_seams(canvas: Canvas) -> None:
    """Joined sides have the same colour."""
    shape = canvas.shape
    for seam in seams_on(shape, canvas.scene.damage.holes) if shape.bend > _SHOWN_FROM else ():
        colour, width = SEAM_COLOURS[seam.axis], 1.5 + float(shape.sizes.mean()) / 22
        for line in seam.lines:
            canvas.stroke(line, (INK, width + 2), (colour, width))
        for spot, angle in seam.arrowheads:
            canvas.mark("arrowhead", *spot, colour, angle=angle)


def _corners_along(shape: Shape, tiles: list[Tile], edge: int) -> Points:
    """Those of the squares on one side of the grid, in board order."""
    ends = shape.outlines[[shape.index[tile] for tile in tiles], ::SAMPLES][:, [edge, edge - 3]]
    first, last = ends.T if edge in (EAST, SOUTH) else ends.T[::-1]
    return np.append(first, last[-1])


def _arrowheads(at: complex, way: complex, count: int) -> Iterator[tuple[Spot, float]]:
    size = 5 + abs(way) * 0.33
    for number in reversed(range(count)):
        along = way / abs(way) * size * 0.5 * (number - (count - 1) / 2)
        yield Spot(at + along, size), cmath.phase(way)
