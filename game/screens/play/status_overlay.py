"""What is written round the big board: the live geometry, the lock, and the status line."""

import numpy as np
import pygame

import sprites
from game.board.layout.grid import MARGIN
from game.board.shape import Shape
from game.match import card_text
from game.match.selection import Selection
from game.screens.play.areas import CORNER_TITLE, COUNTDOWN
from game.screens.play.countdown import draw_countdown
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.keymap import key_for, with_keys
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Style, ink_on
from rules.geometry import Geometry, Grid, Tile
from rules.position import PASS, SHIFT, Indicator, Position, indicators


def draw_corner_title(
    surface: pygame.Surface, style: Style, caption: str, geometry: Geometry, title: str = ""
) -> None:
    theme, px = style.theme, style.px
    colour = theme.accent if isinstance(geometry, Grid) else theme.curved
    text.draw(surface, caption, Font(px(11), BOLD), theme.muted, (px(16), px(18)))
    text.draw(
        surface, (title or geometry.name).upper(), Font(px(23), BLACK), colour, (px(16), px(39))
    )


def draw_level_keys(
    surface: pygame.Surface, style: Style, right: int, grid: Geometry, cursor: Tile
) -> None:
    """On a board of several slices: the keys that change slice, and which one the cursor is on."""
    if not isinstance(grid, Grid) or not grid.extra_axes:
        return
    theme, px, column = style.theme, style.px, grid.column(cursor)
    ways = ("Level up", "Level down") if len(grid.extra_axes) == 1 else ("Next slice", "Previous")
    keys = [key_for(each) or "No key" for each in (Command.PAGE_UP, Command.PAGE_DOWN)]
    font, bold = Font(px(13)), Font(px(12), BOLD)
    width = max(text.width(key, bold) for key in keys) + px(14)
    for row, (key, way) in enumerate(zip(keys, ways, strict=True)):
        cap = pygame.Rect(right - width, px(7 + 24 * row), width, px(21))
        paint.box(surface, cap, px(5), theme.button, theme.outline)
        text.draw(surface, key, bold, theme.text, cap.center, 0.5)
        text.draw(surface, way, font, theme.text, (cap.left - px(7), cap.centery), 1)
    if len(grid.extra_axes) == 1:
        left = right - width - text.width(ways[1], font) - px(38)
        gap = min(px(11), px(30) / (len(column) - 1))
        for level, tile in enumerate(column):
            middle = complex(left, px(29) + gap * ((len(column) - 1) / 2 - level))
            plate = paint.pairs(middle + np.array([-18, 7j, 18, -7j]) * style.scale)
            pygame.draw.polygon(surface, theme.accent if tile == cursor else theme.button, plate)
            pygame.draw.aalines(surface, theme.muted, True, plate)


def _slot_meaning(slot: Indicator, position: Position) -> str:
    if not slot.value:
        return "Used this turn"
    if slot.label == "Piece":
        return "Must move one piece"
    own = {piece.kind for piece in position.pieces().values() if piece.side == position.turn}
    if own.isdisjoint(("life", "death")):
        return "None on the board"
    if PASS in position.legal_moves():
        return with_keys("Step one, or {PASS} to pass")
    return "May also step Life or Death"


def _is_clear_above(board: Shape, style: Style) -> bool:
    """Whether the board leaves the strip between the two corner titles free."""
    viewport = board.viewport
    top = viewport.centre.imag + viewport.drop - viewport.half_side * (1 + MARGIN)
    return bool(board.projection) or top >= style.px(CORNER_TITLE[1] - 2)


