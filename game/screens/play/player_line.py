"""A player's line in the panel: whose turn it is, what they have taken, and their clock."""

import re
import time

import pygame

import sprites
from game.match.clock import format_clock
from game.match.selection import Selection
from game.match.threats import material_lead
from game.ui import paint, text
from game.ui.text import BOLD, Font
from game.ui.theme import Style, ink_on, mix
from game.ui.widget import UiState, Widget
from rules.position import Side, indicators
from rules.three_check.position import CHECKS_TO_WIN
from rules.words import listed


class PlayerLine(Widget):
    is_quiet = True

    def __init__(self, selection: Selection, side: Side, emblem: str, *, thinking: bool) -> None:
        self._side, self._emblem, self._thinking = side, emblem, thinking
        self._selection = selection
        match = selection.match
        playing = selection.reviewing or not match.game.outcome()
        self._to_move = playing and selection.position.turn == side
        self.name = match.name(side)
        self.lead = material_lead(selection.position, side)
        counts = indicators(selection.position, "checks")
        self.checks = next((each.value for each in counts if each.label == side), None)
        self.taken = sorted(
            (piece for piece in match.history.captured(selection.node) if piece.side != side),
            key=lambda piece: selection.explainer(selection.position).kinds.index(piece.kind),
        )

    def spoken(self) -> str:
        taken = f"has taken {listed(piece.kind for piece in self.taken)}" if self.taken else ""
        lead = f"leads by {self.lead}" if self.lead > 0 else ""
        return f"{self.name} {' and '.join(filter(None, (taken, lead)))}" if taken or lead else ""

    def reading(self) -> tuple[str, bool]:
        """What the clock shows, and whether that is low."""
        match = self._selection.match
        if (left := match.times(self._selection.node).get(self._side)) is None:
            return "", False
        return format_clock(left), bool(match.clock and left <= match.clock.control.low)

    def _lit_dot(self) -> int | None:
        """Which of the three dots is lit, while its side is thinking."""
        return int(time.monotonic() * 3) % 3 if self._thinking else None

    def appearance(self) -> object:
        """Changes when the line needs drawing again."""
        return self.reading(), self._lit_dot()

    def height(self, style: Style, width: int) -> int:
        return style.px(30)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        surface.fill(theme.panel, rect)
        if self._to_move:
            paint.box(surface, rect, px(8), theme.card, theme.accent, px(1.5))
        lamp = complex(rect.left + px(15), rect.centery)
        paint.stamp(surface, sprites.mark("disc", px(24), theme.light), lamp)
        paint.stamp(surface, sprites.piece(self._side, "king", px(21)), lamp)
        if self._emblem:
            paint.stamp(surface, sprites.emblem(self._emblem, px(27)), lamp)
        font, colour = Font(px(14), BOLD), theme.text if self._to_move else theme.muted
        left, right = rect.left + px(34), self._draw_clock(surface, ui) - px(5)
        if self.checks is not None:
            right = self._draw_checks(surface, ui, right, self.checks) - px(4)
        if (beat := self._lit_dot()) is not None:
            for dot in range(3):
                shade = theme.accent if dot == beat else theme.outline
                at = complex(right - px(25 - 9 * dot), rect.centery)
                paint.stamp(surface, sprites.mark("disc", px(7), shade), at)
            right -= px(34)
        if self.lead > 0:
            end = right - px(3), rect.centery
            right -= text.draw(surface, f"+{self.lead}", font, theme.focus, end, 1) + px(8)
        has_tray = self.taken and right - left > px(110)
        name = text.shortened(self.name, font, (right - left) * (3 if has_tray else 5) // 5)
        left += text.draw(surface, name, font, colour, (left, rect.centery)) + px(8)
        if has_tray:
            self._draw_taken(surface, ui, left, right)

    def _draw_clock(self, surface: pygame.Surface, ui: UiState) -> int:
        """Gives its left edge."""
        theme, px, (reading, low) = ui.style.theme, ui.style.px, self.reading()
        if not reading:
            return self.rect.right
        font, reading = Font(px(17), BOLD), f"! {reading}" if low else reading
        # As wide as its widest digits, so that nothing beside it jitters.
        face = pygame.Rect(0, 0, text.width(re.sub(r"\d", "0", reading), font) + px(14), px(24))
        face.midright = self.rect.right - px(3), self.rect.centery
        colour = theme.accent if self._to_move else theme.muted
        if low:
            paint.box(surface, face, px(6), theme.red)
            colour = ink_on(theme.red)
        text.draw(surface, reading, font, colour, (face.left + px(7), face.centery))
        return face.left

    def _draw_checks(self, surface: pygame.Surface, ui: UiState, right: int, given: int) -> int:
        """A place for each check that wins, filled once it has been given. Gives the left edge."""
        theme, px = ui.style.theme, ui.style.px
        left = right - px(20) * CHECKS_TO_WIN
        for place in range(CHECKS_TO_WIN):
            at = complex(left + px(20) * (place + 0.5), self.rect.centery)
            name, colour = (
                ("check-given", theme.red) if place < given else ("check-due", theme.muted)
            )
            paint.stamp(surface, sprites.mark(name, px(22), colour), at)
        return left

    def _draw_taken(self, surface: pygame.Surface, ui: UiState, left: int, right: int) -> None:
        theme, px = ui.style.theme, ui.style.px
        size = px(20)
        step = min(size * 0.72, max(0, right - left - size - px(4)) / max(1, len(self.taken) - 1))
        tray = pygame.Rect(left, 0, size + step * (len(self.taken) - 1) + px(4), px(22))
        tray.centery = self.rect.centery
        paint.box(surface, tray, px(6), mix(theme.light, theme.dark, 0.45))
        for place, piece in enumerate(self.taken):
            at = complex(left + px(2) + size / 2 + step * place, tray.centery)
            paint.stamp(surface, sprites.piece(piece.side, piece.kind, size), at)
