"""The lines across a board: routes, attacks, a pawn's path, the last move and drawn arrows."""

import cmath

import numpy as np
import pygame

from game.board.render.canvas import Canvas
from game.board.render.lines import line_widths, widest_line
from game.board.route_lines import (
    PER_STEP,
    Lines,
    as_drawn,
    lines_into_copies,
    lines_of,
    lines_through,
    rough_lines,
)
from game.board.table_marks import ring_size
from game.ui import text
from game.ui.paint import Points, xy
from game.ui.text import BLACK, Font
from game.ui.theme import INK, PAPER, PENS, Colour
from rules.explainer import PawnPath, Route

_LEAST_FOR_ARROWHEAD = 24  # pixels of a tile's width


def draw_routes(canvas: Canvas) -> None:
    """Those that go under the pieces."""
    scene, theme = canvas.scene, canvas.theme
    for route, colour in canvas.threats:
        _draw_arrow(canvas, route, colour)
    if not canvas.is_live:
        return
    if canvas.shape.is_curved:
        _draw_rays(canvas)
    if scene.pawn_path and not canvas.shape.in_rows:  # along a file, its end says enough
        _draw_pawn_path(canvas, scene.pawn_path)
    for routes, colour in (
        (scene.aids.defenders, theme.selection),
        (scene.aids.attackers, theme.red),
    ):
        for route in routes:
            if route not in scene.dangers:
                _draw_arrow(canvas, route, colour)
    for attack in (*scene.checks, *scene.dangers):
        _draw_route(canvas, attack, theme.red)
    for moved in filter(None, (scene.route, scene.route and scene.route.escort)):
        _draw_route(canvas, moved, PAPER)


def _draw_rays(canvas: Canvas) -> None:
    """Every route of the selected piece. Those that pass over tiles have a colour of their own."""
    shape, theme = canvas.shape, canvas.theme
    rays = [as_drawn(shape, ray) for ray in canvas.scene.rays]
    for colour, passes_over in ((theme.leap, True), (theme.ray, False)):
        own = [ray for ray in rays if bool(ray.crossed) == passes_over]
        starts = {ray.tiles[:length] for ray in own for length in range(2, len(ray.tiles))}
        longest = [ray for ray in own if ray.tiles not in starts]
        (_draw_rays_quickly if canvas.quick else _draw_rays_finely)(canvas, longest, colour)
    for ray in () if canvas.quick else rays:
        if ray.crossed:
            _draw_landing(canvas, ray)


def _draw_rays_quickly(canvas: Canvas, rays: list[Route], colour: Colour) -> None:
    shape, width = canvas.shape, int(widest_line(canvas.shape))
    for line in (line for ray in rays for line in rough_lines(shape, ray)):
        for part in shape.in_sight(line):
            pygame.draw.lines(canvas.surface, colour, False, [*map(xy, line[part])], width)


def _draw_rays_finely(canvas: Canvas, rays: list[Route], colour: Colour) -> None:
    """All the borders come first, so that rays which share a way merge."""
    lines = [
        (points, line_widths(canvas.shape, sizes))
        for ray in rays
        for points, sizes in lines_into_copies(canvas.shape, ray)
    ]
    for points, widths in lines:
        canvas.stroke(points, (INK, widths + 2.5))
    for points, widths in lines:
        canvas.stroke(points, (colour, widths))


def _draw_landing(canvas: Canvas, ray: Route) -> None:
    """An arrowhead just short of the destination's mark, to show which way the ray came in."""
    points, sizes = lines_of(canvas.shape, ray)[-1]
    across = float(line_widths(canvas.shape, sizes)[-1]) * 3.4 + 3
    room = ring_size(canvas.shape, sizes[-1]) / 2 + across * 0.3
    if ray.end in canvas.scene.pieces:
        room = canvas.shape.piece_size(sizes[-1]) / 2 + across * 0.3
    leg = points[: -2 * PER_STEP : -1]
    away = np.maximum.accumulate(np.abs(leg - leg[0]))
    room = min(room, away[-1] - 2)  # after a seam the leg is short
    at, behind = np.interp((room, room + 2), away, leg).tolist()
    if sizes[-1] > _LEAST_FOR_ARROWHEAD:
        canvas.mark("arrowhead", at, across, canvas.theme.leap, angle=cmath.phase(at - behind))


def draw_arrows(canvas: Canvas) -> None:
    """Those that go over the pieces: the last move's, and the player's own."""
    shape, theme, unit = canvas.shape, canvas.theme, canvas.unit
    for route in canvas.scene.last_routes if canvas.is_live and not canvas.quick else ():
        if route.end not in canvas.lifted:  # or the piece is still on its way
            _draw_arrow(canvas, route, theme.trail, 4)
    if canvas.is_live:
        _draw_line(canvas)
    for start, end, colour in canvas.scene.arrows:
        pen = PENS[colour]
        if start == end:
            for spot in filter(None, (shape.spots.get(end), canvas.badges.get(end))):
                canvas.mark("halo", spot.centre, min(spot.size * 1.05, 160 * unit), pen)
        elif start in shape.index and end in shape.index:
            way = canvas.scene.arrow_routes.get((start, end)) if canvas.is_live else None
            for points, sizes in lines_into_copies(shape, way or Route((start, end), (end,))):
                width = np.clip(sizes * 0.12, 2, 10 * unit)
                canvas.stroke(points, (INK, width + 2), (pen, width))
                angle = cmath.phase(points[-1] - points[-2])
                canvas.mark("heading", points[-1], width[-1] * 4 + 8, pen, angle=angle)


