"""Pages of buttons for commands that would otherwise need their own keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from game.board.boards import Boards
from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui.commands import Command
from game.ui.controls import Button
from game.ui.widget import Row, Widget

C = Command
_FRAMING = {
    C.RESET_VIEW: "Reset",
    C.FIT_BOARD: "Fit the board",
    C.FOCUS_PIECE: "Find the cursor",
    C.FRAME_ROUTE: "Find the route",
}
_STEERING = {C.ZOOM_IN: "Zoom in", C.ZOOM_OUT: "Zoom out"} | {
    each: each.value.replace(" or orbit", "")
    for each in (C.TURN_LEFT, C.TURN_RIGHT, C.PAN_LEFT, C.PAN_RIGHT, C.PAN_UP, C.PAN_DOWN)
}
_AT_TABLE = {each: label.replace("Pan", "Orbit") for each, label in _STEERING.items()} | {
    each: each.value.replace(" the table", "")
    for each in (C.SLIDE_LEFT, C.SLIDE_RIGHT, C.SLIDE_UP, C.SLIDE_DOWN)
}


def in_rows(buttons: Sequence[Widget], most: int) -> list[Widget]:
    """As few rows as will do, and as even as they can be."""
    rows = -(-len(buttons) // most)
    each = -(-len(buttons) // max(1, rows))
    return [Row(*buttons[row * each : (row + 1) * each]) for row in range(rows)]


class CommandMenu(Dialog):
    """Each entry closes it, and any menu that it was opened from, to show what it has done."""

    width = 620

    def __init__(
        self,
        shell: Shell,
        title: str,
        entries: Sequence[Button],
        camera: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self.title, self._entries = title, list(entries)
        self._entries += [Button("Move the camera", camera)] if camera else ()
        self._first = shell.top if shell.top.overlay else self

    def _choose(self, entry: Button) -> None:
        self.shell.close(self._first)
        entry.command(Command.CONFIRM)

    def content(self) -> Sequence[Widget]:
        entries = [replace(each, action=partial(self._choose, each)) for each in self._entries]
        return in_rows(entries, 2)


class _CameraMenu(Dialog):
    """It stays open beside the board, since a camera is moved a step at a time."""

    title = "Camera"
    width = 290

    def __init__(self, shell: Shell, entries: Sequence[Button]) -> None:
        super().__init__(shell)
        self._entries = entries

    def content(self) -> Sequence[Widget]:
        return in_rows(self._entries, 2)


def camera_menu(
    shell: Shell,
    boards: Boards,
    run: Callable[[Command], object],
    beside: Callable[[], pygame.Rect],
) -> None:
    steering = _STEERING if boards.big.layout.movable else {}
    labels = (_AT_TABLE if boards.camera.at_table else steering) | _FRAMING
    buttons = [
        Button(label, partial(run, each), hint=shell.keymap.key_for(each), size=32)
        for each, label in labels.items()
    ]
    menu = _CameraMenu(shell, buttons)
    menu.over = beside
    shell.open(menu)
