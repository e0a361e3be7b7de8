"""What the mouse does on the boards: click, drag a piece, pan, turn, orbit, draw arrows."""

from dataclasses import dataclass
from typing import Literal

from game.board.boards import Boards
from game.match.selection import Selection
from game.ui.commands import Pointer
from game.ui.paint import xy
from rules.geometry import Tile

_SLOP = 0.02  # of the disk's radius: a press that strays less than this is still a click


@dataclass
class _Press:
    start: complex
    tile: Tile | None
    on: Literal["piece", "board", "dial", "table", "nothing"]
    selected_it: bool = False
    dragging: bool = False


class Gestures:
    def __init__(self, selection: Selection, boards: Boards) -> None:
        self._selection, self._boards = selection, boards
        self._board, self._camera, self._tile_at = boards.big, boards.camera, boards.tile_at
        self._press: _Press | None = None
        self._last_click: tuple[complex, Tile | None] = 0j, None
        self.at = 0j
        self.dropped = False  # the last thing done was to let go of a dragged piece

    @property
    def grip(self) -> tuple[float, float] | None:
        """Where a piece was picked up, while the button is down."""
        return xy(self._press.start) if self._press and self._press.on == "piece" else None

    @property
    def dragged(self) -> Tile | None:
        press = self._press
        in_hand = press and press.dragging and press.tile == self._selection.selected
        return press.tile if press and in_hand and self.grip else None

    def cancel(self) -> None:
        self._press, self.dropped = None, False

    def handle(self, pointer: Pointer) -> bool:
        """True if the selection may have changed."""
        before, self.at, self.dropped = self.at, complex(*pointer.at), False
        if pointer.secondary and self._camera.at_table:
            self._grip_table(pointer)
        elif pointer.secondary:
            self._draw_arrow(pointer)
        elif pointer.action == "press":
            self._begin(pointer)
        elif pointer.action == "release":
            self._end(pointer)
        else:
            return self._move(pointer, before)
        return True

    def _grip_table(self, pointer: Pointer) -> None:
        """There a right drag pans, and a right click does what it does from above."""
        press, self._press = self._press, None
        if pointer.action == "press":
            self._press = _Press(self.at, None, "table")
        elif press and not press.dragging:
            self._draw_arrow(pointer._replace(action="press"))
            self._draw_arrow(pointer)

    def _draw_arrow(self, pointer: Pointer) -> None:
        """The right button lets go of a piece or, with none selected, draws."""
        selection, tile, self._press = self._selection, self._tile_at(pointer.at), None
        if pointer.action == "press" and selection.selected:
            selection.select(None)
        elif tile and (pointer.action == "release") == bool(selection.arrow_start):
            selection.point(tile)
            selection.mark_arrow(tile)
        else:
            selection.arrow_start = None

    def _is_near(self, point: complex) -> bool:
        return abs(self.at - point) < _SLOP * self._board.frame.radius

    def _begin(self, pointer: Pointer) -> None:
        if self._rests_on_selection() and self._boards.moving:
            return  # the second half of a double click
        selection, frame, tile = self._selection, self._board.frame, self._meant(pointer.at)
        piece = selection.view.pieces().get(tile or "")
        on_stage = self._board.rect.collidepoint(pointer.at)
        if tile and piece and piece.side == selection.side and selection.can_act:
            self._press = _Press(self.at, tile, "piece", selected_it=tile != selection.selected)
            if self._press.selected_it:
                selection.touch(tile)
        elif on_stage:
            outside = abs(self.at - frame.centre) > frame.radius and not self._camera.at_table
            self._press = _Press(self.at, tile, "dial" if outside else "board")
        elif tile:
            self._press = _Press(self.at, tile, "nothing")

    def _move(self, pointer: Pointer, before: complex) -> bool:
        press = self._press
        if press and not press.dragging and not self._is_near(press.start):
            press.dragging, before = True, press.start
        if press and press.dragging and press.on == "table":
            self._camera.slide(before, self.at)
            return False
        if press and press.dragging and press.on in ("board", "dial"):
            steer = self._camera.drag if press.on == "board" else self._camera.twist
            steer(before, self.at)
            return False
        return self._look(pointer.at)

    def _rests_on_selection(self) -> bool:
        where, tile = self._last_click
        return bool(tile) and tile == self._selection.selected and self._is_near(where)

    def _meant(self, at: tuple[int, int]) -> Tile | None:
        """Until it moves, the pointer means the piece it selected, not what has slid under it."""
        return self._selection.selected if self._rests_on_selection() else self._tile_at(at)

    def look_again(self) -> bool:
        """The board has moved under a resting pointer. True if it is now over another tile."""
        return bool(self._selection.hover) and self._look(
            (round(self.at.real), round(self.at.imag))
        )

    def _look(self, at: tuple[int, int]) -> bool:
        if not self._rests_on_selection():
            self._last_click = 0j, None
        tile = self._meant(at)
        if changed := tile != self._selection.hover:
            self._selection.point(tile)
        return changed

    def _end(self, pointer: Pointer) -> None:
        dragged, press, self._press = self.dragged, self._press, None
        if not press:
            return
        tile = self._tile_at(pointer.at)
        if dragged:
            if tile and tile != dragged:
                self.dropped = True
                self._selection.aim(tile)
        elif not press.dragging or (
            tile == press.tile and not self._board.layout.movable and not self._board.levels
        ):
            self._last_click = self.at, press.tile
            if not press.tile:
                self._selection.select(None)
            elif not press.selected_it:
                self._selection.touch(press.tile)
