"""An event that is all on one computer, with the files of its games."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from game.errors import UserError
from game.event import arena
from game.event.event import Event
from game.event.exports import game_tags, ruling
from game.event.hot_seat_file import HOT_SEAT_FOLDER, EventFile, read_event
from game.event.records import Log, Pairing
from game.library.saved_games import Autosave, SavedFile, load, saved_paths
from game.match import fair_play
from game.match.local_match import LocalMatch
from game.match.pgn import match_from_record
from game.modes.event_session import Applicant, LiveGame, Organising, Room
from game.modes.mode import Services
from game.modes.recorder import GAME_ID
from game.profiles.seats import PROFILE_TAGS
from rules.position import SIDES

_STEM = re.compile(r"event-([0-9a-f]{16})-([0-9]{1,9})-")


def awaited_by_event(home: Path, saved: SavedFile) -> tuple[str, int] | None:
    """The event and the pairing, if a saved game is one whose result they are waiting for."""
    if found := _STEM.match(saved.path.name):
        id, pairing = found[1], int(found[2])
        with suppress(UserError):
            if not read_event(home / HOT_SEAT_FOLDER / f"{id}.json").pairing(pairing).result:
                return id, pairing
    return None


class HotSeatEvent(Organising):
    def __init__(self, services: Services, file: EventFile) -> None:
        """It reads the games that were left unfinished, so keep this off the frame."""
        super().__init__(services)
        self._file = file
        self._adjourned: dict[int, LiveGame] = {}
        for pairing in file.event.unfinished:
            if pairing.has_begun:
                self.note(pairing, self.open_match(pairing)[0])

    @property
    def event(self) -> Event:
        return self._file.event

    @property
    def room(self) -> Room:
        return Room({player.id: player.profile for player in self.event.players})

    def change(self, step: Callable[[Event], Event]) -> None:
        try:
            event = arena.paired(step(self.event), time.time())
        except UserError as refusal:
            self.services.notify(str(refusal))
        else:
            if event is not self.event:
                self._file.save(self._with_decided_games(event))

    def _with_decided_games(self, event: Event) -> Event:
        """An unfinished game that the organiser has decided ends so in its own file too."""
        for pairing in map(event.pairing, list(self._adjourned)):
            if pairing.result:
                del self._adjourned[pairing.id]
                match, files = self.open_match(pairing)
                match.history.follow(match.game.with_outcome(ruling(pairing)))
                if files:
                    self.autosave(pairing, match, files).save()
                event = event.seen(pairing.id, Log.of(match.game))
        return event

    def enter(self, applicant: Applicant) -> None:
        self.change(lambda event: event.joined(*applicant))

    def live_games(self) -> Mapping[int, LiveGame]:
        return self._adjourned

    def poll(self) -> None:
        self.change(lambda event: event)  # an arena's time may be up
        super().poll()

    def close(self) -> None:
        self._file.close()

    def _stem(self, pairing: Pairing) -> str:
        return f"event-{self.event.game_id(pairing.id)}"

    def autosave(self, pairing: Pairing, match: LocalMatch, files: list[SavedFile]) -> Autosave:
        services = self.services
        return Autosave(services.games, services.writer, match, *files, stem=self._stem(pairing))

    def open_match(self, pairing: Pairing) -> tuple[LocalMatch, list[SavedFile]]:
        """As it was left, with its file. Keep this off the frame too."""
        self.services.writer.flush()
        for saved in map(load, saved_paths(self.services.games, f"{self._stem(pairing)}-")):
            if saved.is_ours:
                return match_from_record(saved.records[0]), [saved]
        event, plan = self.event, self.event.plan
        tags = game_tags(event, pairing) | {
            fair_play.RATED: "1",
            GAME_ID: event.game_id(pairing.id),
        }
        tags |= {} if pairing.aids else {fair_play.AIDS: "off"}
        for side, player in zip(SIDES, map(event.player, pairing.players), strict=True):
            tags |= {PROFILE_TAGS[side]: player.profile} if player.profile else {}
        return LocalMatch(plan.start(), plan.control, tags), []

    def note(self, pairing: Pairing, match: LocalMatch) -> None:
        """Take a game as it now stands."""
        if match.game.outcome():
            self._adjourned.pop(pairing.id, None)
            self.change(lambda event: event.seen(pairing.id, Log.of(match.game)))
        elif not self.event.pairing(pairing.id).result:
            self._adjourned[pairing.id] = LiveGame(
                match.game, match.clock.times() if match.clock else None
            )
