"""Solving a puzzle: each try is judged, and answered on the board with the best defence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from game.computer.worker import Worker
from game.errors import UserError
from game.interaction.hints_and_arrows import move_hint
from game.interaction.scene import Scene
from game.interaction.viewpoint import Policy
from game.match.events import MatchEvent, Undo
from game.match.local_match import LocalMatch
from game.modes.mode import Mode, Services
from game.modes.prompts import Choice, Prompt, Text, heading
from game.training.puzzle_judge import (
    Refutation,
    defence,
    is_right,
    is_solved,
    refute,
    right_move,
    turns_left,
)
from game.training.puzzles import (
    CLEAN,
    IDEAS,
    MOST_STARS,
    SECOND_TRY,
    SHOWN,
    Puzzle,
    PuzzleRecord,
    number_of,
    puzzles,
)
from game.ui.commands import Command
from rules import Game, Move
from rules.position import SHIFT
from rules.words import counted

SHIFT_SECONDS = 0.65  # that the board takes to change its shape
_REPLY_SECONDS = 0.6
_VERDICTS = {
    CLEAN: heading("✓ Solved cleanly", "focus"),
    SECOND_TRY: heading("✓ Solved at the second try", "accent"),
    SHOWN: heading("Solved with the answer shown", "muted"),
}


def stars(puzzle: Puzzle) -> str:
    return "★" * puzzle.stars + "☆" * (MOST_STARS - puzzle.stars)


def idea_names(puzzle: Puzzle) -> str:
    return " · ".join(IDEAS[idea].name for idea in puzzle.ideas)


@dataclass(frozen=True)
class Series:
    """Puzzles that follow one another."""

    puzzles: Sequence[Puzzle]
    name: str = ""  # said in place of the puzzle's number
    day: date | None = None  # whose puzzle it is


class PuzzleBoard(Mode):
    """A puzzle's position, with nothing on screen that would give the answer away."""

    is_exercise = True

    def __init__(self, services: Services, puzzle: Puzzle, game: Game | None = None) -> None:
        """`game` is how far the player has got, if they have begun."""
        super().__init__(services, match := LocalMatch(game := game or puzzle.game()))
        match.local_sides = (game.positions[0].turn,)
        self.puzzle, self.record = puzzle, PuzzleRecord(services.progress)
        self.commands = {Command.REDO: lambda: None}  # it would skip the judging
        match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        game = self.match.game
        if event.kind == "moved" and game.positions[-2].turn in self.match.local_sides:
            self.judge(game)

    def judge(self, game: Game) -> None:
        """The player has moved."""
        raise NotImplementedError

    def decorate(self, scene: Scene) -> Scene:
        """A preview shows a check that bars the shift, but not one that the shift would give."""
        if not (self.policy().unaided and self.selection.previewing):
            return scene
        own = (c for c in scene.checks if scene.pieces[c.tiles[-1]].side == self.selection.side)
        return replace(scene, checks=tuple(own))


