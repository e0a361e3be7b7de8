"""The list of lessons, one course at a time."""

from collections.abc import Sequence
from functools import partial

from game.modes.lesson import LessonMode
from game.screens.dialogs.dialog import Dialog
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.training.lessons import COURSES, LESSONS, Lesson, course_of
from game.ui.controls import Button, Stepper, heading
from game.ui.widget import Column, Widget


def begin(shell: Shell, lesson: Lesson) -> None:
    play(shell, LessonMode(shell, lesson, lambda: shell.go_to(LessonList(shell))))


class LessonList(Dialog):
    title = "Lessons"
    width = 460
    tall = True  # so that the stepper stays under the pointer

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        done = shell.progress.section("lessons")
        due = next((each for each in LESSONS if each.id not in done), LESSONS[0])
        self._course, self.form.focus = course_of(due), due.id

    def _show(self, course: str) -> None:
        self._course = course

    def header(self) -> Widget:
        courses = Stepper("Course", {name: name for name in COURSES}, self._course, self._show)
        return Column(heading(self.title), courses)

    def content(self) -> Sequence[Widget]:
        return [
            Button(
                f"{number}. {lesson.title}",
                partial(begin, self.shell, lesson),
                key=lesson.id,
                hint="✓ done" if lesson.id in self.shell.progress.section("lessons") else "",
                size=36,
            )
            for number, lesson in enumerate(COURSES[self._course], start=1)
        ]
