"""Solving a puzzle: the computer judges each try, and replies with the best defence."""

from collections.abc import Callable
from functools import partial

from game.computer.puzzles import Judgement, Puzzle, judge, puzzles
from game.computer.worker import Worker
from game.errors import UserError
from game.match.events import MatchEvent, Undo
from game.match.local_match import LocalMatch
from game.modes.mode import Mode, Services
from game.modes.prompts import Choice, Prompt, Text, heading
from game.ui.commands import Command
from rules.position import Side
from rules.words import counted

_THEMES = {
    "shift": "It turns on a shift.",
    "route": "It turns on a curved route.",
    "shadow": "It turns on a shadow that returns.",
}
_REPLY_SECONDS = 0.7


def stars(puzzle: Puzzle) -> str:
    return "★" * puzzle.grade + "☆" * (3 - puzzle.grade)


class PuzzleMode(Mode):
    is_exercise = True

    def __init__(self, services: Services, puzzle: Puzzle, show_list: Callable[[], None]) -> None:
        super().__init__(services, match := LocalMatch(game := puzzle.game()))
        match.local_sides = (game.turn,)
        self.puzzle, self._number, self._show_list = puzzle, puzzles().index(puzzle) + 1, show_list
        self._worker = Worker()
        self._judgement: Judgement | None = None  # of the last try
        self._waited = 0.0
        self._hints = {0: game.parse_move(puzzle.solution.split()[0])}  # by ply
        self._theme_shown = False
        self.commands = {
            Command.HINT: self._hint,
            Command.UNDO: self._take_back,
            Command.REDO: lambda: None,  # it would skip the judging
        }
        match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        if event.kind == "moved" and self.selection.waiting:
            self._judgement, self._waited, self.selection.stop_reason = None, 0, "One moment."
            self._worker.ask(self._on_judgement, partial(judge, self.puzzle, self.match.game))

    def _on_judgement(self, judgement: Judgement) -> None:
        self._judgement = judgement
        if judgement.next_move:
            self._hints[len(self.match.game.moves) + 1] = judgement.next_move
            return
        self.selection.stop_reason = "The try is over."
        self.services.sound("finish" if judgement.right else "refuse")
        if judgement.right:
            self.services.progress.improve("puzzles", self.puzzle.id, 3)

    def poll(self, seconds: float) -> bool:
        self._waited, before = self._waited + seconds, self._judgement
        try:
            self._worker.poll()
        except UserError as error:
            self.services.notify(str(error))
            self._take_back()
        judged = self._judgement
        if judged and judged.reply and self.selection.waiting and self._waited > _REPLY_SECONDS:
            if judged.right:
                self.selection.stop_reason = ""
            self.match.act(judged.reply)
        return judged is not before

    def close(self) -> None:
        self._worker.close()

    def _take_back(self) -> None:
        self._worker.cancel()
        self._judgement, self.selection.stop_reason = None, ""
        if self.match.game.moves:
            self.match.act(Undo())
        if self.selection.waiting:
            self.match.act(Undo())

    def _hint(self) -> None:
        """First the theme, and then the move."""
        if self._theme_shown and not self.selection.stop_reason:
            self.selection.review(len(self.match.game.moves))
            self.selection.suggest(self._hints[self.selection.ply])
        self._theme_shown = True

    def _begin(self, puzzle: Puzzle) -> None:
        self.next_mode = PuzzleMode(self.services, puzzle, self._show_list)

    def awaited_side(self) -> Side | None:
        return self.match.game.turn if self._worker.busy else None

    def menu(self) -> list[Choice]:
        again = Choice("Start again", partial(self._begin, self.puzzle))
        return [again, Choice("All puzzles", self._show_list)]

    def prompts(self) -> list[Prompt]:
        puzzle, judged = self.puzzle, self._judgement
        title = heading(f"{self._number}/{len(puzzles())}  {puzzle.goal}  {stars(puzzle)}")
        if judged and not judged.right:
            why = "There is a defence to that." if judged.reply else "That falls short of the goal."
            retry = Choice("Try again", self._take_back, primary=True, takes_focus=True)
            return [Prompt([title, Text(f"✗ {why}", "warning", bold=True)], [retry])]
        if judged and not judged.reply:
            following = puzzles()[self._number :]
            action = partial(self._begin, following[0]) if following else self._show_list
            onward = Choice(
                "Next puzzle" if following else "Finish", action, primary=True, takes_focus=True
            )
            choices = onward, Choice("All puzzles", self._show_list)
            return [Prompt([title, heading("✓ Solved", "focus")], choices)]
        left = counted(puzzle.turns - len(self.match.game.moves[::2]), "move")
        task = f"{self.selection.side.title()} to play."
        if puzzle.gain:
            task += f" Come out {puzzle.gain} points better: "
            task += "a knight or bishop is 3, a rook 5, a queen 9."
        texts = [
            title,
            Text(f"✓ Right. {left} left.", "focus", bold=True) if judged else Text(task),
        ]
        if self._theme_shown:
            texts.append(Text(_THEMES[puzzle.theme], "accent"))
        return [
            Prompt(texts, [Choice("Show the move" if self._theme_shown else "Hint", Command.HINT)])
        ]
