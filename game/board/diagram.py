"""Small boards: their frame, and still pictures for menus and help."""

import pygame

from game.board.backdrop import MARGIN
from game.board.camera import Camera
from game.board.shape import Frame
from game.board.view import BoardView
from game.match.scene import Scene
from game.ui.theme import Colour, Style
from game.ui.widget import Look, Widget


def framed(rect: pygame.Rect, badge: float) -> Frame:
    """The frame that fills a rectangle."""
    half = min(rect.size) / 2
    radius = half - badge * 1.34 if badge else half * 0.95
    return Frame(complex(*rect.center), max(radius, 4), max(half / (1 + MARGIN) - 1, 8), badge)


class Diagram(Widget):
    """A scene drawn by the game's own board, once for each size and theme."""

    def __init__(self, scene: Scene, points: float, camera: Camera | None = None) -> None:
        self._view = BoardView(scene)
        self._view.glide.to(camera or Camera(), 0)
        self._points = points
        self._drawn: tuple[object, pygame.Surface] | None = None

    def width(self, style: Style) -> int:
        return style.px(self._points)

    def height(self, style: Style, width: int) -> int:
        return min(width, style.px(self._points))

    def draw(self, surface: pygame.Surface, look: Look) -> None:
        picture = self.picture(
            self.height(look.style, self.rect.width), look.style, look.style.theme.card
        )
        surface.blit(picture, picture.get_rect(center=self.rect.center))

    def picture(self, side: int, style: Style, backdrop: Colour) -> pygame.Surface:
        key = (side, style.theme, backdrop)
        if not self._drawn or self._drawn[0] != key:
            picture = pygame.Surface((side, side), 0, 32)
            self._view.place(picture.get_rect(), framed(picture.get_rect(), 0))
            self._view.draw(picture, style.theme, backdrop)
            self._drawn = key, picture
        return self._drawn[1]
