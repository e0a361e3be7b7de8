"""An opponent's face, with its words in a speech bubble."""

import pygame

import sprites
from game.ui import paint, text
from game.ui.text import BOLD, Font
from game.ui.theme import INK, PAPER, Style, mix
from game.ui.widget import UiState, Widget

_LARGEST = 200  # points across a face
_TAIL, _PAD = 8, 9  # points
_BUBBLE = mix(PAPER, INK, 0.06)  # as in a comic, whatever the theme


class Portrait(Widget):
    """`points` is its height. If it is set to `stretch`, the face grows with the room."""

    def __init__(self, emblem: str, words: str, points: float) -> None:
        self.emblem, self.words, self._points = emblem, words, points

    def height(self, style: Style, width: int) -> int:
        return style.px(self._points)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        px, rect = ui.style.px, self.rect
        is_stacked = rect.height > rect.width * 0.75  # the bubble is below the face
        size = min(px(_LARGEST), rect.width, rect.height - px(64))
        size = size if is_stacked else min(rect.height, round(rect.width * 0.44))
        room = rect.width - (0 if is_stacked else size + px(_TAIL)) - 2 * px(_PAD)
        font = Font(px(16 if is_stacked else 14), BOLD)
        lines = text.wrapped(self.words, font, room)
        face = pygame.Rect(0, 0, size, size)
        bubble = pygame.Rect(
            (0, 0), (max(text.width(line, font) for line in lines), len(lines) * font.line_height)
        ).inflate(2 * px(_PAD), px(_PAD + 3))
        if is_stacked:
            face.center = rect.centerx, rect.centery - (bubble.height + px(_TAIL)) // 2
            bubble.midtop = face.centerx, face.bottom + px(_TAIL)
            root, way = complex(*bubble.midtop), -1j
        else:
            face.midleft = rect.midleft
            bubble.midleft = face.right + px(_TAIL), face.centery
            root, way = complex(*bubble.midleft), -1 + 0j
        paint.stamp(surface, sprites.emblem(self.emblem, size), complex(*face.center))
        self._draw_bubble(surface, ui, bubble, root, way)
        for row, line in enumerate(lines):
            y = bubble.centery + (row - (len(lines) - 1) / 2) * font.line_height
            text.draw(surface, line, font, INK, (bubble.centerx, y), 0.5)

    @staticmethod
    def _draw_bubble(
        surface: pygame.Surface, ui: UiState, rect: pygame.Rect, root: complex, way: complex
    ) -> None:
        """Its tail leaves `root` in the direction `way`."""
        px = ui.style.px
        paint.box(surface, rect, px(10), _BUBBLE, INK)
        corners = (root - way * 2 + way * px(_TAIL) * turn for turn in (0.8j, 1.1, -0.8j))
        tail = [(corner.real, corner.imag) for corner in corners]
        pygame.draw.polygon(surface, _BUBBLE, tail)
        pygame.draw.aalines(surface, INK, False, tail)
