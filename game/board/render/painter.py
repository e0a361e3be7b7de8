"""Draws all that stands on the bare tiles, in the order that keeps each part readable."""

from collections.abc import Iterable

import pygame

from game.board.render import marks, routes
from game.board.render.canvas import Canvas
from game.board.render.pieces import draw_piece
from game.board.render.tile_names import draw_names
from game.board.render.tiles import draw_borders
from game.ui.paint import xy
from game.ui.theme import INK, PAPER
from rules.geometry import Tile

_SHADOWED = 185  # the opacity of a piece that is off the live board
_IN_THE_WAY = 125  # and of one that stands before a destination


def draw_scene(canvas: Canvas) -> None:
    shape, tiles = canvas.shape, canvas.shape.index
    marks.draw_outlines(canvas, tiles)
    draw_borders(canvas.surface, shape, canvas.theme)
    routes.draw_routes(canvas)
    draw_pieces_and_marks(canvas, (tile for tile in canvas.scene.tiles_to_draw if tile in tiles))
    routes.draw_arrows(canvas)
    marks.draw_warnings(canvas)
    if not canvas.quick:  # they cannot be read in motion
        draw_names(canvas)
        for tile, piece in canvas.scene.pieces.items():  # late, so that no piece covers them
            if piece.heading is not None and tile in tiles and tile not in canvas.lifted:
                marks.draw_heading(canvas, tile, piece.heading)
    draw_table_marks(canvas)


def draw_pieces_and_marks(canvas: Canvas, tiles: Iterable[Tile]) -> None:
    scene, shape, least = canvas.scene, canvas.shape, marks.LEAST_SIZE * (1 + canvas.quick)
    spots = shape.spots
    shown = [tile for tile in tiles if spots[tile].size >= least]
    occupied = [tile for tile in shown if tile in scene.pieces or tile in scene.emphasised]
    if shape.projection:
        occupied.sort(key=lambda tile: spots[tile].centre.imag)  # the nearer stand in front
    for tile in occupied:
        size = shape.piece_size(spots[tile].size)
        draw_occupant(canvas, tile, shape.standing(spots[tile].centre, size), size)
    for tile in shown:
        if tile in scene.destinations and tile not in canvas.table.marks:
            marks.draw_destination(canvas, tile)
        if tile in scene.aids.reach:
            marks.draw_reach(canvas, tile)
    if (path := scene.pawn_path) and shape.bend == 1:
        marks.draw_path_end(canvas, path, spots[path.tiles[-1]])


def draw_table_marks(canvas: Canvas, *, under_levels: bool = False) -> None:
    """Over all else. A piece that a level dims, or whose mark has moved, comes with its mark."""
    shape, placed = canvas.shape, canvas.table.marks
    for mark in placed.values():
        if mark.aside:
            ends = xy(mark.centre - mark.aside), xy(mark.centre)
            pygame.draw.line(canvas.surface, INK, *ends, 3)
            pygame.draw.aaline(canvas.surface, PAPER, *ends)
    for tile, mark in placed.items():
        if (mark.aside or under_levels) and (mark.is_on_piece or tile in canvas.scene.emphasised):
            size = shape.piece_size(mark.tile_size)
            at = shape.standing(shape.spots[tile].centre + mark.aside, size)
            draw_occupant(canvas, tile, at, size)
    for tile in placed:
        marks.draw_destination(canvas, tile)


def draw_occupant(
    canvas: Canvas, tile: Tile, centre: complex, size: float, *, on_badge: bool = False
) -> None:
    """The piece on a tile, with what lies behind it and the piece that a traced move brings."""
    scene, piece = canvas.scene, canvas.scene.pieces.get(tile)
    if tile in scene.checked:
        canvas.mark("check", centre, size * 1.1, canvas.theme.red)
    if tile in scene.goals:
        canvas.mark("star", centre, size * (1.6 if piece else 0.5), canvas.theme.cursor)
    if piece and tile not in canvas.lifted:
        opacity = 255 if tile in scene.geometry.shades else _SHADOWED
        if tile in canvas.table.in_the_way and not on_badge:
            opacity = _IN_THE_WAY
        edged = canvas.shape.bend > 0.5 and not canvas.shape.projection
        projection = None if on_badge else canvas.shape.projection
        draw_piece(canvas.surface, piece, centre, size, opacity, projection, edged=edged)
    if scene.route and scene.route.end == tile != scene.route.tiles[0]:
        aside, share = (size * (0.22 + 0.16j), 0.6) if piece else (0, 0.86)
        mover = scene.pieces[scene.route.tiles[0]]
        draw_piece(canvas.surface, mover, centre - aside, size * share, marks.FADED)
