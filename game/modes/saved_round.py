"""One game of a LAN match, with its file and its place in the player's record."""

from game.library.saved_games import (
    PLAYED,
    WATCHED,
    Autosave,
    SavedFile,
    copies_of,
    gathered,
    is_unfinished,
)
from game.link.lan_match import LanMatch, LinkedMatch, WatchedMatch
from game.link.peer import Peer
from game.link.watcher import Watcher
from game.match.events import MatchEvent
from game.modes.mode import Services
from game.modes.result import correct_record, kind_of


class SavedRound:
    """The moves come from the link's log, and the notes from what was saved before."""

    def __init__(self, services: Services, link: Peer | Watcher, number: int) -> None:
        copies = _copies(services, link, number)
        tree = gathered(copies)
        saved_game = tree and tree.game
        self.match: LinkedMatch = (
            LanMatch(link, number, tree)
            if isinstance(link, Peer)
            else WatchedMatch(link, number, tree)
        )
        self.autosave = Autosave(
            services.games, services.writer, self.match, *copies, stem=_stem(link, number)
        )
        self.match.listeners.append(self.autosave.note)
        if all(self.match.link.names.values()):  # a watcher may come before the guest
            self.autosave.save()  # at once, for Continue to find
        if self.match.local_sides:
            # A result goes in the record when it goes in the file.
            self._progress, self._counted = services.progress, (saved_game or self.match.game)
            self.match.listeners.append(self._count_result)
            self._count_result(None)

    def _count_result(self, _: MatchEvent | None) -> None:
        """An ending can give way to another, when it crosses with a claim."""
        before, now = (
            kind_of(outcome, self.match.local_sides) if (outcome := game.outcome()) else None
            for game in (self._counted, self.match.game)
        )
        self._counted = self.match.game
        correct_record(self._progress, before, now)


def finish_saved_rounds(services: Services, link: Peer | Watcher, count: int) -> None:
    """Bring up to date any of the first games whose file was left unfinished."""
    for number in range(count):
        if any(is_unfinished(saved.records[0]) for saved in _copies(services, link, number)):
            SavedRound(services, link, number)


def _stem(link: Peer | Watcher, number: int) -> str:
    kind, name = (PLAYED, link.seat.id) if isinstance(link, Peer) else (WATCHED, link.match)
    return f"{kind}-{name}-{number + 1}"


def _copies(services: Services, link: Peer | Watcher, number: int) -> list[SavedFile]:
    assert link.link.agreed, "a match begins once its terms are known"
    return copies_of(services.games, _stem(link, number), link.link.agreed.game)
