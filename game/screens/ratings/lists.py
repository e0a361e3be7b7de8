"""A player's results: game by game, and added up by world or by opponent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

import pygame

from game.ratings.results import SCORES, Result, Verdict, tally
from game.ratings.words import aloud, record_words
from game.screens.dialogs.item_list import ItemList
from game.speech.announcer import sentence
from game.ui import paint, text
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BOLD, Font
from game.ui.widget import UiState


class GameList(ItemList[Result]):
    least_rows, aside_share = 1, 0.4

    def spoken(self) -> str:
        return aloud(super().spoken())


class Total(NamedTuple):
    name: str
    record: Counter[Verdict]

    @property
    def score(self) -> str:
        points = sum(SCORES[verdict] * count for verdict, count in self.record.items())
        return f"{points / self.record.total():.0%}"


def totals(
    results: Iterable[Result], key: Callable[[Result], Hashable], name: Callable[[Result], str]
) -> list[Total]:
    """The most played first. Each is named after its latest game, as a player may be renamed."""
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    found = (Total(name(games[-1]), tally(games)) for games in groups.values())
    return sorted((each for each in found if each.record), key=lambda each: -each.record.total())


class TotalList(ScrollingList):
    """Each row has a bar: games won from the left, then those drawn, then those lost."""

    row_points, least_rows = 36, 1

    def __init__(self, totals: Sequence[Total]) -> None:
        super().__init__("list")
        self._totals, self.empty = totals, "No game counts yet"

    def count(self) -> int:
        return len(self._totals)

    def choose(self, row: int) -> None:
        """There is nothing more to show of it."""

    def spoken(self) -> str:
        if not self._totals:
            return self.empty
        total, place = self._totals[self.current], f"{self.current + 1} of {self.count()}"
        return sentence(total.name, record_words(total.record), f"Score {total.score}", place)

    def draw_row(self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect) -> None:
        theme, px, total = ui.style.theme, ui.style.px, self._totals[row]
        rect = rect.move_to(width=rect.width - px(4))
        if row == self.current and ui.focus == self.key:
            self.highlight(surface, ui, rect)
        inner, bold = rect.inflate(-px(20), 0), Font(px(14), BOLD)
        name = text.shortened(total.name, bold, round(inner.width * 0.28))
        text.draw(surface, name, bold, theme.text, inner.midleft)
        at = inner.left + inner.width * 0.3, inner.centery
        text.draw(surface, record_words(total.record), Font(px(13)), theme.muted, at)
        text.draw(surface, total.score, bold, theme.accent, inner.midright, 1)
        left, width = inner.left + inner.width * 0.66, inner.width * 0.34 - px(50)
        for verdict, colour in zip(SCORES, (theme.green, theme.muted, theme.red), strict=True):
            if length := width * total.record[verdict] / total.record.total():
                bar = pygame.Rect(left, inner.centery - px(5), max(2, length - 2), px(10))
                paint.box(surface, bar, px(3), colour)
                left += length