class PuzzleMode(PuzzleBoard):
    """One of the graded puzzles. A subclass may judge, record and describe its own kind."""

    def __init__(
        self,
        services: Services,
        puzzle: Puzzle,
        show_list: Callable[[], None],
        series: Series | None = None,
    ) -> None:
        super().__init__(services, puzzle)
        self._show_list, self._series = show_list, series or Series(puzzles(puzzle.rules))
        self._worker = Worker()
        self._reply: Move | None = None  # to be played once the player has seen their own move
        self._wait = 0.0
        self._is_wrong = self._hinted = self._shown = False
        self._story = ""  # of the defence to a wrong move
        self._earned = 0  # once it is solved
        self.commands |= {Command.HINT: self._hint, Command.UNDO: self._take_back}

    def policy(self) -> Policy:
        if self._earned:
            return Policy(stop_reason="The puzzle is solved.")
        return Policy(unaided=True, stop_reason="The try is over." * self._is_wrong)

    def judge(self, game: Game) -> None:
        puzzle = self.puzzle
        self._wait = _REPLY_SECONDS + SHIFT_SECONDS * (game.moves[-1] == SHIFT)
        if not self._is_right(game):
            self._is_wrong = True
            self._slip()
            self.services.sound("refuse")
            self._refute(game)
        elif self._is_solved(game):
            self._earned = self._finish()
            if not game.outcome():  # a mate has its own sound
                self.services.sound("finish")
        elif self.selection.waiting:
            self._reply = defence(puzzle, game)

    def _is_right(self, game: Game) -> bool:
        return is_right(self.puzzle, game)

    def _is_solved(self, game: Game) -> bool:
        return is_solved(self.puzzle, game)

    def _right_move(self, game: Game) -> Move:
        return right_move(self.puzzle, game)

    def _refute(self, game: Game) -> None:
        if turns_left(self.puzzle, game) > 1:
            self._worker.ask(self._on_refutation, partial(refute, self.puzzle, game))
        else:  # quicker than starting a process
            self._on_refutation(refute(self.puzzle, game))

    def _slip(self) -> None:
        """A wrong move or a hint."""
        self.record.slip(self.puzzle.id)

    def _finish(self) -> int:
        """It has been solved or shown. Gives what that earns."""
        return self.record.finish(self.puzzle.id, shown=self._shown, day=self._series.day)

    def _on_refutation(self, refutation: Refutation) -> None:
        self._reply, self._story = refutation.reply, refutation.story

    def poll(self, seconds: float) -> bool:
        self._wait, was_busy = self._wait - seconds, self._worker.busy
        try:
            self._worker.poll()
        except UserError as error:
            self.services.notify(str(error))
            self._take_back()
        if self._reply and self._wait <= 0:
            reply, self._reply = self._reply, None
            self.match.act(reply)
            if not self._is_wrong:
                self._after_defence(self.match.game)
        return was_busy != self._worker.busy

    def _after_defence(self, game: Game) -> None:
        if game.outcome():  # as when the defender's king falls with its ring
            self._earned = self._finish()
        elif self.selection.waiting:  # the turn has a second action
            self._reply, self._wait = defence(self.puzzle, game), _REPLY_SECONDS

    def close(self) -> None:
        self._worker.close()

    def _take_back(self) -> None:
        self._worker.cancel()
        self._reply, self._is_wrong, self._story, self._earned = None, False, "", 0
        if self.match.game.moves:
            self.match.act(Undo())
        while self.selection.waiting:
            self.match.act(Undo())

    def _hint(self) -> None:
        """First the idea, and then the move."""
        if self._is_wrong:
            self._take_back()
        if self._earned or self.selection.waiting:
            return
        if self._hinted:
            self._shown = True
            self._finish()
            self.selection.review(len(self.match.game.moves))
            move = self._right_move(self.match.game)
            self.selection.follow_hint(move_hint(self.selection.node, move))
        self._hinted = True
        self._slip()

    def _begin(self, puzzle: Puzzle) -> None:
        self.next_mode = type(self)(self.services, puzzle, self._show_list, self._series)

    def _onward(self) -> list[Choice]:
        """To the next puzzle of the series, if there is one."""
        series = self._series.puzzles
        following = series[series.index(self.puzzle) + 1 :][:1]
        return [Choice("Next puzzle", partial(self._begin, each)) for each in following]

    def menu(self) -> list[Choice]:
        again = Choice("Start again", partial(self._begin, self.puzzle))
        return [again, *self._onward(), Choice("All puzzles", self._show_list)]

    def _caption(self) -> Text:
        puzzle, series = self.puzzle, self._series
        name = series.name or f"Puzzle {number_of(puzzle)}"
        if series.name and len(series.puzzles) > 1:
            name += f" {series.puzzles.index(puzzle) + 1} of {len(series.puzzles)}"
        return Text(f"{name}  {stars(puzzle)}", "accent", 13, bold=True)

    def _task(self) -> list[Text]:
        return [Text(self.puzzle.task)]

    def _hint_words(self) -> str:
        return IDEAS[self.puzzle.ideas[0]].hint

    def _afterword(self) -> list[Text]:
        texts = [Text(idea_names(self.puzzle), "muted")]
        if (day := self._series.day) and (streak := self.record.streak(day)):
            texts.append(Text(f"Your streak is {counted(streak, 'day')}.", bold=True))
        return texts

    def prompts(self) -> list[Prompt]:
        puzzle, game, caption = self.puzzle, self.match.game, self._caption()
        hint = Choice("Show the move" if self._hinted else "Hint", Command.HINT)
        if self._earned:
            first, *rest = *self._onward(), Choice("All puzzles", self._show_list)
            texts = [caption, _VERDICTS[self._earned], *self._afterword()]
            return [Prompt(texts, [replace(first, primary=True, takes_focus=True), *rest])]
        if self._is_wrong:
            story = [Text(self._story)] if self._story and not self._reply else []
            retry = Choice("Try again", self._take_back, primary=True, takes_focus=True)
            texts = [caption, heading("✗ Not that move", "warning"), *story]
            return [Prompt(texts, [retry, replace(hint, label="Show" if self._hinted else "Hint")])]
        texts = [caption, Text(puzzle.goal, "curved", 20, bold=True)]
        if turns_left(puzzle, game) < puzzle.turns:
            left = counted(turns_left(puzzle, game), "move")
            texts.append(Text(f"✓ Right. {left} left.", "focus", bold=True))
        else:
            texts += self._task()
        if self._hinted and (words := self._hint_words()):
            texts.append(Text(words, "accent"))
        return [Prompt(texts, [hint])]
