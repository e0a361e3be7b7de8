"""Key events to commands, on any layout, and to text while a field has the focus.

Text input is off outside a field, or an IME would take the shortcuts. SDL then says only which key
was pressed, so the symbols that layouts put behind a modifier are listed here. Where a key has no
Latin meaning, its place on a US keyboard counts.
"""

import sys
from string import ascii_uppercase
from typing import Literal

import pygame

from game.ui.commands import REPEATING, Input, KeyPress, Typed
from game.ui.gamepad import REPEAT_DELAY, REPEAT_INTERVAL
from game.ui.keymap import MENU_KEYS, Keymap
from game.ui.window import key_at

KeyUse = Literal["board", "menu", "choose"]  # the last is for choosing a command's key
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
    pygame.K_INSERT: "Insert",
    pygame.K_KP_MULTIPLY: "Num*",
    pygame.K_KP_PERIOD: "Num.",
    **{getattr(pygame, f"K_KP_{digit}"): f"Num{digit}" for digit in range(10)},
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 13)},
    **{ord(letter.lower()): letter for letter in ascii_uppercase},
}
_PLACES = {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
} | dict(enumerate(ascii_uppercase, start=pygame.KSCAN_A))
_PAST_LATIN = range(0x250, 0x110000)
_KEYPAD = {
    pygame.K_KP_DIVIDE: "/",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_EQUALS: "=",
}
# What a key types with Shift, by what it types without.
_SHIFTED = {
    "/": "?",  # US, British, Polish and others
    "=": "+",
    "7": "/",  # German, Spanish, Italian, Nordic and others
    "0": "=",
    "ß": "?",
    "'": "?",
    "+": "?",
    "*": "?",  # Turkish
    "4": "+",
    "1": "+",  # Swiss
    ":": "/",  # French and Belgian
    ",": "?",
    ";": ".",
    "ú": "/",  # Czech
    "6": "/",  # Hungarian
    "3": "+",
}
# Where the place of the key settles it: by its meaning, its place and whether Shift is down.
_PLACED = {
    (".", pygame.KSCAN_SLASH, False): "/",  # Russian and its kin
    (".", pygame.KSCAN_SLASH, True): "?",
    (";", pygame.KSCAN_SEMICOLON, True): "+",  # Japanese
    ("-", pygame.KSCAN_MINUS, True): "=",
}
# On some layouts a digit needs Shift. SDL names the top row by its digits there too, so Shift+7
# looks like a German slash. One other key gives each of these layouts away.
_SHIFTED_DIGIT_LAYOUTS = {
    pygame.KSCAN_Q: "a",  # French and Belgian
    pygame.KSCAN_W: "é",  # BÉPO
    pygame.KSCAN_LEFTBRACKET: "ú",  # Czech and Slovak
}
# With AltGr or Option, by the place of the key.
_THIRD_LEVEL = {
    pygame.KSCAN_8: "[",  # German, Nordic, Portuguese and Turkish
    pygame.KSCAN_9: "]",
    pygame.KSCAN_LEFTBRACKET: "[",  # Spanish, Italian, Swiss and Belgian
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_5: "[",  # French, and German on a Mac
    pygame.KSCAN_MINUS: "]",
    pygame.KSCAN_6: "]",
    pygame.KSCAN_F: "[",  # Czech, Hungarian and others
    pygame.KSCAN_G: "]",
    pygame.KSCAN_Q: "/",  # Brazilian
    pygame.KSCAN_W: "?",
}


