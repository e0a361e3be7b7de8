"""The small board, which shows whichever geometry the big one does not.

It is drawn a frame after the big one, so that what the player is looking at never waits for it.
"""

import pygame

from game.board.camera import Camera
from game.board.diagram import framed
from game.board.view import BoardView
from game.match.scene import Scene
from game.ui.theme import Style
from game.ui.widget import Look, Widget
from rules.geometry import Geometry, Tile

_FADE_SECONDS = 0.35
_LEAST_POINTS = 110  # any smaller, and it would be a smudge


class SideBoard(Widget):
    stretch = True

    def __init__(self, scene: Scene, geometry: Geometry) -> None:
        self.view = BoardView(scene, geometry)
        self._picture = pygame.Surface((0, 0), 0, 32)
        self._drawn: tuple[object, ...] = ()
        self._old: pygame.Surface | None = None  # the other geometry, fading out
        self._fade = 0.0
        self._behind = self._due = False  # it has let this frame go by, or an earlier one
        self.stale = False

    def show(self, scene: Scene, geometry: Geometry, facing: float) -> None:
        if geometry is not self.view.layout.geometry:
            self._old, self._fade = self._picture.copy(), 1
        self.view.show(scene, geometry)
        self.view.glide.to(Camera(facing=facing), 0)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        side = max(1, min(rect.size))
        self.rect = pygame.Rect(0, 0, side, side).move_to(center=rect.center)
        own = self.rect.move_to(topleft=(0, 0))
        self.view.place(own, framed(own, side * 0.078))
        self.view.finish()

    def tile_at(self, at: tuple[int, int]) -> Tile | None:
        return self.view.tile_at(complex(*at) - complex(*self.rect.topleft))

    def advance(self, seconds: float) -> bool:
        self.stale = self._behind or self._fade > 0
        self._due, self._behind = self._due or self._behind, False
        self._fade = max(0, self._fade - seconds / _FADE_SECONDS)
        return self.stale

    def draw(self, surface: pygame.Surface, look: Look) -> None:
        theme, view = look.style.theme, self.view
        waited, self._due = self._due, False
        if self.rect.width < look.style.px(_LEAST_POINTS):
            return
        if self._drawn != (state := (view.scene, view.shape, theme)):
            fits = self._picture.size == self.rect.size
            # A picture of the wrong size or colours would flicker, so that cannot wait.
            self._behind = not waited and (not self._drawn or (fits and self._drawn[-1] is theme))
            if not self._behind:
                self._drawn = state
                if not fits:
                    self._picture = pygame.Surface(self.rect.size, 0, 32)
                view.draw(self._picture, theme, theme.panel)
        surface.blit(self._picture, self.rect)
        if self._old and self._fade and self._old.size == self.rect.size:
            self._old.set_alpha(round(255 * self._fade))
            surface.blit(self._old, self.rect)
