"""What lies under the tiles: the flat board's tray, or the disk with its glowing horizon."""

import math
from collections.abc import Sequence

import pygame

from game.board.camera import Camera
from game.board.layouts import GridLayout, Layout, Slab
from game.board.shape import Frame, Shape
from game.ui import paint, text
from game.ui.paint import xy
from game.ui.text import BOLD, Font
from game.ui.theme import Colour, Theme, mix

_GLOW = (0.04, 0.09, 0.16, 0.27)  # from the outermost band in


def square_around(centre: complex, half_side: float) -> pygame.Rect:
    half = math.ceil(half_side)
    return pygame.Rect(round(centre.real) - half, round(centre.imag) - half, 2 * half, 2 * half)


def draw_backdrop(
    surface: pygame.Surface,
    layouts: Sequence[Layout],
    camera: Camera,
    frame: Frame,
    bend: float,
    theme: Theme,
    ground: Colour,
) -> None:
    """In the morph the tray fades out in the first half, and the disk fades in in the second."""
    surface.fill(ground)
    if bend >= 0.5:
        _draw_disk(surface, frame, theme, ground, 2 * bend - 1)
    elif isinstance(grid := layouts[0], GridLayout) and abs(math.sin(camera.facing)) < 1e-6:
        shape = grid.shape(camera, frame)
        for slab in grid.slabs(shape):
            _draw_tray(surface, slab, grid.margin * shape.sizes[0], theme, ground, 1 - 2 * bend)
            if not bend:
                draw_coordinates(surface, grid, shape, slab, theme)


def draw_horizon(surface: pygame.Surface, frame: Frame, colour: Colour) -> None:
    width = max(2, round(frame.radius / 130))
    pygame.draw.aacircle(surface, colour, xy(frame.centre), frame.radius + width - 1, width)


def _draw_disk(
    surface: pygame.Surface, frame: Frame, theme: Theme, ground: Colour, strength: float
) -> None:
    band = max(1, round(frame.radius / 110))
    for place, glow in enumerate(_GLOW if strength == 1 else ()):
        radius = frame.radius + band * (len(_GLOW) - place + 1)
        colour = mix(ground, theme.horizon, glow)
        pygame.draw.circle(surface, colour, xy(frame.centre), radius, band * 2 + 1)
    pygame.draw.circle(surface, mix(ground, theme.void, strength), xy(frame.centre), frame.radius)
    draw_horizon(surface, frame, mix(ground, theme.horizon, strength))


def _draw_tray(
    surface: pygame.Surface,
    slab: Slab,
    margin: float,
    theme: Theme,
    ground: Colour,
    strength: float,
) -> None:
    (left, right), (top, bottom) = (
        (round(each.min()), round(each.max())) for each in (slab.outline.real, slab.outline.imag)
    )
    fill, border = (mix(ground, each, round(strength, 1)) for each in (theme.card, theme.horizon))
    tray = pygame.Rect(left, top, right - left, bottom - top)
    paint.box(surface, tray, round(margin * 0.6), fill, border, max(1, round(margin / 12)))


def draw_coordinates(
    surface: pygame.Surface,
    layout: GridLayout,
    shape: Shape,
    slab: Slab,
    theme: Theme,
    *,
    quick: bool = False,
) -> None:
    """A slice's name and, at rest, the files and ranks along its edges nearest the bottom left."""
    grid, first = layout.geometry, shape.index[slab.tiles[0]]
    cells = shape.centres[first : first + len(slab.tiles)].reshape(len(grid.ranks), -1)
    margin = layout.margin * shape.sizes[first]
    if grid.extra_axes and margin >= 4:
        _draw_name(surface, layout, shape, slab, theme, Font(max(10, round(margin * 0.85)), BOLD))
    if margin < 11 or quick:
        return
    for names, lines in ((grid.files, cells), (grid.ranks, cells.T)):
        edge, inner = max(
            (lines[0], lines[1]),
            (lines[-1], lines[-2]),
            key=lambda pair: (pair[0].mean() * (-1 - 1j)).real,
        )
        for name, at in zip(
            names, edge + (edge - inner) * (0.5 + layout.margin * 0.46), strict=True
        ):
            size = min(max(10, round(margin * 0.58)), round(margin * 1.3 / len(name)))
            sunk = (
                0.45j * size * shape.lens.rise if shape.lens and grid.extra_axes else 0
            )  # a thin rim
            raised = 0.14j * size * name.isalpha()  # or the tail of the g would cross the rim
            text.draw(surface, name, Font(size, BOLD), theme.muted, xy(at + sunk - raised), 0.5)


def _draw_name(
    surface: pygame.Surface, layout: GridLayout, shape: Shape, slab: Slab, theme: Theme, font: Font
) -> None:
    digits = slab.tiles[0].partition(":")[2]
    name = f"{'Level' if len(layout.geometry.extra_axes) == 1 else 'Slice'} {digits}"
    if shape.lens:
        corners = shape.lens(slab.outline, slab.height)
        front = corners[1] - corners[0]
        if layout.airy and abs(front.imag) < 0.25 * abs(front.real):  # turned, piles are in the way
            low = shape.lens(slab.outline, slab.height - slab.thickness).imag.max()
            below = corners.real.mean(), low + font.size * 0.75
            text.draw(surface, name, font, theme.accent, below, 0.5)
            return
        side = 1 if corners.real.mean() > shape.centres.real.mean() + shape.sizes[0] else -1
        at = corners[(corners.real * side).argmax()] + font.size * (0.4 * side - 0.8j)
        text.draw(surface, name, font, theme.accent, xy(at), side < 0)
    else:
        left, right, top = slab.outline.real.min(), slab.outline.real.max(), slab.outline.imag.min()
        name = name if text.width(name, font) <= right - left else digits
        text.draw(surface, name, font, theme.accent, (left + 2, top - font.size * 0.7))
