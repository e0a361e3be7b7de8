"""Opening the window, and keeping it on the desktop.

Sizes here are in the window system's units. On a dense display each is more than one pixel.
"""

import ctypes
import os
import sys
from functools import cache

import pygame

import sprites
from game.errors import UserError
from game.ui.settings import LARGEST_WINDOW, SMALLEST_WINDOW

_TITLE_BAR, _BORDER = 40, 8  # enough for the usual desktops
_NO_DESKTOP = ("offscreen", "dummy")  # SDL's drivers that show nothing
# SDL reads these as it starts. A player's own environment comes first.
HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",  # real pixels, and units that follow the display's scale
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_IME_SHOW_UI": "1",  # or Windows hides the IME's list of candidates
    "SDL_VIDEO_X11_WMCLASS": "chess-without-borders",  # ties the window to the desktop entry
}


def open_window(size: tuple[int, int], *, maximised: bool) -> pygame.Window:
    for name, value in HINTS.items():
        os.environ.setdefault(name, value)
    advice = "`cwb render OUT.png` draws the board without one."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"There is no display to open a window on ({error}). {advice}") from None
    driver = pygame.display.get_driver()
    if driver in _NO_DESKTOP and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        raise UserError(f"There is no display to open a window on. {advice}")
    rect = fitted(size)
    if driver == "x11":  # where the position of a new window is that of its frame
        rect.top -= _TITLE_BAR
    window = pygame.Window(
        "Chess Without Borders", rect.size, rect.topleft, resizable=True, allow_high_dpi=True
    )
    window.minimum_size = min(SMALLEST_WINDOW[0], rect.width), min(SMALLEST_WINDOW[1], rect.height)
    window.set_icon(sprites.mark("icon", 64, (0, 0, 0)))
    if maximised:
        window.maximize()
    return window


def usable_desktop() -> pygame.Rect:
    """The main display without its taskbar, dock or panels."""
    if pygame.display.get_driver() in _NO_DESKTOP:
        return pygame.Rect((0, 0), LARGEST_WINDOW)
    # pygame has no call for this, and its `get_desktop_sizes` is in other units on Windows.
    bounds = (ctypes.c_int * 4)(0, 0, *pygame.display.get_desktop_sizes()[0])
    _sdl().SDL_GetDisplayUsableBounds(0, bounds)
    return pygame.Rect(*bounds)


def key_at(place: int) -> int:
    """What the key with that scancode means on the layout in use. pygame has no call for this."""
    return int(_sdl().SDL_GetKeyFromScancode(place))


@cache
def _sdl() -> ctypes.CDLL:
    """The copy that pygame has loaded. By name alone, the Windows app would load a second one."""
    if sys.platform == "win32":
        loaded = ctypes.WinDLL("kernel32").GetModuleHandleW
        loaded.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2", handle=loaded("SDL2.dll"))
    return ctypes.CDLL(pygame.display.__file__)


def room_for_window() -> pygame.Rect:
    """Where the inside of the window may be, if its frame is to be on the desktop too."""
    left, top, width, height = usable_desktop()
    return pygame.Rect(
        left + _BORDER, top + _TITLE_BAR, width - 2 * _BORDER, height - _TITLE_BAR - _BORDER
    )


def fills_desktop(size: tuple[int, int]) -> bool:
    room = room_for_window()
    return size[0] > room.width and size[1] >= room.height


def fitted(size: tuple[int, int]) -> pygame.Rect:
    """In the middle of the desktop, and no larger than it has room for."""
    room = room_for_window()
    return pygame.Rect((0, 0), size).move_to(center=room.center).clip(room)


def place(window: pygame.Window, size: tuple[int, int]) -> None:
    """Resize it about its middle. One on the main display stays wholly on it."""
    rect, room = pygame.Rect(window.position, window.size), room_for_window()
    window.size = size
    if room.collidepoint(rect.center):
        window.position = pygame.Rect((0, 0), size).move_to(center=rect.center).clamp(room).topleft
