"""A player's line in the panel: whose turn it is, what they have taken, and their clock."""

import re
import time

import pygame

import sprites
from game.interaction.selection import Selection
from game.match.clock import format_clock
from game.match.threats import lasting_lead
from game.profiles.profile import EMBLEMS
from game.ui import paint, text
from game.ui.text import BOLD, Font
from game.ui.theme import Style, ink_on
from game.ui.widget import UiState, Widget
from rules.position import Side, indicators
from rules.words import listed

_PORTRAIT = 168, 182, 208  # both armies show on it, in any theme
_ARMIES, _RIM = {"white": (255, 255, 255), "black": (0, 0, 0)}, (128, 136, 156)


class PlayerLine(Widget):
    is_quiet = True
    is_large = False  # with a second row, for what has been taken and given

    def __init__(self, selection: Selection, side: Side, emblem: str, *, thinking: bool) -> None:
        """`emblem` is a named opponent's, or the one that a person has chosen."""
        self._side, self._emblem, self._thinking = side, emblem, thinking
        self._selection = selection
        match = selection.match
        playing = selection.reviewing or not match.game.outcome()
        self._to_move = playing and selection.position.turn == side
        self.name = match.name(side)
        self.lead = lasting_lead(selection.position, side)
        counts = indicators(selection.position, "checks")
        self.checks = next((each for each in counts if each.label == side), None)
        self.taken = sorted(
            (piece for piece in match.history.captured(selection.node) if piece.side != side),
            key=lambda piece: selection.explainer(selection.position).kinds.index(piece.kind),
        )

    def spoken(self) -> str:
        has, leads = ("have", "lead") if self.name == "You" else ("has", "leads")
        taken = f"{has} taken {listed(piece.kind for piece in self.taken)}" if self.taken else ""
        lead = f"{leads} by {self.lead}" if self.lead > 0 else ""
        return f"{self.name} {' and '.join(filter(None, (taken, lead)))}" if taken or lead else ""

    def reading(self) -> tuple[str, bool]:
        """What the clock shows, and whether that is low."""
        match = self._selection.match
        if (left := match.times(self._selection.node).get(self._side)) is None:
            return "", False
        return format_clock(left), bool(
            match.clock and left <= match.clock.controls[self._side].low
        )

    def _lit_dot(self) -> int | None:
        """Which of the three dots is lit, while its side is thinking."""
        return int(time.monotonic() * 3) % 3 if self._thinking else None

    def appearance(self) -> object:
        """Changes when the line needs drawing again."""
        return self.reading(), self._lit_dot()

    def height(self, style: Style, width: int) -> int:
        return style.px(62 if self.is_large else 32)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        surface.fill(theme.panel, rect)
        paint.box(surface, rect, px(10), theme.card, theme.accent if self._to_move else None, px(2))
        face = px(46 if self.is_large else 24)
        middle = complex(rect.left + px(7) + face / 2, rect.centery)
        if self._emblem in EMBLEMS:
            paint.stamp(surface, sprites.player(self._emblem, face), middle)
            corner = middle + complex(face, face) * 0.32  # a dot there says which side they play
            paint.stamp(surface, sprites.mark("disc", face * 0.52, _RIM), corner)
            paint.stamp(surface, sprites.mark("disc", face * 0.42, _ARMIES[self._side]), corner)
        elif self._emblem:
            paint.stamp(surface, sprites.emblem(self._emblem, face * 1.1), middle)
        else:
            paint.stamp(surface, sprites.mark("disc", face, _PORTRAIT), middle)
            paint.stamp(surface, sprites.piece(self._side, "king", face * 0.82), middle)
        left, right = rect.left + face + px(14), rect.right - px(5)
        font, colour = Font(px(14), BOLD), theme.text if self._to_move else theme.muted
        upper = lower = rect.centery
        if self.is_large and (self.reading()[0] or self.taken or self.checks is not None):
            upper, lower = upper - px(13), lower + px(12)
        tray_end = self._draw_clock(surface, ui, right, lower)
        if self.checks is not None:
            shares_row = upper == lower or not self.reading()[0]
            end = self._draw_checks(
                surface, ui, *((tray_end, lower) if shares_row else (right, upper))
            )
            right, tray_end = (right, end) if shares_row else (end, tray_end)
        right = self._draw_thinking(surface, ui, tray_end if upper == lower else right, upper)
        if self.lead > 0:
            lead = f"+{self.lead}"
            right -= text.draw(surface, lead, font, theme.focus, (right - px(4), upper), 1) + px(8)
        share = 0.6 if upper == lower and self.taken and right - left > px(110) else 1
        name = text.shortened(self.name, font, round((right - left) * share))
        width = text.draw(surface, name, font, colour, (left, upper))
        if self.taken and upper != lower:
            self._draw_taken(surface, ui, left, tray_end - px(4), lower)
        elif share < 1:
            self._draw_taken(surface, ui, left + width + px(8), right, lower)

    def _draw_thinking(self, surface: pygame.Surface, ui: UiState, right: int, y: int) -> int:
        """Gives its left edge."""
        theme, px, beat = ui.style.theme, ui.style.px, self._lit_dot()
        for dot in () if beat is None else range(3):
            shade = theme.accent if dot == beat else theme.outline
            paint.stamp(
                surface, sprites.mark("disc", px(7), shade), complex(right - px(26 - 9 * dot), y)
            )
        return right if beat is None else right - px(34)

    def _draw_clock(self, surface: pygame.Surface, ui: UiState, right: int, y: int) -> int:
        """Gives its left edge."""
        theme, px, (reading, low) = ui.style.theme, ui.style.px, self.reading()
        if not reading:
            return right
        font, reading = (
            Font(px(20 if self.is_large else 17), BOLD),
            f"! {reading}" if low else reading,
        )
        # As wide as its widest digits, so that nothing beside it jitters.
        face = pygame.Rect(0, 0, text.width(re.sub(r"\d", "0", reading), font) + px(14), px(24))
        face.midright = right, y
        colour = theme.accent if self._to_move else theme.muted
        if low:
            paint.box(surface, face, px(6), theme.red)
            colour = ink_on(theme.red)
        text.draw(surface, reading, font, colour, (face.left + px(7), face.centery))
        return face.left

    def _draw_checks(self, surface: pygame.Surface, ui: UiState, right: int, y: int) -> int:
        """A place for each check that wins, filled once it has been given. Gives the left edge."""
        assert self.checks
        theme, px, checks, given = ui.style.theme, ui.style.px, self.checks, self.checks.value
        left = right - px(20) * checks.most
        for place in range(checks.most):
            at = complex(left + px(20) * (place + 0.5), y)
            name, colour = (
                ("check-given", theme.red) if place < given else ("check-due", theme.muted)
            )
            paint.stamp(surface, sprites.mark(name, px(22), colour), at)
        return left

    def _draw_taken(
        self, surface: pygame.Surface, ui: UiState, left: int, right: int, y: int
    ) -> None:
        px = ui.style.px
        size = px(20)
        step = min(size * 0.72, max(0, right - left - size - px(4)) / max(1, len(self.taken) - 1))
        tray = pygame.Rect(left, 0, size + step * (len(self.taken) - 1) + px(4), px(22))
        tray.centery = y
        paint.box(surface, tray, px(6), _PORTRAIT)
        for place, piece in enumerate(self.taken):
            at = complex(left + px(2) + size / 2 + step * place, tray.centery)
            paint.stamp(surface, sprites.piece(piece.side, piece.kind, size), at)
