"""The bare board: its backdrop, tiles and wall. Quick while it moves; fine, and kept, at rest."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import pygame

from game.board.camera import Camera
from game.board.ghost import draw_ghost
from game.board.layouts import DiskLayout, GridLayout, Layout
from game.board.shape import SAMPLES, Frame, Shape, thinned
from game.ui import paint, text
from game.ui.paint import HALF_PIXEL, Points, pairs, xy
from game.ui.text import BOLD, Font
from game.ui.theme import Colour, Theme, mix
from rules.geometry import Geometry

MARGIN = 0.07  # round the grid, for its coordinates, as a share of half its side
_GLOW = (0.04, 0.09, 0.16, 0.27)  # from the outermost band in
_SUPERSAMPLE_BELOW = 620  # radius in pixels; past it, pixels are small and the copy would be huge


def tile_colours(geometry: Geometry, theme: Theme) -> list[Colour]:
    return [getattr(theme, shade) for shade in geometry.shades.values()]


def draw_quick(
    surface: pygame.Surface,
    layouts: Sequence[Layout],
    shape: Shape,
    camera: Camera,
    theme: Theme,
    backdrop: Colour,
) -> None:
    """`layouts` is the one shown or, in the morph, the grid and then the disk."""
    for layout in layouts:
        _draw_backdrop(surface, layout, shape, camera, theme, backdrop)
    colours = tile_colours(layouts[-1].geometry, theme)
    draw_tiles(surface, shape, dict(enumerate(colours)), theme)
    if isinstance(disk := layouts[-1], DiskLayout) and shape.bend == 1:
        _draw_quick_wall(surface, disk, shape, theme)
        _draw_horizon(surface, shape.frame, theme.horizon)


def draw_tiles(
    surface: pygame.Surface, shape: Shape, colours: Mapping[int, Colour], theme: Theme
) -> None:
    """Some or all of the tiles, by number. The lowest ends on top, as picking expects."""
    numbers = [
        number for number in sorted(colours)[::-1] if shape.sizes[number] > 0.7 or shape.zoom > 1
    ]
    if not numbers:
        return
    if is_upright_grid(shape):
        for number in numbers:
            corner, side = (
                shape.centres[number] - shape.sizes[number] * HALF_PIXEL,
                shape.sizes[number],
            )
            surface.fill(colours[number], [round(each) for each in (*xy(corner), side, side)])
        return
    outlines = shape.outlines[numbers]
    edges = outlines.view(np.float64).reshape(len(numbers), -1, 2)
    fills = edges + 0.5
    strides = thinned(outlines)
    polygon, aalines = pygame.draw.polygon, pygame.draw.aalines
    for row, (number, stride) in enumerate(zip(numbers, strides, strict=True)):
        colour = colours[number]
        polygon(surface, colour, fills[row, ::stride].tolist())
        # The grid has no lines, so they fade in as it bends.
        line = theme.edge if shape.bend == 1 else mix(colour, theme.edge, min(1, 3 * shape.bend))
        aalines(surface, line, True, edges[row, ::stride].tolist())


def is_upright_grid(shape: Shape) -> bool:
    return not shape.bend and abs((shape.centres[1] - shape.centres[0]).imag) < 1e-6


def draw_fine(
    surface: pygame.Surface,
    layout: Layout,
    shape: Shape,
    camera: Camera,
    theme: Theme,
    backdrop: Colour,
) -> None:
    if isinstance(layout, GridLayout):
        draw_quick(surface, [layout], shape, camera, theme, backdrop)
        return
    _draw_backdrop(surface, layout, shape, camera, theme, backdrop)
    frame = shape.frame
    factor = 2 if frame.radius < _SUPERSAMPLE_BELOW else 1
    area = square_around(frame.centre, frame.radius + 2).clip(surface.get_rect())
    window = surface.subsurface(area)
    canvas = pygame.transform.scale_by(window, factor) if factor > 1 else window
    outlines = (shape.outlines - complex(*area.topleft)) * factor + (factor - 1) * HALF_PIXEL
    drawn = [
        (outline[::stride], colour)
        for outline, stride, colour in zip(
            outlines, thinned(outlines), tile_colours(layout.geometry, theme), strict=True
        )
    ]
    for outline, colour in drawn:
        pygame.draw.polygon(canvas, colour, pairs(outline + HALF_PIXEL))
    for (outline, _), size in zip(drawn, shape.sizes.tolist(), strict=True):
        points = pairs(outline)
        if size < 12:
            pygame.draw.aalines(canvas, theme.edge, True, points)
            continue
        for start, end in pairwise((*points, points[0])):
            pygame.draw.aaline(canvas, theme.edge, start, end, 2)
    for edge, width in zip(*_wall_edges(layout, outlines, shape), strict=True):
        paint.stroke(canvas, edge, (theme.wall, width * factor))
        if width > 1.5:
            pygame.draw.aacircle(canvas, theme.wall, xy(edge[0]), width * factor / 2)
    if factor > 1:
        pygame.transform.smoothscale(canvas, area.size, window)
    _draw_horizon(surface, frame, theme.horizon)


def square_around(centre: complex, half_side: float) -> pygame.Rect:
    half = math.ceil(half_side)
    return pygame.Rect(round(centre.real) - half, round(centre.imag) - half, 2 * half, 2 * half)


def _wall_edges(disk: DiskLayout, outlines: Points, shape: Shape) -> tuple[Points, list[float]]:
    """Each rim edge's points, ends included, and how thick the wall is there."""
    tiles, edges = disk.wall
    along = (edges[:, None] * SAMPLES + np.arange(0, SAMPLES + 1, 2)) % (4 * SAMPLES)
    widths = np.clip(shape.sizes[tiles] * 0.05, 1, shape.frame.radius / 85)
    return outlines[tiles[:, None], along], widths.tolist()


