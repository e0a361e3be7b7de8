"""A scrolling list that costs the same however long it is: only rows in view are drawn."""

from abc import ABC, abstractmethod

import pygame

from game.ui import paint, text
from game.ui.commands import Command
from game.ui.text import Font
from game.ui.theme import Style
from game.ui.widget import UiState, Widget, draw_panel, scroll_bar


class ScrollingList(Widget, ABC):
    stretch = is_list = True
    whole_rows = False  # no row is shown in part
    row_points: float = 34
    least_rows = 3
    empty = ""  # said in place of no rows

    def __init__(self, key: str) -> None:
        self.key = key
        self.current = 0
        self._offset = 0
        self._row = 1  # pixels
        self._revealed: object = None
        self._inner = pygame.Rect()

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def draw_row(
        self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect
    ) -> None: ...

    @abstractmethod
    def choose(self, row: int) -> None: ...

    def height(self, style: Style, width: int) -> int:
        return style.px(self.row_points) * self.least_rows + 2 * style.px(4)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect, self._row = rect, style.px(self.row_points)
        self._inner = rect.inflate(-2 * style.px(6), -2 * style.px(4))
        self._inner.height -= self._inner.height % self._row * self.whole_rows
        self.current = max(0, min(self.current, self.count() - 1))
        if self._revealed != (state := (self.current, self.count(), rect.height)):
            self._revealed, top = state, self.current * self._row
            self._offset = min(top, max(self._offset, top + self._row - self._inner.height))
        self.scroll(0)

    def _overflow(self) -> int:
        return max(0, self.count() * self._row - self._inner.height)

    def scroll(self, pixels: float) -> bool:
        before = self._offset
        self._offset = max(0, min(before + round(pixels), self._overflow()))
        if self.whole_rows:
            self._offset = round(self._offset / self._row) * self._row
        return self._offset != before

    def row_at(self, at: tuple[int, int]) -> int | None:
        row = (at[1] - self._inner.top + self._offset) // self._row
        return row if 0 <= row < self.count() else None

    def click(self, at: tuple[int, int]) -> None:
        if (row := self.row_at(at)) is not None:
            self.current = row
            self.choose(row)

    def command(self, command: Command) -> bool:
        if not self.count():
            return False
        if command is Command.CONFIRM:
            self.choose(self.current)
            return True
        page, before = max(1, self._inner.height // self._row - 1), self.current
        steps = {Command.UP: -1, Command.DOWN: 1, Command.PAGE_UP: -page, Command.PAGE_DOWN: page}
        steps |= {Command.FIRST: -self.count(), Command.LAST: self.count()}
        self.current = max(0, min(before + steps.get(command, 0), self.count() - 1))
        return self.current != before

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        draw_panel(surface, self.rect, ui.style, ui.style.theme.card)
        self.draw_focus(surface, ui, 12)
        clip, inner = surface.get_clip(), self._inner
        surface.set_clip(inner.clip(clip))
        last = min(self.count(), (self._offset + inner.height) // self._row + 1)
        for row in range(self._offset // self._row, last):
            top = inner.top + row * self._row - self._offset
            self.draw_row(surface, ui, row, pygame.Rect(inner.left, top, inner.width, self._row))
        surface.set_clip(clip)
        if not self.count():
            font, colour = Font(ui.style.px(13)), ui.style.theme.muted
            text.draw(surface, self.empty, font, colour, self.rect.center, 0.5)
        track = self.rect.inflate(0, -2 * ui.style.px(8))
        scroll_bar(surface, track, ui.style, self._offset, self._overflow())

    def highlight(self, surface: pygame.Surface, ui: UiState, rect: pygame.Rect) -> None:
        theme = ui.style.theme
        paint.box(surface, rect, ui.style.px(7), theme.button, theme.outline)
