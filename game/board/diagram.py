"""Small boards: their viewport, and still pictures for menus and help."""

import numpy as np
import pygame

from game.board.camera.mobius import Camera
from game.board.layout.grid import MARGIN
from game.board.layout.registry import layout_of
from game.board.shape import Viewport
from game.board.view import BoardView
from game.interaction.scene import Scene
from game.ui.theme import Colour, Style
from game.ui.widget import UiState, Widget


def viewport_in(rect: pygame.Rect, badge: float) -> Viewport:
    """The viewport that fills a rectangle. Badges stand on the disk's edge, to save room."""
    half = min(rect.size) / 2
    radius, half_side = max(half * 0.965, 4), max(half / (1 + MARGIN) - 1, 8)
    return Viewport(complex(*rect.center), radius, half_side, badge, half - badge * 0.62, radius)


class Diagram(Widget):
    """A scene drawn by the game's own board, once for each size and theme."""

    def __init__(self, scene: Scene, points: float, view: str = "atlas") -> None:
        self._view = BoardView(scene, layout_of(scene.geometry, view))
        self._points = points
        self._drawn: tuple[object, pygame.Surface] | None = None

    def width(self, style: Style) -> int:
        return style.px(self._points)

    def height(self, style: Style, width: int) -> int:
        return min(width, style.px(self._points))

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        side = self.height(ui.style, self.rect.width)
        picture = self.picture(side, ui.style, ui.style.theme.card)
        surface.blit(picture, picture.get_rect(center=self.rect.center))

    def _viewport(self, rect: pygame.Rect) -> Viewport:
        """Close up, where a piece's moves take up only part of a grid."""
        scene, whole = self._view.scene, viewport_in(rect, 0)
        shape = self._view.layout.top_view(Camera(), whole)
        if shape.bend or not scene.selected:
            return whole
        centres = np.array([shape.spots[tile].centre for tile in scene.tiles_to_draw])
        low, high = (complex(end(centres.real), end(centres.imag)) for end in (min, max))
        size = shape.sizes[0]
        across = max((high - low).real, (high - low).imag, 4 * size) + size
        if across > whole.half_side * 1.5:
            return whole
        zoom = rect.width / across
        centre = whole.centre + (whole.centre - (low + high) / 2) * zoom
        return whole._replace(
            centre=centre, half_side=whole.half_side * zoom, radius=whole.radius * zoom
        )

    def picture(self, side: int, style: Style, backdrop: Colour) -> pygame.Surface:
        key = (side, style.theme, backdrop)
        if not self._drawn or self._drawn[0] != key:
            picture = pygame.Surface((side, side), 0, 32)
            self._view.place(picture.get_rect(), self._viewport(picture.get_rect()))
            self._view.draw(picture, style.theme, backdrop)
            self._drawn = key, picture
        return self._drawn[1]
