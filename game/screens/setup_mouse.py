"""The mouse on the set-up board: use the tool, drag a piece, or pan."""

from game.board.boards import Boards
from game.match.editor import Editor
from game.ui.commands import Pointer
from rules.geometry import Tile


class SetupMouse:
    def __init__(self, editor: Editor, boards: Boards) -> None:
        self._editor, self._board, self._camera = editor, boards.big, boards.camera
        self._press: tuple[complex, Tile | None] | None = None
        self._dragging = self._sliding = False
        self.at = 0j

    @property
    def dragged(self) -> Tile | None:
        tile = self._press[1] if self._press and self._dragging else None
        return tile if tile in self._board.scene.pieces else None

    def handle(self, pointer: Pointer, slop: int) -> bool:
        """True if something may have changed."""
        editor, before, self.at = self._editor, self.at, complex(*pointer.at)
        on_board = self._board.rect.collidepoint(pointer.at)
        tile = self._board.tile_at(self.at) if on_board else None
        if pointer.action == "press" and on_board:
            self._sliding = pointer.secondary and self._camera.at_table
            self._press, self._dragging = (self.at, None if self._sliding else tile), False
        elif pointer.action == "release" and self._press:
            if self.dragged:
                editor.move(self.dragged, tile)
            elif tile in editor.draft.geometry.shades and tile and not self._dragging:
                editor.cursor = tile
                (editor.remove if pointer.secondary else editor.use_tool)(tile)
            self._press = None
            return True
        elif self._press:
            self._dragging |= abs(self.at - self._press[0]) > slop
            if self._dragging and self._sliding:
                self._camera.slide(before, self.at)
            elif self._dragging and not self.dragged:
                self._camera.drag(before, self.at)
        changed, editor.hover = tile != editor.hover, tile
        return changed or bool(self.dragged)
