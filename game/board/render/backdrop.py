"""What lies under the tiles: the flat board's tray, or the disk with its glowing horizon."""

import pygame

from game.board.shape import Shape, Slab
from game.ui import paint
from game.ui.paint import xy
from game.ui.theme import Colour, Theme, mix

_GLOW = (0.04, 0.09, 0.16, 0.27)  # from the outermost band in


def draw_horizon(surface: pygame.Surface, shape: Shape, colour: Colour) -> None:
    width = max(2, round(shape.radius / 130))
    draw = pygame.draw.circle if shape.morphing else pygame.draw.aacircle  # it is far cheaper
    draw(surface, colour, xy(shape.frame.centre), shape.radius + width - 1, width)


def draw_round_backdrop(
    surface: pygame.Surface, shape: Shape, theme: Theme, ground: Colour, strength: float
) -> None:
    band, centre = max(1, round(shape.radius / 110)), xy(shape.frame.centre)
    for place, glow in enumerate(() if shape.morphing else _GLOW):
        radius = shape.radius + band * (len(_GLOW) - place + 1)
        pygame.draw.circle(surface, mix(ground, theme.horizon, glow), centre, radius, band * 2 + 1)
    pygame.draw.circle(surface, mix(ground, theme.void, strength), centre, shape.radius)
    draw_horizon(surface, shape, mix(ground, theme.horizon, strength))


def draw_tray(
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
