"""The strip above the big board: which board it is, and what the rules are counting."""

import numpy as np
import pygame

from game.interaction.card_text import board_name
from game.interaction.selection import Selection
from game.match.damage import WORST, damage_of
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.keymap import Keymap
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, PAPER, Colour, Style, ink_on
from game.ui.widget import UiState, Widget
from rules.geometry import Geometry, Grid, Tile
from rules.position import Indicator, indicators
from rules.words import counted

_COUNTDOWN_POINTS = 165  # kept free of notes
_MOST_COUNTERS = 8  # moves before a fall; from then on each has a counter


def draw_title(
    surface: pygame.Surface, style: Style, rect: pygame.Rect, title: str, geometry: Geometry
) -> int:
    """Gives its right end."""
    colour = style.theme.accent if geometry.name == "flat" else style.theme.curved
    left, font = rect.left + style.px(12), _title_font(style)
    return left + text.draw(surface, title.upper(), font, colour, (left, _middle(style, rect)))


def _title_font(style: Style) -> Font:
    return Font(style.px(17), BLACK)


def _middle(style: Style, rect: pygame.Rect) -> int:
    return rect.centery + style.px(3)


def _draw_pill(
    surface: pygame.Surface, style: Style, words: str, fill: Colour, at: tuple[int, int], align: int
) -> int:
    """`align` is 0 if `at` is its left end, and 1 if its right. Gives its width."""
    font = Font(style.px(12), BOLD)
    pill = pygame.Rect(0, 0, text.width(words, font) + style.px(20), style.px(24))
    pill.midleft = at[0] - pill.width * align, at[1]
    paint.box(surface, pill, style.px(12), fill)
    text.draw(surface, words, font, ink_on(fill), pill.center, 0.5)
    return pill.width


def draw_levels(
    surface: pygame.Surface,
    style: Style,
    rect: pygame.Rect,
    grid: Geometry,
    cursor: Tile,
    keymap: Keymap,
) -> None:
    """On a board of several slices: the keys that change slice, and which one the cursor is on."""
    if not isinstance(grid, Grid) or not grid.extra_axes:
        return
    theme, px, column = style.theme, style.px, grid.column(cursor)
    right, y, has_levels = rect.right - px(12), _middle(style, rect), len(grid.extra_axes) == 1
    for command, way in ((Command.PAGE_DOWN, "↓"), (Command.PAGE_UP, "↑")):
        key = f"{way} {keymap.key_for(command) or 'No key'}"
        right -= _draw_pill(surface, style, key, theme.button, (right, y), 1) + px(5)
    name = "Level" if has_levels else "Slice"
    right -= text.draw(surface, name, Font(px(13)), theme.muted, (right - px(3), y), 1)
    gap = min(px(8), px(18) / max(1, len(column) - 1))
    for level, tile in enumerate(column) if has_levels else ():
        middle = complex(right - px(26), y + gap * ((len(column) - 1) / 2 - level))
        plate = paint.pairs(middle + np.array([-14, 5j, 14, -5j]) * style.scale)
        pygame.draw.polygon(surface, theme.accent if tile == cursor else theme.button, plate)
        pygame.draw.aalines(surface, theme.muted, True, plate)


def _banner(selection: Selection) -> str:
    """Why the big board is not simply the game as it stands."""
    if selection.previewing:
        return "PREVIEW"
    if not selection.match.history.tree.is_on_main_line(selection.node):
        return "VARIATION"
    if selection.reviewing:
        return f"REVIEW {selection.node.ply}/{len(selection.match.game.moves)}"
    return "CLOCK PAUSED" if selection.match.paused else ""


class Header(Widget):
    def __init__(self, selection: Selection, keymap: Keymap) -> None:
        self._keymap = keymap
        self._position = position = selection.position
        self._geometry, self._cursor = selection.shown.geometry, selection.cursor
        is_over = selection.match.game.outcome() and not selection.reviewing
        self.title = board_name(selection, self._geometry)
        if not position.in_other_geometry():
            self.title = selection.rules.name
        self.banner = _banner(selection)
        self.slots = [] if is_over else indicators(position, "slot")
        self.notes = [] if is_over else indicators(position, "note")
        self.falls = [] if is_over else [it for it in indicators(position, "fall") if it.label]

    def fitted(self, style: Style) -> tuple[str, list[str]]:
        """The title and the notes. If they do not fit, the title goes and long notes are cut."""
        px, labels = style.px, [note.label for note in self.notes]
        font, around = Font(px(12), BOLD), px(26)
        others = filter(None, (self.banner, *(f"● {slot.label.upper()}" for slot in self.slots)))
        room = self.rect.width - px(28 + _COUNTDOWN_POINTS * bool(self.falls))
        room -= sum(text.width(each, font) + around for each in others) + around * len(labels)
        widths = [text.width(label, font) for label in labels]
        if not labels or sum(widths) + text.width(self.title.upper(), _title_font(style)) <= room:
            return self.title, labels
        for done, place in enumerate(sorted(range(len(labels)), key=widths.__getitem__)):
            labels[place] = text.shortened(labels[place], font, room // (len(labels) - done))
            room -= text.width(labels[place], font)
        return "", labels

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        style, theme, px, rect = ui.style, ui.style.theme, ui.style.px, self.rect
        title, labels = self.fitted(style)
        left = draw_title(surface, style, rect, title, self._geometry) + px(10)
        right, y = rect.right - px(12), _middle(style, rect)
        if self.banner:
            left += _draw_pill(surface, style, self.banner, theme.primary, (left, y), 0) + px(6)
        for slot in reversed(self.slots):
            words = f"{'●' if slot.value else '✓'} {slot.label.upper()}"
            fill = theme.primary if slot.value else theme.button
            right -= _draw_pill(surface, style, words, fill, (right, y), 1) + px(6)
        for label in labels:
            left += _draw_pill(surface, style, label, theme.button, (left, y), 0) + px(6)
        for fall in self.falls:
            self._draw_countdown(surface, style, fall, left, right)
        draw_levels(surface, style, rect, self._geometry, self._cursor, self._keymap)

    def _draw_countdown(
        self, surface: pygame.Surface, style: Style, fall: Indicator, left: int, right: int
    ) -> None:
        """Near the end each move has a counter, in the colour of the side that makes it."""
        theme, px, y = style.theme, style.px, _middle(style, self.rect)
        if not fall.value:
            return
        fill = theme.red if damage_of(self._position).severity >= WORST - 1 else theme.button
        words = f"{fall.label} falls in {counted(fall.value, 'move')}"
        right -= _draw_pill(surface, style, words, fill, (right, y), 1) + px(4)
        step = px(15)
        if fall.value > _MOST_COUNTERS or right - left < step * (fall.value + 1):
            return
        for move in range(fall.value):
            is_white = (self._position.turn == "white") == (move % 2 == 0)
            at = right - step * (fall.value - move - 0.5), y
            pygame.draw.aacircle(surface, theme.muted, at, step * 0.4)
            pygame.draw.aacircle(surface, PAPER if is_white else INK, at, step * 0.4 - px(1))
