"""Small boards: still pictures for menus and help, and the live ones beside the big board."""

import numpy as np
import pygame

from game.board.camera import Camera, between, extent, seen_from
from game.board.camera_controller import RECENTRING
from game.board.layout.base import Layout
from game.board.layout.grid import MARGIN
from game.board.layout.registry import layout_of, layouts_of
from game.board.layout.turning import TurningLayout, news
from game.board.shape import Viewport
from game.board.tiling import incircles
from game.board.view import BoardView
from game.interaction.scene import Scene
from game.ui.paint import Points
from game.ui.theme import Colour, Style
from game.ui.widget import UiState, Widget
from rules.geometry import Tile

_FADE_SECONDS = 0.35
_BADGE = 27  # points across
_LEAST_POINTS = 100  # any smaller, and the board would be a smudge
_LEAST_FOR_BADGES = 250
_MOST_ZOOM = 1.5


def viewport_in(rect: pygame.Rect, badge: float) -> Viewport:
    """The viewport that fills a rectangle. Badges stand on the disk's edge, to save room."""
    half = min(rect.size) / 2
    radius, half_side = max(half * 0.965, 4), max(half / (1 + MARGIN) - 1, 8)
    return Viewport(complex(*rect.center), radius, half_side, badge, half - badge * 0.62, radius)


class Diagram(Widget):
    """A scene drawn by the game's own board, once for each size and theme."""

    def __init__(self, scene: Scene, points: float, view: str = "atlas") -> None:
        """The view "cover" is the picture that shows the board's shape best."""
        board = scene.geometry
        self._view = BoardView(
            scene, layouts_of(board)[0] if view == "cover" else layout_of(board, view)
        )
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
        if not shape.is_flat or not scene.selected:
            return whole
        low, high = extent(shape.centres[[shape.index[tile] for tile in scene.tiles_to_draw]])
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


class SideBoard(Widget):
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.view = BoardView(scene, layout)
        self.view.badges_kings = False  # here a badge covers tiles, and the big board shows them
        self.changed = True  # since it was last drawn
        self._picture = pygame.Surface((0, 0), 0, 32)
        self._drawn: tuple[object, ...] = ()
        self._old = self._picture  # another layout, fading out
        self._fade = 0.0
        self._open(0)

    def _open(self, facing: float) -> None:
        view, camera = self.view, Camera(facing=facing)
        if isinstance(view.layout, TurningLayout):
            camera = view.layout.opening(camera, view.scene.pieces)
        self._turned_for = Scene(view.scene.geometry)
        view.camera.to(camera, 0)
        view.finish()

    def show(self, scene: Scene, layout: Layout, facing: float) -> None:
        view = self.view
        swapped = layout is not view.layout
        view.show(scene, layout)
        if swapped or facing != view.camera.target.facing:
            self._old, self._fade = self._picture.copy(), 1
            self._open(facing)

    def recentre(self, recentring: str) -> None:
        """On the selected piece, and as close up as keeps its destinations in view."""
        view, scene, share = self.view, self.view.scene, RECENTRING[recentring]
        camera = Camera(facing=view.camera.target.facing)
        if isinstance(view.layout, TurningLayout):
            tiles, self._turned_for = news(self._turned_for, scene), scene
            camera = camera._replace(slide=view.camera.target.slide)
            camera = view.layout.turned_to(camera, tiles) if tiles and share else view.camera.target
        elif scene.selected and (point := view.layout.point_of(scene.selected)) is not None:
            camera = camera._replace(centre=between(0j, point, share))
            if share == 1 and scene.geometry is view.layout.geometry:
                points = map(view.layout.point_of, (scene.selected, *scene.destinations))
                camera = _framing(camera, np.array(list(points), dtype=complex))
        view.camera.to(camera)

    def height(self, style: Style, width: int) -> int:
        return width

    def place(self, style: Style, rect: pygame.Rect) -> None:
        side = max(1, min(rect.size))
        self.rect = pygame.Rect(0, 0, side, side).move_to(center=rect.center)
        own = self.rect.move_to(topleft=(0, 0))
        badge = style.px(_BADGE) if side >= style.px(_LEAST_FOR_BADGES) else 0
        self.view.place(own, viewport_in(own, badge))

    def tile_at(self, at: tuple[int, int]) -> Tile | None:
        return self.view.tile_at(complex(*at) - complex(*self.rect.topleft))

    def advance(self, seconds: float) -> bool:
        """True if it needs drawing."""
        moved, fading = self.view.advance(seconds), self._fade > 0
        self._fade = max(0, self._fade - seconds / _FADE_SECONDS)
        self._drawn = () if moved else self._drawn
        self.changed = moved or fading
        return self.changed

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, view = ui.style.theme, self.view
        if self.rect.width < ui.style.px(_LEAST_POINTS):
            return
        if self._drawn != (state := (view.scene, view.shape, theme)):
            self._drawn = state
            if self._picture.size != self.rect.size:
                self._picture = pygame.Surface(self.rect.size, 0, 32)
            view.draw(self._picture, theme, theme.panel)
        surface.blit(self._picture, self.rect)
        if self._fade and self._old.size == self.rect.size:
            self._old.set_alpha(round(255 * self._fade))
            surface.blit(self._old, self.rect)


def _framing(camera: Camera, points: Points) -> Camera:
    """The camera zoomed to a circle round those tiles, which stays inside the horizon."""
    centres, widths = incircles(seen_from(camera.centre, points))
    middle = centres.mean()
    for step in range(2, 40):  # toward the farthest, by less each time, finds the least circle
        middle += (centres[(np.abs(centres - middle) + widths * 0.7).argmax()] - middle) / step
    radius = min(1, max((np.abs(centres - middle) + widths * 0.7).max(), 1 / _MOST_ZOOM))
    offset = middle * min(1, (1 - radius) / max(abs(middle), 1e-9))
    return camera._replace(zoom=float(1 / radius), offset=complex(offset))
