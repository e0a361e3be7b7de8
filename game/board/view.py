"""One board on screen: it animates toward the scene it was last given, draws, and picks."""

import math
from collections.abc import Hashable

import pygame

from game.board.arrow_keys import Steps
from game.board.background_cache import BackgroundCache, BoardState, draw_stack
from game.board.badges import Badges
from game.board.camera import Camera, Glide, Pose, ease
from game.board.copies import copied_tile_at
from game.board.layout.base import Layout, slabs_of
from game.board.layout.grid import shadow_spots
from game.board.layout.morph import MORPH_SECONDS
from game.board.layout.registry import Flow, flow, next_on_the_way
from game.board.render.canvas import Canvas
from game.board.render.effects import Effect
from game.board.render.fall import Fall
from game.board.render.marks import draw_key_hints
from game.board.render.painter import draw_badges, draw_scene, draw_shadows
from game.board.render.pieces import draw_piece
from game.board.render.solid import draw_solid
from game.board.render.table_view import TiltedSlab, stack_of
from game.board.shape import Shape, Spot, Viewport
from game.board.solid import Solid
from game.board.table_marks import NO_MARKS, TableMarks, table_marks
from game.board.table_picking import pick, pick_mark
from game.interaction.scene import Scene, is_curved
from game.ui.theme import Colour, Theme
from rules.geometry import Tile

_MOST_CROPPED = 2  # the last fall ends the game, and is left in view
_REST_SECONDS = 0.08  # a pause this long in a drag is a rest, and worth the fine drawing


