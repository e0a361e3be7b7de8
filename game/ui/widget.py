"""What every widget is, and the containers that arrange them.

A screen describes its widgets afresh whenever something changes. So a widget is known by its
`key`, and only those with state of their own (a field, a list, a scroll) are kept and reused.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self

import pygame

from game.ui import paint
from game.ui.commands import Command
from game.ui.theme import Colour, Style


class UiState(NamedTuple):
    """All that drawing needs to know."""

    style: Style
    focus: str = ""
    hover: str = ""
    pressed: str = ""


class Widget:
    key = ""  # a widget with a key takes the focus
    group = ""  # Tab visits a group once; the arrows move within it
    stretch = False  # takes the height that its column has to spare
    primary = False  # it is the way to go ahead
    takes_text = False
    latin = False  # it wants Latin letters whatever the keyboard layout
    caption = ""  # what is said for it, if its own words would not do
    is_quiet = False  # it and its children are read only when the whole screen is asked for
    holds_arrows = False  # they work it, so one who comes by an arrow must first press Enter
    steps_sideways = False  # left and right change its value
    is_list = False  # up and down may take long to leave it, so left and right do too
    has_commentary = False  # its screen says what changes in it
    children: Sequence["Widget"] = ()
    rect = pygame.Rect()

    def width(self, style: Style) -> int:
        """The width that it wants in a Flow or a Row; 0 to take a share of what is left."""
        return 0

    def height(self, style: Style, width: int) -> int:
        return 0

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        for child in self.children:
            if child.rect.inflate(8, 8).colliderect(surface.get_clip()):
                child.draw(surface, ui)

    def command(self, command: Command) -> bool:
        """Act on a command while focused. True if it was used."""
        return False

    def click(self, at: tuple[int, int]) -> None:
        self.command(Command.CONFIRM)

    def write(self, typed: str) -> None:
        """Take typed text."""

    def scroll(self, pixels: float) -> bool:
        """Scroll down. True if it moved."""
        return False

    def spoken(self) -> str:
        """In words, with its state."""
        return self.caption

    def spoken_change(self) -> str:
        """What is said when it changes while it has the focus."""
        return self.spoken()

    def captioned(self, caption: str) -> Self:
        self.caption = caption
        return self

    def quiet(self) -> Self:
        self.is_quiet = True
        return self

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def under(self, at: tuple[int, int]) -> Iterator["Widget"]:
        """The widgets at a point, innermost first."""
        if self.rect.collidepoint(at):
            for child in self.children:
                yield from child.under(at)
            yield self

    def draw_focus(self, surface: pygame.Surface, ui: UiState, radius: float = 8) -> None:
        if self.key == ui.focus:
            px = ui.style.px
            ring = self.rect.inflate(2 * px(3), 2 * px(3))
            paint.box(surface, ring, px(radius + 3), None, ui.style.theme.focus, px(2))


class Picture(Widget):
    """A space that a function paints."""

    def __init__(
        self, points: float, painter: Callable[[pygame.Surface, pygame.Rect], None], wide: float = 0
    ) -> None:
        self._points, self._painter, self._wide = points, painter, wide

    def width(self, style: Style) -> int:
        return style.px(self._wide) if self._wide else 0

    def height(self, style: Style, width: int) -> int:
        return style.px(self._points)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        self._painter(surface, self.rect)


class Column(Widget):
    def __init__(
        self, *children: Widget | None, gap: float = 8, pad: float = 0, fill: Colour | None = None
    ) -> None:
        self.children = [child for child in children if child]
        self.stretch = any(child.stretch for child in self.children)
        self._gap, self._pad, self._fill = gap, pad, fill

    def _spacing(self, style: Style) -> int:
        return style.px(self._gap) if self._gap else 0

    def _padding(self, style: Style) -> int:
        return style.px(self._pad) if self._pad else 0

    def height(self, style: Style, width: int) -> int:
        pad, gap = self._padding(style), self._spacing(style)
        heights = [child.height(style, width - 2 * pad) for child in self.children]
        return sum(heights) + gap * max(0, len(heights) - 1) + 2 * pad

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect
        pad, stretching = self._padding(style), sum(child.stretch for child in self.children)
        spare = max(0, rect.height - self.height(style, rect.width)) if stretching else 0
        top, width = rect.top + pad, rect.width - 2 * pad
        for child in self.children:
            height = child.height(style, width) + (spare // stretching if child.stretch else 0)
            child.place(style, pygame.Rect(rect.left + pad, top, width, height))
            top += height + self._spacing(style)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        if self._fill:
            draw_panel(surface, self.rect, ui.style, self._fill)
        super().draw(surface, ui)


class Fixed(Widget):
    """Gives a widget that would stretch a height in pixels, or the least that it needs."""

    def __init__(self, child: Widget, pixels: int) -> None:
        self.children, self._pixels = [child], pixels

    def height(self, style: Style, width: int) -> int:
        return max(self._pixels, self.children[0].height(style, width))

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect
        self.children[0].place(style, rect)


class Space(Widget):
    """Keeps room for a widget that is placed apart, so as to come elsewhere in the focus order."""

    def __init__(self, points: float) -> None:
        self._points, self.area = points, pygame.Rect()

    def height(self, style: Style, width: int) -> int:
        return style.px(self._points)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.area = rect


class Row(Widget):
    """Side by side, equally wide unless `tight`: then those that want a width have just that."""

    def __init__(self, *children: Widget | None, gap: float = 8, tight: bool = False) -> None:
        self.children = [child for child in children if child]
        self.stretch = any(child.stretch for child in self.children)
        self._gap, self._tight = gap, tight

    def _widths(self, style: Style, width: int) -> list[int]:
        wanted = [child.width(style) if self._tight else 0 for child in self.children]
        spare = width - sum(wanted) - style.px(self._gap) * (len(wanted) - 1)
        if all(wanted):
            return [each + spare // len(wanted) for each in wanted]
        return [each or spare // wanted.count(0) for each in wanted]

    def height(self, style: Style, width: int) -> int:
        widths = zip(self.children, self._widths(style, width), strict=True)
        return max((child.height(style, share) for child, share in widths), default=0)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect
        left = rect.left
        for child, share in zip(self.children, self._widths(style, rect.width), strict=True):
            child.place(style, pygame.Rect(left, rect.top, share, rect.height))
            left += share + style.px(self._gap)


class Wrap(Widget):
    """Left to right, wrapping like words. If it `fills`, each row is widened to the edge."""

    def __init__(self, *children: Widget, fills: bool = False, centred: bool = False) -> None:
        self.children, self._fills, self._centred = children, fills, centred

    def _rects(self, style: Style, width: int) -> list[pygame.Rect]:
        rects: list[pygame.Rect] = []
        x = y = 0
        for child in self.children:
            wide = min(width, child.width(style))
            if x + wide > width:
                x, y = 0, rects[-1].bottom + style.px(6)
            rects.append(pygame.Rect(x, y, wide, child.height(style, wide)))
            x += wide + style.px(6)
        for top in {rect.top for rect in rects} if self._fills else ():
            row = [rect for rect in rects if rect.top == top]
            spare = (width - row[-1].right) // len(row)
            for place, rect in enumerate(row):
                rect.left, rect.width = rect.left + spare * place, rect.width + spare
        if self._centred:
            ends = {rect.top: rect.right for rect in rects}
            rects = [rect.move((width - ends[rect.top]) // 2, 0) for rect in rects]
        return rects

    def height(self, style: Style, width: int) -> int:
        return max((rect.bottom for rect in self._rects(style, width)), default=0)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect
        for child, own in zip(self.children, self._rects(style, rect.width), strict=True):
            child.place(style, own.move(rect.topleft))


class Scroll(Widget):
    """A window onto taller content. Given a key, it takes the focus and the arrows scroll it."""

    stretch = True
    _MARGIN = 4  # room for focus rings

    def __init__(self, key: str = "") -> None:
        self.key = key
        self.offset = 0
        self._overflow = self._line = 0

    def spoken(self) -> str:
        """With the focus, it reads the text at its top, so that scrolling goes through the page."""
        if not (self.key and self.offset):
            return self.caption
        texts = [each for each in self.children[0].walk() if each.spoken()]
        tops = (each.rect.top for each in texts if each.rect.top >= self.rect.top - self._line)
        top = min(tops, default=0)
        return ". ".join(each.spoken() for each in texts if 0 <= each.rect.top - top < self._line)

    def holding(self, content: Widget) -> "Scroll":
        self.children = [content]
        return self

    def content_height(self, style: Style, width: int) -> int:
        margin = 2 * style.px(self._MARGIN)
        return self.children[0].height(style, width - margin) + margin

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect, self._line = rect, style.px(48)
        (content,) = self.children
        inner = rect.inflate(-2 * style.px(self._MARGIN), -2 * style.px(self._MARGIN))
        if content.height(style, inner.width) > inner.height:
            inner.width -= style.px(7)
        self._overflow = max(0, content.height(style, inner.width) - inner.height)
        self.offset = max(0, min(self.offset, self._overflow))
        inner.height += self._overflow
        content.place(style, inner.move(0, -self.offset))

    def scroll(self, pixels: float) -> bool:
        before, self.offset = self.offset, max(0, min(self.offset + round(pixels), self._overflow))
        return self.offset != before

    def reveal(self, rect: pygame.Rect) -> bool:
        rect = rect.inflate(0, self._line // 2)
        return self.scroll(min(rect.top - self.rect.top, max(0, rect.bottom - self.rect.bottom)))

    def command(self, command: Command) -> bool:
        steps = {
            Command.UP: -self._line,
            Command.DOWN: self._line,
            Command.FIRST: -self._overflow,
            Command.LAST: self._overflow,
        }
        return self.scroll(steps.get(command, 0))

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        clip = surface.get_clip()
        surface.set_clip(self.rect.clip(clip))
        super().draw(surface, ui)
        surface.set_clip(clip)
        scroll_bar(surface, self.rect, ui.style, self.offset, self._overflow)
        if self.key:
            self.draw_focus(surface, ui)


def draw_panel(surface: pygame.Surface, rect: pygame.Rect, style: Style, fill: Colour) -> None:
    """A panel or card, outlined where its colour alone would not set it off."""
    theme = style.theme
    border = theme.outline if theme.panel == theme.background else None
    paint.box(surface, rect, style.px(12), fill, border)


def scroll_bar(
    surface: pygame.Surface, rect: pygame.Rect, style: Style, offset: int, overflow: int
) -> None:
    if overflow > 0:
        length = max(style.px(20), rect.height * rect.height // (rect.height + overflow))
        top = rect.top + (rect.height - length) * offset // overflow
        bar = pygame.Rect(rect.right - style.px(5), top, style.px(4), length)
        paint.box(surface, bar, style.px(2), style.theme.muted)
