"""This window's part in an event, which lasts from one screen and game to the next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from game.event.event import Event
from game.event.records import Pairing, Result
from game.match.clock import Times
from game.modes.mode import Mode, Services
from game.modes.record import record_game
from game.profiles.profile import Profile
from game.ratings.odds import usual_start
from game.ratings.rating import Rating
from game.ratings.results import Rival, Verdict
from rules import Game
from rules.position import SIDES

BACK_TO_EVENT = "Back to the event"
_VERDICTS: dict[Result | None, Verdict] = {"1-0": "won", "1/2-1/2": "drawn", "0-1": "lost"}


class Applicant(NamedTuple):
    """Somebody who wants to play."""

    name: str
    emblem: str = ""
    profile: str = ""
    rating: tuple[float, float] | None = None

    @staticmethod
    def of(profile: Profile) -> "Applicant":
        return Applicant(
            profile.name, profile.emblem, profile.id, profile.results.standing().rating
        )


class Room(NamedTuple):
    """Who is there, by id. The event itself does not keep this."""

    here: Mapping[int, str]  # those who play at this computer, each with a profile's id or ""
    ready: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()


class LiveGame(NamedTuple):
    game: Game
    times: Times | None = None


class EventSession(ABC):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._counted: object = None
        self._verdicts: dict[int, Verdict] = {}  # by pairing, as they were last recorded

    @property
    @abstractmethod
    def event(self) -> Event: ...

    @property
    @abstractmethod
    def room(self) -> Room: ...

    @abstractmethod
    def enter(self, applicant: Applicant) -> None:
        """One more player at this computer."""

    @abstractmethod
    def close(self) -> None: ...

    def due_game(self, back: Callable[[], object]) -> Mode | None:
        """A game that should start now, by itself. `back` leaves it for the event."""
        return None

    def between_games(self) -> None:
        """Once a frame, while no game is on screen."""
        return

    def poll(self) -> None:
        """Once a frame."""
        event, here = self.event, self.room.here
        if self._counted != (event, here):
            self._counted = event, here
            for pairing in event.pairings:
                if pairing.white in here or pairing.black in here:
                    self._count(event, pairing)

    @cached_property
    def _is_usual(self) -> bool:
        start = self.event.plan.start()
        return start == usual_start(start)

    def _count(self, event: Event, pairing: Pairing) -> None:
        """A forfeit is no game, so it is in nobody's record."""
        verdict = _VERDICTS.get(pairing.result, "void")
        if pairing.result and self._verdicts.get(pairing.id) != verdict:
            self._verdicts[pairing.id] = verdict
            players = dict(zip(SIDES, map(self._who, pairing.players), strict=True))
            unrated = "" if self._is_usual else "position"
            record_game(event.game_id(pairing.id), event.plan.rules, players, verdict, unrated)

    def _who(self, id: int) -> Profile | Rival:
        player, here = self.event.player(id), self.room.here
        if id not in here:
            return Rival(
                "lan", player.name, rating=Rating(*player.rating) if player.rating else None
            )
        return self.services.profiles.find(here[id]) or Rival("guest", player.name)


class Organising(EventSession):
    """The session that has the say."""

    @abstractmethod
    def change(self, step: Callable[[Event], Event]) -> None:
        """The organiser's word. A refusal becomes a notice."""

    @abstractmethod
    def live_games(self) -> Mapping[int, LiveGame]:
        """By pairing. It is asked once a frame."""
