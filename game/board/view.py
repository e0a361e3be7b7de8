"""One board on screen: it animates toward the scene it was last given, draws, and picks."""

import math
from collections.abc import Callable, Hashable

import pygame

from game.board import ground, steering
from game.board.backdrop import draw_backdrop, draw_horizon
from game.board.badges import Badges
from game.board.camera import Camera, Glide, ease
from game.board.effects import Effect
from game.board.figures import draw_piece
from game.board.layouts import DiskLayout, GridLayout, Layout, Morph, layout_of
from game.board.painter import Painter
from game.board.shape import Frame, Shape, Spot
from game.match.scene import Scene
from game.ui.commands import Command
from game.ui.paint import xy
from game.ui.theme import Colour, Theme
from rules.geometry import Geometry, Tile

MORPH_SECONDS = 0.75
_HOLE = (255, 0, 255)
_REST_SECONDS = 0.08  # a pause this long in a drag is a rest, and worth the fine drawing


class BoardView:
    def __init__(self, scene: Scene, geometry: Geometry | None = None) -> None:
        self.scene = scene
        self.layout = layout_of(geometry or scene.geometry)  # the one shown, or being morphed to
        self.glide = Glide(Camera())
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
        self._pictures: dict[Hashable, tuple[Hashable, pygame.Surface]] = {}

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

    @property
    def shifting(self) -> bool:
        """Whether the tiles are on the move."""
        return self.glide.moving or self._morph is not None

    def finish(self) -> None:
        """Skip to the end of every animation."""
        self.advance(1000)
        self._rested = math.inf

    def advance(self, seconds: float) -> bool:
        """True if the picture has changed."""
        changed = bool(self.effects) or self._rested < _REST_SECONDS
        self._rested += seconds
        self.glide.advance(seconds)
        if self._morph:
            way = 1 if self.layout is self._morph.disk else -1
            self._bend = max(0, min(self._bend + way * seconds / MORPH_SECONDS, 1))
            if self._bend == (way > 0):
                self._morph = None
        if self._shaped != (state := (self.glide.current, self.frame, self._bend)):
            self._shaped, self._rested, changed = state, 0, True
            self.shape = self._shape_now()
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.progress < 1]
        return self._advance_badges(seconds) or changed

    def _shape_now(self) -> Shape:
        if self._morph and 0 < self._bend < 1:
            return self._morph.shape(self.glide.current, self.frame, ease(self._bend))
        return self._layouts()[0].shape(self.glide.current, self.frame)

    def _layouts(self) -> list[Layout]:
        """Those that the shape is made of."""
        if not self._morph:
            return [self.layout]
        grid, disk = self._morph.grid, self._morph.disk
        return [grid] if self._bend == 0 else [disk] if self._bend == 1 else [grid, disk]

    def _advance_badges(self, seconds: float) -> bool:
        tiles = self.scene.shown
        if self._aimed != (aim := (self.layout, self.glide.target, self.frame, tiles)):
            self._aimed = aim
            self.badges.aim(self.layout.shape(self.glide.target, self.frame), tiles)
        if not self.badges.moving and self._rested:
            return False
        self.badges.advance(seconds, self.frame, max(0, self.shape.bend * 3 - 2))
        return True

    def tile_at(self, point: complex) -> Tile | None:
        """What the player sees at a point, wherever an animation has got to."""
        return self.badges.tile_at(point) or self.shape.tile_at(point, list(self.scene.pieces))

    def spot(self, tile: Tile) -> Spot:
        """The place to click for a tile."""
        return self.badges.spots.get(tile) or self.shape.spots[tile]

    def draw(
        self, surface: pygame.Surface, theme: Theme, backdrop: Colour, dragged: Tile | None = None
    ) -> None:
        clip = surface.get_clip()
        surface.set_clip(self.rect.clip(clip))
        layouts, camera = self._layouts(), self.glide.current
        quick, bend = self.shifting or self._rested < _REST_SECONDS, self.shape.bend
        geometry = layouts[-1].geometry
        painter = Painter(
            surface, theme, geometry, self.shape, self.scene, self.badges.spots, quick
        )
        if quick:
            if bend == 1:
                surface.blit(self._empty_disk(theme, backdrop), self.rect)
            else:
                draw_backdrop(surface, layouts, camera, self.frame, bend, theme, backdrop)
            ground.draw_quick(surface, layouts[-1], self.shape, camera, theme, painter.tints)
        else:
            surface.blit(self._fine_ground(theme, backdrop), self.rect)
            for tile, tint in painter.tints.items():
                ground.draw_tint(surface, self.shape, tile, tint)
        lifted = {effect.hides for effect in self.effects} | {dragged}
        painter.draw(lifted, self._arrows())
        if self.shape.zoom > 1:
            surface.blit(self._porthole(theme, backdrop), self.rect)
            draw_horizon(surface, self.frame, theme.horizon)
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
        return steering.arrows(self.layout, self.scene.cursor, self.glide.target)

    def _kept(
        self, slot: Hashable, key: Hashable, draw: Callable[[pygame.Surface, Frame], None]
    ) -> pygame.Surface:
        """A picture the size of the board's rectangle, drawn again only when `key` changes."""
        key = (key, self.frame, tuple(self.rect))
        if slot not in self._pictures or self._pictures[slot][0] != key:
            picture = pygame.Surface(self.rect.size, 0, 32)
            draw(
                picture, self.frame._replace(centre=self.frame.centre - complex(*self.rect.topleft))
            )
            self._pictures[slot] = key, picture
        return self._pictures[slot][1]

    def _empty_disk(self, theme: Theme, backdrop: Colour) -> pygame.Surface:
        def draw(picture: pygame.Surface, frame: Frame) -> None:
            draw_backdrop(picture, self._layouts(), Camera(), frame, 1, theme, backdrop)

        return self._kept("empty disk", (theme, backdrop), draw)

    def _porthole(self, theme: Theme, backdrop: Colour) -> pygame.Surface:
        """Everything outside the disk, to crop a zoomed board with."""

        def draw(picture: pygame.Surface, frame: Frame) -> None:
            picture.blit(self._empty_disk(theme, backdrop))
            pygame.draw.circle(picture, _HOLE, xy(frame.centre), frame.radius + 1)
            picture.set_colorkey(_HOLE, pygame.RLEACCEL)

        return self._kept("porthole", (theme, backdrop), draw)

    def _fine_ground(self, theme: Theme, backdrop: Colour) -> pygame.Surface:
        layout, camera, bend = self.layout, self.glide.current, self.shape.bend

        def draw(picture: pygame.Surface, frame: Frame) -> None:
            draw_backdrop(picture, [layout], camera, frame, bend, theme, backdrop)
            ground.draw_fine(picture, layout, layout.shape(camera, frame), camera, theme)

        key = layout, camera if bend else camera.facing, theme, backdrop
        return self._kept(("ground", bend), key, draw)
