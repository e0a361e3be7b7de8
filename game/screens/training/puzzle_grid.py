"""The puzzles as a grid of tiles, each with its number, its stars and how it went."""

from collections.abc import Callable, Sequence

import pygame

import sprites
from game.computer.puzzles import Puzzle, number_of
from game.match.puzzle_record import CLEAN, SECOND_TRY, SHOWN, PuzzleRecord
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Style, ink_on, mix
from game.ui.widget import UiState
from rules.words import counted

_TILE_POINTS = 92
_RESULT_WORDS = {CLEAN: "✓ clean", SECOND_TRY: "second try", SHOWN: "shown"}


def _goal(puzzle: Puzzle) -> str:
    return f"{'Material' if puzzle.gain else 'Mate'} in {puzzle.turns}"


class PuzzleGrid(ScrollingList):
    row_points = 70
    least_rows = 1
    empty = "No puzzle fits these filters."

    def __init__(self, record: PuzzleRecord, on_choose: Callable[[Puzzle], object]) -> None:
        super().__init__("list")
        self.items: Sequence[Puzzle] = ()
        self.index = 0  # of the tile that the keys are on
        self._record, self._on_choose, self._columns = record, on_choose, 1

    @property
    def chosen(self) -> Puzzle | None:
        return self.items[self.index] if self.items else None

    def spoken(self) -> str:
        if not (puzzle := self.chosen):
            return self.empty
        result = _RESULT_WORDS.get(self._record.result(puzzle.id), "")
        about = f"Puzzle {number_of(puzzle)}", _goal(puzzle), counted(puzzle.stars, "star"), result
        return ", ".join(filter(None, about))

    def count(self) -> int:
        return -(-len(self.items) // self._columns)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self._columns = max(1, rect.width // style.px(_TILE_POINTS))
        self.current = self.index // self._columns
        super().place(style, rect)

    def choose(self, row: int) -> None:
        self._on_choose(self.items[self.index])

    def click(self, at: tuple[int, int]) -> None:
        column = (at[0] - self._inner.left) * self._columns // self._inner.width
        if (row := self.row_at(at)) is None or not 0 <= column < self._columns:
            return
        if (index := row * self._columns + column) < len(self.items):
            self.index = index
            self.choose(row)

    def command(self, command: Command) -> bool:
        before, last = self.index, len(self.items) - 1
        ends = {Command.FIRST: 0, Command.LAST: last}
        for arrow, beside in ((Command.LEFT, before - 1), (Command.RIGHT, before + 1)):
            if beside // self._columns == before // self._columns and beside <= last:
                ends[arrow] = beside  # past the end of a row, the focus moves on
        if command not in ends and not super().command(command):
            return False
        index = ends.get(command, self.current * self._columns + before % self._columns)
        self.index = max(0, min(index, last))
        return True

    def draw_row(self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect) -> None:
        width, gap = rect.width / self._columns, ui.style.px(7)
        for column, puzzle in enumerate(self.items[row * self._columns :][: self._columns]):
            cell = rect.move_to(left=rect.left + round(column * width), width=round(width))
            self._draw_tile(surface, ui, puzzle, cell.inflate(-gap, -gap))

    def _draw_tile(
        self, surface: pygame.Surface, ui: UiState, puzzle: Puzzle, rect: pygame.Rect
    ) -> None:
        theme, px, result = ui.style.theme, ui.style.px, self._record.result(puzzle.id)
        fills = {CLEAN: theme.cursor, SECOND_TRY: theme.selection, SHOWN: theme.background}
        fill = fills.get(result, theme.button)
        is_solved = result > SHOWN
        ink = ink_on(fill) if is_solved else theme.muted if result else theme.text
        paint.box(surface, rect, px(10), fill, None if is_solved else mix(fill, theme.outline, 0.6))
        if puzzle is self.chosen:
            paint.box(surface, rect.inflate(px(6), px(6)), px(13), None, theme.accent, px(3))
        x, top = rect.centerx, rect.top
        text.draw(surface, str(number_of(puzzle)), Font(px(19), BLACK), ink, (x, top + px(16)), 0.5)
        words, font = _RESULT_WORDS.get(result, _goal(puzzle)), Font(max(10, px(11)), BOLD)
        text.draw(surface, words, font, ink if result else theme.muted, (x, top + px(35)), 0.5)
        star = sprites.mark("star", px(14), theme.gold)
        for place in range(puzzle.stars):
            across = px(13) * (place - (puzzle.stars - 1) / 2)
            paint.stamp(surface, star, complex(x + across, top + px(51)))
