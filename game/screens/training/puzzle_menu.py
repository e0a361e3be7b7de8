"""The Puzzles screen: four ways to practise, each saying what is waiting there."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import pygame

import sprites
from game.modes.coaching import check_mistakes, is_checking
from game.modes.practice import StreamMode, puzzle_rating_words
from game.modes.puzzle import PuzzleMode, Series
from game.modes.rush import RushBreak, best_rush
from game.screens.dialogs.dialog import Dialog
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.screens.training.puzzle_list import GAME_NAMES, MISTAKES, PuzzleList, practise
from game.training.practice import practice_of
from game.training.puzzles import GAMES, RESULT_NAMES, Puzzle, PuzzleRecord, puzzle_of_the_day
from game.training.stream import weakness_words
from game.ui import paint
from game.ui.controls import Button, CardButton, Label, Stepper, heading
from game.ui.theme import ink_on
from game.ui.widget import Row, Widget
from rules.words import counted

_MISTAKES, _STREAM, _RUSH = "Your mistakes", "Rated puzzles", "Puzzle rush"


def _returning(shell: Shell, rules: str = GAMES[0], focus: str = "") -> Callable[[], None]:
    return lambda: shell.go_to(PuzzleMenu(shell, rules, focus))


def begin(shell: Shell, puzzle: Puzzle, series: Series | None = None) -> None:
    play(shell, PuzzleMode(shell, puzzle, _returning(shell), series))


class PuzzleMenu(Dialog):
    width = 540

    def __init__(self, shell: Shell, rules: str = GAMES[0], focus: str = "") -> None:
        super().__init__(shell)
        self._rules, self._practice = rules, practice_of(shell.profile, shell.writer)
        check_mistakes(shell, self._practice)  # any that were left at quitting
        self.form.focus = focus or self._foremost()

    def _foremost(self) -> str:
        return _MISTAKES if self._practice.due(date.today()) else _STREAM

    def _back_here(self, focus: str = "") -> Callable[[], None]:
        return _returning(self.shell, self._rules, focus)

    def _browse(self, kind: str) -> None:
        self.shell.open(PuzzleList(self.shell, self._back_here("Browse"), kind))

    def _begin_mistakes(self) -> None:
        if due := self._practice.due(date.today()):
            practise(self.shell, due[0], self._back_here(), due)
        else:
            self._browse(MISTAKES)

    def _begin_stream(self) -> None:
        play(self.shell, StreamMode.begin(self.shell, self._back_here(), self._rules))

    def _begin_daily(self) -> None:
        puzzle = puzzle_of_the_day(today := date.today())
        series = Series([puzzle], "Puzzle of the day", today)
        play(self.shell, PuzzleMode(self.shell, puzzle, self._back_here(), series))

    def _begin_rush(self) -> None:
        play(self.shell, RushBreak(self.shell, self._back_here(_RUSH), self._rules))

    def _mistakes_news(self, today: date) -> str:
        schedules = self._practice.scheduled().values()
        learning = [each for each in schedules if not each.is_learnt]
        if due := sum(each.is_due(today) for each in learning):
            return f"{counted(due, 'puzzle')} due now"
        if is_checking(self.shell, self._practice):
            return "Making puzzles from your last review…"
        if learning:
            return f"None due  ·  the next is {min(learning, key=lambda it: it.due).when(today)}"
        return "All learnt. Review a game for more" if schedules else "Review a game to make some"

    def _stream_news(self) -> str:
        if not (player := self._practice.rating()).attempts:
            return "One after another, at your level"
        return f"Your puzzle rating is {puzzle_rating_words(player.rating)}"

    def _daily_news(self, today: date) -> str:
        """It names its game, which the switch above it does not change."""
        record, puzzle = PuzzleRecord(self.shell.progress), puzzle_of_the_day(today)
        task = f"{puzzle.goal}, in {puzzle.game().rule_set.name}"
        news = RESULT_NAMES.get(record.result_on(today)) or task
        streak = record.streak(today)
        running = f"  ·  {counted(streak, 'day')} running" * bool(streak)
        return f"{today.day} {today:%B}  ·  {news}{running}"

    def _rush_news(self) -> str:
        best = best_rush(self.shell, self._rules)
        return f"Three minutes  ·  your best is {best}" if best else "Three minutes. How many?"

    def _card(self, label: str, action: Callable[[], None], news: str, mark: str) -> Widget:
        theme, is_foremost = self.shell.style.theme, label == self._foremost()
        colour = ink_on(theme.primary) if is_foremost else theme.wall

        def icon(surface: pygame.Surface, at: complex, size: int) -> None:
            paint.stamp(surface, sprites.mark(mark, size, colour), at)

        return CardButton(label, action, news, icon=icon, primary=is_foremost, size=72)

    def header(self) -> Widget:
        games = Stepper("Game", GAME_NAMES, self._rules, partial(setattr, self, "_rules"))
        return Row(heading("Puzzles"), games, gap=12)

    def content(self) -> Sequence[Widget | None]:
        today, weak = date.today(), weakness_words(self._practice.rating().weak_ideas())
        return [
            self._card(_MISTAKES, self._begin_mistakes, self._mistakes_news(today), "again"),
            self._card(_STREAM, self._begin_stream, self._stream_news(), "rising"),
            self._card("Puzzle of the day", self._begin_daily, self._daily_news(today), "calendar"),
            self._card(_RUSH, self._begin_rush, self._rush_news(), "stopwatch"),
            Label(weak, self.shell.style.theme.muted) if weak else None,
        ]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Browse", partial(self._browse, self._rules)), *super().buttons()]
