"""Which key gives which command: the usual keys, then a preset, then the player's own."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from game.ui.commands import BINDINGS, KEYS, Binding, Command

C = Command
OwnKeys = Mapping[str, Sequence[str]]  # by the command's name, as in the settings file
# Without these, a player could not reach the settings to put things right.
ESSENTIAL = (C.UP, C.DOWN, C.LEFT, C.RIGHT, C.CONFIRM, C.BACK, C.NEXT_CONTROL)
# In menus and text fields these keys keep their usual meaning, whatever else they are given.
MENU_KEYS = {
    key: KEYS[key]
    for key in (*"↑↓←→", "Enter", "Esc", "Tab", "Shift+Tab", "Home", "End", "Backspace", "Del")
}
PRESET_NAMES = {"default": "Default", "wasd": "WASD", "numpad": "Number pad"}
# Each preset's keys come first, and the usual ones stay where they are still free.
_PRESETS: dict[str, dict[str, Command]] = {
    "default": {},
    "wasd": {
        "W": C.UP,
        "A": C.LEFT,
        "S": C.DOWN,
        "D": C.RIGHT,
        "Z": C.SHIFT,
        "Shift+W": C.FIT_BOARD,
        "Shift+A": C.THREATS,
        "Shift+D": C.DRAW_ARROW,
    },
    "numpad": {
        "Num8": C.UP,
        "Num4": C.LEFT,
        "Num2": C.DOWN,
        "Num6": C.RIGHT,
        "Num5": C.CONFIRM,
        "Num0": C.BACK,
        "Num7": C.PREVIOUS_CHOICE,
        "Num9": C.NEXT_CHOICE,
        "Num1": C.STEP_BACK,
        "Num3": C.STEP_ON,
        "Num*": C.SHIFT,
        "Num.": C.NEXT_CONTROL,
    },
}
_PLACEHOLDER = re.compile(r"\{([A-Z_]+)\}")


class Keymap:
    def __init__(self, preset: str = "default", own: OwnKeys | None = None) -> None:
        chosen = {
            Command[name]: keys for name, keys in (own or {}).items() if name in Command.__members__
        }
        layers = (
            {key: command for command, keys in chosen.items() for key in keys},
            *(
                {key: command for key, command in keys.items() if command not in chosen}
                for keys in (_PRESETS[preset], KEYS)
            ),
        )
        self.commands: dict[str, Command] = {}
        for layer in layers:
            self.commands |= {key: each for key, each in layer.items() if key not in self.commands}
        for _ in ESSENTIAL:  # a file may have been edited by hand, and one repair may need another
            for command in (each for each in ESSENTIAL if not self.keys_of(each)):
                self.commands[next(key for key in KEYS if KEYS[key] is command)] = command

    def keys_of(self, command: Command) -> list[str]:
        return [key for key, bound in self.commands.items() if bound is command]

    def label(self, binding: Binding) -> str:
        """The keys of a row of the help, with a shared modifier said once."""
        keys = [key for each in dict.fromkeys(binding.keys.values()) for key in self.keys_of(each)]
        for modifier in ("Shift+", "Ctrl+"):
            if len(keys) > 3 and all(key.startswith(modifier) for key in keys):
                return modifier + " ".join(key.removeprefix(modifier) for key in keys)
        return "  ".join(keys)

    def help_rows(self) -> list[tuple[str, str]]:
        return [(self.label(each) or "No key", each.help) for each in BINDINGS if each.help]

    def key_for(self, command: Command) -> str:
        return next(iter(self.keys_of(command)), "")

    def with_keys(self, text: str) -> str:
        """One of our own texts, with the key in place of each name such as {SHIFT}."""

        def key(name: re.Match[str]) -> str:
            command = Command[name[1]]
            return self.key_for(command) or f"the key that you give to {command.value}"

        return _PLACEHOLDER.sub(key, text)
