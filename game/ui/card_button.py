"""A large button with a picture, a title and a line of detail."""

from dataclasses import dataclass

import pygame

from game.ui import paint, text
from game.ui.controls import Button
from game.ui.text import BLACK, Font
from game.ui.theme import Style, ink_on, mix
from game.ui.widget import UiState


@dataclass(eq=False)
class CardButton(Button):
    detail: str = ""
    keeps_fill: bool = False  # under the pointer too, for an icon that is painted on that colour

    def spoken(self) -> str:
        return f"{self.label}, button. {self.detail}"

    def fonts(self, style: Style) -> tuple[Font, Font]:
        return Font(style.px(self.size * 0.31), BLACK), Font(max(11, style.px(13)))

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        fill, ink, faint, border = theme.card, theme.text, theme.muted, theme.outline
        if self.primary:
            fill = border = theme.primary
            ink = faint = ink_on(fill)
        if self.key in (ui.hover, ui.focus) and not self.primary:
            fill, border = fill if self.keeps_fill else theme.button, theme.horizon
        elif self.key == ui.hover:
            fill = mix(fill, ink, 0.08)
        paint.box(surface, rect, px(14), fill, border)
        self.draw_focus(surface, ui, 14)
        size = round(rect.height * 0.76)
        if self.icon:
            self.icon(surface, complex(rect.left + px(10) + size / 2, rect.centery), size)
        (font, small), left = self.fonts(ui.style), rect.left + px(22) + size
        detail = text.shortened(self.detail, small, rect.right - left - px(6))
        text.draw(surface, self.label, font, ink, (left, rect.centery - small.size * 0.8))
        text.draw(surface, detail, small, faint, (left, rect.centery + font.size * 0.66))
