"""Key events to commands, on any layout.

Letters are taken from the key and symbols from the text typed, since AZERTY and others put `/`,
`?` and `[` behind modifiers. Where a key has no Latin meaning, its place on a US keyboard counts.
"""

from string import ascii_uppercase

import pygame

from game.ui.commands import KEYS, REPEATING, Input, Typed

_NAMES = {
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_SPACE: "Space",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Del",
    pygame.K_F1: "F1",
    pygame.K_F11: "F11",
} | {ord(letter.lower()): letter for letter in ascii_uppercase}
_PLACES = {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
} | dict(enumerate(ascii_uppercase, start=pygame.KSCAN_A))
_PAST_LATIN = range(0x250, 0x110000)


class Keyboard:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._latin = ""  # what the last key, if not a Latin one, stands for

    def translate(self, event: pygame.Event, *, typing: bool) -> Input | None:
        """`typing` says that a text field has the focus, and so has the printable keys."""
        if event.type == pygame.TEXTINPUT:
            latin, self._latin = self._latin or event.text, ""
            if typing:
                return Typed(event.text, latin)
            return None if event.text.isalpha() else KEYS.get(latin)
        if event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            command = KEYS.get(_chord(event, typing=typing))
            self._latin = _latin(event)
            is_repeat = event.key in self._held
            self._held.add(event.key)
            return None if is_repeat and command not in REPEATING else command
        return None


def _latin(event: pygame.Event) -> str:
    shifted = event.mod & pygame.KMOD_SHIFT
    if (event.key, event.scancode) == (pygame.K_PERIOD, pygame.KSCAN_SLASH):  # Russian and its kin
        return "?" if shifted else "/"
    name = _PLACES.get(event.scancode, "") if event.key in _PAST_LATIN else ""
    return name if shifted else name.lower()


def _chord(event: pygame.Event, *, typing: bool) -> str:
    name = (
        _PLACES.get(event.scancode, "") if event.key in _PAST_LATIN else _NAMES.get(event.key, "")
    )
    if event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):  # Windows sends AltGr as Ctrl+Alt
        return ""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return f"Ctrl+{name}"
    if typing and (name == "Space" or (len(name) == 1 and name.isascii())):
        return ""
    shifted = f"Shift+{name}"
    return shifted if event.mod & pygame.KMOD_SHIFT and shifted in KEYS else name
