"""Every puzzle of a set, or every one made from the player's mistakes, to choose from."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

import sprites
from game.modes.practice import MistakeMode, origin
from game.modes.puzzle import PuzzleMode, Series, idea_names, stars
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import thumbnail
from game.screens.dialogs.pictures import WorksheetDialog
from game.screens.dialogs.progress import when_prepared
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.training.attempts import Schedule
from game.training.mistakes import MistakePuzzle
from game.training.practice import practice_of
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
    PuzzleSet,
    number_of,
    puzzles,
)
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.controls import Button, Label, Stepper, heading
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Style, ink_on, mix
from game.ui.widget import Column, Picture, Row, UiState, Widget
from rules.catalogue import RULE_SETS
from rules.words import counted

_TILE_POINTS = 92
_RESULT_WORDS = {CLEAN: "✓ clean", SECOND_TRY: "second try", SHOWN: "shown"}
_ANY = ""
MISTAKES = "mistakes"
GAME_NAMES = {rules: RULE_SETS[rules].name for rules in GAMES}
_KINDS = GAME_NAMES | {MISTAKES: "Your mistakes"}
_UNFILTERED = {"Idea": _ANY, "Stars": _ANY, "Show": _ANY}
_FILTERS: Mapping[str, Mapping[str, str]] = {
    "Idea": {_ANY: "Any"} | {key: idea.name for key, idea in IDEAS.items()},
    "Stars": {_ANY: "Any"} | {str(count): "★" * count for count in range(1, MOST_STARS + 1)},
    "Show": {_ANY: "All", "0": "Unsolved"} | {str(key): name for key, name in RESULT_NAMES.items()},
}
_NONE_FITS = "No puzzle fits these filters."
_NO_MISTAKES = "Choose Review after a game, and your mistakes become puzzles here."


class _Tile(NamedTuple):
    number: int
    state: str  # in words; with none, the goal is shown
    result: int  # whose colours it has


def _goal(puzzle: Puzzle) -> str:
    return f"Material in {puzzle.turns}" if puzzle.gain else puzzle.goal


class PuzzleGrid(ScrollingList):
    row_points = 70
    least_rows = 1

    def __init__(
        self, tile: Callable[[Puzzle], _Tile], on_choose: Callable[[Puzzle], object]
    ) -> None:
        super().__init__("list")
        self.items: Sequence[Puzzle] = ()
        self.index = 0  # of the tile that the keys are on
        self._tile, self._on_choose, self._columns = tile, on_choose, 1

    @property
    def chosen(self) -> Puzzle | None:
        return self.items[self.index] if self.items else None

    def spoken(self) -> str:
        if not (puzzle := self.chosen):
            return self.empty
        number, state, _ = self._tile(puzzle)
        grade = counted(puzzle.stars, "star") if puzzle.stars else RULE_SETS[puzzle.rules].name
        about = f"Puzzle {number}", _goal(puzzle), grade, state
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
        theme, px, (number, state, result) = ui.style.theme, ui.style.px, self._tile(puzzle)
        fills = {CLEAN: theme.cursor, SECOND_TRY: theme.selection, SHOWN: theme.background}
        fill = fills.get(result, theme.button)
        is_solved = result > SHOWN
        ink = ink_on(fill) if is_solved else theme.muted if result else theme.text
        paint.box(surface, rect, px(10), fill, None if is_solved else mix(fill, theme.outline, 0.6))
        if puzzle is self.chosen:
            paint.box(surface, rect.inflate(px(6), px(6)), px(13), None, theme.accent, px(3))
        x, top = rect.centerx, rect.top + px(6) * (not puzzle.stars)
        text.draw(surface, str(number), Font(px(19), BLACK), ink, (x, top + px(16)), 0.5)
        words, font = state or _goal(puzzle), Font(max(10, px(11)), BOLD)
        text.draw(surface, words, font, ink if result else theme.muted, (x, top + px(35)), 0.5)
        star = sprites.mark("star", px(14), theme.gold)
        for place in range(puzzle.stars):
            across = px(13) * (place - (puzzle.stars - 1) / 2)
            paint.stamp(surface, star, complex(x + across, top + px(51)))


@lru_cache(maxsize=32)
def _picture(puzzle: Puzzle, style: Style) -> pygame.Surface:
    return thumbnail(puzzle.game().position, style)


def practise(
    shell: Shell, first: Puzzle, back: Callable[[], None], mistakes: Sequence[Puzzle]
) -> None:
    """They may be on any board, and a large one must be prepared off the frame."""
    games = [each.game() for each in {each.rules: each for each in mistakes}.values()]
    largest = max(games, key=lambda game: len(game.position.geometry.shades))
    when_prepared(
        shell, largest, lambda: play(shell, MistakeMode(shell, first, back, Series(mistakes)))
    )


class PuzzleList(Dialog):
    """`show_menu` opens the screen below it again, for when a puzzle has been left."""

    width = 900
    tall = True

    def __init__(
        self,
        shell: Shell,
        show_menu: Callable[[], None],
        kind: str,
        filters: Mapping[str, str] = _UNFILTERED,
    ) -> None:
        super().__init__(shell)
        self._show_menu, self._kind, self._filters = show_menu, kind, dict(filters)
        self._record = PuzzleRecord(shell.progress)
        self._practice = practice_of(shell.profile, shell.writer)
        self._mistakes: dict[Puzzle, tuple[int, Schedule]] = {}  # each with its number
        self._grid = PuzzleGrid(self._tile, self._begin)
        self._filter()
        self.form.focus = self._grid.key

    def shown(self) -> PuzzleSet:
        """As filtered."""
        title = _KINDS[self._kind] + " puzzles" * (self._kind != MISTAKES)
        return PuzzleSet(title, self._grid.items)

    def _tile(self, puzzle: Puzzle) -> _Tile:
        if puzzle not in self._mistakes:
            result = self._record.result(puzzle.id)
            return _Tile(number_of(puzzle), _RESULT_WORDS.get(result, ""), result)
        number, schedule = self._mistakes[puzzle]
        if schedule.is_learnt:
            return _Tile(number, "✓ learnt", CLEAN)
        if schedule.is_due(today := date.today()):
            return _Tile(number, "due now", 0)
        return _Tile(number, schedule.when(today), SHOWN)

    def _fits(self, puzzle: Puzzle) -> bool:
        idea, count, result = self._filters.values()
        return (
            idea in (_ANY, *puzzle.ideas)
            and count in (_ANY, str(puzzle.stars))
            and result in (_ANY, str(self._record.result(puzzle.id)))
        )

    def _filter(self) -> None:
        grid = self._grid
        if self._kind == MISTAKES:
            numbered = enumerate(self._practice.scheduled().items(), start=1)
            self._mistakes = {each: (number, schedule) for number, (each, schedule) in numbered}
            grid.items, grid.empty = list(self._mistakes), _NO_MISTAKES
        else:
            grid.items, grid.empty = list(filter(self._fits, puzzles(self._kind))), _NONE_FITS
        unsolved = (place for place, each in enumerate(grid.items) if not self._tile(each).result)
        grid.index = next(unsolved, 0)

    def _set_filter(self, name: str, value: str) -> None:
        self._filters[name] = value
        self._filter()

    def _set_kind(self, kind: str) -> None:
        self._kind = kind
        self._filter()

    def _begin(self, puzzle: Puzzle) -> None:
        back = partial(_reopen, self.shell, self._show_menu, self._kind, self._filters)
        if self._kind == MISTAKES:
            practise(self.shell, puzzle, back, self._grid.items)
        else:
            play(self.shell, PuzzleMode(self.shell, puzzle, back, Series(self._grid.items)))

    def header(self) -> Widget:
        if self._kind == MISTAKES:
            learnt = sum(schedule.is_learnt for _, schedule in self._mistakes.values())
            total = f"{learnt} of {len(self._mistakes)} learnt"
        else:
            every = puzzles(self._kind)
            solved = sum(self._record.result(each.id) > SHOWN for each in every)
            total = f"{solved} of {len(every)} solved"
        kinds = Stepper("Set", _KINDS, self._kind, self._set_kind, total)
        return Row(heading("Browse"), kinds, gap=12)

    def _about(self, puzzle: Puzzle) -> Widget:
        """Its ideas would give it away, so they are kept back until it is finished."""
        style, (number, _, result) = self.shell.style, self._tile(puzzle)
        theme, detail = style.theme, f"{puzzle.game().turn.title()} to play"
        if isinstance(puzzle, MistakePuzzle):
            grade, detail = RULE_SETS[puzzle.rules].name, origin(puzzle.mistake)
        else:
            grade = stars(puzzle)
            detail = f"{RESULT_NAMES[result]}: {idea_names(puzzle)}" if result else detail

        def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
            surface.blit(_picture(puzzle, style), rect)

        words = Column(
            Label(f"{number}. {puzzle.goal}", size=20, weight=BLACK),
            Label(grade, theme.accent, 16, BOLD),
            Label(detail, theme.muted),
            gap=3,
        )
        return Column(Row(Picture(84, draw, 84), words, gap=14, tight=True), pad=8, fill=theme.card)

    def content(self) -> Sequence[Widget | None]:
        steppers = (
            Stepper(name, names, self._filters[name], partial(self._set_filter, name))
            for name, names in _FILTERS.items()
        )
        about = self._about(chosen) if (chosen := self._grid.chosen) else None
        return [None if self._kind == MISTAKES else Row(*steppers), self._grid, about]

    def buttons(self) -> Sequence[Widget]:
        chosen = self._grid.chosen
        label = f"Play puzzle {self._tile(chosen).number}" if chosen else "Play"
        action = partial(self._begin, chosen) if chosen else None
        worksheet = Button("Worksheet", self._print if chosen else None)
        return [Button(label, action, key="Play"), worksheet, *super().buttons()]

    def _print(self) -> None:
        self.shell.open(WorksheetDialog(self.shell, *self.shown()))


def _reopen(
    shell: Shell, show_menu: Callable[[], None], kind: str, filters: Mapping[str, str]
) -> None:
    show_menu()
    shell.open(PuzzleList(shell, show_menu, kind, filters))
