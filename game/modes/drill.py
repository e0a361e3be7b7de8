"""A drill: one mode for before and after a run, and one for each of its boards."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from game.interaction.attack_aids import Aids
from game.interaction.marking import Marking
from game.interaction.scene import Scene, is_curved
from game.interaction.viewpoint import Policy
from game.match.local_match import LocalMatch
from game.modes.mode import Mode, Services
from game.modes.prompts import Choice, Gauge, Prompt, Text, heading
from game.training import drills
from game.training.drills import BESTS, TRIED, Board, Drill, DrillRun
from game.ui.commands import Command
from rules.geometry import Tile
from rules.notes import Arrow
from rules.words import counted, listed

_CLEARED_SECONDS = 0.5  # that a cleared board stays in view, with the clock stopped
_GUARD_SECONDS = 0.6  # before a button takes the focus, so that a hurried Enter cannot press it
_LOW_SECONDS = 10
_SCORING = (
    f"A tile scores 1, and a whole board {drills.BONUS} more. "
    f"A miss costs {drills.MISS_SECONDS} seconds."
)


@dataclass(frozen=True)
class WaysOn:
    """Where the player can go from a drill."""

    onward: Choice | None  # to the opponent that it prepares for, if that is unlocked
    show_ladder: Callable[[], None]


class _DrillBoard(Mode):
    is_exercise = True

    def __init__(self, services: Services, drill: Drill, board: Board, ways: WaysOn) -> None:
        super().__init__(services, LocalMatch(board.game))
        self.drill, self.board, self._ways = drill, board, ways
        self.selection = Marking(self.match, self.policy, self._mark)
        self.selection.move_cursor(board.subject)
        self._age = 0.0  # seconds since the board was dealt, or was decided

    def policy(self) -> Policy:
        return Policy(unaided=True, stop_reason="In a drill, tiles are marked and nothing moves.")

    def _mark(self, tile: Tile) -> None:
        """The player has chosen a tile."""

    def _showing(self, scene: Scene, found: list[Tile], shown: list[Tile]) -> Scene:
        """Stars on the tiles that are `found`, and routes to those and to the `shown` ones."""
        answers, subject = self.board.answers, self.board.subject
        routes = tuple(answers[tile] for tile in (*found, *shown))
        return replace(
            scene,
            selected=subject,
            goals=tuple(found),
            destinations={t: "capture" if t in scene.pieces else "anchor" for t in shown},
            rays=routes if is_curved(scene.geometry) else (),
            aids=Aids(),
            checks=(),
        )

    def _begin(self, *, is_timed: bool) -> None:
        best = self.services.progress.get(BESTS, self.drill.id)
        run = DrillRun(self.drill, Random(), best, is_timed=is_timed)
        self.next_mode = DrillMode(self.services, run, self._ways)

    def menu(self) -> list[Choice]:
        return [
            Choice("Start again", partial(self._begin, is_timed=True)),
            Choice("Start with no clock", partial(self._begin, is_timed=False)),
            *filter(None, [self._ways.onward]),
            Choice("The ladder", self._ways.show_ladder),
        ]


class DrillStart(_DrillBoard):
    """It shows a board with its answer, as an example."""

    def __init__(self, services: Services, drill: Drill, ways: WaysOn) -> None:
        super().__init__(services, drill, drill.example(), ways)

    def _mark(self, tile: Tile) -> None:
        self.selection.refuse("This is an example. Choose Start to begin.")

    def decorate(self, scene: Scene) -> Scene:
        return self._showing(scene, list(self.board.answers), [])

    def tools(self) -> list[Choice]:
        onward = self._ways.onward
        return [Choice("Skip", onward.action if onward else self._ways.show_ladder)]

    def prompts(self) -> list[Prompt]:
        drill, by_ear = self.drill, self.services.settings.speech
        best = self.services.progress.get(BESTS, drill.id)
        choices = [  # listening takes longer than looking
            Choice(label, partial(self._begin, is_timed=timed), primary=first, takes_focus=first)
            for label, timed in (("Start", True), ("No clock", False))
            for first in [timed != by_ear]
        ]
        texts = [
            heading(f"Drill: {drill.name.lower()}"),
            Text(drill.task, "accent", bold=True),
            Text(drill.rule),
            Text(f"You have a minute{f' to beat {best}' * bool(best)}. {_SCORING}", "muted", 12),
        ]
        return [Prompt(texts, choices)]


class DrillMode(_DrillBoard):
    def __init__(self, services: Services, run: DrillRun, ways: WaysOn) -> None:
        super().__init__(services, run.drill, run.deal(), ways)
        self.run = run
        self._number = run.cleared + run.missed + 1
        self.found: list[Tile] = []
        self._wrong: Tile | None = None
        self._is_paused = self._is_over = False
        self.commands[Command.PAUSE] = self._toggle_pause

    @property
    def _left(self) -> list[Tile]:
        return [tile for tile in self.board.answers if tile not in self.found]

    @property
    def _is_asking(self) -> bool:
        return bool(self._left) and not (self._wrong or self._is_over or self._is_paused)

    def _mark(self, tile: Tile) -> None:
        drill, board = self.drill, self.board
        if not self._is_asking or tile in (board.subject, *self.found):
            return
        if tile in board.answers:
            self.found.append(tile)
            self.run.find(is_last=not self._left)
            if self.run.is_best:
                self.services.progress.improve(BESTS, drill.id, self.run.score)
            self.services.sound("star" if self._left else "combo")
        elif drill.marks_pieces and not board.has_enemy_on(tile):
            self.selection.refuse("Mark one of the black pieces.")
        else:
            self._wrong = tile
            self.run.miss()
            if not is_curved(self.selection.shown.geometry) or self.selection.previewing:
                self.selection.toggle_preview()  # to the curved board, where the routes are
            self.selection.refuse(drill.why_not(board, tile))
        self._age = 0

    def pause(self) -> bool:
        if pauses := self._is_asking and self.run.is_timed:
            self._is_paused = True
        return pauses

    def _toggle_pause(self) -> None:
        self._is_paused = self.pause()

    def poll(self, seconds: float) -> bool:
        run, before = self.run, self._reading()
        self._age += seconds
        if self._is_asking and run.is_timed:
            if run.seconds - seconds <= _LOW_SECONDS < run.seconds:
                self.services.sound("low-time")
            run.seconds -= seconds
            if run.is_over:
                self._go_on()
        elif not (self._left or self._is_over) and self._age >= _CLEARED_SECONDS:
            self._go_on()
        return before != self._reading()

    def _reading(self) -> object:
        """Changes when the prompt does."""
        is_guarded = not self._is_asking and self._age < _GUARD_SECONDS
        return math.ceil(self.run.seconds), self._is_over, is_guarded

    def _go_on(self) -> None:
        if not self.run.is_over:
            self.next_mode = DrillMode(self.services, self.run, self._ways)
            return
        self._is_over, self._age = True, 0
        self.services.progress.improve(TRIED, self.drill.id, 1)
        self.services.sound("win" if self.run.is_best else "finish")

    def decorate(self, scene: Scene) -> Scene:
        if self._is_paused:
            return Scene(scene.geometry, damage=scene.damage)
        scene = self._showing(scene, self.found, [] if self._is_asking else self._left)
        return replace(scene, arrows=(Arrow(at, at, "red"),) if (at := self._wrong) else ())

    def prompts(self) -> list[Prompt]:
        left = self._left
        go = partial(Choice, primary=True, takes_focus=self._age >= _GUARD_SECONDS)
        choices, texts = [], [Text(self.drill.task, "accent", bold=True)]
        if self._is_over:
            return [self._result()]
        if self._is_paused:
            texts = [heading("Paused")]
            choices = [go("Resume", self._toggle_pause, takes_focus=True)]
        elif self._wrong:
            missed = Text(f"You missed {listed(left)}.", bold=True)
            texts = [heading(f"✗ Not {self._wrong}", "warning"), missed]
            choices = [go("Go on", self._go_on)]
        else:
            to_go = f"{len(left)} to go" if left else "✓ All found"
            texts.append(heading(to_go, "text" if left else "focus"))
        return [Prompt(texts, choices, gauges=(self._clock(), self._score()))]

    def _clock(self) -> Gauge:
        run, boards = self.run, drills.UNTIMED_BOARDS
        if not run.is_timed:
            number = self._number
            return Gauge("BOARD", f"{number} of {boards}", filled=number / boards, wide=True)
        colour = "warning" if run.seconds <= _LOW_SECONDS or self._wrong else "text"
        reading = str(max(0, math.ceil(run.seconds)))
        return Gauge("SECONDS", reading, colour, run.seconds / drills.SECONDS, wide=True)

    def _score(self) -> Gauge:
        return Gauge("SCORE", str(self.run.score), "accent")

    def _result(self) -> Prompt:
        run, ways = self.run, self._ways
        gauges = [self._score()]
        if run.is_timed:
            gauges.append(Gauge("BEST", str(self.services.progress.get(BESTS, self.drill.id))))
        title = heading("Time is up" if run.is_timed else "Done")
        texts = (
            heading("★ A new best!", "focus") if run.is_best else title,
            Text(f"{counted(run.cleared, 'board')} cleared, {run.missed} missed"),
        )
        onward = ways.onward or Choice("The ladder", ways.show_ladder)
        choices = (
            replace(onward, primary=True, takes_focus=self._age >= _GUARD_SECONDS),
            Choice("Again", partial(self._begin, is_timed=run.is_timed)),
        )
        return Prompt(texts, choices, "The drill is over.", gauges)
