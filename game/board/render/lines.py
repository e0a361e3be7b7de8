"""Draws a curved board's straight lines like a metro map, and a stud on each shared corner."""

from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
import pygame

from game.board.lines import seams_of, shared_corners, straight_lines
from game.board.shape import ARM, SAMPLES, Shape
from game.interaction.scene import Scene
from game.ui import paint
from game.ui.paint import HALF_PIXEL, Lengths, Numbers, Points, pairs, xy
from game.ui.theme import LINE_LOOKS, Colour, Theme, mix
from rules.geometry import Cube, Geometry, Tile

_FAINT, _DIMMED = 0.3, 0.42  # of full strength: by the setting, and beside a piece's rays
_ON_SPHERE = 0.5  # of that, since its lines are many and run close together
_LEAST_TILE = 9  # pixels; narrower tiles would be all line
_LEAST_CASED = 2.2  # pixels of a line's width
_LEAST_STUDDED = 23  # pixels of a tile's width
_LEAST_BOLD = 180  # pixels of an atlas's half side; on a smaller one, lines would drown the pieces
_QUICK_STRIDE = 4
_SHORT_OF_RIM = 2  # steps of an arm, so that a line does not seem to cross a narrow gap


class LinePaths(NamedTuple):
    """All the lines end to end, the shortest first, as indices into a shape's flattened arms."""

    points: Numbers
    # Of each point:
    tiles: Numbers
    lines: Numbers  # a new number begins after each seam
    styles: Numbers


