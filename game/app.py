"""The window and the frame loop: events in, frames out."""

import os
from pathlib import Path

import pygame

import sprites
from game.errors import UserError
from game.screens.error_dialog import show_error
from game.screens.shell import Shell
from game.ui.commands import Dropped, Input, Pointer, Wheel
from game.ui.gamepad import REPEAT_DELAY, REPEAT_INTERVAL, Gamepads
from game.ui.keyboard import Keyboard
from game.ui.settings import SMALLEST_WINDOW

FRAMES_A_SECOND = 120
_IDLE_FRAMES_A_SECOND = 60  # how often a still window looks for input
_LONGEST_FRAME = 0.05  # seconds; after a hitch, animations resume rather than skip
_NOTCHES_A_PINCH = 30  # a pinch is measured in touch-surface widths


class App:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.window = _open_window(shell.settings.window)
        self._keyboard, self._gamepads = Keyboard(), Gamepads()
        self._size, self._full_screen = shell.settings.window, False
        self._pointer = (0, 0)
        self._seen: object = None
        self._follow_settings()

    def run(self) -> None:
        clock = pygame.Clock()
        try:
            self.guarded_frame(0)
            self.shell.speaker.connect()
            self._gamepads.listen()
            drew = True
            while self.shell.running:
                rate = FRAMES_A_SECOND if drew else _IDLE_FRAMES_A_SECOND
                drew = self.guarded_frame(clock.tick(rate) / 1000)
        finally:
            self.shell.close_from(1)
            self.shell.writer.flush()
            pygame.quit()

    def guarded_frame(self, seconds: float) -> bool:
        """An error that nobody foresaw costs the player the screen, but not the game or window."""
        try:
            return self.frame(seconds)
        except Exception as error:
            show_error(self.shell, error)
            return True

    def frame(self, seconds: float) -> bool:
        """One turn of the loop. True if anything was drawn."""
        seconds = min(seconds, _LONGEST_FRAME)
        self._follow_window()
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.shell.quit()
            elif event.type == pygame.WINDOWEXPOSED:
                self.shell.refresh()
            elif wanted := self._translate(event):
                self.shell.handle(wanted)
        for command in self._gamepads.repeats(seconds):
            self.shell.handle(command)
        self._follow_settings()
        if drew := self.shell.frame(self.window.get_surface(), seconds):
            self.window.flip()
        return drew

    def _translate(self, event: pygame.Event) -> Input | None:
        if event.type == pygame.MOUSEMOTION:
            return Pointer("move", self._point_at(event.pos))
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            if event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                return None  # a wheel notch comes as a button too
            at, secondary = self._point_at(event.pos), event.button == pygame.BUTTON_RIGHT
            return Pointer(
                "press" if event.type == pygame.MOUSEBUTTONDOWN else "release", at, secondary
            )
        if event.type == pygame.MOUSEWHEEL:
            return Wheel(event.precise_y, self._pointer)
        if event.type == pygame.MULTIGESTURE:
            return Wheel(event.pinched * _NOTCHES_A_PINCH, self._pointer)
        if event.type == pygame.DROPFILE:
            return Dropped(Path(event.file))
        typing = self.shell.top.form.typing
        return self._keyboard.translate(event, typing=typing) or self._gamepads.translate(event)

    def _density(self) -> float:
        """On HiDPI the surface has more pixels than the window has units, which the mouse uses."""
        return self.window.get_surface().width / self.window.size[0]

    def _point_at(self, position: tuple[int, int]) -> tuple[int, int]:
        density = self._density()
        self._pointer = round(position[0] * density), round(position[1] * density)
        return self._pointer

    def _follow_settings(self) -> None:
        settings = self.shell.settings
        if settings.full_screen != self._full_screen:
            self._full_screen = settings.full_screen
            if self._full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        if settings.window != self._size and not self._full_screen:
            self.window.size = self._size = settings.window
        self._follow_window()

    def _follow_window(self) -> None:
        if self._seen == (seen := (self.window.size, self.window.get_surface().size)):
            return
        self._seen = seen
        self.shell.resize(self.window.get_surface().size, self._density())
        if not self._full_screen and self.window.size != self._size:
            self._size = self.window.size
            self.shell.change(window=self._size)


def _open_window(size: tuple[int, int]) -> pygame.Window:
    advice = "`cwb render OUT.png` draws the board without one."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"There is no display to open a window on ({error}). {advice}") from None
    driver = pygame.display.get_driver()
    asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower()
    if driver in ("offscreen", "dummy") and driver not in asked_for:
        raise UserError(f"There is no display to open a window on. {advice}")
    window = pygame.Window("Chess Without Borders", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(sprites.mark("icon", 64, (0, 0, 0)))
    pygame.key.set_repeat(round(REPEAT_DELAY * 1000), round(REPEAT_INTERVAL * 1000))
    return window
