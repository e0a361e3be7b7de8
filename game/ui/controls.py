"""Labels, buttons and choices."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

import pygame

from game.ui import paint, text
from game.ui.commands import Command
from game.ui.text import BLACK, BOLD, REGULAR, Font
from game.ui.theme import Colour, Style, Theme, ink_on, mix
from game.ui.widget import UiState, Widget

Value = TypeVar("Value")
Icon = Callable[[pygame.Surface, complex, int], None]  # paints at a centre and a size


@dataclass(eq=False)
class Label(Widget):
    """Text that wraps."""

    words: str
    colour: Colour | None = None
    size: float = 14
    weight: int = REGULAR
    align: float = 0
    wide: float = 0  # its width in a tight row

    def spoken(self) -> str:
        return self.caption or self.words

    def _font(self, style: Style) -> Font:
        return Font(style.px(self.size), self.weight)

    def width(self, style: Style) -> int:
        return style.px(self.wide) if self.wide else 0

    def height(self, style: Style, width: int) -> int:
        font = self._font(style)
        return len(text.wrapped(self.words, font, width)) * font.line_height

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        font, colour = self._font(ui.style), self.colour or ui.style.theme.text
        lines = text.wrapped(self.words, font, self.rect.width)
        x = self.rect.left + self.rect.width * self.align
        for row, line in enumerate(lines):
            y = self.rect.centery + (row - (len(lines) - 1) / 2) * font.line_height
            text.draw(surface, line, font, colour, (x, y), self.align)


def heading(words: str, size: float = 24) -> Label:
    return Label(words, size=size, weight=BOLD)


@dataclass(eq=False)
class Button(Widget):
    label: str
    action: Callable[[], object] | None  # None disables it
    _: KW_ONLY
    key: str = ""  # the label, if not given
    hint: str = ""  # its shortcut
    primary: bool = False
    on: bool = False  # a toggle or tab that is in force
    icon: Icon | None = None
    size: float = 38  # its height
    group: str = ""

    def __post_init__(self) -> None:
        self.key = (self.key or self.label) if self.action else ""

    def spoken(self) -> str:
        name = self.caption or (self.label if any(map(str.isalnum, self.label)) else self.key)
        shortcut = f"key {self.hint}" if self.hint and " " not in self.hint else self.hint
        return (
            ", ".join(filter(None, (name, "on" * self.on, "button", shortcut))) if self.key else ""
        )

    def fonts(self, style: Style) -> tuple[Font, Font]:
        size = 13 if self.size < 36 else 15 if self.size < 46 else 18
        return Font(style.px(size), BOLD), Font(max(11, style.px(12)))

    def card_colours(self, theme: Theme) -> tuple[Colour, Colour, Colour, Colour]:
        """For a large button at rest: its fill, its text, its fainter text and its border."""
        if self.primary:
            return theme.primary, ink_on(theme.primary), ink_on(theme.primary), theme.primary
        return theme.card, theme.text, theme.muted, theme.outline

    def _icon_width(self, style: Style) -> int:
        return style.px(self.size - 6 + 4 * bool(self.label)) if self.icon else 0

    def _hint_width(self, style: Style) -> int:
        return text.width(self.hint, self.fonts(style)[1]) + style.px(8) if self.hint else 0

    def width(self, style: Style) -> int:
        label = text.width(self.label, self.fonts(style)[0])
        padding = style.px(12 if self.icon else 20)
        return self._icon_width(style) + label + self._hint_width(style) + padding

    def height(self, style: Style, width: int) -> int:
        return style.px(self.size)

    def command(self, command: Command) -> bool:
        if command is Command.CONFIRM and self.action:
            self.action()
            return True
        return False

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        style, theme = ui.style, ui.style.theme
        fill, ink, hint_ink = theme.button, theme.text, theme.muted
        outline = theme.outline
        if not self.action:
            # Faded, since a plain outline is all that any button has in some themes.
            fill, outline = theme.panel, mix(theme.panel, outline, 0.4)
            ink = hint_ink = mix(fill, theme.muted, 0.55)
        elif self.primary or self.on:
            fill = theme.primary if self.primary else theme.selection
            ink = hint_ink = ink_on(fill)
        is_hot = bool(self.key) and self.key == ui.hover
        if is_hot:
            fill, hint_ink = mix(fill, ink, 0.18 if self.key == ui.pressed else 0.1), ink
        border = outline if fill in (theme.button, theme.panel) or is_hot else None
        paint.box(surface, self.rect, style.px(8), fill, border)
        if self.key:
            self.draw_focus(surface, ui)

        font, hint_font = self.fonts(style)
        icon, hint, room = self._icon_width(style), self._hint_width(style), self.rect.width - 8
        if icon + text.width(self.label, font) + hint > room:
            hint = 0
        label = text.shortened(self.label, font, room - icon) if self.label else ""
        x, y = self.rect.centerx - (icon + text.width(label, font) + hint) / 2, self.rect.centery
        if self.icon:
            size = style.px(self.size - 6)
            self.icon(surface, complex(x + size / 2 - style.px(2) * bool(label), y), size)
        x += icon + text.draw(surface, label, font, ink, (x + icon, y))
        if hint:
            text.draw(surface, self.hint, hint_font, hint_ink, (x + style.px(8), y))


@dataclass(eq=False)
class Stepper(Widget, Generic[Value]):
    """One of a few values, stepped through with the left and right arrows."""

    steps_sideways = True
    key: str = field()
    names: Mapping[Value, str]
    value: Value
    on_change: Callable[[Value], object]
    label: str = ""  # the key, if not given

    def height(self, style: Style, width: int) -> int:
        return style.px(38)

    def spoken(self) -> str:
        return f"{self.label or self.key}: {self.spoken_change()}, left and right change it"

    def spoken_change(self) -> str:
        return self.names.get(self.value, "Custom")

    def _step(self, by: int) -> None:
        values = list(self.names)
        place = values.index(self.value) if self.value in values else -max(by, 0)
        self.on_change(values[(place + by) % len(values)])

    def command(self, command: Command) -> bool:
        if by := {Command.LEFT: -1, Command.RIGHT: 1, Command.CONFIRM: 1}.get(command):
            self._step(by)
        return bool(by)

    def _value_rect(self) -> pygame.Rect:
        share = 0.48 if len(self.label or self.key) > 8 else 0.68
        width = min(self.rect.width * share, self.rect.height * 5.5)
        return pygame.Rect(self.rect.right - width, self.rect.top, width, self.rect.height)

    def click(self, at: tuple[int, int]) -> None:
        self._step(-1 if 0 <= at[0] - self._value_rect().left < self.rect.height * 1.2 else 1)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px = ui.style.theme, ui.style.px
        fill = theme.button if self.key == ui.hover else theme.card
        paint.box(surface, self.rect, px(8), fill, theme.outline)
        self.draw_focus(surface, ui)
        value_rect, y, font = self._value_rect(), self.rect.centery, Font(px(14), BOLD)
        label = text.shortened(
            self.label or self.key, Font(px(14)), value_rect.left - self.rect.left - px(12)
        )
        text.draw(surface, label, Font(px(14)), theme.text, (self.rect.left + px(12), y))
        name = text.shortened(self.names.get(self.value, "Custom"), font, value_rect.width - px(56))
        text.draw(surface, name, font, theme.text, value_rect.center, 0.5)
        for sign, x in (("←", value_rect.left + px(16)), ("→", value_rect.right - px(18))):
            text.draw(surface, sign, font, theme.accent, (x, y), 0.5)


def toggle(label: str, value: bool, on_change: Callable[[bool], object]) -> Stepper[bool]:
    return Stepper(label, {True: "On", False: "Off"}, value, on_change)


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
        fill, ink, faint, border = self.card_colours(theme)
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