def _draw_line(canvas: Canvas) -> None:
    """Each move has its number, and the first is on top."""
    line, size = canvas.scene.line, 20 * max(canvas.unit, 0.8)
    for each in reversed(line):
        _draw_arrow(canvas, each.route, PENS[each.pen], 7)
    for route, pen, number in reversed(line) if len(line) > 1 else ():
        points, _ = _arrow_lines(canvas, route)[0]
        at = complex(points[len(points) * 2 // 5])
        canvas.mark("badge", at, size, PENS[pen])
        text.draw(canvas.surface, str(number), Font(round(size * 0.62), BLACK), INK, xy(at), 0.5)


def _arrow_lines(canvas: Canvas, route: Route) -> Lines:
    if canvas.shape.is_flat and not (route.wraps or route.hops):  # a leap is drawn straight
        route = Route((route.tiles[0], route.tiles[-1]), route.tiles[-1:])
    return lines_into_copies(canvas.shape, route)


def _draw_arrow(canvas: Canvas, route: Route, colour: Colour, points_wide: float = 3) -> None:
    """It stops short of the last tile's centre, so that the piece there stays in view."""
    shape, lines = canvas.shape, _arrow_lines(canvas, route)
    width = max(1.5, min(points_wide * canvas.unit, lines[-1][1].max() * 0.1))
    for number, (points, sizes) in enumerate(lines, 1):
        is_last = number == len(lines)
        if not is_last and not shape.in_rows:
            _draw_shaft(canvas, points, colour, width)
            continue
        room = shape.piece_size(sizes[-1]) * (0.48 if is_last else 0.25)
        outside = np.flatnonzero(np.abs(points - points[-1]) > room)
        if not len(outside) and len(lines) == 1:
            return
        last = outside.max(initial=0)
        if not (way := points[last + 1] - points[last]):  # that part is behind the globe
            continue
        tip = points[last] + way * min(1, (abs(points[last] - points[-1]) - room) / abs(way) + 0.01)
        _draw_shaft(canvas, np.append(points[: last + 1], tip), colour, width)
        canvas.mark("arrowhead", tip, width * 3.4 + 5 * canvas.unit, colour, angle=cmath.phase(way))


def _draw_shaft(canvas: Canvas, line: Points, colour: Colour, width: float) -> None:
    if canvas.shape.is_curved and not canvas.shape.in_rows and not canvas.quick:
        _draw_dashed(canvas, line, colour, width + 0.6)  # or it would pass for a straight line
    else:
        canvas.stroke(line, (INK, width + 1.8), (colour, width))


def _draw_dashed(canvas: Canvas, line: Points, colour: Colour, width: float) -> None:
    canvas.stroke(line, (INK, width + 2.4))
    along = np.append(0, np.abs(np.diff(line)).cumsum())
    starts = np.arange(0, along[-1] - width, width * 2.8)
    for dash in np.interp(starts[:, None] + np.array([0, width * 1.7]), along, line):
        canvas.stroke(dash, (colour, width))


def _draw_route(canvas: Canvas, route: Route, colour: Colour) -> None:
    route, unit = as_drawn(canvas.shape, route), canvas.unit
    for points, sizes in lines_into_copies(canvas.shape, route):
        width = np.clip(sizes * 0.08, 1.5, 5 * unit)
        canvas.stroke(points, (INK, width + 2), (colour, width))
    stops = np.concatenate([points for points, _ in lines_of(canvas.shape, route)])[
        ::PER_STEP
    ].tolist()
    for tile, at in zip(route.tiles[1:-1], stops[1:-1], strict=True):
        size = canvas.shape.spots[tile].size
        if tile in route.landed:
            across = min(size * 0.42, 28 * unit)
            canvas.mark("disc", at, across * 0.8, canvas.colour_of(tile))
            canvas.mark("ring", at, across, colour)
        elif not route.hops:
            canvas.mark("dot", at, min(size * 0.26, 15 * unit), colour)


def _draw_pawn_path(canvas: Canvas, path: PawnPath) -> None:
    points, sizes = map(np.concatenate, zip(*lines_through(canvas.shape, path.tiles), strict=True))
    if not path.promotes:  # on up to the wall, which is what stops it
        wall = canvas.shape.edge_middle(path.tiles[-1], path.last_heading)
        points = np.concatenate((points, np.linspace(points[-1], wall, 9)[1:]))
        sizes = np.concatenate((sizes, np.full(8, sizes[-1])))
    colour = canvas.theme.gold if path.promotes else PAPER
    stride = 4 if canvas.quick else 2
    for point, size in zip(points[::stride].tolist(), sizes[::stride].tolist(), strict=True):
        if size >= 20:
            canvas.mark("dot", point, min(size * 0.09 + 1, 9 * canvas.unit), colour)
