"""Playing one game of an event that is all on one computer."""

from collections.abc import Callable
from dataclasses import replace

from game.event.records import Pairing
from game.library.saved_games import SavedFile
from game.match.events import MatchEvent
from game.match.local_match import LocalMatch
from game.modes.event_hot_seat import HotSeatEvent
from game.modes.event_session import BACK_TO_EVENT
from game.modes.local import LocalGame
from game.modes.mode import GameMode
from game.modes.prompts import Choice, Prompt, Text
from game.modes.result import GameResult


class EventGame(LocalGame):
    def __init__(
        self,
        session: HotSeatEvent,
        pairing: Pairing,
        opened: tuple[LocalMatch, list[SavedFile]],
        back: Callable[[], object],
    ) -> None:
        match, files = opened
        super().__init__(session.services, match, session.autosave(pairing, match, files))
        self.is_counted = True  # by the session, so that a correction reaches the profiles too
        self._session, self._pairing = session, pairing
        self._back = self.way_back = Choice(BACK_TO_EVENT, back, primary=True)
        session.change(lambda event: event.begun(pairing.id))
        session.note(pairing, match)
        match.listeners.append(self._report)

    def _report(self, event: MatchEvent) -> None:
        if event.kind == "ended":
            self._session.note(self._pairing, self.match)
            self._session.poll()  # in time for the result card

    def close(self) -> None:
        super().close()
        self._session.note(self._pairing, self.match)

    def _game_prompts(self) -> list[Prompt]:
        if self.match.game.outcome():
            return [] if self.review() else [Prompt((), [self._back, *self.review_choices()])]
        return super()._game_prompts()

    def prompts(self) -> list[Prompt]:
        where = Text(f"{self._session.event.plan.title} · round {self._pairing.round}", "muted", 13)
        return [Prompt([where]), *super().prompts()]

    def menu(self) -> list[Choice]:
        return [each for each in GameMode.menu(self) if each.label != "Rematch"]

    def result(self) -> GameResult:
        choices = [self._back, *self.review_choices()]
        return replace(GameMode.result(self), choices=choices, suggestion="")
