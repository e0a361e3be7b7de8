"""The mouse in a game: it selects and moves pieces, and draws arrows."""

from game.board.boards import Boards
from game.board.mouse import BoardMouse
from game.interaction.selection import Selection
from game.ui.commands import Pointer
from rules.geometry import Tile

_RESTING = 3  # seconds after which a pointer that keeps still is no longer asking anything


class PlayMouse(BoardMouse):
    def __init__(self, boards: Boards, selection: Selection) -> None:
        super().__init__(boards)
        self._selection = selection
        self._last_click: tuple[complex, Tile | None] = 0j, None
        self._press_selected = False  # so the release must not let go of the piece again
        self._resting_on: Tile | None = None  # it draws nothing there, until it has left
        self._still = 0.0  # seconds
        self.dropping = False  # a move is being made by letting go of a dragged piece

    @property
    def dragged(self) -> Tile | None:
        tile = super().dragged
        return tile if tile == self._selection.selected else None

    def _rests_on_selection(self) -> bool:
        where, tile = self._last_click
        return bool(tile) and tile == self._selection.selected and self.is_near(where)

    def tile_under(self) -> Tile | None:
        """Until it moves, the pointer means the piece it selected, not what has slid under it."""
        return self._selection.selected if self._rests_on_selection() else super().tile_under()

    def rest(self) -> None:
        self._resting_on = self.tile_under()
        self._selection.point(None)

    def advance(self, seconds: float) -> bool:
        """True if it has just come to rest."""
        self._still += seconds
        selection = self._selection
        is_busy = selection.selected or selection.arrow_start
        if rests := bool(selection.hover and not is_busy and self._still > _RESTING):
            self.rest()
        return rests

    def handle(self, pointer: Pointer) -> bool:
        selection, self._still = self._selection, 0
        if pointer.action == "press":
            self._press_selected, self._resting_on = False, None
            if selection.premove and self.boards.tile_at(pointer.at):
                selection.drop_premove()
                if pointer.secondary:  # it cancels, and draws nothing
                    self.cancel()
                    return True
                super().handle(pointer)
                return True
            if pointer.secondary and not self.boards.camera.at_table:
                if selection.selected:  # the right button lets go of a piece before it draws
                    selection.select(None)
                    self.cancel()
                    return True
                selection.arrows.begin(self.boards.tile_at(pointer.at))
            elif self._rests_on_selection() and self.boards.moving:
                return True  # the second half of a double click
        return super().handle(pointer)

    def point(self, tile: Tile | None) -> bool:
        if not self._rests_on_selection():
            self._last_click = 0j, None
        if tile and tile == self._resting_on:
            return False
        self._resting_on = None
        if changed := tile != self._selection.hover:
            self._selection.point(tile)
        return changed

    def pick_up(self, tile: Tile) -> bool:
        selection = self._selection
        piece = selection.shown.pieces().get(tile)
        if not (piece and piece.side == selection.side and selection.can_act):
            return False
        self._press_selected = tile != selection.selected
        if self._press_selected:
            selection.activate(tile)
        return True

    def drop(self, origin: Tile, target: Tile | None) -> None:
        if target and target != origin:
            self.dropping = True
            self._selection.move_to(target)
            self.dropping = False

    def click(self, tile: Tile | None) -> None:
        self._last_click = self.at, tile
        if not tile:
            self._selection.select(None)
        elif not self._press_selected:
            self._selection.activate(tile)

    def right_drag(self, start: Tile | None, end: Tile | None) -> None:
        selection = self._selection
        selection.arrows.cancel()
        if selection.selected:
            selection.select(None)
        elif start and end:
            selection.point(end)
            selection.arrows.draw(start, end)
