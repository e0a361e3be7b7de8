"""The window and the frame loop: events in, frames out."""

import sys
from dataclasses import replace
from pathlib import Path

import pygame

from game.screens.dialogs.unsaved_game import UnsavedGames
from game.screens.error_dialog import show_error
from game.screens.shell import Shell
from game.speech.voices import end_system_voices
from game.ui import text
from game.ui.commands import Dropped, Input, Pointer, Wheel
from game.ui.gamepad import Gamepads
from game.ui.keyboard import Keyboard
from game.ui.text_field import TextField
from game.ui.window import fills_desktop, fitted, open_window, place, room_for_window

FRAMES_A_SECOND = 120
_IDLE_FRAMES_A_SECOND = 60  # how often a still window looks for input
_LONGEST_FRAME = 0.05  # seconds; after a hitch, animations resume rather than skip
_NOTCHES_A_PINCH = 30  # a pinch is measured in touch-surface widths
_SETTLING = 0.5  # seconds; word that a window is maximised may come after its new size


class App:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.window = open_window(shell.settings.window, maximised=shell.settings.maximised)
        shell.largest_window = room_for_window().size
        # Not saved, so that the size comes back on a desktop with room for it.
        shell.settings = replace(shell.settings, window=fitted(shell.settings.window).size)
        self._keyboard, self._gamepads = Keyboard(), Gamepads()
        self._unsaved_games = UnsavedGames(shell)
        self._size, self._full_screen = shell.settings.window, False
        self._maximised = shell.settings.maximised
        self._settling: float | None = None  # seconds until the window's state is remembered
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
            while self.shell.running or not self.may_end():
                rate = FRAMES_A_SECOND if drew else _IDLE_FRAMES_A_SECOND
                drew = self.guarded_frame(clock.tick(rate) / 1000)
        finally:
            self.shell.close_from(1)
            self.shell.writer.flush()
            self.shell.announcer.close()
            end_system_voices(pygame.event.pump)
            pygame.quit()

    def may_end(self) -> bool:
        """The player has asked to quit. False if there is a game to ask about first."""
        self._remember_window()
        return self._unsaved_games.allow_quitting()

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
            self._handle(event)
        if held := self._keyboard.repeat(seconds):
            self._handle(held)
        for command in self._gamepads.repeats(seconds):
            self.shell.handle(command)
        self._unsaved_games.poll()
        if text.take_up_late_fonts():
            self.shell.refresh()
        self._follow_settings()
        if self._settling is not None:
            self._settling -= seconds
            if self._settling <= 0:
                self._remember_window()
        if drew := self.shell.frame(self.window.get_surface(), seconds):
            self.window.flip()
        self._follow_focus()
        return drew

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.shell.quit()
        elif event.type == pygame.WINDOWEXPOSED:
            self.shell.refresh()
        elif event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
            self._maximised, self._settling = event.type == pygame.WINDOWMAXIMIZED, _SETTLING
        elif wanted := self._translate(event):
            self.shell.handle(wanted)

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
            # pygame drops a trackpad's events until they add up to a whole step, which is in `y`.
            # `precise_y` has only the last fraction.
            return Wheel(event.y, self._pointer)
        if event.type == pygame.MULTIGESTURE:
            return Wheel(event.pinched * _NOTCHES_A_PINCH, self._pointer)
        if event.type == pygame.DROPFILE:
            return Dropped(Path(event.file))
        screen, keymap = self.shell.top, self.shell.keymap
        wanted = self._keyboard.translate(
            event, keymap, typing=screen.form.typing, use=screen.key_use
        )
        return wanted or self._gamepads.translate(event)

    def _density(self) -> float:
        """On HiDPI the surface has more pixels than the window has units, which the mouse uses."""
        return self.window.get_surface().width / self.window.size[0]

    def _point_at(self, position: tuple[int, int]) -> tuple[int, int]:
        density = self._density()
        self._pointer = round(position[0] * density), round(position[1] * density)
        return self._pointer

    def _follow_focus(self) -> None:
        screen, keyboard = self.shell.top, self._keyboard
        field = screen.form.find(screen.form.focus)
        if not isinstance(field, TextField):
            keyboard.type_in(None)
            return
        # SDL hands this rectangle to Windows as it is, without scaling it to pixels.
        unit = 1 if sys.platform == "win32" else self._density()
        keyboard.type_in(pygame.Rect([round(pixels / unit) for pixels in field.rect]))
        if field.composing != keyboard.composing:
            field.composing, screen.stale = keyboard.composing, True

    def _follow_settings(self) -> None:
        settings = self.shell.settings
        if settings.full_screen != self._full_screen:
            self._full_screen = settings.full_screen
            if self._full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
                if settings.maximised:
                    self.window.maximize()
        if settings.window != self._size and not self._full_screen:
            self._size = settings.window
            if settings.maximised:
                self.window.restore()
            place(self.window, self._size)
        self._follow_window()

    def _follow_window(self) -> None:
        if self._seen != (seen := (self.window.size, self.window.get_surface().size)):
            self._seen, self._settling = seen, _SETTLING
            self.shell.resize(self.window.get_surface().size, self._density())

    def _remember_window(self) -> None:
        self._settling = None
        if self._full_screen:
            return
        # On X11, SDL forgets that a window is maximised once it has been full screen.
        maximised = self._maximised or fills_desktop(self.window.size)
        if maximised != self.shell.settings.maximised:
            self.shell.change(maximised=maximised)
        if not maximised and self.window.size != self._size:
            self._size = self.window.size
            self.shell.change(window=self._size)
