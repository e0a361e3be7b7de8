"""The strip under the big board that counts down to the next fall."""

import pygame

from game.match.damage import WORST, damage_of
from game.ui import paint, text
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, PAPER, Style, ink_on
from rules.position import Position, indicators


def draw_countdown(
    surface: pygame.Surface, style: Style, rect: pygame.Rect, position: Position
) -> None:
    """With a counter for each move that is left, in the colour of the side that makes it."""
    theme, px, (fall,) = style.theme, style.px, indicators(position, "fall")
    urgent = damage_of(position).severity >= WORST - 1
    rect = rect.inflate(-px(20), -px(2))
    paint.box(surface, rect, px(10), theme.card, theme.red if urgent else theme.outline, px(1.5))
    caption = f"{fall.label} {'falls in' if fall.value else 'has fallen'}".upper()
    colour, left = theme.warning if urgent else theme.text, rect.left + px(12)
    left += text.draw(surface, caption, Font(px(13), BOLD), colour, (left, rect.centery)) + px(8)
    if not fall.value:
        return
    face, fill = (
        pygame.Rect(left, rect.top, px(46), rect.height),
        theme.red if urgent else theme.primary,
    )
    paint.box(surface, face.inflate(0, -px(6)), px(7), fill)
    text.draw(surface, str(fall.value), Font(px(21), BLACK), ink_on(fill), face.center, 0.5)
    left = face.right + px(8)
    step = min(px(19), (rect.right - px(10) - left) / fall.value)
    for move in range(fall.value):
        is_white = (position.turn == "white") == (move % 2 == 0)
        at = left + step * (move + 0.5), rect.centery
        pygame.draw.aacircle(surface, theme.muted, at, step * 0.4)
        pygame.draw.aacircle(surface, PAPER if is_white else INK, at, step * 0.4 - px(1))
