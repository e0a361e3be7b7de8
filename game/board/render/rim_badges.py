"""Draws the badges at a board's edge: the disk's tiny tiles, and the flat board's shadows."""

import math
from collections.abc import Mapping

import numpy as np
import pygame

from game.board.render import marks
from game.board.render.canvas import Canvas
from game.board.render.painter import draw_occupant
from game.board.render.pieces import draw_piece
from game.board.render.tile_names import draw_name, name_label
from game.board.shape import Spot
from game.ui.paint import stamp, xy
from game.ui.theme import INK
from rules.geometry import Tile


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
    shape, theme, unit, horizon = canvas.shape, canvas.theme, canvas.unit, canvas.shape.horizon
    start = shape.spots[tile].centre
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
