"""The bare tiles and the wall, drawn quickly while they move and finely at rest."""

import cmath
import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

import sprites
from game.board.backdrop import square_around
from game.board.camera import Camera
from game.board.ghost import draw_ghost
from game.board.layouts import DiskLayout, GridLayout, Layout
from game.board.shape import SAMPLES, Frame, Shape, Spot, thinned
from game.ui.paint import (
    HALF_PIXEL,
    Lengths,
    Points,
    pairs,
    split,
    stamp,
    stroke,
    thin_lines,
    thinning,
    xy,
)
from game.ui.theme import Colour, Theme, mix
from rules.geometry import Geometry, Grid, Tile

_QUICK_TOLERANCE = 0.8  # pixels by which a moving edge may cut its curve short
_FINER_WALL = np.array([12, 30, 60])  # tile widths, past each of which it has twice the points
SUPERSAMPLE_BELOW = 620  # radius in pixels; past it, pixels are small and the copy would be huge


@lru_cache(maxsize=32)
def tile_colours(geometry: Geometry, theme: Theme) -> tuple[Colour, ...]:
    frame = geometry.frame if isinstance(geometry, Grid) else ()
    return tuple(
        mix(getattr(theme, shade), theme.extra, 0.45 * (tile in frame))
        for tile, shade in geometry.shades.items()
    )


