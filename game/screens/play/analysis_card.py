"""The analysis card: who stands better, the best line, and a graph of the game."""

from functools import partial

import numpy as np
import pygame

import sprites
from game.computer.analysis import GameAnalysis, format_score
from game.computer.chances import MISTAKE_SIGNS, win_chance
from game.interaction.selection import Selection
from game.match.move_rows import move_number
from game.modes.adviser import Adviser
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.keymap import Keymap
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, PAPER, Style, Theme, mix
from game.ui.widget import Column, Picture, Row, UiState, Widget
from rules.tree import shared_start

_WHITE, _BLACK = mix(PAPER, INK, 0.08), mix(PAPER, INK, 0.8)
_MOVES_SHOWN = 4


class Graph(Widget):
    """White's share fills it from below. The left and right arrows go from fault to fault."""

    key = "graph"
    caption = "Graph of the game. After Enter, left and right go from mistake to mistake"
    has_commentary = holds_arrows = True

    def __init__(self, selection: Selection, review: GameAnalysis) -> None:
        self._selection, game = selection, selection.match.game
        self._plies = len(game.moves)
        line, path = selection.match.history.line, selection.node.path()
        self._ply = shared_start(line, path) - 1  # in a variation, where that branches off
        chart = review.chart(game)
        self._shares, self.faults = chart.win_chances, chart.mistakes

    def height(self, style: Style, width: int) -> int:
        return style.px(48)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect, self._plot = rect, rect.inflate(-style.px(16), -style.px(16))

    def click(self, at: tuple[int, int]) -> None:
        self._selection.review(round((at[0] - self._plot.left) / self._plot.width * self._plies))

    def command(self, command: Command) -> bool:
        ply = self._ply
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
        now = self._at(self._ply).real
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


def _best_line(adviser: Adviser) -> Widget:
    """A button for each of its first moves. The arrows go on through the rest."""
    sans = found.sans[:_MOVES_SHOWN] if (found := adviser.best_line()) else ()
    moves = (
        Button(
            san,
            partial(adviser.step_along, step) if san else None,
            key=f"best {step}",
            on=step == adviser.steps_taken,
            size=24,
            group="best line",
        )
        for step, san in enumerate((*sans, *[""] * (_MOVES_SHOWN - len(sans))), start=1)
    )
    return Row(*moves, gap=3)


def analysis_card(selection: Selection, adviser: Adviser, theme: Theme, keymap: Keymap) -> Widget:
    review, game, found = adviser.analysis, adviser.analysed, adviser.best_line()
    score = format_score(found.score, game.position) if found else "…"
    bar = Picture(22, partial(_draw_bar, win_chance(found.score) if found else 0.5, theme))
    add = Button(
        "Add line", adviser.add_best_line, hint=keymap.key_for(Command.ADD_BEST_LINE), size=24
    )
    remark, ply, node = None, len(game.moves), selection.node
    if not adviser.steps_taken and (fault := review.mistake(game, ply)):
        played = f"{move_number(node)} {node.san}{MISTAKE_SIGNS[fault]}"
        remark = Label(
            f"{played} is a {fault}. {review.better(game, ply)}", theme.warning, 13, BOLD
        )
    is_long = len(score) > 6  # a mate, for which the bar would be full
    return Column(
        Row(
            Label(score, weight=BOLD, wide=0 if is_long else 40),
            None if is_long else bar,
            add,
            tight=True,
        ),
        _best_line(adviser),
        Graph(selection, review) if selection.match.game.moves else None,
        remark,
        gap=5,
        pad=8,
        fill=theme.card,
    )
