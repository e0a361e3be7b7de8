"""Explore curved routes: the list of lessons, and the play screen as a lesson uses it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.match.lessons import LESSONS, Lesson, waiting_move
from game.match.match import Action, Match, Undo
from game.match.scene import Scene
from game.screens.dialog import Dialog
from game.screens.play.dialogs import GameMenu
from game.screens.play.screen import BOARD, PlayScreen
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Widget
from rules import Game
from rules.words import counted


def begin(shell: Shell, lesson: Lesson) -> None:
    shell.go_to(LessonScreen(shell, lesson))


class LessonList(Dialog):
    title = "Explore curved routes"
    points = 460

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        done = shell.settings.lessons_done
        self.form.focus = next((each.id for each in LESSONS if each.id not in done), "")

    def content(self) -> Sequence[Widget]:
        return [
            Button(
                f"{number}. {lesson.title}",
                partial(begin, self.shell, lesson),
                key=lesson.id,
                hint="✓ done" if lesson.id in self.shell.settings.lessons_done else "",
                points=36,
            )
            for number, lesson in enumerate(LESSONS, start=1)
        ]


class LessonScreen(PlayScreen):
    def __init__(self, shell: Shell, lesson: Lesson) -> None:
        self._view = lesson.view
        super().__init__(shell, Match(Game.start("curvature", lesson.fen)))
        self.lesson, self.panel.has_lists = lesson, False
        self._number = LESSONS.index(lesson) + 1

    @property
    def view(self) -> str:
        return self._view

    def swap_view(self) -> None:
        self._view = self.boards.next_view() or self._view

    def scene(self, *, cursor: bool) -> Scene:
        return replace(super().scene(cursor=cursor), goals=self.lesson.stars_left(self.match.game))

    def acted(self, action: Action) -> None:
        game, done = self.match.game, self.shell.settings.lessons_done
        standing = self.lesson.standing(game)
        self.selection.closed = "" if standing == "under way" else "The lesson is over."
        self.form.focus = BOARD if standing == "under way" else "go on"
        self.refresh()
        if standing == "solved":
            self.shell.sound("finish")
            if self.lesson.id not in done:
                self.shell.change(lessons_done=(*done, self.lesson.id))
        elif standing == "under way" and game.turn == "black":
            self.match.act(action if isinstance(action, Undo) else waiting_move(game))

    def _to_list(self) -> None:
        self.shell.go_to(LessonList(self.shell))

    def open_menu(self) -> None:
        again = Button("Start again", partial(begin, self.shell, self.lesson))
        self.shell.open(GameMenu(self.shell, [again, Button("All lessons", self._to_list)]))

    def lead(self) -> Widget:
        lesson, game, theme = self.lesson, self.match.game, self.shell.style.theme
        again = partial(begin, self.shell, lesson)
        body: list[Widget]
        match lesson.standing(game):
            case "solved":
                following = LESSONS[self._number :]
                onward = partial(begin, self.shell, following[0]) if following else self._to_list
                label = "Next lesson" if following else "All lessons"
                buttons = Row(
                    Button(label, onward, key="go on", primary=True), Button("Again", again)
                )
                body = [Label("✓ Solved", theme.focus, 16, BOLD), Label(lesson.moral), buttons]
            case "failed":
                retry = Button("Try again", again, key="go on", primary=True)
                body = [Label("Not this time", theme.warning, 16, BOLD), Label(lesson.hint), retry]
            case _:
                left = f" {counted(lesson.moves_left(game), 'move')} left." if game.moves else ""
                body = [Label(lesson.goal + left, theme.accent, weight=BOLD)]
                if not (self.selection.traced or self.selection.previewing):  # those need the room
                    body.insert(0, Label(lesson.text))
        title = Label(f"{self._number}/{len(LESSONS)}  {lesson.title}", theme.curved, 16, BOLD)
        return Column(title, *body, gap=6, pad=12, fill=theme.card)
