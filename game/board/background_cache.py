"""Everything under the pieces. What is costly and still is drawn once and kept."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import pygame

from game.board.camera import Pose
from game.board.layout.base import Layout, slabs_of
from game.board.render import lines, marks, routes, tiles
from game.board.render.backdrop import Fade, draw_horizon
from game.board.render.canvas import Canvas
from game.board.render.painter import draw_pieces_and_marks, draw_table_marks
from game.board.render.table_view import (
    TiltedSlab,
    area_of,
    draw_slab,
    smoothed,
    tilted,
    translucently,
)
from game.board.render.tiles import TileJob
from game.board.shape import Shape, Slab
from game.match.damage import Damage
from game.ui.paint import xy
from game.ui.theme import Colour, Theme

_HOLE = (255, 0, 255)
_MOST_SMOOTHED = 32  # levels; more are always drawn as if they were moving


class BoardState(NamedTuple):
    """How a board stands in one frame."""

    rect: pygame.Rect
    layout: Layout
    pose: Pose
    theme: Theme
    background: Colour
    damage: Damage

    def job(self, colours: Sequence[Colour], slab: Slab | None = None, *, quick: bool) -> TileJob:
        return TileJob(colours, self.theme, quick, slab, self.damage.holes)

    @property
    def fade(self) -> Fade:
        return Fade(self.theme, self.background, self.layout.opacity)


class BackgroundCache:
    def __init__(self) -> None:
        self._pictures: dict[Hashable, tuple[Hashable, pygame.Surface]] = {}

    def draw(self, canvas: Canvas, now: BoardState) -> None:
        surface, shape, theme = canvas.surface, canvas.shape, now.theme
        strength = lines.line_strength(shape, canvas.scene)
        if not canvas.quick:
            key: Hashable = now.layout, shape.camera, now.pose, now.damage
            surface.blit(self._cached(now.layout.name, key, now, shape, _draw_at_rest), now.rect)
            for tile, tint in canvas.tints.items():
                tiles.draw_tint(surface, shape, tile, tint)
            if strength:
                layer = self._cached(f"{now.layout.name} lines", key, now, shape, _draw_lines, True)
                layer.set_alpha(round(255 * strength))
                surface.blit(layer, now.rect)
            return
        if shape.projection:
            surface.fill(now.background)
            slab = slabs_of(now.layout, shape)[0]
            job = now.job(canvas.colours, slab, quick=True)
            _draw_level(surface, shape, now, job, *tilted([slab], shape))
        else:
            if shape.morphing:
                _draw_backdrop(surface, shape, now)
            else:
                key = now.layout, shape.camera.facing
                surface.blit(self._cached("backdrop", key, now, shape, _draw_backdrop), now.rect)
            now.layout.draw_tiles(surface, shape, now.job(canvas.colours, quick=True))
        if strength:
            lines.draw_lines_quickly(surface, shape, now.damage.holes, theme, strength)

    def crop(self, canvas: Canvas, now: BoardState) -> None:
        """Cover what a zoomed board has spilled outside the disk."""

        def draw(picture: pygame.Surface, own: Shape, now: BoardState) -> None:
            _draw_backdrop(picture, own, now)
            pygame.draw.circle(picture, _HOLE, xy(own.viewport.centre), own.radius)
            picture.set_colorkey(_HOLE, pygame.RLEACCEL)

        shape = canvas.shape
        canvas.surface.blit(self._cached("mask", shape.radius, now, shape, draw), now.rect)
        if not canvas.quick:  # the mask's own edge is not smooth
            draw_horizon(canvas.surface, shape, now.theme.horizon)

    def _cached(
        self,
        slot: Hashable,
        key: Hashable,
        now: BoardState,
        shape: Shape,
        draw: Callable[[pygame.Surface, Shape, BoardState], None],
        is_clear: bool = False,
    ) -> pygame.Surface:
        """A picture the size of the board's rectangle, drawn again only when `key` changes."""
        key = key, shape.viewport, tuple(now.rect), now.theme, now.background
        if slot not in self._pictures or self._pictures[slot][0] != key:
            picture = pygame.Surface(now.rect.size, pygame.SRCALPHA * is_clear, 32)
            centre = shape.viewport.centre - complex(*now.rect.topleft)
            viewport = shape.viewport._replace(centre=centre)
            draw(picture, now.layout.shape(shape.camera, now.pose, viewport), now)
            self._pictures[slot] = key, picture
        return self._pictures[slot][1]


