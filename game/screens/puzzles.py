"""The list of puzzles, and the play screen as a puzzle uses it."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

from game.computer.puzzles import Judgement, Puzzle, judge, puzzles
from game.computer.worker import Worker
from game.errors import UserError
from game.match.match import Action, Match, Undo
from game.screens.dialog import Dialog
from game.screens.listing import PICTURED_ROW, Entry, Listing, thumbnail
from game.screens.play.dialogs import GameMenu
from game.screens.play.screen import BOARD, PlayScreen
from game.screens.shell import Shell
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.text import BOLD
from game.ui.theme import Style
from game.ui.widget import Column, Row, Widget
from rules import Move
from rules.position import Side
from rules.words import counted

_THEMES = {
    "shift": "It turns on a shift.",
    "route": "It turns on a curved route.",
    "shadow": "It turns on a shadow that returns.",
}
_REPLY_SECONDS = 0.7


def _stars(puzzle: Puzzle) -> str:
    return "★" * puzzle.grade + "☆" * (3 - puzzle.grade)


@lru_cache(maxsize=32)
def _picture(puzzle: Puzzle, style: Style) -> pygame.Surface:
    return thumbnail(puzzle.game().position, style)


def begin(shell: Shell, puzzle: Puzzle) -> None:
    shell.go_to(PuzzleScreen(shell, puzzle))


class PuzzleList(Dialog):
    title = "Puzzles"
    points = 460
    tall = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._list = Listing[Puzzle](self._entry, partial(begin, shell), PICTURED_ROW, "")
        self._list.items = puzzles()
        self._unsolved = [each for each in puzzles() if each.id not in shell.settings.puzzles_done]
        self._list.current = puzzles().index(self._unsolved[0]) if self._unsolved else 0

    def _entry(self, puzzle: Puzzle) -> Entry:
        title = f"{puzzles().index(puzzle) + 1}.  {puzzle.goal}"
        solved = "" if puzzle in self._unsolved else "✓ solved"
        return Entry(title, _stars(puzzle), solved, picture=_picture(puzzle, self.shell.style))

    def content(self) -> Sequence[Widget]:
        solved = f"{len(puzzles()) - len(self._unsolved)} of {len(puzzles())} solved"
        return [Label(solved, self.shell.style.theme.muted), self._list]


class PuzzleScreen(PlayScreen):
    def __init__(self, shell: Shell, puzzle: Puzzle) -> None:
        match = Match(game := puzzle.game())
        match.seated_here = (game.turn,)
        super().__init__(shell, match)
        self.puzzle, self._number = puzzle, puzzles().index(puzzle) + 1
        self.panel.has_lists = False
        self._worker = Worker()
        self._ruling: Judgement | None = None  # on the last try
        self._waited = 0.0
        self._hints = {0: game.parse_move(puzzle.solution.split()[0])}  # by ply
        self._nudged = False
        self.commands |= {Command.HINT: self._hint, Command.UNDO: self._take_back}
        del self.commands[Command.REDO]

    def closed(self) -> None:
        self._worker.close()

    def thinker(self) -> Side | None:
        return self.match.game.turn if self._worker.busy else None

    def acted(self, action: Action) -> None:
        if isinstance(action, Move) and self.selection.waiting:
            self._ruling, self._waited, self.selection.closed = None, 0, "One moment."
            self._worker.ask(self._ruled, partial(judge, self.puzzle, self.match.game))
        self.refresh()

    def _ruled(self, ruling: Judgement) -> None:
        self._ruling, done = ruling, self.shell.settings.puzzles_done
        if ruling.next_move:
            self._hints[len(self.match.game.moves) + 1] = ruling.next_move
        else:
            self.selection.closed, self.form.focus = "The try is over.", "go on"
            self.shell.sound("finish" if ruling.right else "refuse")
            if ruling.right and self.puzzle.id not in done:
                self.shell.change(puzzles_done=(*done, self.puzzle.id))
        self.refresh()

    def advance(self, seconds: float) -> bool:
        self._waited += seconds
        try:
            self._worker.poll()
        except UserError as error:
            self.shell.notify(str(error))
            self._take_back()
        ruling = self._ruling
        if ruling and ruling.reply and self.selection.waiting and self._waited > _REPLY_SECONDS:
            self.selection.closed *= not ruling.right
            self.match.act(ruling.reply)
        return super().advance(seconds)

    def _take_back(self) -> None:
        self._worker.cancel()
        self._ruling, self.selection.closed, self.form.focus = None, "", BOARD
        if self.match.game.moves:
            self.match.act(Undo())
        if self.selection.waiting:
            self.match.act(Undo())

    def _hint(self) -> None:
        """First the theme, and then the move."""
        if self._nudged and not self.selection.closed:
            self.selection.review(len(self.match.game.moves))
            self.selection.suggest(self._hints[self.selection.ply])
        self._nudged = True

    def _to_list(self) -> None:
        self.shell.go_to(PuzzleList(self.shell))

    def open_menu(self) -> None:
        again = Button("Start again", partial(begin, self.shell, self.puzzle))
        self.shell.open(GameMenu(self.shell, [again, Button("All puzzles", self._to_list)]))

    def _standing(self) -> list[Widget | None]:
        puzzle, ruling, theme = self.puzzle, self._ruling, self.shell.style.theme
        if ruling and not ruling.right:
            answer = (
                "There is a defence to that." if ruling.reply else "That falls short of the goal."
            )
            return [
                Label(f"✗ {answer}", theme.warning, weight=BOLD),
                Button("Try again", self._take_back, key="go on", primary=True),
            ]
        if ruling and not ruling.reply:
            following = puzzles()[self._number :]
            onward = partial(begin, self.shell, following[0]) if following else self._to_list
            return [
                Label("✓ Solved", theme.focus, 16, BOLD),
                Row(
                    Button(
                        "Next puzzle" if following else "Finish", onward, key="go on", primary=True
                    ),
                    Button("All puzzles", self._to_list),
                ),
            ]
        left = counted(puzzle.turns - len(self.match.game.moves[::2]), "move")
        task = f"{self.selection.side.title()} to play."
        if puzzle.gain:
            task += f" Come out {puzzle.gain} points better: "
            task += "a knight or bishop is 3, a rook 5, a queen 9."
        return [
            Label(f"✓ Right. {left} left.", theme.focus, weight=BOLD) if ruling else Label(task),
            Label(_THEMES[puzzle.theme], theme.accent) if self._nudged else None,
            self.panel.button("Show the move" if self._nudged else "Hint", Command.HINT, points=28),
        ]

    def lead(self) -> Widget:
        theme = self.shell.style.theme
        title = f"{self._number}/{len(puzzles())}  {self.puzzle.goal}  {_stars(self.puzzle)}"
        heading = Label(title, theme.curved, 16, BOLD)
        return Column(heading, *self._standing(), gap=6, pad=12, fill=theme.card)
