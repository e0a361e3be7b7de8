"""The big board and the small ones beside it, which all show one scene."""

from collections.abc import Sequence

import pygame

from game.board.camera_controller import CameraController
from game.board.cursor_movement import CursorMovement
from game.board.layout.base import Layout
from game.board.layout.registry import layout_of, layouts_of, views_of
from game.board.layout.turning import news
from game.board.small_boards import SideBoard
from game.board.view import BoardView
from game.interaction.scene import Scene
from game.ui.theme import Style
from rules.geometry import Geometry, Tile


def arrangement(live: Geometry, other: Geometry | None, view: str) -> list[Layout]:
    """The big board and at most two small ones. Each geometry has its chosen layout among them.

    A small disk, globe or surface comes first, so that it keeps its place through a shift.
    """
    layouts: list[Layout] = []
    for each in filter(None, (live, other)):
        wanted = layout_of(each, view), layouts_of(each)[0], layout_of(each)
        layouts += list(dict.fromkeys(wanted))[:2]
    return [
        layouts[0],
        *sorted(layouts[1:3], key=lambda each: each.may_be_big and not each.movable),
    ]


class Boards:
    def __init__(self, scene: Scene, other: Geometry | None, view: str) -> None:
        """`other` is the game's other geometry, and `view` names the layout that is preferred."""
        first, *rest = arrangement(scene.geometry, other, view)
        self.big = BoardView(scene, first)
        self.small = [SideBoard(scene, layout) for layout in rest]
        self.camera = CameraController(self.big)
        self.cursor_movement = CursorMovement(self.big)
        self._view, self._turned_for = view, Scene(scene.geometry)
        self.big.shadows_from = layout_of(other) if other else None

    @property
    def views(self) -> list[BoardView]:
        return [self.big, *(board.view for board in self.small)]

    def next_view(self) -> str | None:
        """The view to swap to, in a game that has more than one."""
        shown = dict.fromkeys(each.layout.geometry for each in self.views)
        names = [each.name for ways in map(views_of, shown) for each in ways if len(ways) > 1]
        now = next((names.index(each) for each in (self._view, "atlas") if each in names), 0)
        return names[(now + 1) % len(names)] if names else None

    def show(self, scene: Scene, other: Geometry | None, view: str) -> None:
        first, *rest = arrangement(scene.geometry, other, view)
        self._view = view
        changed, before, self._turned_for = first is not self.big.layout, self._turned_for, scene
        self.big.show(scene, first)
        self.big.shadows_from = layout_of(other) if other else None
        if changed:  # a flow reads best over the whole board
            self.camera.recentre_on(None)
        if not scene.selected:  # a piece may be in hand, and then the board must keep still
            self.camera.turn_to(news(before, scene))
        for board, layout in zip(self.small, rest, strict=True):
            board.show(scene, layout, self.camera.camera.facing)

    def show_key_hints(self) -> None:
        """On a board that moves. On one that stays still, arrows go the way they point."""
        cursor = self.big.layout.movable and self.big.scene.cursor
        self.big.key_hints = self.cursor_movement.steps(cursor) if cursor else {}

    def place_small(self, style: Style, rects: Sequence[pygame.Rect]) -> None:
        for board, rect in zip(self.small, rects, strict=True):
            board.place(style, rect)

    def tile_at(self, at: tuple[int, int]) -> Tile | None:
        if self.big.rect.collidepoint(at):
            return self.big.tile_at(complex(*at))
        return next((each.tile_at(at) for each in self.small if each.rect.collidepoint(at)), None)

    @property
    def moving(self) -> bool:
        return any(view.moving for view in self.views)

    def finish(self) -> None:
        """Skip to the end of every animation."""
        self.big.finish()
        for board in self.small:
            board.advance(1000)
            board.view.finish()
