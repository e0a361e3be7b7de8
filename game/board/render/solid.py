"""Draws a board that is bent in space, from back to front, with the lines that run over it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view

from game.board.render.canvas import Canvas
from game.board.render.painter import draw_occupant, draw_pieces_and_marks
from game.board.rotation import across
from game.board.route_lines import among_squares
from game.board.solid import Mesh, Solid
from game.interaction.seams import Cell, cells_by_tile, surround
from game.ui.paint import Lengths, pairs, xy
from game.ui.theme import INK, PAPER, SEAM_COLOURS, Colour
from rules.geometry import Grid, Tile

_LIGHT = np.array([-0.3, -0.45, 0.84])  # from the upper left, since y is downward on screen
_DARKEST, _FAR = 0.62, 0.3  # the light on a facet that is edge-on, and what the farthest loses
_LARGEST_SMOOTHED = 460  # pixels; a larger picture is drawn at its own size while it moves
_LEAST_SELECTED = 0.26  # of the picture's radius: a strip's squares are too thin to show a piece
_RIM = 120, 124, 170


class _Stroke(NamedTuple):
    """A straight line over the board. Its ends are counted in halves of a square."""

    start: Cell
    end: Cell
    colour: Colour
    width: float = 2.6
    is_cased: bool = True


class _Paint(NamedTuple):
    colours: tuple[Colour, ...]
    strokes: tuple[_Stroke, ...]


def draw_solid(canvas: Canvas, solid: Solid, rect: pygame.Rect) -> None:
    scene, surface, grid = canvas.scene, canvas.surface, solid.geometry
    assert isinstance(grid, Grid)
    strokes = (*_borders(grid, scene.damage.holes), *_routes(canvas, grid))
    holes, pit = scene.damage.holes, canvas.theme.pit  # an open one would show only more squares
    colours = (pit if tile in holes else canvas.colour_of(tile) for tile in solid.index)
    paint = _Paint(tuple(colours), strokes)
    if not canvas.quick:
        surface.blit(_still_picture(solid, paint, rect.topleft, rect.size), rect)
    elif min(rect.size) <= _LARGEST_SMOOTHED:
        surface.blit(_smoothed(solid, solid.mesh, paint, rect.topleft, rect.size), rect)
    else:
        _draw_mesh(surface, solid, solid.mesh, paint, 0j, 1)
    shown = (tile for tile in scene.tiles_to_draw if tile in solid.index)
    others = (tile for tile in shown if tile != scene.selected)
    draw_pieces_and_marks(canvas, sorted(others, key=lambda it: solid.nearness[solid.index[it]]))
    if scene.selected and (spot := solid.spots.get(scene.selected)) and spot.size > 1:
        size = max(solid.piece_size(spot.size), solid.viewport.radius * _LEAST_SELECTED)
        draw_occupant(canvas, scene.selected, solid.standing(spot.centre, size), size)
    for tile, colour in ((scene.hover, PAPER), (scene.cursor, canvas.theme.cursor)):
        if tile and tile != scene.selected and solid.spots[tile].size > 1 and not solid.morphing:
            canvas.mark(
                "halo", solid.spots[tile].centre, solid.piece_size(solid.spots[tile].size), colour
            )


@lru_cache(maxsize=8)
def _borders(grid: Grid, holes: frozenset[Tile]) -> list[_Stroke]:
    """The seams, in the colours that they have on the grid, and the rim."""
    strokes, outside, cells = [], surround(grid), cells_by_tile(grid)
    inside = set(cells.values())
    for (tile, (x, y)), (right, up) in product(cells.items(), ((1, 0), (0, 1), (-1, 0), (0, -1))):
        if tile not in holes and (x + right, y + up) not in inside:
            colour = SEAM_COLOURS[abs(up)] if (x + right, y + up) in outside else _RIM
            middle = 2 * x + 1 + right, 2 * y + 1 + up
            start, end = ((middle[0] + way * up, middle[1] + way * right) for way in (-1, 1))
            strokes.append(_Stroke(start, end, colour, 1.5 if colour == _RIM else 3.2, False))
    return strokes


def _routes(canvas: Canvas, grid: Grid) -> Iterator[_Stroke]:
    """Each step is drawn from both ends, so that its halves meet even at a seam."""
    scene, theme = canvas.scene, canvas.theme
    if not canvas.is_live:
        return
    rays = map(among_squares, scene.rays)
    routes = [
        *((route, theme.trail) for route in scene.last_routes if not scene.selected),
        *((route, theme.leap if route.crossed else theme.ray) for route in rays),
        *((route, theme.red) for route in (*scene.checks, *scene.dangers)),
    ]
    cells, outside = cells_by_tile(grid), surround(grid)
    tiles = {cell: tile for tile, cell in cells.items()} | {
        at: to.tile for at, to in outside.items()
    }
    steps = {
        step: colour for route, colour in routes for step in pairwise(among_squares(route).tiles)
    }
    for step, colour in steps.items():
        for tile, other in (step, step[::-1]):
            x, y = cells[tile]
            for right, up in product((-1, 0, 1), repeat=2):
                if tiles.get((x + right, y + up)) == other:
                    middle = 2 * x + 1, 2 * y + 1
                    yield _Stroke(middle, (middle[0] + right, middle[1] + up), colour)


@lru_cache(maxsize=2)
def _still_picture(solid: Solid, paint: _Paint, corner: Cell, size: Cell) -> pygame.Surface:
    return _smoothed(solid, solid.fine_mesh, paint, corner, size)


def _smoothed(solid: Solid, mesh: Mesh, paint: _Paint, corner: Cell, size: Cell) -> pygame.Surface:
    larger = pygame.Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA, 32)
    _draw_mesh(larger, solid, mesh, paint, complex(*corner), 2)
    return pygame.transform.smoothscale(larger, size)


def _draw_mesh(
    surface: pygame.Surface, solid: Solid, mesh: Mesh, paint: _Paint, corner: complex, scale: int
) -> None:
    """Facets and pieces of lines are sorted together, so that a nearer part hides both."""
    points = (across(mesh.facets) - corner) * scale
    outlines = list(zip(*map(pairs, points.T), strict=True))
    colours = np.array(paint.colours)[mesh.tiles] * _light(solid, mesh)[:, None]
    fills = list(zip(*colours.clip(0, 255).astype(int).T.tolist(), strict=True))
    lines = list(_segments(mesh, paint.strokes if solid.rolled > 0.1 else ()))
    nearness = np.append(mesh.nearness, [near for near, *_ in lines])
    thickness, facets = scale * max(0.7, solid.viewport.radius / 150) ** 0.7, len(fills)
    for number in np.argsort(nearness, kind="stable").tolist():
        if number < facets:
            pygame.draw.polygon(surface, fills[number], outlines[number])
        else:
            _, start, end, colour, width = lines[number - facets]
            ends = xy((start - corner) * scale), xy((end - corner) * scale)
            pygame.draw.line(surface, colour, *ends, round(width * thickness))


def _light(solid: Solid, mesh: Mesh) -> Lengths:
    """For each facet. It is the same on both sides, since two of the surfaces have only one."""
    at = mesh.facets
    normals = np.cross(at[:, 2] - at[:, 0], at[:, 3] - at[:, 1])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-9)
    lit = _DARKEST + (1 - _DARKEST) * np.abs(normals @ _LIGHT) / _LIGHT[2]
    contour = np.minimum(1, 0.62 + 1.1 * np.abs(normals[:, 2]))  # it sets a part off from the next
    far = (mesh.nearness.max() - mesh.nearness) / (2 * solid.viewport.radius)
    return np.asarray(lit * contour * (1 - _FAR * far))


def _segments(
    mesh: Mesh, strokes: Sequence[_Stroke]
) -> Iterator[tuple[float, complex, complex, Colour, float]]:
    """From one corner of a facet to the next, and as near as the nearest facet that they touch."""
    side = len(mesh.vertices) - 1
    padded = np.pad(mesh.nearness.reshape(side, side), 1, "edge")
    nearest = sliding_window_view(padded, (2, 2)).max(axis=(2, 3)).tolist()
    points, half = across(mesh.vertices).tolist(), mesh.detail // 2
    for (x, y), (to_x, to_y), colour, width, is_cased in strokes:
        right, up = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        count = half * max(abs(to_x - x), abs(to_y - y))
        path = [(x * half + right * step, y * half + up * step) for step in range(count + 1)]
        for (x0, y0), (x1, y1) in pairwise(path):
            near, ends = max(nearest[y0][x0], nearest[y1][x1]), (points[y0][x0], points[y1][x1])
            if is_cased:
                yield near, *ends, INK, width + 2
            yield near + 3, *ends, colour, width
