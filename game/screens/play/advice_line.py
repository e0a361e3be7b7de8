"""The advice under the big board."""

import pygame

from game.interaction.advice import Advice
from game.ui import text
from game.ui.text import BOLD, Font
from game.ui.theme import Style
from game.ui.widget import UiState, Widget

_LINES = 3


class AdviceLine(Widget):
    """A heading, and below it the details if they all fit."""

    is_quiet = True

    def __init__(self, advice: Advice) -> None:
        self.advice = advice
        self.is_whole = True
        self._heading: tuple[str, ...] = ()
        self._details: tuple[str, ...] = ()

    def spoken(self) -> str:
        heading, details, *_ = self.advice
        return " ".join((heading.rstrip(".") + ".", *details)) if heading else ""

    @staticmethod
    def _fonts(style: Style) -> tuple[Font, Font]:
        return Font(style.px(16), BOLD), Font(style.px(14))

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect, (bold, plain), room = rect, self._fonts(style), rect.width - style.px(16)
        heading = text.wrapped(self.advice.heading, bold, room)
        details = " ".join(self.advice.details)
        self._details = text.wrapped(details, plain, room) if details else ()
        self._heading, self.is_whole = heading, len(heading) + len(self._details) <= _LINES
        if not self.is_whole:
            self._heading, self._details = (text.shortened(self.advice.heading, bold, room),), ()

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, (bold, plain) = ui.style.theme, ui.style.px, self._fonts(ui.style)
        colour = theme.warning if self.advice.is_warning else theme.text
        lines = [(line, bold, colour) for line in self._heading]
        lines += [(line, plain, theme.muted) for line in self._details]
        top = self.rect.top + px(12 if len(lines) == _LINES else 18)
        for row, (line, font, ink) in enumerate(lines):
            text.draw(surface, line, font, ink, (self.rect.centerx, top + px(20) * row), 0.5)
