"""What only the table view has: boards with thickness, and stacks of translucent levels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pygame

from game.board.render.backdrop import Fade
from game.board.render.tiles import SUPERSAMPLE_BELOW
from game.board.shape import Shape, Slab
from game.interaction.scene import Scene
from game.ui.paint import Points, pairs
from game.ui.theme import INK, Colour, mix

_SEE_THROUGH = 190  # of 255: how much of what lies behind shows through a level that is in the way
_THINNEST = 3  # pixels; the rim's line covers most of a side this thin


class TiltedSlab(NamedTuple):
    slab: Slab
    top: Points  # the slab's outline on screen
    bottom: Points
    translucent: bool = False


def tilted(slabs: Sequence[Slab], shape: Shape) -> list[TiltedSlab]:
    assert shape.projection
    outlines = np.array([slab.outline for slab in slabs])
    heights = np.array([[slab.height, slab.height - slab.thickness] for slab in slabs])
    tops, bottoms = (shape.projection(outlines, heights[:, [face]]) for face in (0, 1))
    return list(map(TiltedSlab, slabs, tops, bottoms))


def stack_of(slabs: Sequence[Slab], shape: Shape, scene: Scene) -> list[TiltedSlab]:
    """From back to front. Those that hide a destination or the focus's level are translucent."""
    stack = tilted(slabs, shape)
    if len(stack) == 1 or shape.heights is None:
        return stack
    stack.sort(key=lambda level: (level.slab.height, (level.top[0] + level.top[2]).imag))
    focused = next((slab.tiles for slab in slabs if scene.focus in slab.tiles), ())
    wanted = [shape.index[tile] for tile in (*focused, *scene.destinations)]
    points, tops = shape.centres[wanted], np.array([level.top for level in stack])
    may_hide = np.array([[level.slab.height] for level in stack]) > shape.heights[wanted]
    for corners, places in ((tops.real, points.real), (tops.imag, points.imag)):
        may_hide &= (corners.min(axis=1)[:, None] < places) & (
            places < corners.max(axis=1)[:, None]
        )
    levels, behind = np.nonzero(may_hide)
    hiding = set(levels[covers(tops[levels], points[behind])].tolist())
    return [level._replace(translucent=number in hiding) for number, level in enumerate(stack)]


def _sides(outline: Points) -> Points:
    return np.concatenate((outline[..., 1:], outline[..., :1]), axis=-1) - outline


def covers(outline: Points, points: Points) -> np.typing.NDArray[np.bool_]:
    """Which points lie in a convex outline: the same for all, or a row for each."""
    sides = ((points[:, None] - outline) * _sides(outline).conj()).imag
    return np.asarray((sides > 0).all(axis=1) | (sides < 0).all(axis=1))


def draw_slab(surface: pygame.Surface, level: TiltedSlab, fill: Colour, fade: Fade) -> None:
    uppers, thickness = pairs(level.top), abs(complex(level.top[0] - level.bottom[0]))
    lowers = pairs(level.bottom) if thickness > _THINNEST else []
    for side, way in enumerate(_sides(level.top).tolist() if lowers else ()):
        if way.real > 0:  # it faces the player
            following, lit = (side + 1) % len(uppers), way.imag / abs(way)
            colour = fade(mix(fade.theme.horizon, INK, 0.55 - 0.2 * lit))
            face = uppers[side], uppers[following], lowers[following], lowers[side]
            pygame.draw.polygon(surface, colour, face)
    pygame.draw.polygon(surface, fade(fill), uppers)
    width = max(2, round(thickness / 6))
    pygame.draw.lines(surface, fade(fade.theme.horizon), True, uppers, width)


def area_of(outline: Points, margin: float) -> pygame.Rect:
    first, *rest = (pygame.Rect(corner, (1, 1)) for corner in pairs(outline))
    return first.unionall(rest).inflate(margin, 2 * margin)


@contextmanager
def smoothed(
    surface: pygame.Surface, shape: Shape, level: TiltedSlab, *, quick: bool
) -> Iterator[tuple[pygame.Surface, Shape, TiltedSlab]]:
    """At rest, a canvas, shape and slab of twice the size, which are scaled down over the slab."""
    assert shape.top_view
    assert shape.projection
    slab, area = level.slab, None
    if not quick and shape.viewport.radius < SUPERSAMPLE_BELOW:
        margin = 4 + 2 * slab.thickness * shape.projection.magnification(slab.outline).max()
        area = area_of(level.top, margin).clip(surface.get_clip())
    if not area:
        yield surface, shape, level
        return
    canvas = pygame.transform.scale_by(window := surface.subsurface(area), 2)
    doubled = shape.top_view.through(shape.projection.doubled(complex(*area.topleft)))
    yield canvas, doubled, tilted([slab], doubled)[0]
    pygame.transform.smoothscale(canvas, area.size, window)


@contextmanager
def translucently(surface: pygame.Surface, level: TiltedSlab, headroom: float) -> Iterator[None]:
    """What is drawn meanwhile comes out translucent."""
    if not level.translucent:
        yield
        return
    area = area_of(level.top, headroom).clip(surface.get_clip())
    behind = surface.subsurface(area).copy() if area else pygame.Surface((0, 0))
    yield
    behind.set_alpha(_SEE_THROUGH)
    surface.blit(behind, area)
