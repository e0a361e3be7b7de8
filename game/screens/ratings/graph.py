"""A rating from game to game, among the computer's levels."""

from itertools import pairwise

import numpy as np
import pygame

import sprites
from game.ratings.levels import LEVEL_RATINGS
from game.ratings.rating import Rating
from game.ratings.results import Standing
from game.ratings.words import date_words
from game.ui import paint, text
from game.ui.text import BOLD, Font
from game.ui.theme import Colour, Style, mix
from game.ui.widget import UiState, Widget, draw_panel
from rules.words import counted

_MARGIN = 20  # rating points above and below the band
_TICKS = (100, 200, 500, 1000)
_MOST_DOTS = 40  # with more games than this, they would run together
_OVERSAMPLING = 4


class RatingGraph(Widget):
    """Each rated game is one step to the right. The band shows how far out the rating may be."""

    stretch = True

    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.marked = ""  # a game's id
        rated = [place for place, each in enumerate(standing.results) if each.is_rated]
        self._games = [standing.results[place] for place in rated]
        self._steps = {game.id: step for step, game in enumerate(self._games, start=1)}
        ratings = [standing.ratings[0], *(standing.ratings[place + 1] for place in rated)]
        self._values = np.array([each.value for each in ratings], float)
        self._deviations = np.array([each.deviation for each in ratings], float)
        self._low = max(0, float(min(self._values - self._deviations)) - _MARGIN)
        self._high = float(max(self._values + self._deviations)) + _MARGIN
        self._plot = pygame.Rect()  # within the picture
        self._drawn: tuple[object, pygame.Surface] | None = None

    def height(self, style: Style, width: int) -> int:
        return style.px(150)

    def spoken(self) -> str:
        values, games = self._values.round().astype(int), self._games
        return (
            f"A graph of {counted(len(games), 'rated game')} since {date_words(games[0].date)}. "
            f"From {values[0]} to {values[-1]}. Lowest {values.min()}, highest {values.max()}"
        )

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        style, state = ui.style, (self.rect.size, ui.style)
        if not self._drawn or self._drawn[0] != state:
            self._drawn = state, self._picture(style)
        surface.blit(self._drawn[1], self.rect)
        if step := self._steps.get(self.marked):
            at = complex(self._x(step), self._y(self._values[step])) + complex(*self.rect.topleft)
            paint.stamp(surface, sprites.mark("badge", style.px(15), style.theme.cursor), at)

    def _x(self, step: float) -> float:
        return self._plot.left + self._plot.width * step / len(self._games)

    def _y(self, value: float) -> float:
        return self._plot.bottom - self._plot.height * (value - self._low) / (
            self._high - self._low
        )

    def _picture(self, style: Style) -> pygame.Surface:
        picture, px = pygame.Surface(self.rect.size), style.px
        picture.fill(style.theme.panel)
        draw_panel(picture, whole := picture.get_rect(), style, style.theme.card)
        self._plot = pygame.Rect(px(56), px(14), whole.width - px(132), whole.height - px(42))
        self._draw_curve(picture, style)
        self._draw_scales(picture, style)
        return picture

    def _draw_curve(self, picture: pygame.Surface, style: Style) -> None:
        """Drawn large and scaled down, which smooths the band's edge as well as the line."""
        theme, area = style.theme, self._plot.inflate(style.px(12), 0)
        large = pygame.Surface([side * _OVERSAMPLING for side in area.size])
        large.fill(theme.card)
        # A long history is averaged down to a point for every few pixels.
        count = min(len(self._values), area.width // style.px(3))
        runs = np.array_split(np.arange(1, len(self._values) - 1), max(1, count - 2))
        runs = [np.array([0]), *filter(len, runs), np.array([len(self._games)])]

        def line(values: paint.Lengths) -> list[tuple[float, float]]:
            points = [complex(self._x(run.mean()), self._y(values[run].mean())) for run in runs]
            return paint.pairs((np.array(points) - complex(*area.topleft)) * _OVERSAMPLING)

        above, below = (line(self._values + way * self._deviations) for way in (1, -1))
        pygame.draw.polygon(large, mix(theme.card, theme.horizon, 0.2), above + below[::-1])
        for value in self._ticks(style):
            y = (round(self._y(value)) - area.top) * _OVERSAMPLING
            large.fill(mix(theme.card, theme.muted, 0.3), (0, y, large.width, _OVERSAMPLING))
        points, width = line(self._values), style.px(2.4 * _OVERSAMPLING)
        joint = width * 1.6 if len(self._games) <= _MOST_DOTS else width / 2
        for start, end in pairwise(points):
            ends = np.array([complex(*start), complex(*end)])
            paint.stroke(large, ends, (theme.accent, width))
        for point in points:
            pygame.draw.circle(large, theme.accent, point, joint)
        picture.blit(pygame.transform.smoothscale(large, area.size), area)

    def _ticks(self, style: Style) -> range:
        per_point = self._plot.height / (self._high - self._low)
        step = next((each for each in _TICKS if each * per_point >= style.px(22)), _TICKS[-1])
        return range((int(self._low) // step + 1) * step, int(self._high), step)

    def _draw_scales(self, picture: pygame.Surface, style: Style) -> None:
        theme, px, plot = style.theme, style.px, self._plot
        font = Font(max(11, px(12)))
        for value in self._ticks(style):
            text.draw(
                picture, str(value), font, theme.muted, (plot.left - px(12), self._y(value)), 1
            )
        last = picture.height * 2.0
        for level, rating in LEVEL_RATINGS.items():
            y = self._y(rating.value)
            if plot.top <= y <= min(plot.bottom, last - font.size):
                picture.fill(theme.curved, (plot.right + px(7), round(y) - 1, px(6), 2))
                at, last = (plot.right + px(17), y), y
                text.draw(picture, f"Level {level}", Font(font.size, BOLD), theme.curved, at)
        y, games = plot.bottom + px(14), self._games
        text.draw(picture, date_words(games[0].date), font, theme.muted, (plot.left, y))
        text.draw(
            picture, counted(len(games), "rated game"), font, theme.muted, (plot.centerx, y), 0.5
        )
        if games[-1].date != games[0].date:
            text.draw(picture, date_words(games[-1].date), font, theme.muted, (plot.right, y), 1)


def draw_level_scale(
    style: Style, rating: Rating, surface: pygame.Surface, rect: pygame.Rect
) -> None:
    """For a player who has no graph yet: the levels in a row, and their own place among them."""
    theme, px, (weakest, *_, strongest) = style.theme, style.px, LEVEL_RATINGS.values()
    line = pygame.Rect(rect.left + px(24), rect.top + px(30), rect.width - px(48), px(3))
    paint.box(surface, line, px(1), theme.outline)
    font = Font(max(11, px(12)))

    def mark(rating: Rating, size: int, colour: Colour) -> float:
        x = line.left + line.width * (rating.value - weakest.value) / (
            strongest.value - weakest.value
        )
        paint.stamp(surface, sprites.mark("badge", px(size), colour), complex(x, line.centery))
        return x

    for level, fixed in LEVEL_RATINGS.items():
        x, y = mark(fixed, 10, theme.horizon), line.bottom + px(15)
        text.draw(surface, f"Level {level}", Font(font.size, BOLD), theme.curved, (x, y), 0.5)
        text.draw(surface, str(fixed), font, theme.muted, (x, y + px(17)), 0.5)
    at = mark(rating, 16, theme.gold), line.top - px(18)
    text.draw(surface, f"Start: {rating.value:.0f}", Font(px(14), BOLD), theme.accent, at, 0.5)
