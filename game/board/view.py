"""One board on screen: it animates toward the scene it was last given, draws, and picks."""

import math
from collections.abc import Hashable

import pygame

from game.board import steering
from game.board.badges import Badges
from game.board.camera import Camera, Glide, ease
from game.board.effects import Effect
from game.board.figures import draw_piece
from game.board.furniture import Level, fit_for, lens_for, levels_of, plan_of, shape_of
from game.board.layouts import DiskLayout, GridLayout, Layout, Morph, layout_of
from game.board.lens import Pose
from game.board.painter import Painter
from game.board.picking import pick
from game.board.scenery import Moment, Scenery, draw_stack
from game.board.shape import Frame, Shape, Spot
from game.match.scene import Scene
from game.ui.commands import Command
from game.ui.theme import Colour, Theme
from rules.geometry import Geometry, Tile

MORPH_SECONDS = 0.75
_REST_SECONDS = 0.08  # a pause this long in a drag is a rest, and worth the fine drawing


class BoardView:
    def __init__(self, scene: Scene, geometry: Geometry | None = None) -> None:
        self.scene = scene
        self.layout = layout_of(geometry or scene.geometry)  # the one shown, or being morphed to
        self.glide = Glide(Camera())
        self.pose = Glide(Pose())
        self.levels: list[Level] = []  # in the table view
        self.effects: list[Effect] = []
        self.rect = pygame.Rect()
        self.frame = Frame(0, 1, 8, 0)
        self.shape = self.layout.shape(self.glide.current, self.frame)
        self.badges = Badges()
        self._morph: Morph | None = None
        self._bend = self.shape.bend
        self._aimed: Hashable = None
        self._shaped: Hashable = None
        self._rested = math.inf  # seconds since the tiles last moved
        self._scenery = Scenery()

    def place(self, rect: pygame.Rect, frame: Frame) -> None:
        if (rect, frame) != (self.rect, self.frame):
            self.rect, self.frame = rect, frame
            self.finish()

    def show(self, scene: Scene, geometry: Geometry | None = None) -> None:
        self.scene, layout = scene, layout_of(geometry or scene.geometry)
        if type(layout) is not type(self.layout) and not self._morph:  # else it runs backward
            grid, disk = (layout, self.layout) if self._bend else (self.layout, layout)
            assert isinstance(grid, GridLayout)
            assert isinstance(disk, DiskLayout)
            self._morph = Morph(grid, disk, self.glide.current)
        self.layout = layout
        if self._morph or layout.index is self.shape.index:
            self._find_levels()
        else:
            self.finish()  # another grid altogether, so there is nothing to animate

    def _find_levels(self) -> None:
        layouts = self._layouts()
        layout = layouts[-1] if self.shape.bend >= 0.5 else layouts[0]
        flat = (
            self.shape
            if len(layouts) == 1 or not self.shape.lens
            else self._plan(layout).through(self.shape.lens)
        )
        self.levels = levels_of(layout, flat, self.scene.focus) if flat.lens else []

    @property
    def shifting(self) -> bool:
        """Whether the tiles are on the move."""
        return self.glide.moving or self.pose.moving or self._morph is not None

    def finish(self) -> None:
        """Skip to the end of every animation."""
        self.advance(1000)
        self._rested = math.inf

    def advance(self, seconds: float) -> bool:
        """True if the picture has changed."""
        changed = bool(self.effects) or self._rested < _REST_SECONDS
        self._rested += seconds
        self.glide.advance(seconds)
        self.pose.advance(seconds)
        if self._morph:
            way = 1 if self.layout is self._morph.disk else -1
            self._bend = max(0, min(self._bend + way * seconds / MORPH_SECONDS, 1))
            if self._bend == (way > 0):
                self._morph = None
        if self._shaped != (
            state := (self.glide.current, self.pose.current, self.frame, self._bend, self.layout)
        ):
            self._shaped, self._rested, changed = state, 0, True
            self.shape = self._shape_now()
            self._find_levels()
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.progress < 1]
        return self._advance_badges(seconds) or changed

    def _plan(self, layout: Layout) -> Shape:
        return plan_of(layout, self.glide.current, self.frame, self.pose.current.tilt)

    def _shape_now(self) -> Shape:
        pose, layouts = self.pose.current, self._layouts()
        plans = list(map(self._plan, layouts)) if pose.tilt or len(layouts) == 1 else []
        morphing = self._morph if len(layouts) > 1 else None
        plan = (
            morphing.shape(self.glide.current, self.frame, ease(self._bend))
            if morphing
            else plans[0]
        )
        if not pose.tilt:
            return plan
        fits = [fit_for(*each, pose) for each in zip(layouts, plans, strict=True)]
        return plan.through(
            lens_for(pose, self.frame, fits[0].toward(fits[-1], plan.bend), plan.bend)
        )

    def goal(self, pose: Pose | None = None) -> Shape:
        """The shape once everything has come to rest."""
        return shape_of(self.layout, self.glide.target, pose or self.pose.target, self.frame)

    def _layouts(self) -> list[Layout]:
        """Those that the shape is made of."""
        if not self._morph:
            return [self.layout]
        grid, disk = self._morph.grid, self._morph.disk
        return [grid] if self._bend == 0 else [disk] if self._bend == 1 else [grid, disk]

    def _advance_badges(self, seconds: float) -> bool:
        tiles = self.scene.shown
        if self._aimed != (
            aim := (self.layout, self.glide.target, self.pose.target, self.frame, tiles)
        ):
            self._aimed = aim
            on_its_way = self._morph or (self.shape.bend and self.shifting)
            self.badges.aim(self.goal() if on_its_way else self.shape, tiles)
        if not self.badges.moving and self._rested:
            return False
        self.badges.advance(seconds, self.shape, max(0, self.shape.bend * 3 - 2))
        return True

    def tile_at(self, point: complex) -> Tile | None:
        """What the player sees at a point, wherever an animation has got to."""
        if tile := self.badges.tile_at(point):
            return tile
        if self.levels:
            return pick(self.shape, self.levels, self.scene, point)
        return self.shape.tile_at(point, list(self.scene.pieces))

    def spot(self, tile: Tile) -> Spot:
        """The place to click for a tile."""
        return self.badges.spots.get(tile) or self.shape.spots[tile]

    def draw(
        self, surface: pygame.Surface, theme: Theme, backdrop: Colour, dragged: Tile | None = None
    ) -> None:
        clip = surface.get_clip()
        surface.set_clip(self.rect.clip(clip))
        layouts, quick = self._layouts(), self.shifting or self._rested < _REST_SECONDS
        painter = Painter(
            surface, theme, layouts[-1].geometry, self.shape, self.scene, self.badges.spots, quick
        )
        lifted = {effect.hides for effect in self.effects} | {dragged}
        now = Moment(self.rect, layouts, self.glide.current, self.pose.current, theme, backdrop)
        if len(self.levels) > 1:
            draw_stack(painter, now, self.levels, lifted)
        else:
            self._scenery.draw(painter, now)
            painter.draw(lifted, self._arrows())
        if self.shape.zoom > 1 and not self.levels:
            self._scenery.crop(surface, now, self.frame)
        painter.draw_badges(lifted)
        for effect in self.effects:
            if effect.age >= 0:
                effect.draw(surface, self.shape, theme)
        surface.set_clip(clip)

    def draw_in_hand(self, surface: pygame.Surface, tile: Tile, at: complex) -> None:
        piece = self.scene.pieces[tile]
        size = self.frame.half_side / (4 + 2.5 * self.shape.bend)  # most curved tiles are smaller
        draw_piece(surface, piece, at, size)

    def _arrows(self) -> list[Command]:
        """Shown on the disk alone: on the grid they go without saying."""
        steered = self.shape.bend == 1 and self.layout.geometry is self.scene.geometry
        if not steered or not self.scene.cursor or self._morph:
            return []
        return steering.arrows(self.layout, self.scene.cursor, self.glide.target, self.pose.target)
