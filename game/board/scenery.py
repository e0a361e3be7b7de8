"""Everything under the pieces, put together. What is costly and still is drawn once and kept."""

from collections.abc import Callable, Container, Hashable, Sequence
from typing import NamedTuple

import pygame

from game.board import ground
from game.board.backdrop import draw_backdrop, draw_coordinates, draw_horizon
from game.board.camera import Camera
from game.board.furniture import Level, draw_slab, shape_of, slabs_of, smoothed, veil
from game.board.layouts import GridLayout, Layout, Slab
from game.board.lens import Pose
from game.board.painter import Painter
from game.board.shape import Frame, Shape
from game.ui.paint import xy
from game.ui.theme import Colour, Theme
from rules.geometry import Tile

_HOLE = (255, 0, 255)


class Moment(NamedTuple):
    """How a board stands in one frame."""

    rect: pygame.Rect
    layouts: Sequence[Layout]  # two during the morph
    camera: Camera
    pose: Pose
    theme: Theme
    backdrop: Colour


class Scenery:
    def __init__(self) -> None:
        self._pictures: dict[Hashable, tuple[Hashable, pygame.Surface]] = {}

    def draw(self, painter: Painter, now: Moment) -> None:
        surface, shape = painter.surface, painter.shape
        if not painter.quick:
            surface.blit(self._fine(now, shape), now.rect)
            for tile, tint in painter.tints.items():
                ground.draw_tint(surface, shape, tile, tint)
            return
        if shape.lens:
            _draw_table(surface, shape, now, quick=True)
        elif shape.bend == 1:
            surface.blit(self._empty_disk(now, shape.frame), now.rect)
        else:
            draw_backdrop(
                surface, now.layouts, now.camera, shape.frame, shape.bend, now.theme, now.backdrop
            )
        ground.draw_quick(surface, now.layouts[-1], shape, now.camera, now.theme, painter.tints)

    def crop(self, surface: pygame.Surface, now: Moment, frame: Frame) -> None:
        """Cover what a zoomed board has spilled outside the disk."""

        def draw(picture: pygame.Surface, own: Frame) -> None:
            picture.blit(self._empty_disk(now, frame))
            pygame.draw.circle(picture, _HOLE, xy(own.centre), own.radius + 1)
            picture.set_colorkey(_HOLE, pygame.RLEACCEL)

        surface.blit(self._kept("porthole", None, now, frame, draw), now.rect)
        draw_horizon(surface, frame, now.theme.horizon)

    def _kept(
        self,
        slot: Hashable,
        key: Hashable,
        now: Moment,
        frame: Frame,
        draw: Callable[[pygame.Surface, Frame], None],
    ) -> pygame.Surface:
        """A picture the size of the board's rectangle, drawn again only when `key` changes."""
        key = key, frame, tuple(now.rect), now.theme, now.backdrop
        if slot not in self._pictures or self._pictures[slot][0] != key:
            picture = pygame.Surface(now.rect.size, 0, 32)
            draw(picture, frame._replace(centre=frame.centre - complex(*now.rect.topleft)))
            self._pictures[slot] = key, picture
        return self._pictures[slot][1]

    def _empty_disk(self, now: Moment, frame: Frame) -> pygame.Surface:
        def draw(picture: pygame.Surface, own: Frame) -> None:
            draw_backdrop(picture, now.layouts, Camera(), own, 1, now.theme, now.backdrop)

        return self._kept("empty disk", None, now, frame, draw)

    def _fine(self, now: Moment, shown: Shape) -> pygame.Surface:
        layout, camera, bend = now.layouts[-1], now.camera, shown.bend

        def draw(picture: pygame.Surface, own: Frame) -> None:
            shape = shape_of(layout, camera, now.pose, own)
            if shape.lens:
                _draw_table(picture, shape, now, quick=False)
            else:
                draw_backdrop(picture, [layout], camera, own, bend, now.theme, now.backdrop)
            if bend or not shape.lens:
                ground.draw_fine(picture, layout, shape, camera, now.theme)

        key = layout, camera if bend else camera.facing, now.pose
        return self._kept(("ground", bend), key, now, shown.frame, draw)


def _draw_table(surface: pygame.Surface, shape: Shape, now: Moment, *, quick: bool) -> None:
    """A lone slab. In the morph the grid's fades out, and the disk's fades in."""
    theme, bend = now.theme, shape.bend
    layout, fill = (now.layouts[-1], theme.void) if bend >= 0.5 else (now.layouts[0], theme.card)
    plan = shape.plan if shape.plan and bend in (0, 1) else layout.shape(now.camera, shape.frame)
    (slab,) = slabs_of(layout, plan)
    surface.fill(now.backdrop)
    if isinstance(layout, GridLayout) and not quick:
        _draw_slice(surface, layout, shape, slab, now, {}, quick=False)
        draw_coordinates(surface, layout, shape, slab, theme)
        return
    with smoothed(surface, shape, slab, quick=quick) as (canvas, seen):
        draw_slab(canvas, seen, slab, fill, theme, now.backdrop, abs(2 * bend - 1))


def _draw_slice(
    surface: pygame.Surface,
    layout: GridLayout,
    shape: Shape,
    slab: Slab,
    now: Moment,
    tints: dict[Tile, Colour],
    *,
    quick: bool,
) -> None:
    first = shape.index[slab.tiles[0]]
    with smoothed(surface, shape, slab, quick=quick) as (canvas, seen):
        draw_slab(canvas, seen, slab, now.theme.card, now.theme, now.backdrop, 1)
        part = slice(first, first + len(slab.tiles))
        # Soft edges would be over a quarter of a moving stack's frame, and blur away in motion.
        ground.draw_quick(canvas, layout, seen, now.camera, now.theme, tints, part, soft=not quick)


def draw_stack(
    painter: Painter, now: Moment, levels: Sequence[Level], lifted: Container[Tile | None]
) -> None:
    """With its pieces, level by level, since each hides or veils those below it."""
    surface, shape, layout = painter.surface, painter.shape, now.layouts[0]
    assert isinstance(layout, GridLayout)
    surface.fill(now.backdrop)
    for level in levels:
        tiles = set(level.slab.tiles)
        with veil(surface, level, shape.sizes.max() * 1.5):
            _draw_slice(surface, layout, shape, level.slab, now, painter.tints, quick=painter.quick)
            painter.draw_tiles(tiles, lifted)
        if level.veiled:
            painter.draw_destinations(tiles)
        draw_coordinates(surface, layout, shape, level.slab, now.theme, quick=painter.quick)
    painter.draw_lines()
