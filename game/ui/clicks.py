"""Keeps the second half of a double click from the screen that the first half has opened."""

import math
from collections.abc import Callable
from weakref import ref

from game.ui.commands import Pointer

DOUBLE_CLICK = 0.35  # seconds
_SLIP = 4  # how far the mouse may move between the halves, in the window system's units


class ClickGuard:
    """It counts the time of frames. SDL's own count would run out while a slow screen opens."""

    def __init__(self) -> None:
        self._screen: Callable[[], object] = lambda: (
            None
        )  # that the clicks began on; it may be freed
        self._at = (0, 0)
        self._since = DOUBLE_CLICK
        self._is_stray = False

    def advance(self, seconds: float) -> None:
        self._since += seconds

    def is_stray(self, pointer: Pointer, screen: object, density: float) -> bool:
        """Whether it is part of a click that was begun for another screen than this."""
        if pointer.action == "move" or pointer.secondary:
            return False
        if pointer.action == "press":
            if self._since >= DOUBLE_CLICK or math.dist(pointer.at, self._at) > _SLIP * density:
                self._screen = ref(screen)
            self._at, self._is_stray = pointer.at, screen is not self._screen()
        if not self._is_stray:  # so that quick clicks are not refused for ever
            self._since = 0
        return self._is_stray
