"""A one-line text field, and the grid of letters that fills it without typing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.ui import paint, text
from game.ui.commands import DIRECTIONS, Command
from game.ui.controls import Button
from game.ui.text import Font
from game.ui.theme import Style, ink_on
from game.ui.widget import Column, Row, UiState, Widget
from rules.words import one_line


class Code(NamedTuple):
    """What a field is for, if the letter picker need offer nothing else."""

    alphabet: str
    length: int


class TextField(Widget):
    code: Code | None = None
    takes_text = offers_letters = True
    sends = False  # it has no button, so the letter picker's Done stands for Enter

    def __init__(
        self,
        key: str,
        placeholder: str,
        on_enter: Callable[[], object],
        on_change: Callable[[], object] = lambda: None,
        limit: int = 2048,
    ) -> None:
        self.key = key
        self.value = ""
        self.suggestion = ""  # shown faintly; Tab or the right arrow accepts it
        self.all_selected = False
        self.composing = ""  # what an IME has not yet handed over
        self._placeholder, self._limit = placeholder, limit
        self._on_enter, self._on_change = on_enter, on_change
        self._caret = 0
        self._typed = ""
        self._first = 0  # the first character in view
        self._font, self._inner = Font(1), pygame.Rect()

    def set(self, value: str, caret: int | None = None) -> None:
        self.value = value[: self._limit]
        self._caret = len(self.value) if caret is None else min(caret, len(self.value))
        self.all_selected, self._typed = False, ""
        self._on_change()

    @property
    def name(self) -> str:
        return self.caption or self._placeholder

    def copy(self, on_enter: Callable[[], object]) -> "TextField":
        other = TextField(self.key, self._placeholder, on_enter, limit=self._limit)
        other.set(self.value)
        other.caption, other.latin, other.all_selected = self.caption, self.latin, self.all_selected
        other.code, other.offers_letters = self.code, False
        return other

    def spoken(self) -> str:
        return f"{self.name}, text field{': ' * bool(self.value)}{self.value}"

    def spoken_change(self) -> str:
        """The character that was typed last or, after any other change, the whole text."""
        typed = self._typed.replace(" ", "space") if len(self._typed) == 1 else ""
        return typed or self.value or "Empty"

    def write(self, typed: str) -> None:
        self._replace(self._caret, self._caret, one_line(typed[: self._limit]))
        self._typed = typed

    def _replace(self, start: int, end: int, new: str = "") -> None:
        if self.all_selected:
            start, end = 0, len(self.value)
        before = self.value[: max(0, start)] + new
        self.set(before + self.value[end:], len(before))

    def command(self, command: Command) -> bool:
        at_end = self._caret == len(self.value)
        match command:
            case Command.CONFIRM:
                self._on_enter()
            case Command.NEXT_CONTROL | Command.RIGHT if self.suggestion and at_end:
                self.set(self.suggestion)
            case Command.LEFT:
                self._move_caret(self._caret - 1)
            case Command.RIGHT:
                self._move_caret(self._caret + 1)
            case Command.FIRST | Command.LAST:
                self._move_caret(0 if command is Command.FIRST else len(self.value))
            case Command.ERASE:
                self._replace(self._caret - 1, self._caret)
            case Command.DELETE:
                self._replace(self._caret, self._caret + 1)
            case Command.SELECT_ALL:
                self.all_selected = True
            case Command.COPY:
                pygame.scrap.put_text(self.value)
            case Command.PASTE:
                self.write(pygame.scrap.get_text().strip())
            case _:
                return False
        return True

    def _move_caret(self, place: int) -> None:
        self._caret, self.all_selected = max(0, min(place, len(self.value))), False

    def click(self, at: tuple[int, int]) -> None:
        room = max(0, at[0] - self._inner.left + self._font.size // 4)
        self._move_caret(self._first + text.fitting(self.value[self._first :], self._font, room))

    def height(self, style: Style, width: int) -> int:
        return style.px(38)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect
        self._font, self._inner = Font(style.px(15)), rect.inflate(-style.px(22), 0)
        before_caret = self.value[: self._caret][::-1]
        earliest = self._caret - text.fitting(before_caret, self._font, self._inner.width * 0.97)
        self._first = max(earliest, min(self._first, self._caret - 1)) if earliest else 0

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, font = ui.style.theme, ui.style.px, self._font
        paint.box(surface, self.rect, px(8), theme.background, theme.outline)
        self.draw_focus(surface, ui)
        left, y = self._inner.midleft
        shown = self.value[self._first :]
        shown = shown[: text.fitting(shown, font, self._inner.width)]
        ink, width = theme.text, text.width(shown, font)
        if self.all_selected and shown:
            pygame.draw.rect(surface, theme.selection, (left, y - px(11), width, px(22)))
            ink = ink_on(theme.selection)
        text.draw(surface, shown, font, ink, (left, y))
        faint = self.suggestion[len(self.value) :] if self.value else self._placeholder
        faint = text.shortened(faint, font, self._inner.width - width) if faint else ""
        text.draw(
            surface, "" if self.composing else faint, font, theme.muted, (left + width + px(2), y)
        )
        if self.key == ui.focus:
            if self.offers_letters and not (self.value or self.composing):
                self._draw_offer(surface, ui.style, left + text.width(faint, font))
            x = left + text.width(self.value[self._first : self._caret], font)
            if self.composing:
                x = self._draw_composing(surface, ui.style, x)
            pygame.draw.rect(surface, theme.focus, (x, y - px(10), px(2), px(20)))

    def _draw_offer(self, surface: pygame.Surface, style: Style, taken: int) -> None:
        words, font = "Enter: letters", Font(style.px(12))
        if taken + style.px(12) + text.width(words, font) <= self._inner.right:
            text.draw(surface, words, font, style.theme.focus, self._inner.midright, 1)

    def _draw_composing(self, surface: pygame.Surface, style: Style, caret: int) -> int:
        """Underlined, over whatever follows the caret. Gives its right end."""
        font, inner, theme = self._font, self._inner, style.theme
        shown = self.composing[-max(1, text.fitting(self.composing[::-1], font, inner.width)) :]
        width = text.width(shown, font)
        rect = pygame.Rect(0, 0, width, style.px(24))
        rect.midleft = min(caret, inner.right - width), inner.centery
        surface.fill(theme.background, rect)
        text.draw(surface, shown, font, theme.text, rect.midleft)
        surface.fill(theme.focus, rect.move_to(height=style.px(1), top=rect.bottom - style.px(1)))
        return rect.right


_CAPITALS, _SPACE, _ERASE, DONE = "Capitals", "Space", "Erase", "Done"
_LETTERS = "abcdefghijklmnopqrstuvwxyz.:-/1234567890!?,'+=_@\\~"
_COLUMNS, _CODE_COLUMNS = 10, 6


class LetterGrid:
    """The arrows wrap round. The focus stays on the field, so that typing still works."""

    def __init__(self, field: TextField, done: Callable[[], object]) -> None:
        self._field, self._done = field, done
        self._row = self._column = 0
        self._columns = _CODE_COLUMNS if field.code else _COLUMNS
        self._has_capitals = not (field.value or field.latin)  # for the next letter

    def _rows(self) -> list[list[str]]:
        letters, wide = _LETTERS.upper() if self._has_capitals else _LETTERS, self._columns
        last = [_CAPITALS, _SPACE, _ERASE, DONE]
        if code := self._field.code:
            letters, last = code.alphabet, []
        keys = [*letters, *(() if last else (_ERASE, DONE))]
        rows = [keys[first : first + wide] for first in range(0, len(keys), wide)]
        return [*rows, last] if last else rows

    @property
    def current(self) -> str:
        row = self._rows()[self._row]
        return row[self._column * len(row) // self._columns]

    def command(self, command: Command) -> bool:
        if command is Command.CONFIRM:
            self._pick(self.current)
        elif way := DIRECTIONS.get(command):
            self._row, before = (self._row + round(way.imag)) % len(self._rows()), self.current
            while way.real and self.current == before:  # the last row's keys are wider
                self._column = (self._column + round(way.real)) % self._columns
        return command is Command.CONFIRM or command in DIRECTIONS

    def _pick(self, key: str) -> None:
        if key == DONE:
            self._done()
        elif key == _CAPITALS:
            self._has_capitals = not self._has_capitals
        elif key == _ERASE:
            self._field.command(Command.ERASE)
        else:
            self._field.write(" " if key == _SPACE else key)
            self._has_capitals = False
            if (code := self._field.code) and len(self._field.value) == code.length:
                self._row, self._column = len(self._rows()) - 1, self._columns - 1  # to Done

    def widget(self) -> Widget:
        def button(key: str) -> Button:
            pick, is_current = partial(self._pick, key), key == self.current
            is_on = key == _CAPITALS and self._has_capitals
            return Button(
                key, pick, key=f"letter {key}", primary=is_current, on=is_on, group="letters"
            )

        return Column(*(Row(*map(button, row), gap=5) for row in self._rows()), gap=5)
