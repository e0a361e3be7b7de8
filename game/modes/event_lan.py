"""An event on the LAN, as a player's window has it and as the organiser's does."""

import time
from collections.abc import Callable, Mapping

from game.event.event import Event
from game.link.event.organiser import Organiser
from game.link.event.own_game import OwnGame
from game.link.event.participant import Participant
from game.link.link_thread import LinkState, NetworkThread
from game.match.clock import Times
from game.modes.event_session import Applicant, EventSession, LiveGame, Organising, Room
from game.modes.mode import Mode, Services
from game.modes.paired import PairedGame, finish_saved_game


def _pass_on_notices(services: Services, link: NetworkThread) -> None:
    while link.notices:
        services.notify(link.notices.popleft())


def _close(services: Services, link: NetworkThread) -> None:
    link.close()
    services.writer.submit(link, "save the event", link.finish)


def _away(event: Event, connected: frozenset[int]) -> frozenset[int]:
    return frozenset(player.id for player in event.active) - connected


class Attending(EventSession):
    def __init__(self, services: Services, participant: Participant) -> None:
        super().__init__(services)
        self.participant = participant
        self._shown: OwnGame | None = None
        self._filed: OwnGame | None = None  # the last whose ending has been saved

    @property
    def event(self) -> Event:
        event = self.participant.view.event
        assert event, "the organiser has not answered yet"
        return event

    @property
    def room(self) -> Room:
        view = self.participant.view
        away = _away(self.event, view.connected) if view.status == "up" else frozenset()
        return Room(view.players, view.ready, away)

    @property
    def live_game(self) -> OwnGame | None:
        game = self.participant.view.game
        return game if game and not game.is_over else None

    def enter(self, applicant: Applicant) -> None:
        self.participant.enter(
            applicant.name, applicant.profile, applicant.emblem, applicant.rating
        )

    def return_to_game(self) -> None:
        self._shown = None

    def due_game(self, back: Callable[[], object]) -> Mode | None:
        if not (game := self.live_game) or game is self._shown:
            return None
        self._shown = game
        return PairedGame(self.services, game, back)

    def between_games(self) -> None:
        game = self.participant.view.game
        agreed = game.first_peer.link.agreed if game and game is not self._filed else None
        if game and agreed and agreed.game.outcome():
            self._filed = game
            finish_saved_game(self.services, game)

    def poll(self) -> None:
        _pass_on_notices(self.services, self.participant)
        super().poll()

    def close(self) -> None:
        _close(self.services, self.participant)


class LanEvent(Organising):
    def __init__(self, services: Services, organiser: Organiser, own: Participant) -> None:
        """`own` is for those who play at the organiser's computer."""
        super().__init__(services)
        self.organiser, self.own = organiser, Attending(services, own)
        organiser.start()
        own.start()

    @property
    def event(self) -> Event:
        return self.organiser.view.event

    @property
    def room(self) -> Room:
        view, here = self.organiser.view, self.own.participant.view.players
        return Room(here, view.ready, _away(view.event, view.connected))

    def change(self, step: Callable[[Event], Event]) -> None:
        self.organiser.change(step)

    def enter(self, applicant: Applicant) -> None:
        self.own.enter(applicant)

    def live_games(self) -> Mapping[int, LiveGame]:
        links = self.organiser.boards().items()
        return {id: LiveGame(link.agreed.game, _times(link)) for id, link in links if link.agreed}

    def due_game(self, back: Callable[[], object]) -> Mode | None:
        return self.own.due_game(back)

    def between_games(self) -> None:
        self.own.between_games()

    def poll(self) -> None:
        for link in (self.organiser, self.own.participant):
            _pass_on_notices(self.services, link)
        super().poll()

    def close(self) -> None:
        self.own.close()
        _close(self.services, self.organiser)


def _times(link: LinkState) -> Times | None:
    if not (link.times and link.running):
        return link.times
    left = link.times[link.running] - (time.monotonic() - link.timed_at)
    return link.times | {link.running: max(0, left)}