class Keyboard:
    def __init__(self) -> None:
        self.composing = ""  # the text that an IME is working on
        self._held: set[int] = set()
        self._repeating: pygame.Event | None = None  # the last press, while its key is down
        self._until_repeat = 0.0  # seconds
        self._latin = ""  # what the last key, if not a Latin one, stands for
        self._is_spent = False  # the last key has done its work, so any text from it is dropped
        self._field: pygame.Rect | None = None
        pygame.key.stop_text_input()

    def type_in(self, field: pygame.Rect | None) -> None:
        """Turn text input on for a field at that place in the window, or off."""
        if field == self._field:
            return
        if field is None:
            pygame.key.stop_text_input()
        else:
            if self._field is None:
                pygame.key.start_text_input()
            # An IME puts its list beside this. SDL drops it if text input has not started.
            pygame.key.set_text_input_rect(field)
        self._field, self.composing = field, ""

    def repeat(self, seconds: float) -> pygame.Event | None:
        """The press of a key that is still held, if it is due again.

        pygame's own repeat runs on a timer, which goes on while a slow frame delays the release.
        """
        self._until_repeat -= seconds
        if not self._repeating or self._until_repeat > 0:
            return None
        self._until_repeat = REPEAT_INTERVAL
        return self._repeating

    def translate(
        self, event: pygame.Event, keymap: Keymap, *, typing: bool, use: KeyUse = "board"
    ) -> Input | None:
        """`typing` says that a text field has the focus, and so has the printable keys."""
        if event.type == pygame.TEXTINPUT:
            typed = Typed(event.text, self._latin or event.text)
            is_wanted = typing and not self._is_spent
            self._latin, self._is_spent, self.composing = "", False, ""
            return typed if is_wanted else None
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text if typing else ""
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
            self.composing, self._repeating = "", None
        elif event.type == pygame.WINDOWFOCUSGAINED and self._field:
            pygame.key.set_text_input_rect(self._field)  # SDL has stopped and started text input
        elif event.type == pygame.KEYUP:
            self._held.discard(_identity(event))
            if self._repeating and _identity(self._repeating) == _identity(event):
                self._repeating = None
            self._is_spent = False
        elif event.type == pygame.KEYDOWN:
            return self._press(event, keymap, use, typing=typing)
        return None

    def _press(
        self, event: pygame.Event, keymap: Keymap, use: KeyUse, *, typing: bool
    ) -> Input | None:
        if not (is_repeat := _identity(event) in self._held):
            self._held.add(_identity(event))
            self._repeating, self._until_repeat = event, REPEAT_DELAY
        self._latin, self._is_spent = _latin(event), not typing
        if self.composing:  # on macOS, the keys that work the IME arrive as well
            return None
        if typing and self._field is None and (character := _character(event)):
            # The field opened earlier in this frame, when text input was still off.
            self._is_spent = True
            return Typed(character, self._latin or character)
        names = _chords(event, typing=typing)
        if use == "choose":
            return KeyPress(names[0]) if names and not is_repeat else None
        keys = keymap.commands
        if typing or use == "menu":
            keys = keys | MENU_KEYS
        command = next((keys[name] for name in names if name in keys), None)
        return None if is_repeat and command not in REPEATING else command


def _identity(event: pygame.Event) -> int:
    """By its place if that is known, since the layout may change while a key is down."""
    return int(-event.scancode or event.key)


def _digits_need_shift() -> bool:
    return any(key_at(place) == ord(key) for place, key in _SHIFTED_DIGIT_LAYOUTS.items())


def _latin(event: pygame.Event) -> str:
    shifted = event.mod & pygame.KMOD_SHIFT
    if (event.key, event.scancode) == (pygame.K_PERIOD, pygame.KSCAN_SLASH):
        return _symbol(event)
    name = _PLACES.get(event.scancode, "") if event.key in _PAST_LATIN else ""
    return name if shifted else name.lower()


def _unshifted(event: pygame.Event) -> str:
    return chr(event.key) if event.key < _PAST_LATIN.stop and chr(event.key).isprintable() else ""


def _character(event: pygame.Event) -> str:
    """What the key would most likely have typed."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT | pygame.KMOD_MODE):
        return ""
    is_capital = bool(event.mod & pygame.KMOD_SHIFT) != bool(event.mod & pygame.KMOD_CAPS)
    return _unshifted(event).upper() if is_capital else _unshifted(event)


def _symbol(event: pygame.Event) -> str:
    plain, shifted = _unshifted(event), bool(event.mod & pygame.KMOD_SHIFT)
    if symbol := _KEYPAD.get(event.key) or _PLACED.get((plain, event.scancode, shifted)):
        return symbol
    if not shifted or (plain.isdecimal() and _digits_need_shift()):
        return plain
    return _SHIFTED.get(plain, "")


def _chords(event: pygame.Event, *, typing: bool) -> list[str]:
    """The names that a key press may have, the most exact first."""
    name = (
        _PLACES.get(event.scancode, "") if event.key in _PAST_LATIN else _NAMES.get(event.key, "")
    )
    prints = name in ("", "Space") or name.startswith("Num") or (len(name) == 1 and name.isascii())
    if event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):  # Windows sends AltGr as Ctrl+Alt
        if typing and prints:
            return []
        is_alt_gr = event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE) or sys.platform == "darwin"
        symbol = _THIRD_LEVEL.get(event.scancode, "") if is_alt_gr else ""
        return list(filter(None, (symbol, name and f"Alt+{name}")))
    control = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    if typing and prints and not control:
        return []
    if not name:
        return [control + symbol] if (symbol := _symbol(event)) else []
    return [f"{control}Shift+{name}"] * bool(event.mod & pygame.KMOD_SHIFT) + [control + name]
