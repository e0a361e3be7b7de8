"""Playing on against the computer from just before a mistake, and going back to the review."""

from dataclasses import replace

from game.computer.chances import as_played
from game.match.local_match import LocalMatch
from game.match.player_types import computer_sides, player_tags
from game.modes.local import LocalGame
from game.modes.mode import GameMode
from game.modes.prompts import Choice, Prompt, Text
from game.modes.result import GameResult
from rules import Game
from rules.position import opponent


def try_again(finished: GameMode) -> None:
    """The finished game is left as it is. If it has no file yet, as when pasted, it gets one."""
    if finished.autosave:
        finished.autosave.ensure_saved()
    finished.next_mode = SecondTry(finished)


class SecondTry(LocalGame):
    def __init__(self, finished: GameMode) -> None:
        services, old, mistake = finished.services, finished.match, finished.reviewer.mistake
        assert mistake, "the review is not at a mistake"
        self._reviewed, self._mistake, side = finished, mistake, mistake.side
        level = computer_sides(old.tags).get(opponent(side), "")
        tags = player_tags(
            opponent(side), level if level.isdigit() else str(services.settings.level)
        )
        tags |= {"Event": "Second try", side.title(): "You"}
        start = old.game.rewound(mistake.ply - 1)
        if start.outcome():  # a draw that was not claimed would end it at once
            start = Game(start.rules, (as_played(old.game, mistake.ply - 1).position,))
        super().__init__(services, LocalMatch(start, tags=tags))
        self._ply = len(start.moves) + 1  # of the move that is tried
        self.is_counted = True  # the record has the game that was really played
        self._back = Choice("Back to the review", self._back_to_review)

    def _back_to_review(self) -> None:
        finished, old = self._reviewed, self._reviewed.match
        match = LocalMatch(old.history.tree, old.clock.control if old.clock else None)
        if match.clock and old.clock:
            match.clock.set(old.clock.times(), None)
        if isinstance(finished, LocalGame):
            mode = finished.reopened(match)
        else:  # its link has been closed
            mode = LocalGame(self.services, match, finished.autosave)
        mode.reviewer.resume(finished.reviewer)
        self.next_mode = mode

    def _remark(self) -> str:
        mistake, played = self._mistake, self._reviewed.reviewer.played
        tried = self.match.history.line[self._ply : self._ply + 1]
        if not tried:
            return f"Find a better move than {played.san}."
        if tried[0].move == mistake.better.moves[0]:
            return f"{tried[0].san} is the computer's choice too."
        if tried[0].move == played.move:
            return f"{played.san} is the move that was played before."
        return f"You are trying {tried[0].san} in place of {played.san}."

    def prompts(self) -> list[Prompt]:
        is_early = len(self.match.game.moves) <= self._ply + 2
        is_busy = self.selection.selected or self.selection.previewing  # their cards need the room
        texts = [Text(self._remark(), "accent", bold=True)] if is_early and not is_busy else []
        return [Prompt(texts, [self._back]), *super().prompts()]

    def menu(self) -> list[Choice]:
        return [self._back, *super().menu()]

    def rematch(self) -> None:
        self.next_mode = SecondTry(self._reviewed)

    def result(self) -> GameResult:
        choices = [self._back, Choice("Try again", self.rematch)]
        return replace(super().result(), choices=choices, suggestion="", record="")
