"""The Puzzles screen: puzzle rush, the puzzle of the day, and all the puzzles to choose from."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

import pygame

import sprites
from game.modes.puzzle import PuzzleMode, Series, idea_names, stars
from game.modes.rush import RushBreak, best_rush
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import thumbnail
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.training.puzzles import (
    CLEAN,
    GAMES,
    IDEAS,
    MOST_STARS,
    RESULT_NAMES,
    SECOND_TRY,
    SHOWN,
    Puzzle,
    PuzzleRecord,
    number_of,
    puzzle_of_the_day,
    puzzles,
)
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.controls import Button, CardButton, Icon, Label, Stepper, heading
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, Colour, Style, ink_on, mix
from game.ui.widget import Column, Picture, Row, UiState, Widget
from rules.catalogue import RULE_SETS
from rules.words import counted

_TILE_POINTS = 92
_RESULT_WORDS = {CLEAN: "✓ clean", SECOND_TRY: "second try", SHOWN: "shown"}
_RUSH = "Puzzle rush"
_ANY = ""
_GAME = "Game"  # a filter too, but it stands in the header
_GAME_NAMES = {rules: RULE_SETS[rules].name for rules in GAMES}
_UNFILTERED = {_GAME: GAMES[0], "Idea": _ANY, "Stars": _ANY, "Show": _ANY}
_FILTERS: Mapping[str, Mapping[str, str]] = {
    "Idea": {_ANY: "Any"} | {key: idea.name for key, idea in IDEAS.items()},
    "Stars": {_ANY: "Any"} | {str(count): "★" * count for count in range(1, MOST_STARS + 1)},
    "Show": {_ANY: "All", "0": "Unsolved"} | {str(key): name for key, name in RESULT_NAMES.items()},
}
_ROOMY_POINTS = 700  # the least height at which the chosen puzzle has a picture


def _goal(puzzle: Puzzle) -> str:
    return f"Material in {puzzle.turns}" if puzzle.gain else puzzle.goal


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


@lru_cache(maxsize=32)
def _picture(puzzle: Puzzle, style: Style) -> pygame.Surface:
    return thumbnail(puzzle.game().position, style)


def _icon(name: str, colour: Colour) -> Icon:
    return lambda surface, at, size: paint.stamp(surface, sprites.mark(name, size, colour), at)


def _returning(
    shell: Shell, filters: Mapping[str, str] = _UNFILTERED, focus: str = _RUSH
) -> Callable[[], None]:
    return lambda: shell.go_to(PuzzleList(shell, filters, focus))


def begin(shell: Shell, puzzle: Puzzle, series: Series | None = None) -> None:
    play(shell, PuzzleMode(shell, puzzle, _returning(shell), series))


class PuzzleList(Dialog):
    width = 900
    tall = True

    def __init__(
        self, shell: Shell, filters: Mapping[str, str] = _UNFILTERED, focus: str = _RUSH
    ) -> None:
        super().__init__(shell)
        self._record = PuzzleRecord(shell.progress)
        self._grid = PuzzleGrid(self._record, self._begin)
        self._filters = dict(filters)
        self._filter()
        self.form.focus = focus

    def _fits(self, puzzle: Puzzle) -> bool:
        _, idea, count, result = self._filters.values()
        return (
            idea in (_ANY, *puzzle.ideas)
            and count in (_ANY, str(puzzle.stars))
            and result in (_ANY, str(self._record.result(puzzle.id)))
        )

    def _filter(self) -> None:
        self._grid.items = items = list(filter(self._fits, puzzles(self._filters[_GAME])))
        unsolved = (place for place, each in enumerate(items) if not self._record.result(each.id))
        self._grid.index = next(unsolved, 0)

    def _set_filter(self, name: str, value: str) -> None:
        self._filters[name] = value
        self._filter()

    def _begin(self, puzzle: Puzzle) -> None:
        back = _returning(self.shell, self._filters, self._grid.key)
        play(self.shell, PuzzleMode(self.shell, puzzle, back, Series(self._grid.items)))

    def _begin_daily(self) -> None:
        puzzle = puzzle_of_the_day(today := date.today())
        begin(self.shell, puzzle, Series([puzzle], "Puzzle of the day", today))

    def header(self) -> Widget:
        every = puzzles(rules := self._filters[_GAME])
        solved = sum(self._record.result(each.id) > SHOWN for each in every)
        total = f"{solved} of {len(every)} solved"
        games = Stepper(_GAME, _GAME_NAMES, rules, partial(self._set_filter, _GAME), total)
        return Row(heading("Puzzles"), games, gap=12)

    def _cards(self, size: float) -> Widget:
        shell, today, rules = self.shell, date.today(), self._filters[_GAME]
        best, streak = best_rush(shell, rules), self._record.streak(today)
        news = RESULT_NAMES.get(self._record.result_on(today)) or puzzle_of_the_day(today).goal
        return Row(
            CardButton(
                _RUSH,
                lambda: play(shell, RushBreak(shell, _returning(shell, self._filters), rules)),
                f"Three minutes  ·  your best is {best}" if best else "Three minutes. How many?",
                icon=_icon("stopwatch", INK),
                primary=True,
                size=size,
            ),
            CardButton(
                "Puzzle of the day",
                self._begin_daily,
                f"{today.day} {today:%B}  ·  {news}"
                + f"  ·  {counted(streak, 'day')} running" * bool(streak),
                icon=_icon("calendar", shell.style.theme.wall),
                size=size,
            ),
            gap=12,
        )

    def _about(self, puzzle: Puzzle) -> Widget:
        """Its ideas would give it away, so they are kept back until it is finished."""
        style, result = self.shell.style, self._record.result(puzzle.id)
        theme, side = style.theme, puzzle.game().turn.title()
        detail = f"{RESULT_NAMES[result]}: {idea_names(puzzle)}" if result else f"{side} to play"

        def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
            surface.blit(_picture(puzzle, style), rect)

        words = Column(
            Label(f"{number_of(puzzle)}. {puzzle.goal}", size=20, weight=BLACK),
            Label(stars(puzzle), theme.accent, 16, BOLD),
            Label(detail, theme.muted),
            gap=3,
        )
        return Column(Row(Picture(84, draw, 84), words, gap=14, tight=True), pad=8, fill=theme.card)

    def content(self) -> Sequence[Widget | None]:
        roomy = self.shell.rect.height >= self.shell.style.px(_ROOMY_POINTS)
        steppers = (
            Stepper(name, names, self._filters[name], partial(self._set_filter, name))
            for name, names in _FILTERS.items()
        )
        about = self._about(chosen) if roomy and (chosen := self._grid.chosen) else None
        return [self._cards(84 if roomy else 64), Row(*steppers), self._grid, about]

    def buttons(self) -> Sequence[Widget]:
        chosen = self._grid.chosen
        label = f"Play puzzle {number_of(chosen)}" if chosen else "Play"
        action = partial(self._begin, chosen) if chosen else None
        return [Button(label, action, key="Play"), *super().buttons()]
