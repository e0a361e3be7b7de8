"""What only the table view has: boards with thickness, and the order and veiling of levels."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pygame

from game.board.camera import Camera
from game.board.layouts import Layout, Slab
from game.board.lens import Fit, Lens, Pose, fitted
from game.board.shape import Frame, Shape
from game.ui.paint import Points, pairs
from game.ui.theme import INK, Colour, Theme, mix
from rules.geometry import Tile

_VEIL = 190  # of 255: how much of what lies behind shows through a level that is in the way
_HEADROOM = 3  # above the board, for its pieces, in thicknesses


class Level(NamedTuple):
    slab: Slab
    top: Points  # the slab's outline on screen
    veiled: bool


def fit_for(layout: Layout, plan: Shape, pose: Pose) -> Fit:
    frame, slabs = plan.frame, layout.slabs(plan)
    layers = [
        (each.outline, each.height + each.thickness * n) for each in slabs for n in (-1, _HEADROOM)
    ]
    bounds = np.concatenate([outline for outline, _ in layers])
    heights = np.concatenate([np.full(len(outline), height) for outline, height in layers])
    room = frame.radius * (2 + 2j) if plan.bend else frame.space * (0.97 if len(slabs) == 1 else 1)
    if len(slabs) > 1:
        room -= min(room.real / 4, frame.badge * 4)  # for the levels' names
    return fitted(pose, frame.centre, frame.radius, bounds, heights, room)


def lens_for(pose: Pose, frame: Frame, fit: Fit, bend: float) -> Lens:
    return Lens(pose, frame.centre, frame.radius, fit, frame.sink * (1 - bend))


def shape_of(layout: Layout, camera: Camera, pose: Pose, frame: Frame) -> Shape:
    plan = layout.shape(camera, frame, pose.tilt)
    if not pose.tilt:
        return plan
    return plan.through(lens_for(pose, frame, fit_for(layout, plan, pose), plan.bend))


def levels_of(layout: Layout, shape: Shape, focus: Tile | None) -> list[Level]:
    """From back to front. Those that hide part of the one with the focus are veiled."""
    assert shape.plan
    assert shape.lens
    lens, slabs = shape.lens, layout.slabs(shape.plan)
    slabs.sort(key=lambda slab: (slab.height, float(lens.magnification(slab.outline.mean()))))
    levels = [Level(slab, lens(slab.outline, slab.height), False) for slab in slabs]
    focused = next((each for each in levels if focus in each.slab.tiles), None)
    if not focused or len(levels) == 1:
        return levels
    first = shape.index[focused.slab.tiles[0]]
    cells = shape.centres[first : first + len(focused.slab.tiles)]
    return [
        each._replace(
            veiled=each.slab.height > focused.slab.height and bool(covers(each.top, cells).any())
        )
        for each in levels
    ]


def covers(outline: Points, points: Points) -> np.typing.NDArray[np.bool_]:
    """Which points lie in a convex outline."""
    sides = ((points[:, None] - outline) * (np.roll(outline, -1) - outline).conj()).imag
    return np.asarray((sides > 0).all(axis=1) | (sides < 0).all(axis=1))


def draw_slab(
    surface: pygame.Surface,
    lens: Lens,
    slab: Slab,
    fill: Colour,
    theme: Theme,
    ground: Colour,
    strength: float,
) -> None:
    top, bottom = (lens(slab.outline, slab.height - slab.thickness * n) for n in (0, 1))
    uppers, lowers, ways = pairs(top), pairs(bottom), np.roll(top, -1) - top
    rim = mix(ground, theme.horizon, strength)
    for side in np.flatnonzero(ways.real > 0).tolist():  # those that face the player
        following, lit = (side + 1) % len(top), ways[side].imag / abs(ways[side])
        colour = mix(ground, mix(theme.horizon, INK, 0.55 - 0.2 * lit), strength)
        face = uppers[side], uppers[following], lowers[following], lowers[side]
        pygame.draw.polygon(surface, colour, face)
        pygame.draw.aalines(surface, colour, True, face)
    pygame.draw.polygon(surface, mix(ground, fill, strength), uppers)
    pygame.draw.lines(surface, rim, True, uppers, 2)
    for nudge in (-0.6 - 0.6j, 0.9 + 0.9j):
        pygame.draw.aalines(surface, rim, True, pairs(top + nudge))


@contextmanager
def veil(surface: pygame.Surface, level: Level, headroom: float) -> Iterator[None]:
    """What is drawn meanwhile comes out translucent."""
    if not level.veiled:
        yield
        return
    first, *rest = (pygame.Rect(corner, (1, 1)) for corner in pairs(level.top))
    area = first.unionall(rest).inflate(headroom, 2 * headroom).clip(surface.get_clip())
    behind = surface.subsurface(area).copy() if area else pygame.Surface((0, 0))
    yield
    behind.set_alpha(_VEIL)
    surface.blit(behind, area)
