"""Upright cards that are chosen by their pictures, and the gallery that lays them out."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import pygame

import sprites
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.text import BLACK, Font
from game.ui.theme import Colour, Style, mix
from game.ui.widget import UiState, Widget

Painter = Callable[[int, Style, Colour], pygame.Surface]  # given its side in pixels, and a backdrop
_MARGIN, _CAPTION, _GAP = 8, 58, 10


@dataclass(eq=False)
class PictureCard(Widget):
    title: str
    detail: str
    picture: Painter
    action: Callable[[], object]
    _: KW_ONLY
    key: str = ""  # the title, if not given
    group: str = ""
    on: bool = False  # it is the chosen one
    pages: tuple[bool, ...] = ()  # a dot for each variant that it stands for, lit for the one shown
    most: float = 240  # the widest that its picture may be

    def __post_init__(self) -> None:
        self.key = self.key or self.title

    def spoken(self) -> str:
        return f"{self.title}{', chosen' * self.on}, button. {self.caption or self.detail}"

    def command(self, command: Command) -> bool:
        if command is Command.CONFIRM:
            self.action()
        return command is Command.CONFIRM

    def _side(self, style: Style, width: int) -> int:
        return min(width - 2 * style.px(_MARGIN), style.px(self.most))

    def height(self, style: Style, width: int) -> int:
        return self._side(style, width) + style.px(_MARGIN + _CAPTION)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        style, rect = ui.style, self.rect
        theme, px = style.theme, style.px
        fill, border, thickness = theme.card, theme.outline, 1
        if self.on:
            border, thickness = theme.accent, px(3)
        elif self.key == ui.hover:
            border, thickness = theme.horizon, px(2)
        paint.box(surface, rect, px(14), fill, border, thickness)
        self.draw_focus(surface, ui, 14)
        picture = self.picture(self._side(style, rect.width), style, fill)
        surface.blit(picture, picture.get_rect(midtop=(rect.centerx, rect.top + px(_MARGIN))))
        self._draw_caption(surface, style)
        for place, is_lit in enumerate(self.pages if len(self.pages) > 1 else ()):
            colour = theme.accent if is_lit and self.on else mix(fill, theme.muted, 0.6)
            x = rect.centerx + px(5) * (2 * place + 1 - len(self.pages))
            paint.stamp(
                surface, sprites.mark("disc", px(7), colour), complex(x, rect.bottom - px(10))
            )

    def _draw_caption(self, surface: pygame.Surface, style: Style) -> None:
        """A title that needs two lines takes the detail's place."""
        theme, px, rect = style.theme, style.px, self.rect
        room = rect.width - px(8)
        font = Font(px(18 if room > px(160) else 15), BLACK)
        small = Font(max(10, px(13 if room > px(160) else 11.5)))
        ink = theme.accent if self.on else theme.text
        lines = [(line, font, ink) for line in text.wrapped(self.title, font, room - px(6))]
        lines.append((text.shortened(self.detail, small, room), small, theme.muted))
        for (line, its_font, colour), rise in zip(lines, (44, 25), strict=False):
            text.draw(surface, line, its_font, colour, (rect.centerx, rect.bottom - px(rise)), 0.5)


class Gallery(Widget):
    """Equal cards in rows of equal length, as far as may be. A shorter last row is centred."""

    def __init__(self, *cards: Widget, narrowest: float = 130, most_in_a_row: int = 6) -> None:
        self.children, self._narrowest, self._most = cards, narrowest, most_in_a_row

    def _rects(self, style: Style, width: int) -> list[pygame.Rect]:
        gap, count = style.px(_GAP), len(self.children)
        fitting = max(1, min(self._most, (width + gap) // (style.px(self._narrowest) + gap)))
        rows = -(-count // fitting)
        columns = -(-count // rows)
        wide = (width + gap) // columns - gap
        tall = max(card.height(style, wide) for card in self.children)
        rects = []
        for place in range(count):
            row, column = divmod(place, columns)
            indent = (width + gap - min(columns, count - row * columns) * (wide + gap)) // 2
            rects.append(
                pygame.Rect(indent + column * (wide + gap), row * (tall + gap), wide, tall)
            )
        return rects

    def height(self, style: Style, width: int) -> int:
        return self._rects(style, width)[-1].bottom

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect
        for card, own in zip(self.children, self._rects(style, rect.width), strict=True):
            card.place(style, own.move(rect.topleft))
