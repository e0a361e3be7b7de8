"""What the play screen says: the advice line, the cards of hints and notes, and gauges."""

import re
from collections.abc import Iterable, Iterator, Sequence

import pygame

import sprites
from game.interaction import card_text
from game.interaction.advice import Advice
from game.interaction.selection import Selection
from game.modes.prompts import Gauge
from game.ui import paint, text
from game.ui.controls import Icon, Label
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Colour, Style, Theme
from game.ui.widget import Column, UiState, Widget
from rules.position import Piece

_LINES = 3


class AdviceLine(Widget):
    """A heading, and below it the details if they all fit."""

    is_quiet = True

    def __init__(self, advice: Advice) -> None:
        self.advice = advice
        self.left_over: tuple[str, ...] = ()  # the sentences that need a card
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
        self._heading, self.left_over = heading, ()
        if len(heading) > _LINES:
            self._heading, self._details = (), ()
            self.left_over = self.advice.heading, *self.advice.details
        elif len(heading) + len(self._details) > _LINES:
            self._details, self.left_over = (), self.advice.details

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, (bold, plain) = ui.style.theme, ui.style.px, self._fonts(ui.style)
        colour = theme.warning if self.advice.is_warning else theme.text
        lines = [(line, bold, colour) for line in self._heading]
        lines += [(line, plain, theme.muted) for line in self._details]
        top = self.rect.top + px(12 if len(lines) == _LINES else 18)
        for row, (line, font, ink) in enumerate(lines):
            text.draw(surface, line, font, ink, (self.rect.centerx, top + px(20) * row), 0.5)


def piece_icon(piece: Piece, background: Colour) -> Icon:
    def draw(surface: pygame.Surface, at: complex, size: int) -> None:
        paint.stamp(surface, sprites.mark("disc", size, background), at)
        paint.stamp(surface, sprites.piece(piece.side, piece.kind, size * 0.88), at)

    return draw


def _card(theme: Theme, *labels: Widget | None) -> Widget:
    return Column(*labels, gap=4, pad=10, fill=theme.card).quiet()


def hint_card(selection: Selection, theme: Theme) -> Widget | None:
    if not (hint := selection.hint):
        return None
    return _card(
        theme,
        Label(hint.title, theme.accent, 16, BOLD),
        Label(hint.detail, None if hint.move else theme.muted) if hint.detail else None,
        Label(hint.line, theme.muted, 13) if hint.line else None,
    )


def advice_card(sentences: Iterable[str], theme: Theme) -> Widget:
    """For advice that is too long for its line."""
    return _card(theme, *(Label(each, size=13) for each in sentences))


def file_cards(selection: Selection, theme: Theme) -> Iterator[Widget]:
    """The notes on the move that is shown, and why a game from a file stops short."""
    if notes := card_text.notes_card(selection):
        yield _card(theme, Label(notes.title, size=16, weight=BOLD), *map(Label, notes.sentences))
    if selection.match.problem and not selection.reviewing:
        title = Label("Not all of the file was read", size=16, weight=BOLD)
        yield _card(theme, title, Label(selection.match.problem, theme.warning, weight=BOLD))


_WIDE = 1.75  # times the width of another


class Gauges(Widget):
    """A row of large readings, such as a timer and a score."""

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