def draw_borders(surface: pygame.Surface, geometry: Geometry, shape: Shape, theme: Theme) -> None:
    """A line round the field inside a frame, and arrows out of the edges that wrap."""
    if not isinstance(geometry, Grid):
        return
    files = len(geometry.files)
    if field := [
        shape.index[tile]
        for tile in geometry.shades
        if geometry.frame and tile not in geometry.frame
    ]:
        ends = field[0] + files - 3, field[-1], field[-1] - files + 3, field[0]
        loop = shape.outlines[ends, np.arange(4) * SAMPLES]
        stroke(surface, np.concatenate((loop, loop[:2])), (theme.edge, max(2, shape.sizes[0] / 22)))
    for first in range(0, len(shape.sizes), files) if geometry.wraps else ():
        for number, edge in ((first, 2), (first + files - 1, 0)):
            centre, size = shape.centres[number], shape.sizes[number]
            side = shape.outlines[number, edge * SAMPLES : (edge + 1) * SAMPLES]
            pygame.draw.line(surface, theme.wall, xy(side[3]), xy(side[-3]), round(size / 20 + 1))
            out = side[SAMPLES // 2] - centre
            arrow = sprites.mark("wrap", size * 0.22, theme.wall, angle=cmath.phase(out))
            stamp(surface, arrow, side[2 if edge else -2] - out * 0.22)


def draw_quick(
    surface: pygame.Surface,
    layout: Layout,
    shape: Shape,
    camera: Camera,
    theme: Theme,
    tints: Mapping[Tile, Colour],
    part: slice = slice(None),
    *,
    soft: bool = True,
) -> None:
    """The tiles, over a backdrop that is already there. In the morph, `layout` is the disk."""
    colours = list(tile_colours(layout.geometry, theme))
    for tile, tint in tints.items():
        colours[shape.index[tile]] = tint
    if _is_upright_grid(shape):
        for spot, colour in zip(shape.spots.values(), colours, strict=True):
            surface.fill(colour, _square(spot))
    elif isinstance(layout, DiskLayout) and shape.bend == 1:
        draw_ghost(surface, layout, camera, shape, theme, quick=True)
        _draw_joined_tiles(surface, layout, shape, colours, theme.edge)
        _draw_quick_wall(surface, layout, shape, theme)
    elif isinstance(grid := layout.geometry, Grid):
        corners, colours, each = shape.outlines[part, ::SAMPLES], colours[part], len(grid.slices[0])
        for first in range(0, len(colours), each):
            own = slice(first, first + each)
            _draw_squares(surface, corners[own], colours[own], len(grid.files), soft=soft)
    else:
        _draw_loose_tiles(surface, shape, colours, theme.edge)


def _draw_squares(
    surface: pygame.Surface, corners: Points, colours: list[Colour], files: int, *, soft: bool
) -> None:
    """One slice, turned or tilted: all in its commonest colour, with the other squares on top."""
    points, base = pairs((corners + HALF_PIXEL / 2).ravel()), max(colours[:2], key=colours.count)
    ends = points[4 * files - 4], points[-3], points[2 - 4 * files], points[3]
    squares = [
        (points[4 * n : 4 * n + 4], colour) for n, colour in enumerate(colours) if colour != base
    ]
    for square, colour in ((list(ends), base), *squares):
        pygame.draw.polygon(surface, colour, square)
        if soft:
            pygame.draw.aalines(surface, colour, True, square)


def _draw_joined_tiles(
    surface: pygame.Surface, disk: DiskLayout, shape: Shape, colours: list[Colour], line: Colour
) -> None:
    along, counts = disk.lines
    numbers = np.flatnonzero((shape.sizes > 1.5) & shape.near_view())
    strides = thinned(shape.outlines, _QUICK_TOLERANCE)[numbers]
    rows, places, ends = thinning(along.shape[1], strides)
    tiles = numbers[rows]
    outlines = split(shape.outlines[tiles, along[tiles, places]] + HALF_PIXEL / 2, ends)
    for number, outline in zip(numbers.tolist(), outlines, strict=True):
        pygame.draw.polygon(surface, colours[number], outline)
    lined = counts[numbers] * (shape.sizes[numbers] > 5)
    for edges, outline in zip(lined.tolist(), outlines, strict=True):
        if edges:
            pygame.draw.aalines(surface, line, False, outline[: len(outline) // 4 * edges + 1])


def _draw_loose_tiles(
    surface: pygame.Surface, shape: Shape, colours: list[Colour], line: Colour
) -> None:
    """Tiles that may overlap. The first ends on top, as picking expects."""
    numbers = np.flatnonzero(shape.sizes > 1.2)[::-1]
    points = shape.outlines[numbers]
    outlines = thin_lines(points, thinned(points, _QUICK_TOLERANCE))
    # The grid has no lines, so they fade in as it bends.
    lines = {colour: mix(colour, line, min(1, 3 * shape.bend)) for colour in set(colours)}
    for number, outline in zip(numbers.tolist(), outlines, strict=True):
        pygame.draw.polygon(surface, colours[number], outline)
        pygame.draw.aalines(surface, lines[colours[number]], True, outline)


def draw_tint(surface: pygame.Surface, shape: Shape, tile: Tile, colour: Colour) -> None:
    """Colour one tile of the fine drawing anew, inside its lines."""
    centre, size = spot = shape.spots[tile]
    if _is_upright_grid(shape):
        surface.fill(colour, _square(spot))
    elif size > 4:
        around = shape.outlines[shape.index[tile], ::2] - centre
        pygame.draw.polygon(surface, colour, pairs(centre + around * (1 - 3 / size) + HALF_PIXEL))
        for inset in (3.6, 2.2):
            pygame.draw.aalines(surface, colour, True, pairs(centre + around * (1 - inset / size)))


def _square(spot: Spot) -> list[int]:
    corner = spot.centre - spot.size * HALF_PIXEL
    return [math.floor(each + 0.501) for each in (*xy(corner), spot.size, spot.size)]


def _is_upright_grid(shape: Shape) -> bool:
    return (
        not shape.bend and not shape.lens and abs((shape.centres[1] - shape.centres[0]).imag) < 1e-6
    )


def draw_fine(
    surface: pygame.Surface, layout: Layout, shape: Shape, camera: Camera, theme: Theme
) -> None:
    if isinstance(layout, GridLayout):
        draw_quick(surface, layout, shape, camera, theme, {})
        return
    frame = shape.frame
    draw_ghost(surface, layout, camera, shape, theme, quick=False)
    factor = 2 if frame.radius < SUPERSAMPLE_BELOW else 1
    area = surface.get_rect()
    area = area if shape.lens else square_around(frame.centre, frame.radius + 2).clip(area)
    window = surface.subsurface(area)
    canvas = pygame.transform.scale_by(window, factor) if factor > 1 else window
    outlines = (shape.outlines - complex(*area.topleft)) * factor + (factor - 1) * HALF_PIXEL
    along, counts = layout.lines
    strides = thinned(outlines)
    outlines_by_own_edge = np.take_along_axis(outlines, along, axis=1)
    for outline, stride, colour in zip(
        outlines, strides, tile_colours(layout.geometry, theme), strict=True
    ):
        pygame.draw.polygon(canvas, colour, pairs(outline[::stride] + HALF_PIXEL))
    for outline, stride, count, size in zip(
        outlines_by_own_edge, strides, counts, shape.sizes.tolist(), strict=True
    ):
        for start, end in pairwise(pairs(outline[: count * SAMPLES + 1 : stride])):
            pygame.draw.aaline(canvas, theme.edge, start, end, 2 if size > 12 else 1)
    tiles, along = layout.wall
    widths = _wall_widths(shape.sizes[tiles], frame) * factor
    for edge, width in zip(outlines[tiles[:, None], along], widths.tolist(), strict=True):
        points = pairs(edge if width > 2 else edge[::4])
        for start, end in pairwise(points):
            pygame.draw.aaline(canvas, theme.wall, start, end, round(width))
        if width > 3:
            pygame.draw.aacircle(canvas, theme.wall, points[0], width / 2)
    if factor > 1:
        pygame.transform.smoothscale(canvas, area.size, window)


def _wall_widths(sizes: Lengths, frame: Frame) -> Lengths:
    return np.minimum(np.maximum(sizes * 0.05, 1), max(1, frame.radius / 85))


def _draw_quick_wall(surface: pygame.Surface, disk: DiskLayout, shape: Shape, theme: Theme) -> None:
    """One thin line all the way round, and then thicker ones where the tiles are large."""
    tiles, along = disk.wall
    edges = np.flatnonzero(shape.sizes[tiles] > 1)
    sizes = shape.sizes[tiles[edges]]
    rows, places, ends = thinning(along.shape[1], 8 >> _FINER_WALL.searchsorted(sizes))
    points = pairs(shape.outlines[tiles[edges[rows]], along[edges[rows], places]] + HALF_PIXEL)
    if points:
        pygame.draw.lines(surface, theme.wall, True, points)
    widths = _wall_widths(sizes, shape.frame).round().astype(int)
    for edge in np.flatnonzero(widths > 1).tolist():
        own = points[ends[edge - 1] if edge else 0 : ends[edge]]
        pygame.draw.lines(surface, theme.wall, False, own, widths[edge])
