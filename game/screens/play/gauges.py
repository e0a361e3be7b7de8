"""A row of large readings, such as a timer and a score."""

import re
from collections.abc import Sequence

import pygame

from game.modes.prompts import Gauge
from game.ui import paint, text
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Style
from game.ui.widget import UiState, Widget

_WIDE = 1.75  # times the width of another


class Gauges(Widget):
    def __init__(self, gauges: Sequence[Gauge], *, is_large: bool = False) -> None:
        self.gauges, self._is_large = gauges, is_large

    def spoken(self) -> str:
        return ", ".join(f"{each.caption.capitalize()} {each.reading}" for each in self.gauges)

    def height(self, style: Style, width: int) -> int:
        if self._is_large:
            return style.px(130 // len(self.gauges) + 20)
        return min(style.px(88), max(style.px(62), width * 3 // 10))

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        gap, shares = ui.style.px(5), [_WIDE if each.wide else 1 for each in self.gauges]
        unit, left = (self.rect.width + gap) / sum(shares), float(self.rect.left)
        for gauge, share in zip(self.gauges, shares, strict=True):
            rect = self.rect.move_to(left=round(left), width=round(unit * share) - gap)
            _draw_gauge(surface, ui.style, gauge, rect)
            left += unit * share


def _draw_gauge(surface: pygame.Surface, style: Style, gauge: Gauge, rect: pygame.Rect) -> None:
    theme, px = style.theme, style.px
    colour = getattr(theme, gauge.colour)
    paint.box(surface, rect, px(10), theme.background, theme.outline)
    caption = Font(max(9, px(11), rect.height // 9), BOLD)
    text.draw(
        surface,
        gauge.caption,
        caption,
        colour,
        (rect.centerx, rect.top + px(2) + caption.size),
        0.5,
    )
    # Sized by its widest digits, so that a running clock keeps one size.
    size, widest = round(rect.height * 0.52), re.sub(r"\d", "4", gauge.reading)
    size = min(size, size * (rect.width - px(18)) // text.width(widest, Font(size, BLACK)))
    middle = rect.centerx, rect.centery + px(4)
    text.draw(surface, gauge.reading, Font(size, BLACK), colour, middle, 0.5)
    if gauge.filled is not None:
        bar = pygame.Rect(rect.left + px(9), rect.bottom - px(11), rect.width - px(18), px(5))
        paint.box(surface, bar, px(2), theme.button)
        bar.width = round(bar.width * min(max(gauge.filled, 0), 1))
        paint.box(surface, bar, px(2), colour)
