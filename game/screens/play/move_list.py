"""The moves played, two to a row. Choosing one shows the position after it."""

import pygame

from game.match.notation import readable
from game.match.selection import Selection
from game.ui import text
from game.ui.commands import Command
from game.ui.rows import Rows
from game.ui.text import BOLD, REGULAR, Font
from game.ui.theme import Style
from game.ui.widget import Look

_NUMBER_SHARE = 0.18
_STEPS = {Command.LEFT: -1, Command.RIGHT: 1, Command.UP: -2, Command.DOWN: 2}


class MoveList(Rows):
    row_points = 25
    least_rows = 2
    empty = "No moves yet"

    def __init__(self, selection: Selection) -> None:
        super().__init__("move list")
        self._selection = selection
        self._start = selection.match.game.positions[0]
        self._skipped = int(self._start.turn == "black")  # White's cell in the first row

    def count(self) -> int:
        plies = len(self._selection.match.game.moves)
        return (plies + self._skipped + 1) // 2 if plies else 0

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.current = (self._selection.ply - 1 + self._skipped) // 2
        super().place(style, rect)

    def choose(self, row: int, column: int = 1) -> None:
        self._selection.review(row * 2 + column + 1 - self._skipped)

    def click(self, at: tuple[int, int]) -> None:
        if (row := self.row_at(at)) is not None:
            self.choose(row, at[0] > self.rect.left + self.rect.width * (1 + _NUMBER_SHARE) / 2)

    def command(self, command: Command) -> bool:
        before = self._selection.ply
        if command in _STEPS:
            self._selection.review(before + _STEPS[command])
        return self._selection.ply != before

    def draw_row(self, surface: pygame.Surface, look: Look, row: int, rect: pygame.Rect) -> None:
        theme, px, plies = look.style.theme, look.style.px, self._selection.match.plies
        indent = round(rect.width * _NUMBER_SHARE)
        number = f"{self._start.move_number + row}."
        text.draw(
            surface,
            number,
            Font(px(13)),
            theme.muted,
            (rect.left + indent - px(8), rect.centery),
            1,
        )
        width = (rect.width - indent - px(6)) // 2
        for column in range(2):
            if not 0 <= (index := row * 2 + column - self._skipped) < len(plies) - 1:
                continue
            cell = pygame.Rect(rect.left + indent + column * width, rect.top, width, rect.height)
            shown = index == self._selection.ply - 1
            if shown:
                self.highlight(surface, look, cell)
            colour = theme.curved if self._selection.match.game.moves[index].word else theme.text
            font = Font(px(14), BOLD if shown else REGULAR)
            ply = plies[index + 1]
            noted = " ·" if readable(ply.comment) or ply.arrows else ""
            text.draw(surface, ply.san + noted, font, colour, (cell.left + px(8), cell.centery))
