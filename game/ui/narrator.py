"""Reads a screen's widgets aloud: all of them when it opens, and then whatever changes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Protocol
from weakref import WeakKeyDictionary

from game.speech.announcer import Announcer, sentence
from game.ui.commands import Command
from game.ui.form import Form
from game.ui.keymap import Keymap
from game.ui.widget import Widget

_MOST_AT_ONCE = 600  # characters; a longer page is read only if the player asks
_LONG_TEXT = 80  # characters; such a text is not read again when it comes back into view


class Narrated(Protocol):
    form: Form

    def introduction(self) -> str: ...

    def comment(self) -> bool: ...


@dataclass
class _Heard:
    focus: str = ""
    group: str = ""
    control: str = ""  # what the focused one last said
    texts: list[str] = field(default_factory=list)
    long_texts: set[str] = field(default_factory=set)


class Narrator:
    def __init__(self, announcer: Announcer, keymap: Callable[[], Keymap]) -> None:
        self._announcer, self._keymap = announcer, keymap
        self._heard: WeakKeyDictionary[Narrated, _Heard] = WeakKeyDictionary()
        self._front: _Heard | None = None

    def forget(self) -> None:
        self._heard.clear()

    def follow(self, screen: Narrated, *, by_input: bool, answer: str = "") -> None:
        """`by_input` says that the player has just done something, perhaps asked a question."""
        form, is_new = screen.form, screen not in self._heard
        heard = self._heard.setdefault(screen, _Heard())
        returned, self._front = heard is not self._front, heard
        focused = form.find(form.focus)
        control, texts = focused.spoken() if focused else "", list(_texts(form, everything=False))
        if is_new:
            self._announcer.say(sentence(screen.introduction(), *self._capped(texts), control))
        commented = screen.comment() or bool(answer)
        self._announcer.say(answer)
        if not is_new:
            if focused and not (commented and focused.has_commentary):
                moved = returned or form.focus != heard.focus
                self._say_control(focused, heard, moved=moved, by_input=by_input or returned)
            self._announcer.add(
                sentence(*self._capped(_new_texts(heard, texts, by_input=by_input)))
            )
        heard.focus, heard.control, heard.texts = form.focus, control, texts
        heard.group = focused.group if focused else ""
        heard.long_texts.update(text for text in texts if len(text) > _LONG_TEXT)

    def _say_control(self, focused: Widget, heard: _Heard, *, moved: bool, by_input: bool) -> None:
        say = self._announcer.say if by_input else self._announcer.add
        if moved:
            enters_group = focused.group and focused.group != heard.group
            say(focused.spoken() + ", the arrows go to others" * bool(enters_group))
        elif not focused.has_commentary and focused.spoken() != heard.control:
            say(focused.spoken_change())

    def _capped(self, texts: list[str]) -> list[str]:
        length = 0
        for count, text in enumerate(texts):
            if length > _MOST_AT_ONCE:
                key = self._keymap().key_for(Command.READ_SCREEN)
                return [*texts[:count], f"{key} reads all of this"]
            length += len(text)
        return texts

    def read_all(self, screen: Narrated) -> None:
        form = screen.form
        focused = form.find(form.focus)
        control = focused.spoken() if focused else ""
        self._announcer.say(
            sentence(
                screen.introduction(),
                *_texts(form, everything=True),
                control and f"You are on {control}",
            )
        )


def _texts(form: Form, *, everything: bool) -> Iterator[str]:
    waiting = list(reversed(form.roots))
    while waiting:
        widget = waiting.pop()
        if everything or not widget.is_quiet:
            if (everything or not widget.key) and (text := widget.spoken().strip()):
                yield text
            waiting += reversed(widget.children)


def _new_texts(heard: _Heard, texts: list[str], *, by_input: bool) -> list[str]:
    """A number that changes by itself, such as a countdown, is not read each time."""

    def shape(text: str) -> str:
        return text if by_input else re.sub(r"\d+", "", text)

    known = {*map(shape, heard.texts), *map(shape, heard.long_texts)}
    return [text for text in texts if shape(text) not in known]
