"""The list of puzzles."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

from game.computer.puzzles import Puzzle, puzzles
from game.modes.puzzle import PuzzleMode, stars
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import PICTURED_ROW, Entry, ItemList, thumbnail
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.ui.controls import Label
from game.ui.theme import Style
from game.ui.widget import Widget


@lru_cache(maxsize=32)
def _picture(puzzle: Puzzle, style: Style) -> pygame.Surface:
    return thumbnail(puzzle.game().position, style)


def begin(shell: Shell, puzzle: Puzzle) -> None:
    play(shell, PuzzleMode(shell, puzzle, lambda: shell.go_to(PuzzleList(shell))))


class PuzzleList(Dialog):
    title = "Puzzles"
    width = 460
    tall = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._list = ItemList[Puzzle](self._entry, partial(begin, shell), PICTURED_ROW, "")
        self._list.items = puzzles()
        self._unsolved = [each for each in puzzles() if not shell.progress.get("puzzles", each.id)]
        self._list.current = puzzles().index(self._unsolved[0]) if self._unsolved else 0

    def _entry(self, puzzle: Puzzle) -> Entry:
        title = f"{puzzles().index(puzzle) + 1}.  {puzzle.goal}"
        solved = "" if puzzle in self._unsolved else "✓ solved"
        return Entry(title, stars(puzzle), solved, picture=_picture(puzzle, self.shell.style))

    def content(self) -> Sequence[Widget]:
        solved = f"{len(puzzles()) - len(self._unsolved)} of {len(puzzles())} solved"
        return [Label(solved, self.shell.style.theme.muted), self._list]
