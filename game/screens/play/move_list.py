"""The moves played, White's beside Black's. Choosing one shows the position after it."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

import pygame

from game.match.pgn import comment_text
from game.match.selection import Selection
from game.ui import text
from game.ui.commands import Command
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BOLD, REGULAR, Font
from game.ui.theme import Style
from game.ui.widget import UiState

_NUMBER_SHARE = 0.18
_STEPS = {Command.LEFT: -1, Command.RIGHT: 1, Command.UP: -2, Command.DOWN: 2}


class MoveList(ScrollingList):
    row_points = 25
    least_rows = 2
    empty = "No moves yet"

    def __init__(self, selection: Selection) -> None:
        super().__init__("move list")
        self._selection = selection

    def count(self) -> int:
        return self._selection.match.history.line[-1].row + 1

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.current = self._selection.node.row
        super().place(style, rect)

    def _plies_in(self, row: int) -> range:
        plies, key = self._selection.match.history.line, attrgetter("row")
        return range(bisect_left(plies, row, key=key), bisect_right(plies, row, key=key))

    def choose(self, row: int, column: int = 1) -> None:
        self._selection.review(self._plies_in(row)[-1 if column else 0])

    def click(self, at: tuple[int, int]) -> None:
        if (row := self.row_at(at)) is not None:
            self.choose(row, at[0] > self.rect.left + self.rect.width * (1 + _NUMBER_SHARE) / 2)

    def command(self, command: Command) -> bool:
        before = self._selection.ply
        if command in _STEPS:
            self._selection.review(before + _STEPS[command])
        return self._selection.ply != before

    def draw_row(self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect) -> None:
        theme, px, match = ui.style.theme, ui.style.px, self._selection.match
        indent, positions = round(rect.width * _NUMBER_SHARE), match.game.positions
        first = (numbers := self._plies_in(row))[0]
        if first == 1 or positions[first - 1].move_number != positions[first - 2].move_number:
            at = rect.left + indent - px(8), rect.centery
            text.draw(
                surface, f"{positions[first - 1].move_number}.", Font(px(13)), theme.muted, at, 1
            )
        width = (rect.width - indent - px(6)) // 2
        for number in numbers:
            left = rect.left + indent + width * (positions[number - 1].turn == "black")
            cell, ply = pygame.Rect(left, rect.top, width, rect.height), match.history.line[number]
            if shown := number == self._selection.ply:
                self.highlight(surface, ui, cell)
            colour = theme.curved if match.game.moves[number - 1].word else theme.text
            font = Font(px(14), BOLD if shown else REGULAR)
            noted = " ·" if comment_text(ply.comment) or ply.arrows else ""
            text.draw(surface, ply.san + noted, font, colour, (cell.left + px(8), cell.centery))
