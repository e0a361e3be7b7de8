"""The analysis card: who stands better, the best line, and a graph of the game."""

from functools import partial

import numpy as np
import pygame

import sprites
from game.computer.analysis import GameAnalysis, format_score, win_chance
from game.match.selection import Selection
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.controls import Label
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, PAPER, Style, Theme, mix
from game.ui.widget import Column, Picture, Row, UiState, Widget

_WHITE, _BLACK = mix(PAPER, INK, 0.08), mix(PAPER, INK, 0.8)
_ANNOTATIONS = {"blunder": "??", "mistake": "?"}
_LONGEST_LINE = 6


class Graph(Widget):
    """White's share fills it from below. The left and right arrows go from fault to fault."""

    key = "graph"

    def __init__(self, selection: Selection, review: GameAnalysis) -> None:
        self._selection, game = selection, selection.match.game
        self._plies = len(game.moves)
        chart = review.chart(game)
        self._shares, self.faults = chart.win_chances, chart.mistakes

    def height(self, style: Style, width: int) -> int:
        return style.px(64)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect, self._plot = rect, rect.inflate(-style.px(16), -style.px(16))

    def click(self, at: tuple[int, int]) -> None:
        self._selection.review(round((at[0] - self._plot.left) / self._plot.width * self._plies))

    def command(self, command: Command) -> bool:
        ply = self._selection.ply
        if command is Command.LEFT:
            self._selection.review(max((each for each in self.faults if each < ply), default=0))
        elif command is Command.RIGHT:
            later = (each for each in self.faults if each > ply)
            self._selection.review(min(later, default=self._plies))
        return command in (Command.LEFT, Command.RIGHT)

    def _at(self, ply: int) -> complex:
        plot = self._plot
        x = plot.left + plot.width * ply / self._plies
        return complex(x, plot.bottom - plot.height * self._shares.get(ply, 0.5))

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        paint.box(surface, rect, px(6), _BLACK, theme.outline)
        self.draw_focus(surface, ui, 6)
        if len(self._shares) > 1:
            line = paint.pairs(np.array([self._at(ply) for ply in self._shares]))
            floor = [(line[-1][0], rect.bottom - 2), (line[0][0], rect.bottom - 2)]
            pygame.draw.polygon(surface, _WHITE, [*line, *floor])
            pygame.draw.aalines(surface, _WHITE, False, line)
        surface.fill(mix(PAPER, INK, 0.5), (rect.left, rect.centery, rect.width, 1))
        now = self._at(self._selection.ply).real
        surface.fill(theme.primary, (now - px(1), rect.top + 1, px(2), rect.height - 2))
        for ply, fault in self.faults.items():
            at, grave = self._at(ply), fault == "blunder"
            colour, size = (theme.red, px(18)) if grave else (theme.gold, px(11))
            paint.stamp(surface, sprites.mark("badge", size, colour), at)
            if grave:
                text.draw(surface, "??", Font(px(10), BLACK), INK, paint.xy(at), 0.5)


def _draw_bar(share: float, theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    rect = rect.inflate(0, -rect.height // 3)
    paint.box(surface, rect, rect.height // 4, _BLACK)
    paint.box(surface, rect.move_to(width=round(rect.width * share)), rect.height // 4, _WHITE)
    surface.fill(theme.primary, (rect.centerx - 1, rect.top, 2, rect.height))
    paint.box(surface, rect, rect.height // 4, None, theme.outline)


def analysis_card(selection: Selection, review: GameAnalysis, theme: Theme) -> Widget:
    game, ply = selection.match.game, selection.ply
    found = review.at(game, ply)
    score = format_score(found.score, selection.position) if found else "…"
    bar = Picture(22, partial(_draw_bar, win_chance(found.score) if found else 0.5, theme))
    line = f"Best: {' '.join(found.sans[:_LONGEST_LINE])}" if found and found.sans else " "
    remark = None
    if (fault := review.mistake(game, ply)) and (before := review.at(game, ply - 1)):
        played = selection.match.history.line[ply].san + _ANNOTATIONS[fault]
        better = "".join(f" Better was {san}." for san in before.sans[:1])
        remark = Label(f"{played} is a {fault}.{better}", theme.warning, 13, BOLD)
    return Column(
        Row(Label(score, weight=BOLD, wide=140 if len(score) > 6 else 44), bar, tight=True),
        Graph(selection, review) if game.moves else None,
        Label(line, theme.muted, 13),
        remark,
        gap=6,
        pad=10,
        fill=theme.card,
    )
