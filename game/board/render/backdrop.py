"""What lies under the tiles: the flat board's tray, the atlas's, or the disk with its horizon."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from game.board.shape import Shape, Slab
from game.ui import paint
from game.ui.paint import Points, xy
from game.ui.theme import INK, PAPER, Colour, Theme, mix

_LEAST_ROUNDED = 4  # pixels; hundreds of tiny slices are not worth rounding one by one
_GLOW = (0.04, 0.09, 0.16, 0.27)  # from the outermost band in


@dataclass(frozen=True)
class Fade:
    """Called with a colour, it gives that colour partly faded into the background."""

    theme: Theme
    background: Colour
    opacity: float

    def __call__(self, colour: Colour) -> Colour:
        return colour if self.opacity == 1 else mix(self.background, colour, self.opacity)


def draw_horizon(surface: pygame.Surface, shape: Shape, colour: Colour) -> None:
    width = max(2, round(shape.radius / 130))
    draw = pygame.draw.circle if shape.morphing else pygame.draw.aacircle  # it is far cheaper
    draw(surface, colour, xy(shape.viewport.centre), shape.radius + width - 1, width)


def backdrop_outline(shape: Shape) -> Points:
    """Of a curved board, anticlockwise on screen."""
    quarter = np.exp(-0.5j * np.pi * np.linspace(0, 1, 2 + round(14 * shape.rounding**0.5)))
    corner = (1 - 1j) * (1 - shape.rounding) + quarter * shape.rounding
    outline = np.outer((-1j) ** np.arange(4), corner[: -1 if shape.rounding == 1 else None])
    return np.asarray(shape.viewport.centre + shape.radius * outline.ravel())


def draw_plane(surface: pygame.Surface, shape: Shape, fade: Fade) -> None:
    """What curved tiles lie on. Its horizon fades as it turns from a disk into a square."""
    theme = fade.theme
    if shape.rounding == 1:
        _draw_disk(surface, shape, fade)
    elif shape.morphing:
        outline = paint.pairs(backdrop_outline(shape))
        pygame.draw.polygon(surface, fade(theme.void), outline)
        horizon = fade(mix(theme.void, theme.horizon, shape.rounding))
        pygame.draw.lines(surface, horizon, True, outline, 2)
    else:
        rect = pygame.Rect(0, 0, 2 * shape.radius, 2 * shape.radius)
        rect.center = xy(shape.viewport.centre)
        paint.box(surface, rect, round(shape.radius * shape.rounding), theme.void)


def _draw_disk(surface: pygame.Surface, shape: Shape, fade: Fade) -> None:
    band, centre = max(1, round(shape.radius / 110)), xy(shape.viewport.centre)
    for place, glow in enumerate(() if shape.morphing else _GLOW):
        radius = shape.radius + band * (len(_GLOW) - place + 1)
        colour = mix(fade.background, fade.theme.horizon, glow)
        pygame.draw.circle(surface, colour, centre, radius, band * 2 + 1)
    pygame.draw.circle(surface, fade(fade.theme.void), centre, shape.radius)
    draw_horizon(surface, shape, fade(fade.theme.horizon))


def draw_bulge(surface: pygame.Surface, shape: Shape) -> None:
    """The light and shade that make a ball of a disk. They are the last to come in a flow."""
    if opacity := round(255 * shape.bulge**6):
        shading = _shading(round(shape.viewport.radius))
        shading.set_alpha(opacity)
        paint.stamp(surface, shading, shape.viewport.centre)


@lru_cache(maxsize=4)
def _shading(radius: int) -> pygame.Surface:
    x, y = (np.mgrid[-radius:radius, -radius:radius] + 0.5) / radius
    out = np.hypot(x, y)
    lit = 0.86 * np.sqrt(np.maximum(1 - out**2, 0)) - 0.3 * x - 0.4 * y
    shade, gleam = 150 * (0.8 - lit).clip(0, 1) ** 1.3, 40 * (5 * (lit - 0.8)).clip(0, 1) ** 2
    inside = ((1 - out) * radius + 0.5).clip(0, 1)
    shading = pygame.Surface(x.shape, pygame.SRCALPHA, 32)
    pygame.surfarray.pixels3d(shading)[:] = np.where(gleam[..., None], PAPER, INK)
    pygame.surfarray.pixels_alpha(shading)[:] = (shade + gleam) * inside
    return shading


def draw_shaft(surface: pygame.Surface, levels: Sequence[Slab], fade: Fade) -> None:
    """The walls and corner posts of the box that a stack of levels has been drawn out of."""
    wall, post = (fade(mix(fade.background, fade.theme.horizon, share)) for share in (0.16, 0.7))
    middles = [level.outline.mean() for level in levels]
    # Each corner is drawn in a little, since the trays' own are rounded.
    corners = [
        paint.pairs(middle + (level.outline - middle) * 0.985)
        for level, middle in zip(levels, middles, strict=True)
    ]
    for lower, upper in pairwise(corners):
        for side in range(4):
            face = lower[side - 1], lower[side], upper[side], upper[side - 1]
            pygame.draw.polygon(surface, wall, face)
        for foot, head in zip(lower, upper, strict=True):
            pygame.draw.aaline(surface, post, foot, head)


def draw_trays(surface: pygame.Surface, slabs: Sequence[Slab], margin: float, fade: Fade) -> None:
    fade = replace(fade, opacity=round(fade.opacity, 1))  # since corners are cached by colour
    fill, border = fade(fade.theme.card), fade(fade.theme.horizon)
    corners = np.array([slab.outline for slab in slabs]).round()
    xs, ys = corners.real, corners.imag
    radius, width = round(margin * 0.6), max(1, round(margin / 12))
    for tray in np.transpose([xs.min(1), ys.min(1), np.ptp(xs, 1), np.ptp(ys, 1)]).tolist():
        if radius > _LEAST_ROUNDED or len(slabs) == 1:
            paint.box(surface, pygame.Rect(tray), radius, fill, border, width)
        else:
            surface.fill(fill, surface.fill(border, tray).inflate(-2 * width, -2 * width))
