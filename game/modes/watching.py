"""Watching a game over the LAN."""

from collections.abc import Hashable

from game.link.watcher import Watcher
from game.modes.linked import LinkedGame
from game.modes.mode import Services
from game.modes.prompts import Choice, Prompt, Text
from game.modes.result import GameResult, result_kind
from game.ui.commands import Command
from rules.words import counted


class WatchedGame(LinkedGame):
    def __init__(self, services: Services, watcher: Watcher) -> None:
        super().__init__(services, watcher)
        self._watcher = watcher

    def _next_round(self) -> "WatchedGame":
        return WatchedGame(self.services, self._watcher)

    def _shown(self) -> Hashable:
        return super()._shown(), self._name("guest")

    def prompts(self) -> list[Prompt]:
        review = [] if self.review() else self.review_choices()
        return [self._link_state(), *self._new_invite(), *([Prompt((), review)] if review else ())]

    def _link_state(self) -> Prompt:
        link = self.match.link
        if link.status == "up" and not self._name("guest"):
            return Prompt([Text(f"○ {self._name('host')} is waiting for a guest.", "muted", 13)])
        if link.absent:
            return self._trouble()
        others = f", with {counted(link.watchers - 1, 'other')}" if link.watchers > 1 else ""
        return Prompt([Text(f"● Watching{others}", "focus", 13, bold=True)])

    def rematch(self) -> None:
        self.services.notify("Only the players can begin a rematch.")

    def menu(self) -> list[Choice]:
        return [*self.review_choices(), Choice("Copy or export", Command.EXPORT)]

    def result(self) -> GameResult:
        disputed = self.match.agreed.is_disputed
        words = "Both players claimed this game." if disputed else "A rematch will show here."
        return GameResult(
            result_kind(self.match),
            self.review_choices(),
            words,
            score=self._score("host"),
            may_change=True,
        )
