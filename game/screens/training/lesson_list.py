"""The list of lessons."""

from collections.abc import Sequence
from functools import partial

from game.modes.lesson import LessonMode
from game.screens.dialogs.dialog import Dialog
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.training.lessons import LESSONS, Lesson
from game.ui.controls import Button
from game.ui.widget import Widget


def begin(shell: Shell, lesson: Lesson) -> None:
    play(shell, LessonMode(shell, lesson, lambda: shell.go_to(LessonList(shell))))


class LessonList(Dialog):
    title = "Lessons"
    width = 460

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        done = shell.progress.section("lessons")
        self.form.focus = next((each.id for each in LESSONS if each.id not in done), "")

    def content(self) -> Sequence[Widget]:
        return [
            Button(
                f"{number}. {lesson.title}",
                partial(begin, self.shell, lesson),
                key=lesson.id,
                hint="✓ done" if lesson.id in self.shell.progress.section("lessons") else "",
                size=36,
            )
            for number, lesson in enumerate(LESSONS, start=1)
        ]