def _draw_backdrop(surface: pygame.Surface, shape: Shape, now: BoardState) -> None:
    area = surface.get_clip()  # as a polygon, this was measured to take a third of `fill`'s time
    corners = area.topleft, area.topright, area.bottomright, area.bottomleft
    pygame.draw.polygon(surface, now.background, corners)
    now.layout.draw_backdrop(surface, shape, now.fade)


def _draw_at_rest(surface: pygame.Surface, shape: Shape, now: BoardState) -> None:
    colours = tiles.tile_colours(shape.geometry, now.theme, now.damage, shape.look.muting)
    if shape.projection:
        (level,) = tilted(slabs_of(now.layout, shape), shape)
        job = now.job(colours, level.slab, quick=False)
        surface.fill(now.background)
        _draw_level(surface, shape, now, job, level)
        now.layout.draw_labels(surface, shape, job)
    else:
        _draw_backdrop(surface, shape, now)
        now.layout.draw_tiles(surface, shape, now.job(colours, quick=False))


def _draw_lines(layer: pygame.Surface, shape: Shape, now: BoardState) -> None:
    lines.draw_lines_finely(layer, shape, now.damage.holes, now.theme)


def _draw_level(
    surface: pygame.Surface, shape: Shape, now: BoardState, job: TileJob, level: TiltedSlab
) -> None:
    """A slab and its tiles. Squares are smoothed with the slab; curved tiles smooth themselves."""
    with smoothed(surface, shape, level, quick=job.quick) as (larger, seen, slab):
        draw_slab(larger, slab, getattr(now.theme, now.layout.slab_colour), now.fade)
        if shape.is_flat:
            now.layout.draw_tiles(larger, seen, job)
    if not shape.is_flat:
        now.layout.draw_tiles(surface, shape, job)


def draw_stack(canvas: Canvas, now: BoardState, stack: Sequence[TiltedSlab]) -> None:
    """With its pieces, level by level, since each hides those below it."""
    surface, shape, each = canvas.surface, canvas.shape, len(stack[0].slab.tiles)
    quick, headroom = canvas.quick or len(stack) > _MOST_SMOOTHED, shape.sizes.max() * 1.5
    in_use, clip, fade = set(canvas.scene.tiles_to_draw), surface.get_clip(), now.fade
    surface.fill(now.background)
    for level in stack:
        if now.pose.closeness > 1 and not area_of(level.top, headroom).colliderect(clip):
            continue
        own, first = level.slab.tiles, shape.index[level.slab.tiles[0]]
        whole = now.job(canvas.colours, level.slab, quick=quick)
        with translucently(surface, level, headroom):
            if quick:
                draw_slab(surface, level, getattr(now.theme, now.layout.slab_colour), fade)
                now.layout.draw_tiles(surface, shape, whole)
            else:
                job = now.job(canvas.colours[first : first + each], level.slab, quick=False)
                _draw_level(surface, shape.only(own), now, job, level)
            marks.draw_outlines(canvas, own)
            if used := [tile for tile in own if tile in in_use]:
                draw_pieces_and_marks(canvas, used)
        now.layout.draw_labels(surface, shape, whole)
    routes.draw_routes(canvas)
    routes.draw_arrows(canvas)
    marks.draw_warnings(canvas)
    draw_table_marks(canvas, under_levels=any(level.translucent for level in stack))