class BoardView:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.scene = scene
        self.layout = layout  # the one shown, or being flowed to
        self.camera, self.pose = Glide(Camera()), Glide(Pose())
        self.rect, self.viewport = pygame.Rect(), Viewport(0, 1, 8, 0, 1, 1)
        self._cropped: float = self._crop_wanted  # as drawn now
        self.shape = self.final_shape()
        self.stack: list[TiltedSlab] = []  # in the table view
        self.effects: list[Effect] = []
        self.badges = Badges()
        self.badges_kings = True  # as well as destinations, where they are too small to hit
        self.key_hints: Steps = {}
        self.shadows_from: Layout | None = None  # of the curved board, if shadows are to be shown
        self._shown = layout  # in this frame, so perhaps a morph
        self._morph: Flow | None = None
        self._progress = 0.0  # of the morph
        self._badge_targets: Hashable = None
        self._shaped: Hashable = None
        self._rested = math.inf  # seconds since the tiles last moved
        self._background = BackgroundCache()
        self._marked: tuple[object, TableMarks] = None, NO_MARKS

    def place(self, rect: pygame.Rect, viewport: Viewport) -> None:
        viewport = viewport.without_rings(self.scene.damage.rings_absent(self.layout.geometry))
        if (rect, viewport) != (self.rect, self.viewport):
            self.rect, self.viewport = rect, viewport
            self.finish()

    def show(self, scene: Scene, layout: Layout) -> None:
        old, new = self.layout.geometry, layout.geometry
        self.scene, self.layout = scene, layout
        if new is not old and is_curved(new) == is_curved(old):  # another size or map, not a shift
            self._shown, self._morph = layout, None
            self.finish()
        self._find_stack()

    @property
    def morphing(self) -> bool:
        return self._shown is not self.layout

    @property
    def moving(self) -> bool:
        """Whether the tiles are on the move."""
        return self.camera.moving or self.pose.moving or self.morphing or bool(self._cropped % 1)

    @property
    def _crop_wanted(self) -> int:
        return min(self.scene.damage.rings_fallen(self.layout.geometry), _MOST_CROPPED)

    def final_shape(self, pose: Pose | None = None) -> Shape:
        """The shape once everything has come to rest."""
        viewport = self.viewport._replace(cropped=self._crop_wanted)
        return self.layout.shape(self.camera.target, pose or self.pose.target, viewport)

    def finish(self) -> None:
        """Skip to the end of every animation."""
        self.advance(1000)
        self._rested = math.inf

    def advance(self, seconds: float) -> bool:
        """True if the picture has changed."""
        changed = bool(self.effects) or self._rested < _REST_SECONDS
        self._rested += seconds
        self.camera.advance(seconds)
        self.pose.advance(seconds)
        self._advance_morph(seconds)
        if not any(
            isinstance(each, Fall) and each.age + seconds < each.seconds for each in self.effects
        ):
            self._cropped += seconds / MORPH_SECONDS  # close in, once the ring has gone
        self._cropped = min(self._cropped, self._crop_wanted)
        cropped = int(self._cropped) + ease(self._cropped % 1)
        state = self.camera.current, self.pose.current, self.viewport._replace(cropped=cropped)
        if self._shaped != (self._shown, state):
            self._shaped, self._rested, changed = (self._shown, state), 0, True
            self.shape = self._shown.shape(*state)
            self._find_stack()
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.progress < 1]
        return self._advance_badges(seconds) or changed

    def _advance_morph(self, seconds: float) -> None:
        """Morph toward the layout. A morph that no longer leads there runs backward."""
        while self.morphing and seconds > 0:
            if not (morph := self._morph):
                end = next_on_the_way(self._shown, self.layout)
                morph = flow(self._shown, end, self.camera.current, self.viewport)
                self._progress = 0
            onward = next_on_the_way(morph.start, self.layout) is morph.end
            left = 1 - self._progress if onward else self._progress
            step = seconds / morph.seconds
            if step >= left:
                self._morph, self._shown = None, morph.end if onward else morph.start
            else:
                self._progress += step if onward else -step
                self._morph, self._shown = morph, morph.at(ease(self._progress))
            seconds -= left * morph.seconds

    def _find_stack(self) -> None:
        shape = self.shape
        slabs = slabs_of(self._shown, shape) if shape.projection else []
        self.stack = stack_of(slabs, shape, self.scene) if slabs else []

    def _advance_badges(self, seconds: float) -> bool:
        scene = self.scene
        wanted = dict.fromkeys((*scene.kings * self.badges_kings, *scene.destinations))
        if self.shape.bulge and self.badges_kings:  # these are small on a disk, but lost on a globe
            ends = (
                tile for route in scene.aids.threats for tile in (route.tiles[0], route.tiles[-1])
            )
            wanted |= dict.fromkeys((*scene.last_move, *sorted(scene.emphasised), *ends))
        tiles = tuple(wanted) if self.layout.movable and not self.morphing else ()
        targets = self.camera.target, self.pose.target, self.viewport, tiles
        if self._badge_targets != targets:
            self._badge_targets = targets
            self.badges.retarget(self.final_shape(), tiles)
        if not self.badges.moving and self._rested:
            return False
        self.badges.advance(seconds, self.shape)
        return True

    @property
    def _is_quick(self) -> bool:
        return self.moving or self._rested < _REST_SECONDS

    @property
    def table(self) -> TableMarks:
        """In the table view, the destinations' marks. They move aside once the board is at rest."""
        if not self.stack:
            return NO_MARKS
        scene, area = self.scene, None if self._is_quick else self.rect
        key = (
            self.shape,
            scene.pieces,
            scene.destinations,
            scene.aids.risks,
            self.badges.spots,
            area,
        )
        if self._marked[0] != key:
            self._marked = key, table_marks(self.shape, scene, self.badges.spots, area)
        return self._marked[1]

    @property
    def shadows(self) -> dict[Tile, Spot]:
        """The pieces that have no tile on this board, and where they wait."""
        if not self.shadows_from or self.morphing:
            return {}
        tiles = tuple(tile for tile in self.scene.pieces if tile not in self.shape.index)
        return shadow_spots(self.shape, self.layout, self.shadows_from, tiles) if tiles else {}

    def tile_at(self, point: complex) -> Tile | None:
        """What the player sees at a point, wherever an animation has got to."""
        if tile := self.badges.tile_at(point):
            return tile
        for tile, spot in self.shadows.items():
            if abs(point - spot.centre) < spot.size / 2:
                return tile
        if self.stack:
            tile = pick_mark(self.shape, self.scene, self.table.marks, point)
            tile = tile or pick(self.shape, self.stack, self.scene, point)
        else:
            tile = self.shape.tile_at(point, list(self.scene.pieces))
        tile = tile or copied_tile_at(self.shape, point)
        return None if tile in self.scene.damage.out_of_reach else tile

    def spot(self, tile: Tile) -> Spot:
        """The place to click for a tile."""
        if mark := self.table.marks.get(tile):
            return Spot(mark.centre, mark.tile_size)
        return self.badges.spots.get(tile) or self.shadows.get(tile) or self.shape.spots[tile]

    def draw(
        self, surface: pygame.Surface, theme: Theme, background: Colour, dragged: Tile | None = None
    ) -> None:
        clip = surface.get_clip()
        surface.set_clip(self.rect.clip(clip))
        lifted = {effect.hides for effect in self.effects if effect.age >= 0} | {dragged}
        badges = {
            tile: spot for tile, spot in self.badges.spots.items() if tile in self.shape.index
        }
        canvas = Canvas(
            surface, theme, self.shape, self.scene, badges, lifted, self._is_quick, self.table
        )
        now = BoardState(
            self.rect, self._shown, self.pose.current, theme, background, self.scene.damage
        )
        if len(self.stack) > 1:
            draw_stack(canvas, now, self.stack)
        elif isinstance(self.shape, Solid):
            surface.fill(background)
            if not now.pose.tilt:
                self._shown.draw_backdrop(surface, self.shape, now.fade)
            draw_solid(canvas, self.shape, self.rect)
        else:
            self._background.draw(canvas, now)
            for effect in self.effects:
                effect.draw_under(surface, self.shape, theme)
            draw_scene(canvas)
        if self.shape.zoom > 1 and not self.stack:
            self._background.crop(canvas, now)
        draw_badges(canvas)
        draw_shadows(canvas, self.shadows)
        if not self.morphing:
            draw_key_hints(canvas, self.key_hints)
        for effect in self.effects:
            if effect.age >= 0:
                effect.draw(surface, self.shape, theme)
        surface.set_clip(clip)

    def draw_in_hand(self, surface: pygame.Surface, tile: Tile, at: complex) -> None:
        size = self.viewport.half_side / self.shape.look.pieces_across
        draw_piece(surface, self.scene.pieces[tile], at, size)