def _draw_quick_wall(surface: pygame.Surface, disk: DiskLayout, shape: Shape, theme: Theme) -> None:
    edges, widths = _wall_edges(disk, shape.outlines, shape)
    thin: list[list[float]] = []
    points = edges.view(np.float64).reshape(len(edges), -1, 2)
    for edge, width in zip(points, widths, strict=True):
        if width >= 1.75:
            pygame.draw.lines(surface, theme.wall, False, (edge + 0.5).tolist(), round(width))
        thin += edge[: -1 : 1 if width >= 1.75 else 4].tolist()
    pygame.draw.aalines(surface, theme.wall, True, thin)


def _draw_horizon(surface: pygame.Surface, frame: Frame, colour: Colour) -> None:
    width = max(2, round(frame.radius / 130))
    pygame.draw.aacircle(surface, colour, xy(frame.centre), frame.radius + width - 1, width)


def _draw_backdrop(
    surface: pygame.Surface,
    layout: Layout,
    shape: Shape,
    camera: Camera,
    theme: Theme,
    backdrop: Colour,
) -> None:
    frame = shape.frame
    if isinstance(layout, GridLayout):
        if shape.bend < 0.5 and abs(math.sin(camera.facing)) < 1e-6:
            _draw_tray(surface, layout, layout.shape(camera, frame), theme, backdrop, shape.bend)
        return
    if shape.bend < 0.5:
        return
    strength, band = 2 * shape.bend - 1, max(1, round(frame.radius / 110))
    if shape.bend == 1:
        for place, glow in enumerate(_GLOW):
            radius = frame.radius + band * (len(_GLOW) - place + 1)
            colour = mix(backdrop, theme.horizon, glow)
            pygame.draw.circle(surface, colour, xy(frame.centre), radius, band * 2 + 1)
    void = mix(backdrop, theme.void, strength)
    pygame.draw.circle(surface, void, xy(frame.centre), frame.radius)
    if shape.bend < 1:
        _draw_horizon(surface, frame, mix(backdrop, theme.horizon, strength))
    if shape.bend > 0.9:
        draw_ghost(
            surface, layout, camera, frame, void, mix(void, theme.ghost, shape.bend * 10 - 9)
        )


def _draw_tray(
    surface: pygame.Surface,
    layout: GridLayout,
    grid: Shape,
    theme: Theme,
    backdrop: Colour,
    bend: float,
) -> None:
    """The rim of the flat board, with the names of its files and ranks."""
    frame, files = grid.frame, layout.geometry.files
    margin, half = frame.half_side * MARGIN, grid.sizes[0] * len(files) / 2
    fill, border = (mix(each, backdrop, 2 * bend) for each in (theme.card, theme.horizon))
    tray = square_around(frame.centre + frame.drop * 1j, half + margin)
    paint.box(surface, tray, round(margin * 0.6), fill, border, max(1, round(margin / 12)))
    if bend or margin < 12:
        return
    font = Font(round(margin * 0.58), BOLD)
    for name, centre in zip(files, grid.centres.tolist(), strict=False):
        text.draw(surface, name, font, theme.muted, (centre.real, tray.bottom - margin * 0.6), 0.5)
    for name, centre in zip(
        layout.geometry.ranks, grid.centres[:: len(files)].tolist(), strict=True
    ):
        text.draw(surface, name, font, theme.muted, (tray.left + margin * 0.54, centre.imag), 0.5)
