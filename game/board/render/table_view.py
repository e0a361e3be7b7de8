"""What only the table view has: boards with thickness, and stacks of translucent levels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pygame

from game.board.render.backdrop import Fade
from game.board.render.tiles import SUPERSAMPLE_BELOW
from game.board.shape import Shape, Slab
from game.ui.paint import Points, pairs
from game.ui.theme import INK, Colour, mix
from rules.geometry import Tile

_SEE_THROUGH = 190  # of 255: how much of what lies behind shows through a level that is in the way


class TiltedSlab(NamedTuple):
    slab: Slab
    top: Points  # the slab's outline on screen
    translucent: bool


def stack_of(slabs: Sequence[Slab], shape: Shape, focus: Tile | None) -> list[TiltedSlab]:
    """From back to front. Those that hide part of the one with the focus are translucent."""
    assert shape.projection
    stack = [TiltedSlab(slab, shape.projection(slab.outline, slab.height), False) for slab in slabs]
    stack.sort(key=lambda level: (level.slab.height, (level.top[0] + level.top[2]).imag))
    focused = next((each for each in stack if focus in each.slab.tiles), None)
    if not focused or len(stack) == 1:
        return stack
    first = shape.index[focused.slab.tiles[0]]
    cells = shape.centres[first : first + len(focused.slab.tiles)]
    return [
        each._replace(
            translucent=each.slab.height > focused.slab.height
            and bool(covers(each.top, cells).any())
        )
        for each in stack
    ]


def _sides(outline: Points) -> Points:
    return np.concatenate((outline[1:], outline[:1])) - outline


def covers(outline: Points, points: Points) -> np.typing.NDArray[np.bool_]:
    """Which points lie in a convex outline."""
    sides = ((points[:, None] - outline) * _sides(outline).conj()).imag
    return np.asarray((sides > 0).all(axis=1) | (sides < 0).all(axis=1))


def draw_slab(surface: pygame.Surface, shape: Shape, slab: Slab, fill: Colour, fade: Fade) -> None:
    assert shape.projection
    top, bottom = (shape.projection(slab.outline, slab.height - slab.thickness * n) for n in (0, 1))
    uppers, lowers, ways = pairs(top), pairs(bottom), _sides(top)
    rim = fade(fade.theme.horizon)
    for side in np.flatnonzero(ways.real > 0).tolist():  # those that face the player
        following, lit = (side + 1) % len(top), ways[side].imag / abs(ways[side])
        colour = fade(mix(fade.theme.horizon, INK, 0.55 - 0.2 * lit))
        face = uppers[side], uppers[following], lowers[following], lowers[side]
        pygame.draw.polygon(surface, colour, face)
    pygame.draw.polygon(surface, fade(fill), uppers)
    pygame.draw.lines(surface, rim, True, uppers, max(2, round(abs(top[0] - bottom[0]) / 6)))


def _area(surface: pygame.Surface, outline: Points, margin: float) -> pygame.Rect:
    first, *rest = (pygame.Rect(corner, (1, 1)) for corner in pairs(outline))
    return first.unionall(rest).inflate(margin, 2 * margin).clip(surface.get_clip())


@contextmanager
def smoothed(
    surface: pygame.Surface, shape: Shape, slab: Slab, *, quick: bool
) -> Iterator[tuple[pygame.Surface, Shape]]:
    """At rest, a canvas and shape of twice the size, which are scaled down over the slab."""
    assert shape.top_view
    assert shape.projection
    if quick or shape.viewport.radius >= SUPERSAMPLE_BELOW:
        yield surface, shape
        return
    margin = 4 + 2 * slab.thickness * shape.projection.magnification(slab.outline).max()
    area = _area(surface, shape.projection(slab.outline, slab.height), margin)
    if not area:
        yield surface, shape
        return
    canvas = pygame.transform.scale_by(window := surface.subsurface(area), 2)
    yield canvas, shape.top_view.through(shape.projection.doubled(complex(*area.topleft)))
    pygame.transform.smoothscale(canvas, area.size, window)


@contextmanager
def translucently(surface: pygame.Surface, level: TiltedSlab, headroom: float) -> Iterator[None]:
    """What is drawn meanwhile comes out translucent."""
    if not level.translucent:
        yield
        return
    area = _area(surface, level.top, headroom)
    behind = surface.subsurface(area).copy() if area else pygame.Surface((0, 0))
    yield
    behind.set_alpha(_SEE_THROUGH)
    surface.blit(behind, area)