@lru_cache(maxsize=32)
def line_paths(geometry: Geometry, holes: frozenset[Tile], stride: int) -> LinePaths:
    index = {tile: number for number, tile in enumerate(geometry.shades)}
    seams, runs = seams_of(geometry), []
    for line in straight_lines(geometry, holes)[::-1]:
        own: list[list[tuple[int, int, int]]] = [[]]
        for tile, edge in line.steps:
            own[-1] += [(index[tile], edge - 2, at) for at in range(ARM, 0, -stride)]
            own[-1] += [(index[tile], edge, at) for at in range(0, ARM, stride)]
            if (tile, edge) in seams or (tile, edge) == line.steps[-1]:
                own[-1].append((index[tile], edge, ARM))
                own.append([])
        if not line.is_closed and (short := _SHORT_OF_RIM // stride):
            del own[0][:short], own[-2][-short:]
        runs += [(run, line.style) for run in own[:-1]]
    points = [(*at, number, style) for number, (run, style) in enumerate(runs) for at in run]
    tiles, edges, places, numbers, styles = np.array(points, dtype=np.intp).reshape(-1, 5).T
    return LinePaths((4 * tiles + edges % 4) * (ARM + 1) + places, tiles, numbers, styles)


def line_strength(shape: Shape, scene: Scene) -> float:
    """From 0, for no lines, to 1."""
    has_rays = scene.selected and scene.destinations and shape.geometry is scene.geometry
    if not shape.look.lines:
        return 0
    strength = _FAINT if scene.faint_lines else _DIMMED if has_rays else 1
    strength *= _ON_SPHERE if isinstance(shape.geometry, Cube) else 1
    return min(strength, shape.radius / _LEAST_BOLD if shape.rounding < 1 else 1)


def widest_line(shape: Shape) -> float:
    return max(2.4, shape.viewport.radius / 60)


def line_widths(shape: Shape, sizes: Lengths) -> Lengths:
    """On tiles of those sizes."""
    return np.minimum(sizes * 0.09, widest_line(shape))


def _stretches(keys: Numbers) -> list[tuple[int, int]]:
    """Where each run of equal keys starts and ends."""
    changes = np.flatnonzero(keys[1:] != keys[:-1]) + 1
    return list(pairwise((0, *changes.tolist(), len(keys)))) if len(keys) else []


def draw_lines_quickly(
    surface: pygame.Surface, shape: Shape, holes: frozenset[Tile], theme: Theme, strength: float
) -> None:
    """In stretches of one width, with no borders."""
    paths = line_paths(shape.geometry, holes, _QUICK_STRIDE)
    grown = shape.look.lines
    by_tile = (line_widths(shape, shape.sizes) * grown + 0.3) * (shape.sizes > 1.5 * _LEAST_TILE)
    widths = by_tile.astype(np.intp)[paths.tiles]
    kept = np.flatnonzero(widths)
    points = pairs(shape.arms.take(paths.points[kept]) + HALF_PIXEL)
    # A stretch runs on to the first point of the next, unless the line breaks between them.
    parts, widths = paths.lines[kept] + kept - np.arange(len(kept)), widths[kept]
    colours, styles = _faded(theme, strength), paths.styles[kept].tolist()
    numbers, thick = [*parts.tolist(), -1], widths.tolist()
    for start, end in _stretches(parts * 64 + widths):
        if len(run := points[start : end + (numbers[end] == numbers[start])]) > 1:
            pygame.draw.lines(surface, colours[styles[start]], False, run, thick[start])


@lru_cache(maxsize=32)
def _faded(theme: Theme, strength: float) -> list[Colour]:
    return [mix(theme.curved_tiles.dark, colour, strength) for colour in theme.lines]


def draw_lines_finely(
    layer: pygame.Surface, shape: Shape, holes: frozenset[Tile], theme: Theme
) -> None:
    """On a clear layer, so that tiles can be tinted under it. Longer lines pass over shorter."""
    layer.fill((*theme.edge, 0))
    paths = line_paths(shape.geometry, holes, 1)
    points, sizes = shape.arms.take(paths.points), shape.sizes[paths.tiles]
    shown = (sizes > _LEAST_TILE) & shape.near_view()[paths.tiles]
    for start, end in _stretches(paths.lines * 2 + shown):
        if shown[start] and end - start > 1:
            own = np.pad(line_widths(shape, sizes[start:end]), ARM, "edge")
            widths = np.convolve(own, np.full(2 * ARM + 1, 1 / (2 * ARM + 1)), "valid")
            _draw_line(layer, points[start:end], widths, paths.styles[start], theme)
    _draw_studs(layer, shape, holes, theme)


def _draw_line(
    layer: pygame.Surface, points: Points, widths: Lengths, style: int, theme: Theme
) -> None:
    colour, look = theme.lines[style], LINE_LOOKS[style]
    if widths.max() < _LEAST_CASED:
        paint.stroke(layer, points[::2], (colour, widths[::2]))
        return
    is_double = look == "double" and widths.max() > 1.3 * _LEAST_CASED
    widths = widths + 0.6 * is_double
    for ink, across in ((theme.edge, widths + np.minimum(1.8, widths / 2)), (colour, widths)):
        paint.stroke(layer, points, (ink, across))
        for end in (0, -1):
            pygame.draw.aacircle(layer, ink, xy(points[end] + HALF_PIXEL), across[end] / 2 + 0.3)
    if is_double:
        pygame.draw.aalines(layer, theme.edge, False, pairs(points))


def _draw_studs(layer: pygame.Surface, shape: Shape, holes: frozenset[Tile], theme: Theme) -> None:
    for fan in shared_corners(shape.geometry, holes):
        if isinstance(shape.geometry, Cube) and len(fan) == 4:
            continue  # only the cube's own corners are out of the ordinary
        if (size := median(shape.spots[tile].size for tile, _ in fan)) > _LEAST_STUDDED:
            tile, edge = fan[0]
            at = xy(shape.outlines[shape.index[tile], edge * SAMPLES] + HALF_PIXEL)
            radius = min(size * 0.08, 4 * shape.viewport.unit)
            pygame.draw.aacircle(layer, theme.edge, at, radius * 1.5)
            pygame.draw.aacircle(layer, theme.stud, at, radius)
