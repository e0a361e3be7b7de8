"""Puzzle rush: one mode for each puzzle, and one for before it starts and while it is paused."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from game.interaction.scene import Scene
from game.interaction.viewpoint import Policy
from game.match.local_match import NoGame
from game.modes.mode import Mode, Services
from game.modes.prompts import Choice, Gauge, Prompt, Text, heading
from game.modes.puzzle import SHIFT_SECONDS, PuzzleBoard, PuzzleMode, Series
from game.training.puzzle_judge import defence, is_right, turns_left
from game.training.puzzles import Puzzle
from game.training.rush_dealer import RushDealer
from game.ui.commands import Command
from rules import Game, Move
from rules.catalogue import RULE_SETS
from rules.position import SHIFT

SECONDS, MISS_SECONDS = 180, 10
COMBO_STEP = 3  # every so many in a row earn a bonus
BONUS_SECONDS = (5, 7, 10)  # the last goes on for as long as the combo does
_BEST_KEYS = {"pocket": "pocket", "curvature": "best"}  # in the player's progress, by rule set
# The clock stands still for each of these.
_REPLY_SECONDS, _SOLVED_SECONDS, _MISSED_SECONDS = 0.3, 0.35, 0.6
_NEWS_SECONDS = 2.5  # that the last puzzle's result stays in view
_LOW_SECONDS = 20
_GUARD_SECONDS = 1  # before Again takes the focus, so that a last hurried Enter cannot press it
_RULES = (
    f"Solve as many as you can. Every {COMBO_STEP} in a row earn extra seconds, "
    f"and a miss costs {MISS_SECONDS}."
)


class RushRun:
    def __init__(self, rules: str, best: int, rng: Random) -> None:
        self.rules = rules
        self.seconds: float = SECONDS
        self.score = self.combo = self.longest_combo = 0
        self.best_before = best
        self.missed: list[Puzzle] = []
        self.last_change: int | None = None  # the seconds that the last puzzle earned or cost
        self._dealer = RushDealer(rules, rng)

    @property
    def is_over(self) -> bool:
        return self.seconds <= 0 or not self._dealer.has_more

    @property
    def next_bonus(self) -> int:
        return BONUS_SECONDS[min(self.combo // COMBO_STEP, len(BONUS_SECONDS) - 1)]

    def deal(self) -> Puzzle:
        return self._dealer.deal(self.score)

    def solve(self) -> None:
        self.last_change = 0 if (self.combo + 1) % COMBO_STEP else self.next_bonus
        self.score, self.combo = self.score + 1, self.combo + 1
        self.longest_combo = max(self.longest_combo, self.combo)
        self.seconds += self.last_change

    def miss(self, puzzle: Puzzle) -> None:
        self.missed.append(puzzle)
        self.combo, self.last_change = 0, -MISS_SECONDS
        self.seconds -= MISS_SECONDS


def best_rush(services: Services, rules: str) -> int:
    return services.progress.get("rush", _BEST_KEYS[rules])


def _clock(run: RushRun, caption: str = "TIME", colour: str = "") -> Gauge:
    minutes, seconds = divmod(max(0, math.ceil(run.seconds)), 60)
    colour = colour or ("warning" if run.seconds <= _LOW_SECONDS else "text")
    return Gauge(caption, f"{minutes}:{seconds:02}", colour, run.seconds / SECONDS, wide=True)


def _gauges(run: RushRun, clock: Gauge) -> list[Gauge]:
    to_bonus = run.combo % COMBO_STEP / COMBO_STEP
    combo = Gauge("COMBO", f"×{run.combo}", "focus" if run.combo else "muted", to_bonus)  # noqa: RUF001
    return [clock, Gauge("SCORE", str(run.score), "accent"), combo]


class RushBreak(Mode):
    """The clock is stopped, so no puzzle is in view."""

    is_exercise = True

    def __init__(
        self,
        services: Services,
        show_list: Callable[[], None],
        rules: str,
        paused: "Rush | None" = None,
    ) -> None:
        super().__init__(services, NoGame(rules))
        self._show_list, self._rules, self._paused = show_list, rules, paused
        self.commands = {Command.PAUSE: self._go}

    def policy(self) -> Policy:
        reason = "The rush is paused." if self._paused else "The rush has not begun."
        return Policy(unaided=True, stop_reason=reason)

    def _go(self) -> None:
        if self._paused:
            self.next_mode = self._paused.resumed()
        else:
            self.next_mode = Rush.begin(self.services, self._show_list, self._rules)

    def _give_up(self, paused: "Rush") -> None:
        paused.run.seconds = 0
        self._go()

    def decorate(self, scene: Scene) -> Scene:
        return Scene(scene.geometry) if self._paused else scene

    def menu(self) -> list[Choice]:
        return [Choice("All puzzles", self._show_list)]

    def prompts(self) -> list[Prompt]:
        go = partial(Choice, action=self._go, primary=True, takes_focus=True)
        if paused := self._paused:
            choices = go("Resume"), Choice("End the rush", partial(self._give_up, paused))
            texts = heading("Paused"), Text("The puzzle is hidden until you go on.", "muted")
            return [Prompt(texts, choices, gauges=_gauges(paused.run, _clock(paused.run)))]
        best = Gauge("YOUR BEST", str(best_rush(self.services, self._rules)), "accent", wide=True)
        gauges = _clock(RushRun(self._rules, 0, Random())), best
        title = heading(f"{RULE_SETS[self._rules].name} rush")
        return [Prompt([title, Text(_RULES)], [go("Start")], gauges=gauges)]


class Rush(PuzzleBoard):
    def __init__(
        self,
        services: Services,
        show_list: Callable[[], None],
        run: RushRun,
        puzzle: Puzzle,
        game: Game | None = None,
    ) -> None:
        super().__init__(services, puzzle, game)
        self.run, self._show_list = run, show_list
        self._reply: Move | None = None
        self._is_decided = self._is_over = self._has_previewed = False
        self._held = 0.0  # seconds for which the clock stands still
        self._age = 0.0  # of the puzzle or, once the rush is over, of the result
        self.commands[Command.PAUSE] = self.pause
        self.commands |= {Command.PASS: self._skip, Command.UNDO: lambda: None}

    @classmethod
    def begin(
        cls,
        services: Services,
        show_list: Callable[[], None],
        rules: str,
        rng: Random | None = None,
    ) -> "Rush":
        run = RushRun(rules, best_rush(services, rules), rng or Random())
        return cls(services, show_list, run, run.deal())

    def resumed(self) -> "Rush":
        if self._is_decided and not self.run.is_over:
            return Rush(self.services, self._show_list, self.run, self.run.deal())
        rush = Rush(self.services, self._show_list, self.run, self.puzzle, self.match.game)
        rush._reply, rush._is_decided = self._reply, self._is_decided
        rush._has_previewed, rush._age = self._has_previewed, _NEWS_SECONDS
        return rush

    def policy(self) -> Policy:
        between = "The next puzzle is coming." * self._is_decided
        return Policy(unaided=True, stop_reason="The rush is over." if self._is_over else between)

    def judge(self, game: Game) -> None:
        if not is_right(self.puzzle, game):
            self._skip()
        elif reply := defence(self.puzzle, game):
            self._reply = reply
            self._held = SHIFT_SECONDS if game.moves[-1] == SHIFT else _REPLY_SECONDS
        else:
            self.run.solve()
            self.record.finish(self.puzzle.id)
            self.services.progress.improve("rush", _BEST_KEYS[self.run.rules], self.run.score)
            self.services.sound("combo" if self.run.last_change else "star")
            self._decide(_SOLVED_SECONDS)

    def _skip(self) -> None:
        if not self._is_decided and not self._is_over:
            self.run.miss(self.puzzle)
            self.record.slip(self.puzzle.id)
            self.services.sound("refuse")
            self._decide(_MISSED_SECONDS)

    def _decide(self, seconds: float) -> None:
        self._is_decided, self._reply, self._held, self._age = True, None, seconds, 0

    def pause(self) -> bool:
        if not self._is_over:
            self.next_mode = RushBreak(self.services, self._show_list, self.run.rules, self)
        return not self._is_over

    def poll(self, seconds: float) -> bool:
        run, before = self.run, self._reading()
        self._age += seconds
        if self._is_over or self.next_mode:
            return before != self._reading()
        if self.selection.previewing and not self._has_previewed:  # once, or it would be free time
            self._has_previewed, self._held = True, self._held or SHIFT_SECONDS
        counted, self._held = max(0, seconds - self._held), max(0, self._held - seconds)
        if not self._held and not (self._is_decided or self._reply):
            if run.seconds - counted <= _LOW_SECONDS < run.seconds:
                self.services.sound("low-time")
            run.seconds -= counted
        if self._held:
            pass
        elif run.is_over:
            self._end()
        elif self._is_decided:
            self.next_mode = self.resumed()
        elif reply := self._reply:
            self._reply, self._held = None, SHIFT_SECONDS * (reply == SHIFT)
            self.match.act(reply)
        return before != self._reading()

    def _reading(self) -> object:
        """Changes when the prompt does."""
        ages = self._age < _NEWS_SECONDS, self._age < _GUARD_SECONDS
        return math.ceil(self.run.seconds), self._is_over, ages

    def _end(self) -> None:
        self._is_over, self._age = True, 0
        self.selection.review(len(self.match.game.moves))
        self.services.sound("win" if self.run.score > self.run.best_before else "finish")

    def _again(self) -> None:
        self.next_mode = Rush.begin(self.services, self._show_list, self.run.rules)

    def _review(self) -> None:
        series = Series(self.run.missed, "Missed puzzle")
        self.next_mode = PuzzleMode(self.services, series.puzzles[0], self._show_list, series)

    def menu(self) -> list[Choice]:
        return [Choice("Again", self._again), Choice("All puzzles", self._show_list)]

    def prompts(self) -> list[Prompt]:
        if self._is_over:
            return self._result()
        run, puzzle, game = self.run, self.puzzle, self.match.game
        clock, change = _clock(run), run.last_change if self._age < _NEWS_SECONDS else None
        if change:
            clock = _clock(run, f"{change:+} SECONDS", "focus" if change > 0 else "warning")
        task = f"{self.selection.side.title()} to play"
        status = Text(f"{task}, and win {puzzle.gain} points." if puzzle.gain else f"{task}.")
        if self._is_decided:
            solved = puzzle not in run.missed
            status = Text("✓ Solved" if solved else "✗ Missed", "focus" if solved else "warning")
        elif game.moves:
            status = Text(f"✓ Right. {turns_left(puzzle, game)} to go.", "focus")
        texts = Text(puzzle.goal, "curved", 20, bold=True), status
        return [Prompt(texts, gauges=_gauges(run, clock))]

    def tools(self) -> list[Choice]:
        return [] if self._is_over else [Choice("Skip", Command.PASS)]

    def _result(self) -> list[Prompt]:
        run = self.run
        is_best = run.score > run.best_before
        gauges = (
            Gauge("SCORE", str(run.score), "accent", wide=True),
            Gauge("BEST", str(max(run.score, run.best_before))),
            Gauge("COMBO", f"×{run.longest_combo}"),  # noqa: RUF001
        )
        verdict = Text("★ A new best!", "focus", 20, True) if is_best else heading("Time is up")
        again = Choice("Again", self._again, primary=True, takes_focus=self._age >= _GUARD_SECONDS)
        other = Choice("All puzzles", self._show_list)
        if run.missed:
            other = Choice("Review the misses", self._review)
        return [Prompt([verdict], [again, other], gauges=gauges, alert="The rush is over.")]
