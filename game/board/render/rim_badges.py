"""Draws the badges at the disk's edge, and the lines that lead to their tiles."""

import math

import numpy as np
import pygame

from game.board.render import marks
from game.board.render.canvas import Canvas
from game.board.render.painter import draw_occupant
from game.board.render.tile_names import draw_name
from game.board.shape import Spot
from game.ui.paint import xy
from game.ui.theme import INK
from rules.geometry import Tile


def draw_badges(canvas: Canvas) -> None:
    for tile, badge in canvas.badges.items():
        _draw_leader(canvas, tile, badge)
    for tile, badge in canvas.badges.items():
        _draw_badge(canvas, tile, badge)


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
