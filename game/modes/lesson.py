"""Playing a lesson: Black only waits, and the lesson's goal decides when it is over."""

from collections.abc import Callable
from dataclasses import replace

from game.interaction.scene import Scene
from game.interaction.viewpoint import Policy
from game.match.events import MatchEvent, Undo
from game.match.local_match import LocalMatch
from game.modes.mode import Mode, Services
from game.modes.prompts import Choice, Prompt, Text, heading
from game.training.lessons import COURSES, Lesson, course_of, waiting_move
from game.ui.commands import Command
from rules import Game
from rules.words import counted


class LessonMode(Mode):
    is_exercise = True

    def __init__(self, services: Services, lesson: Lesson, show_list: Callable[[], None]) -> None:
        super().__init__(services, LocalMatch(Game.start(lesson.rules, lesson.fen)))
        self.lesson, self.view, self._show_list = lesson, lesson.view, show_list
        self._course = COURSES[course_of(lesson)]
        self._following = self._course[self._course.index(lesson) + 1 :]
        self.commands = {Command.UNDO: self._take_back}
        self._progress = lesson.progress(self.match.game)
        self.match.listeners.append(self._on_event)

    def policy(self) -> Policy:
        return Policy(stop_reason="" if self._progress == "under way" else "The lesson is over.")

    def _on_event(self, event: MatchEvent) -> None:
        self._progress = self.lesson.progress(self.match.game)
        if self._progress == "solved" and event.changes_game:
            self.services.sound("finish")
            self.services.progress.improve("lessons", self.lesson.id, 1)

    def poll(self, seconds: float) -> bool:
        if self.match.game.turn == "black" and self._progress == "under way":
            self.match.act(waiting_move(self.match.game))
        return False

    def _take_back(self) -> None:
        self.selection.act(Undo())
        if self.match.game.turn == "black":
            self.selection.act(Undo())

    def _begin(self, lesson: Lesson | None = None) -> None:
        self.next_mode = LessonMode(self.services, lesson or self.lesson, self._show_list)

    def decorate(self, scene: Scene) -> Scene:
        return replace(scene, goals=self.lesson.stars_left(self.match.game))

    def menu(self) -> list[Choice]:
        return [Choice("Start again", self._begin), Choice("All lessons", self._show_list)]

    def prompts(self) -> list[Prompt]:
        lesson, game = self.lesson, self.match.game
        with_keys = self.services.settings.keymap.with_keys
        title = heading(f"{self._course.index(lesson) + 1}/{len(self._course)}  {lesson.title}")
        match self._progress:
            case "solved":
                onward = Choice("All lessons", self._show_list, primary=True, takes_focus=True)
                if self._following:
                    onward = replace(
                        onward, label="Next lesson", action=lambda: self._begin(self._following[0])
                    )
                texts = title, heading("✓ Solved", "focus"), Text(with_keys(lesson.takeaway))
                return [Prompt(texts, [onward, Choice("Again", self._begin)])]
            case "failed":
                texts = title, heading("Not this time", "warning"), Text(with_keys(lesson.hint))
                retry = Choice("Try again", self._begin, primary=True, takes_focus=True)
                return [Prompt(texts, [retry])]
        left = f" {counted(lesson.moves_left(game), 'move')} left." if game.moves else ""
        goal = Text(with_keys(lesson.goal) + left, "accent", bold=True)
        if self.selection.choice.traced:  # what is said of that move may need the room
            return [Prompt([title, goal])]
        return [Prompt([title, goal, Text(with_keys(lesson.text))])]
