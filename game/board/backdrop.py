"""What lies under the tiles: the flat board's tray, or the disk with its glowing horizon."""

import math
from collections.abc import Sequence

import pygame

from game.board.camera import Camera
from game.board.layouts import GridLayout, Layout
from game.board.shape import Frame, Shape
from game.ui import paint, text
from game.ui.paint import xy
from game.ui.text import BOLD, Font
from game.ui.theme import Colour, Theme, mix

MARGIN = 0.07  # round the grid, for its coordinates, as a share of half its side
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
        _draw_tray(surface, grid, grid.shape(camera, frame), theme, ground, 1 - 2 * bend)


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
    layout: GridLayout,
    grid: Shape,
    theme: Theme,
    ground: Colour,
    strength: float,
) -> None:
    frame, files, ranks = grid.frame, layout.geometry.files, layout.geometry.ranks
    margin, half = frame.half_side * MARGIN, grid.sizes[0] * len(files) / 2
    tray = square_around(frame.centre + frame.drop * 1j, half + margin)
    fill, border = (mix(ground, each, round(strength, 1)) for each in (theme.card, theme.horizon))
    paint.box(surface, tray, round(margin * 0.6), fill, border, max(1, round(margin / 12)))
    if strength < 1 or margin < 11:
        return
    font, centres = Font(max(10, round(margin * 0.58)), BOLD), grid.centres.tolist()
    for name, centre in zip(files, centres[: len(files)], strict=True):
        text.draw(surface, name, font, theme.muted, (centre.real, tray.bottom - margin * 0.6), 0.5)
    for name, centre in zip(ranks, centres[:: len(files)], strict=True):
        fitted = font._replace(size=min(font.size, round(margin * 1.3 / len(name))))
        text.draw(surface, name, fitted, theme.muted, (tray.left + margin * 0.54, centre.imag), 0.5)
