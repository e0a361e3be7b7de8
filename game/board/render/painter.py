"""Draws all that stands on the bare tiles, in the order that keeps each part readable."""

import math
from collections.abc import Iterable, Mapping

import numpy as np
import pygame

from game.board.badges import horizon_of
from game.board.render import marks, routes, seams
from game.board.render.backdrop import draw_bulge
from game.board.render.canvas import Canvas
from game.board.render.pieces import draw_piece
from game.board.render.tile_names import draw_name, draw_names, name_label
from game.board.render.tiles import draw_borders
from game.board.shape import Spot
from game.ui.paint import stamp, xy
from game.ui.theme import INK, PAPER, Colour
from rules.geometry import Tile
from rules.position import Side

_SHADOWED = 185  # the opacity of a piece that is off the live board
_IN_THE_WAY = 125  # and of one that stands before a destination
_STARS: Mapping[Side | None, Colour] = {"white": PAPER, "black": INK}


def draw_scene(canvas: Canvas) -> None:
    shape, tiles = canvas.shape, canvas.shape.index
    seams.draw_copied_tiles(canvas)
    seams.draw_seams(canvas)
    draw_bulge(canvas.surface, shape)
    marks.draw_outlines(canvas, tiles)
    draw_borders(canvas.surface, shape, canvas.theme)
    routes.draw_routes(canvas)
    seams.draw_copied_pieces(canvas)
    draw_pieces_and_marks(canvas, (tile for tile in canvas.scene.tiles_to_draw if tile in tiles))
    routes.draw_arrows(canvas)
    marks.draw_warnings(canvas)
    if not canvas.quick:  # they cannot be read in motion
        seams.draw_copied_names(canvas)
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
        if tile in scene.drops:
            marks.draw_drop(canvas, tile)
        if tile in scene.aids.reach:
            marks.draw_reach(canvas, tile)
    if (path := scene.pawn_path) and shape.is_curved:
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
        colour = _STARS.get(scene.goal_owners.get(tile), canvas.theme.cursor)
        canvas.mark("star", centre, size * (1.6 if piece else 0.5), colour)
    if piece and tile not in canvas.lifted:
        opacity = 255 if tile in scene.geometry.shades else _SHADOWED
        if tile in canvas.table.in_the_way and not on_badge:
            opacity = _IN_THE_WAY
        edged = canvas.shape.look.is_piece_edged and not canvas.shape.projection
        projection = None if on_badge else canvas.shape.projection
        draw_piece(canvas.surface, piece, centre, size, opacity, projection, edged=edged)
    if scene.route and scene.route.end == tile != scene.route.tiles[0]:
        aside, share = (size * (0.22 + 0.16j), 0.6) if piece else (0, 0.86)
        mover = scene.pieces[scene.route.tiles[0]]
        draw_piece(canvas.surface, mover, centre - aside, size * share, marks.FADED)


def draw_badges(canvas: Canvas) -> None:
    for tile, badge in canvas.badges.items():
        _draw_leader(canvas, tile, badge)
    for tile, badge in canvas.badges.items():
        _draw_badge(canvas, tile, badge)


def draw_shadows(canvas: Canvas, shadows: Mapping[Tile, Spot]) -> None:
    """Each on a token in the colour of the extra tiles. One that is pointed at shows its name."""
    scene, theme = canvas.scene, canvas.theme
    for tile, (centre, size) in shadows.items():
        canvas.mark(
            "badge", centre, size, theme.selection if tile == scene.selected else theme.extra
        )
        canvas.mark("halo", centre, size, theme.lavender)
        if tile not in canvas.lifted:
            draw_piece(canvas.surface, scene.pieces[tile], centre, size * 0.78)
        if tile in scene.aids.falling:
            canvas.mark("falling", centre + size * (0.26 - 0.26j), size * 0.48, theme.red)
        if scene.all_names or tile in (scene.hover, scene.selected):
            inward = 1j if centre.imag < canvas.shape.viewport.centre.imag else -1j
            label = name_label(tile, max(9, round(size * 0.28)), theme.edge)
            stamp(canvas.surface, label, centre + inward * size * 0.58)


def _draw_leader(canvas: Canvas, tile: Tile, badge: Spot) -> None:
    shape, theme, unit = canvas.shape, canvas.theme, canvas.unit
    start, horizon = shape.spots[tile].centre, horizon_of(shape)
    if shape.zoom > 1 or shape.projection:  # the tile may lie beyond the horizon
        start = horizon.centre + (start - horizon.centre) / max(1, horizon.reach(start))
    if tile in canvas.scene.emphasised or tile == canvas.scene.hover:
        # Out to the horizon and along it, so that it cannot be taken for a route.
        bearing = horizon.bearing(start)
        sweep = math.remainder(horizon.bearing(badge.centre) - bearing, math.tau)
        along = horizon.grown(3 * unit).at(
            bearing + np.linspace(0, sweep, 2 + int(abs(sweep) * 14))
        )
        points = np.concatenate(([start], along, [badge.centre]))
        canvas.stroke(points, (INK, 4 * unit), (theme.cursor, 2.2 * unit))
        canvas.mark("dot", start, 7 * unit, theme.cursor)
    elif abs(badge.centre - start) < 2 * badge.size:  # longer ones would only clutter
        pygame.draw.aaline(canvas.surface, theme.horizon, xy(start), xy(badge.centre))


def _draw_badge(canvas: Canvas, tile: Tile, spot: Spot) -> None:
    scene, theme, (centre, size) = canvas.scene, canvas.theme, spot
    kind = scene.destinations.get(tile)
    canvas.mark("badge", centre, size, canvas.colour_of(tile))
    if kind == "anchor":
        canvas.mark("ring", centre, size, theme.gold)
    elif kind == "extra":
        canvas.mark("double-ring", centre, size * 1.04, theme.lavender)
    ends = [route.tiles[-1] for route in (scene.route, scene.pawn_path) if route]
    if tile not in (*scene.pieces, *scene.goals, *ends) and size >= 24:
        draw_name(canvas, tile, centre, size * (0.3 if kind == "extra" else 0.36))
    draw_occupant(canvas, tile, centre, size * 0.88, on_badge=True)
    if kind == "capture":
        canvas.mark("capture", centre, size * 1.06, theme.red)
    if tile in scene.aids.risks:
        canvas.mark("risk", centre + size * (0.32 - 0.36j), size * 0.5, theme.red)
    if scene.pawn_path and scene.pawn_path.tiles[-1] == tile:
        marks.draw_path_end(canvas, scene.pawn_path, spot, on_badge=True)
    if tile == scene.cursor:
        canvas.mark("ring", centre, size * 1.24, theme.cursor)
    elif tile in (scene.hover, scene.selected):
        canvas.mark("halo", centre, size * 1.16, theme.text)
