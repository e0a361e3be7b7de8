"""What the mouse does on any boards: point, click, drag a piece, and steer the camera."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from game.board.boards import Boards
from game.ui.commands import Pointer
from game.ui.paint import xy
from rules.geometry import Tile

_SLOP = 0.02  # of the disk's radius: a press that strays less than this is still a click


@dataclass
class _Press:
    start: complex
    tile: Tile | None
    secondary: bool
    holds_piece: bool
    dragging: bool = False


class BoardMouse(ABC):
    def __init__(self, boards: Boards) -> None:
        self.boards = boards
        self.at = 0j
        self._press: _Press | None = None

    @abstractmethod
    def point(self, tile: Tile | None) -> bool:
        """The pointer is over a tile. True if that is news."""

    @abstractmethod
    def pick_up(self, tile: Tile) -> bool:
        """The left button went down on a tile. True if there is a piece to drag."""

    @abstractmethod
    def drop(self, origin: Tile, target: Tile | None) -> None: ...

    @abstractmethod
    def click(self, tile: Tile | None) -> None: ...

    @abstractmethod
    def right_drag(self, start: Tile | None, end: Tile | None) -> None:
        """A right click has the same tile for both."""

    @property
    def pickup_point(self) -> tuple[float, float] | None:
        """Where a piece was picked up, while the button is down."""
        return xy(self._press.start) if self._press and self._press.holds_piece else None

    @property
    def dragged(self) -> Tile | None:
        press = self._press
        return press.tile if press and press.dragging and press.holds_piece else None

    def cancel(self) -> None:
        self._press = None

    def tile_under(self) -> Tile | None:
        return self.boards.tile_at((round(self.at.real), round(self.at.imag)))

    def is_near(self, point: complex) -> bool:
        return abs(self.at - point) < _SLOP * self.boards.big.viewport.radius

    def handle(self, pointer: Pointer) -> bool:
        """True if something may have changed."""
        before, self.at = self.at, complex(*pointer.at)
        if pointer.action == "move":
            return self._move(before)
        if pointer.action == "release":
            self._release()
        elif (tile := self.tile_under()) or self.boards.big.rect.collidepoint(pointer.at):
            holds = bool(tile and not pointer.secondary and self.pick_up(tile))
            self._press = _Press(self.at, tile, pointer.secondary, holds)
        return True

    def _move(self, before: complex) -> bool:
        press, big, camera = self._press, self.boards.big, self.boards.camera
        if press and not press.dragging and not self.is_near(press.start):
            press.dragging, before = True, press.start
        steers = press and press.dragging and not press.holds_piece
        if not (press and steers and big.rect.collidepoint(xy(press.start))):
            return self.point(self.tile_under())
        if press.secondary and not camera.at_table:
            return self.point(self.tile_under())
        if press.secondary:
            camera.slide(before, self.at)
        elif camera.at_table or abs(press.start - big.viewport.centre) <= big.viewport.radius:
            camera.drag(before, self.at)
        else:
            camera.twist(before, self.at)
        return False

    def _release(self) -> None:
        dragged, press, tile = self.dragged, self._press, self.tile_under()
        self._press, at_table = None, self.boards.camera.at_table
        if not press:
            return
        stayed = tile == press.tile and not (self.boards.big.layout.movable or at_table)
        if press.secondary:
            if not (press.dragging and at_table):
                self.right_drag(press.tile, tile)
        elif dragged:
            self.drop(dragged, tile)
        elif not press.dragging or stayed:
            self.click(press.tile)
