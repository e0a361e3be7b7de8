"""A list of things with a title, a line of detail and perhaps a picture."""

import time
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import pygame

from game.board.small_boards import Diagram
from game.interaction.scene import still_scene
from game.speech.announcer import sentence
from game.ui import text
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BOLD, Font
from game.ui.theme import Style
from game.ui.widget import UiState
from rules.position import Position

Item = TypeVar("Item")
_PICTURE_POINTS = 84
PICTURED_ROW = _PICTURE_POINTS + 10


def thumbnail(position: Position, style: Style) -> pygame.Surface:
    diagram = Diagram(still_scene(position), 0)
    # Drawn large and scaled down, since the board leaves out pieces that would be this small.
    side = style.px(_PICTURE_POINTS)
    large = diagram.picture(3 * side, style, style.theme.card)
    picture = pygame.transform.smoothscale(large, (side, side))
    picture.set_colorkey(picture.get_at((0, 0)))  # a chosen row has another colour
    return picture


def date_and_time(seconds: float) -> str:
    return time.strftime("%Y.%m.%d %H:%M", time.localtime(max(0, seconds)))


class Entry(NamedTuple):
    title: str
    detail: str = ""
    aside: str = ""
    faulty: bool = False
    picture: pygame.Surface | None = None


class ItemList(ScrollingList, Generic[Item]):
    least_rows = 2
    aside_share = 0.25  # the most of a row's width that its aside takes

    def __init__(
        self,
        entry: Callable[[Item], Entry],
        on_choose: Callable[[Item], object],
        points: float,
        empty: str,
    ) -> None:
        super().__init__("list")
        self.items: Sequence[Item] = ()
        self.click_selects = False  # the first click only marks a row, for the buttons to act on
        self.row_points, self.empty = points, empty
        self.entry, self._on_choose = entry, on_choose

    def count(self) -> int:
        return len(self.items)

    def spoken(self) -> str:
        if not self.items:
            return sentence("Empty list", self.empty, "Tab goes on")
        title, detail, aside, *_ = self.entry(self.items[self.current])
        return sentence(title, aside, detail, f"{self.current + 1} of {len(self.items)}")

    def choose(self, row: int) -> None:
        self._on_choose(self.items[row])

    def click(self, at: tuple[int, int]) -> None:
        if self.click_selects and (row := self.row_at(at)) not in (None, self.current):
            self.current = row or 0
        else:
            super().click(at)

    def draw_row(self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect) -> None:
        theme, px, entry = ui.style.theme, ui.style.px, self.entry(self.items[row])
        rect = rect.move_to(width=rect.width - px(4))
        if row == self.current:
            self.highlight(surface, ui, rect)
        left, right, y = rect.left + px(10), rect.right - px(10), rect.centery
        if entry.picture:
            surface.blit(entry.picture, entry.picture.get_rect(midleft=(left - px(5), y)))
            left += entry.picture.width + px(7)
        bold, small = Font(px(14), BOLD), Font(px(13))
        aside = text.shortened(entry.aside, bold, round(rect.width * self.aside_share))
        right -= text.draw(surface, aside, bold, theme.accent, (right, y), 1) + px(10)
        lift = px(10) if entry.detail else 0
        for words, font, colour, height in (
            (entry.title, bold, theme.text, y - lift),
            (entry.detail, small, theme.warning if entry.faulty else theme.muted, y + lift),
        ):
            words = text.shortened(words, font, right - left)
            text.draw(surface, words, font, colour, (left, height))
