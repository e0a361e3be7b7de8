"""Choosing the key for each command."""

from collections.abc import Callable, Sequence
from functools import partial

from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.shell import Shell
from game.ui import keymap
from game.ui.commands import Command, Input, KeyPress
from game.ui.controls import Button, Label, Stepper
from game.ui.text_field import TextField
from game.ui.widget import Column, Row, Widget
from rules.words import listed


def _keys_text(shell: Shell, command: Command) -> str:
    return " or ".join(shell.keymap.keys_of(command)) or "No key"


class KeysDialog(Dialog):
    title = "Keys"
    width = 620
    tall = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._list = ItemList[Command](
            self._entry, partial(self._ask, adds=False), 34, "No command matches"
        )
        self._list.click_selects, self._list.aside_share = True, 0.5
        self._search = TextField("search", "Find a command", self._to_list, self._filter, 40)
        self._filter()

    def _entry(self, command: Command) -> Entry:
        return Entry(command.value, aside=_keys_text(self.shell, command))

    def _filter(self) -> None:
        words = self._search.value.casefold().split()
        self._list.items = [c for c in Command if all(word in c.value.casefold() for word in words)]
        self._list.current = 0

    def _to_list(self) -> None:
        self.form.focus = self._list.key

    def _ask(self, command: Command, *, adds: bool) -> None:
        self.form.focus = self._list.key
        self.shell.open(_KeyCapture(self.shell, command, partial(self._offer, command, adds=adds)))

    def _offer(self, command: Command, key: str, *, adds: bool) -> None:
        keys = self.shell.keymap
        own, other = keys.keys_of(command), keys.commands.get(key)
        changes = {command: [*dict.fromkeys((*own, key))] if adds else [key]}
        if not other or other is command:
            self._apply(changes)
            return
        changes[other] = left = [each for each in keys.keys_of(other) if each != key]
        if not left and other in keymap.ESSENTIAL:
            self.shell.notify(f"{key} is the only key for {other.value}. Give that another first.")
            return
        rest = f"will keep {listed(left)}" if left else "will have no key"
        detail = f"{key} belongs to {other.value}, which then {rest}."
        move = partial(self._apply, changes)
        self.shell.open(
            Confirmation(self.shell, f"Use {key} for {command.value}?", detail, "Use it", move)
        )

    def _apply(self, changes: dict[Command, list[str]]) -> None:
        own = {command.name: keys for command, keys in changes.items()}
        self.shell.change(own_keys={**self.shell.settings.own_keys, **own})

    def _remove(self, command: Command) -> None:
        if command in keymap.ESSENTIAL:
            self.shell.notify(f"{command.value} must keep a key.")
        else:
            self._apply({command: []})
            self.form.focus = self._list.key

    def _reset(self) -> None:
        reset = partial(self.shell.change, key_preset="default", own_keys={})
        detail = "Every command goes back to its usual key."
        self.shell.open(Confirmation(self.shell, "Reset the keys?", detail, "Reset", reset))

    def content(self) -> Sequence[Widget]:
        def choose(preset: str) -> None:
            self.shell.change(key_preset=preset)

        preset = Stepper("Preset", keymap.PRESET_NAMES, self.shell.settings.key_preset, choose)
        return [preset, self._search, self._list]

    def footnote(self) -> Widget:
        note = "In menus and text fields, the arrows, Enter, Tab and Esc always work as usual."
        return Label(note, self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        def for_row(action: Callable[[Command], None]) -> Callable[[], None] | None:
            return (
                partial(action, self._list.items[self._list.current]) if self._list.items else None
            )

        edits = Row(
            Button("Change", for_row(partial(self._ask, adds=False)), primary=True),
            Button("Add a key", for_row(partial(self._ask, adds=True))),
            Button("Remove", for_row(self._remove)),
        )
        return [Column(edits, Row(Button("Reset all", self._reset), *super().buttons()))]


class _KeyCapture(Dialog):
    key_use = "choose"

    def __init__(self, shell: Shell, command: Command, chosen: Callable[[str], None]) -> None:
        super().__init__(shell)
        self.title, self._chosen, self._command = "Press a key", chosen, command

    def handle(self, event: Input) -> None:
        if not isinstance(event, KeyPress):
            super().handle(event)
            return
        self.shell.close(self)
        if event.name != "Esc" or self._command is Command.BACK:
            self._chosen(event.name)

    def content(self) -> Sequence[Widget]:
        words = f"For {self._command.value}. You can hold Shift, Ctrl or Alt with it."
        return [Label(words + " Esc cancels." * (self._command is not Command.BACK), size=15)]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Cancel", self.back)]