class StatusOverlay:
    """Worded once when the selection changes, and drawn on every frame."""

    def __init__(self, selection: Selection, pointed: Tile | None) -> None:
        self._position = position = selection.position
        self.geometry = position.geometry
        over = selection.match.game.outcome() and not selection.reviewing
        self.caption = "REVIEWING" if selection.reviewing else "ENDED ON" if over else "PLAYING ON"
        self.title = self.geometry.name
        if not position.in_other_geometry():  # with one board, what matters is whose turn it is
            self.caption, self.title = ("GAME", "over") if over else ("TO MOVE", position.turn)
        self.lock = sum(each.value for each in indicators(position, "lock"))
        slots = [] if over else indicators(position, "slot")
        self.slots = {slot: _slot_meaning(slot, position) for slot in slots}
        self._cursor = selection.cursor
        self.shift = ""
        if position.in_other_geometry() and not over:
            ready = "READY" if SHIFT in position.legal_moves() else "BARRED"
            self.shift = str(self.lock) if self.lock else ready
        self.banner = ""
        if selection.previewing:
            self.banner = f"PREVIEW OF {selection.shown.geometry.name.upper()}"
        elif not selection.match.history.tree.is_on_main_line(selection.node):
            self.banner = "VARIATION"
        elif selection.reviewing:
            self.banner = f"REVIEW {selection.ply}/{len(selection.match.game.moves)}"
        elif selection.match.paused:
            self.banner = "CLOCK PAUSED"
        self.tile_status = card_text.tile_status(selection, pointed) if pointed else ""
        self.played = card_text.last_move_text(selection)

    def draw(
        self, surface: pygame.Surface, style: Style, board_area: pygame.Rect, board: Shape
    ) -> None:
        theme, px = style.theme, style.px
        caption, big = Font(px(11), BOLD), Font(px(23), BLACK)
        right, upper, lower = board_area.right - px(12), px(18), px(39)
        draw_corner_title(surface, style, self.caption, self.geometry, self.title)
        self._draw_slots(surface, style, right, beside=_is_clear_above(board, style))
        draw_level_keys(surface, style, right, self.geometry, self._cursor)
        if self.shift:
            label = "SHIFT LOCKED" if self.lock else "SHIFT"
            colour = (
                theme.text if self.lock else theme.focus if self.shift == "READY" else theme.warning
            )
            text.draw(surface, label, caption, theme.muted, (right, upper), 1)
            width = text.draw(surface, self.shift, big, colour, (right, lower), 1)
            if self.lock:
                padlock = sprites.mark("lock", px(22), theme.text)
                paint.stamp(surface, padlock, complex(right - width - px(16), lower - px(1)))
        if self.banner:
            paint.box(
                surface, board_area.inflate(-px(2), -px(2)), px(12), None, theme.horizon, px(4)
            )

    def _draw_slots(
        self, surface: pygame.Surface, style: Style, right: int, *, beside: bool
    ) -> None:
        """What each pill means goes `beside` it, or else below it."""
        theme, px, top = style.theme, style.px, style.px(6)
        for slot, meaning in self.slots.items():
            name, free = slot.label, slot.value
            pill = pygame.Rect(right - px(112), top, px(112), px(22))
            top += px(25)
            small, colour = Font(px(13)), theme.text if free else theme.muted
            if beside:
                text.draw(surface, meaning, small, colour, (pill.left - px(8), pill.centery), 1)
            else:
                for line in text.wrapped(meaning, small, pill.width):
                    text.draw(surface, line, small, colour, (pill.centerx, top + px(8)), 0.5)
                    top += px(16)
                top += px(9)
            fill = theme.primary if free else theme.panel
            paint.box(surface, pill, px(11), fill, None if free else theme.outline)
            ink, font = ink_on(fill) if free else theme.muted, Font(px(12), BOLD)
            text.draw(
                surface, "●" if free else "✓", font, ink, (pill.left + px(14), pill.centery), 0.5
            )
            text.draw(surface, name.upper(), font, ink, (pill.left + px(26), pill.centery))

    def draw_status(self, surface: pygame.Surface, style: Style, rect: pygame.Rect) -> None:
        theme, px = style.theme, style.px
        if indicators(self._position, "fall"):
            draw_countdown(surface, style, rect.move_to(height=px(COUNTDOWN)), self._position)
            rect = rect.move_to(height=rect.height - px(COUNTDOWN - 2), bottom=rect.bottom + px(2))
        left, right, y = rect.left + px(16), rect.right - px(12), rect.centery - px(2)
        if self.banner:
            font = Font(px(15), BLACK)
            pill = pygame.Rect(left - px(8), 0, text.width(self.banner, font) + px(20), px(26))
            pill.centery = y
            paint.box(surface, pill, px(13), theme.primary)
            text.draw(surface, self.banner, font, ink_on(theme.primary), pill.center, 0.5)
            left = pill.right + px(10)
        font = Font(px(14))
        tile_status = text.shortened(self.tile_status, font, right - left)
        left += text.draw(surface, tile_status, font, theme.text, (left, y)) + px(16)
        for played in (self.played, self.played.partition(":")[0]):
            if text.width(played, font) <= right - left:
                text.draw(surface, played, font, theme.muted, (right, y), 1)
                break
