"""The wall of boards. Each keeps its picture, and draws it again only after a move."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.board.layout.base import Layout
from game.board.layout.registry import layout_of
from game.board.small_boards import viewport_in
from game.board.view import BoardView
from game.event import words
from game.event.event import Event
from game.event.records import Pairing
from game.event.standings import points_text
from game.interaction.scene import Scene, still_scene
from game.match.clock import format_clock
from game.modes.event_session import LiveGame, Room
from game.screens.event.table import short_name
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, PAPER, Style, Theme, ink_on
from game.ui.widget import UiState, Widget
from rules import Game
from rules.position import SIDES

_GAP = 8
_DISPUTED = "Disputed"
_LEAST_PIXELS = 96  # across a board. Below that, the wall scrolls
_FINE_PIXELS = 300  # a smaller board is drawn at twice its size, or it would leave pieces out


class Nameplate(NamedTuple):
    """A player, above or below the board."""

    name: str
    reading: str  # the clock, the score, or whether they are ready
    colour: str  # of the reading, from the theme


def _line(event: Event, pairing: Pairing, player: int, live: LiveGame, room: Room) -> Nameplate:
    name, side = event.player(player).name, pairing.side(player)
    if pairing.result:
        won = pairing.points(player)
        return Nameplate(name, points_text(won), "accent" if won else "muted")
    if pairing.is_disputed:
        return Nameplate(name, "", "muted")
    if player in room.away:
        return Nameplate(name, "away", "warning")
    if not pairing.has_begun:
        return Nameplate(name, "ready" * (player in room.ready), "focus")
    is_to_move = live.game.turn == side
    # Whole seconds, so that a wall of low clocks is not drawn ten times as often.
    clock = format_clock(int(live.times[side])).removesuffix(".0") if live.times else ""
    return Nameplate(name, clock or "●" * is_to_move, "focus" if is_to_move else "muted")


def _banner(pairing: Pairing) -> str:
    if pairing.was_played:
        return " \u2013 ".join(points_text(pairing.points(player)) for player in pairing.players)
    if pairing.result:
        return "Forfeit"
    if pairing.reports:
        return _DISPUTED if pairing.is_disputed else "Reported"
    return "" if pairing.has_begun else "Not begun"


@lru_cache(maxsize=3)
def _view(layout: Layout, pixels: int) -> BoardView:
    """All the boards of one shape and size are drawn by one view, which keeps its tiles drawn."""
    return BoardView(Scene(layout.geometry), layout)


def _picture(game: Game, side: int, theme: Theme) -> pygame.Surface:
    position, is_small = game.position, side < _FINE_PIXELS
    last = (move for move in game.moves[-1:] if move.origin)
    ends = tuple(tile for move in last for tile in (move.origin, move.target))
    large = pygame.Surface((side * (1 + is_small),) * 2, 0, 32)
    view, other = _view(layout_of(position.geometry), large.width), position.in_other_geometry()
    view.show(replace(still_scene(position), last_move=ends, faint_lines=is_small), view.layout)
    view.shadows_from = layout_of(other.geometry) if other else None
    view.place(large.get_rect(), viewport_in(large.get_rect(), 0))
    view.finish()
    view.draw(large, theme, theme.card)
    return pygame.transform.smoothscale(large, (side, side))


class WallBoard(Widget):
    """A game, with Black's name above it and White's below."""

    stretch = True

    def __init__(
        self, game: Game, choose: Callable[[], object] | None = None, key: str = ""
    ) -> None:
        self.game, self._choose, self.key = game, choose, key
        self.group = "boards" if choose else ""
        self.is_changed = False  # since it was last drawn
        self.drawn_at = 0.0  # its picture
        self._picture: pygame.Surface | None = None
        self._drawn: object = None  # what that shows
        self._lines: Sequence[Nameplate] = ()
        self._banner = ""  # across the board
        self._board, self._strip = pygame.Rect(), 0

    def show(self, event: Event, pairing: Pairing, live: LiveGame, room: Room) -> None:
        lines = [_line(event, pairing, player, live, room) for player in pairing.players]
        self.is_changed |= lines != self._lines
        self.game, self._lines = live.game, lines
        self._banner = _banner(pairing) if self._choose else ""
        self.caption = f"Board {pairing.board}: {words.versus(event, pairing)}. "
        self.caption += words.state(event, pairing)

    def command(self, command: Command) -> bool:
        if command is Command.CONFIRM and self._choose:
            self._choose()
        return command is Command.CONFIRM

    def place(self, style: Style, rect: pygame.Rect) -> None:
        side = card_side(rect.width, rect.height)
        self._strip, edge = _strip(side), max(2, side // 50)
        self.rect = pygame.Rect(0, 0, side, side + 2 * self._strip).move_to(center=rect.center)
        self._board = pygame.Rect(0, 0, side - 2 * edge, side - 2 * edge)

    def catch_up(self, style: Style) -> bool:
        """Draw the picture, if it is out of date. True if it was."""
        if self._drawn == (wanted := (self.game.position, self._board.width, style.theme)):
            return False
        self._drawn, self._picture = wanted, _picture(self.game, self._board.width, style.theme)
        self.is_changed, self.drawn_at = True, time.monotonic()
        return True

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, rect = ui.style.theme, self.rect
        border = theme.horizon if self.key and self.key == ui.hover else theme.outline
        paint.box(surface, rect, ui.style.px(8), theme.card, border)
        if self.key:
            self.draw_focus(surface, ui)
        self.draw_inside(surface, ui.style)

    def draw_inside(self, surface: pygame.Surface, style: Style) -> None:
        """All that can change between one refresh and the next."""
        theme, rect, strip = style.theme, self.rect, self._strip
        self.is_changed = False
        inside = rect.inflate(-2, -2)
        paint.box(surface, inside, style.px(8), theme.card)
        if (picture := self._picture) and picture.size == self._board.size:
            surface.blit(picture, picture.get_rect(center=rect.center))
        rows = rect.bottom - strip * 0.6, rect.top + strip * 0.6
        for side, line, y in zip(SIDES, self._lines, rows, strict=True):
            self._draw_line(surface, style, line, y, is_white=side == "white")
        if self._banner:
            font = Font(round(min(strip * 0.85, rect.width / 8)), BLACK)
            fill = theme.red if self._banner == _DISPUTED else theme.panel
            band = pygame.Rect(0, 0, text.width(self._banner, font) + strip, strip * 1.4)
            paint.box(surface, band.move_to(center=rect.center), strip // 2, fill, theme.text)
            text.draw(surface, self._banner, font, ink_on(fill), rect.center, 0.5)

    def _draw_line(
        self, surface: pygame.Surface, style: Style, line: Nameplate, y: float, *, is_white: bool
    ) -> None:
        theme, size = style.theme, round(self._strip * 0.66)
        font, left, right = (
            Font(size, BOLD),
            self.rect.left + size // 2,
            self.rect.right - size // 2,
        )
        if self.rect.width > 2 * _LEAST_PIXELS:
            chip = pygame.Rect(left, 0, size * 0.8, size * 0.8).move_to(centery=y)
            paint.box(surface, chip, size, PAPER if is_white else INK, theme.muted)
            left = chip.right + size // 3
        right -= text.draw(surface, line.reading, font, getattr(theme, line.colour), (right, y), 1)
        name = short_name(line.name, font, right - left - size // 3)
        text.draw(surface, name, font, theme.text, (left, y))


def _strip(side: int) -> int:
    """The height of a name."""
    return round(10 + side * 0.06)


def card_side(width: int, height: int) -> int:
    return max(8, min(width, math.floor((height - 21) / 1.12)))


class Wall(Widget):
    """As many columns as make the boards largest. It is as tall as `room`, if they fit in that."""

    def __init__(self, boards: Sequence[WallBoard], room: int) -> None:
        self.children, self._room = boards, room

    def _cells(self, style: Style, width: int) -> tuple[int, int, int]:
        """The columns, and the width and height of each cell with its gap."""
        gap, count = style.px(_GAP), max(1, len(self.children))
        side, fewest = max(
            (card_side((width + gap) // n - gap, (self._room + gap) // -(-count // n) - gap), -n)
            for n in range(1, count + 1)
        )
        columns = -fewest
        if side < _LEAST_PIXELS and count > 1:
            columns = max(1, (width + gap) // (_LEAST_PIXELS + gap))
            side = (width + gap) // columns - gap
        return columns, side + gap, side + 2 * _strip(side) + 1 + gap

    def height(self, style: Style, width: int) -> int:
        columns, _, tall = self._cells(style, width)
        return -(-len(self.children) // columns) * tall - style.px(_GAP)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect, gap = rect, style.px(_GAP)
        columns, wide, tall = self._cells(style, rect.width)
        top = rect.centery - self.height(style, rect.width) // 2
        for place, board in enumerate(self.children):
            row, column = divmod(place, columns)
            in_row = min(columns, len(self.children) - row * columns)
            left = rect.centerx - (in_row * wide - gap) // 2
            cell = pygame.Rect(left + column * wide, top + row * tall, wide - gap, tall - gap)
            board.place(style, cell)
