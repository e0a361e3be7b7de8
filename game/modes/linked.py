"""What playing and watching over the LAN share: following the link, saving, and the score."""

from collections.abc import Callable, Hashable

from game.library.saved_games import (
    PLAYED,
    WATCHED,
    Autosave,
    SavedFile,
    copies_of,
    gathered,
    is_unfinished,
)
from game.link.agreed_state import AgreedState, other
from game.link.lan_match import LanMatch, LinkedMatch, WatchedMatch
from game.link.link_thread import NetworkThread
from game.link.messages import Role
from game.link.peer import Peer
from game.link.watcher import Watcher
from game.match.score import points
from game.modes.mode import GameMode, Mode, Services
from game.modes.prompts import Choice, Prompt, Question, Text
from game.modes.recorder import LanRecorder
from game.profiles.seats import claim
from rules import GameTree
from rules.position import Side

MatchMaker = Callable[[GameTree | None], LinkedMatch]  # from the game's file, if it has one


class SavedRound:
    """One game of a match. Its moves come from the link's log, and its notes from its file."""

    def __init__(
        self, services: Services, link: Peer | Watcher, number: int, make: MatchMaker | None = None
    ) -> None:
        copies = _copies(services, link, number)
        tree = gathered(copies)
        saved_game = tree.game if tree else None
        self.match = make(tree) if make else _match_of(link, number, tree)
        claim(self.match, services.profile, services.profiles)
        if isinstance(link, Peer) and not make:  # an event records its own results
            recorder = LanRecorder(self.match, _stem(link, number), services.profiles, saved_game)
            recorder.follow(link.seat.rating and link.seat.opponent_rating)
        self.autosave = Autosave(
            services.games, services.writer, self.match, *copies, stem=_stem(link, number)
        )
        self.match.listeners.append(self.autosave.note)
        if all(self.match.link.names.values()):  # a watcher may come before the guest
            self.autosave.save()  # at once, for Continue to find


def _match_of(link: Peer | Watcher, number: int, saved: GameTree | None) -> LinkedMatch:
    if isinstance(link, Peer):
        return LanMatch(link, number, saved)
    return WatchedMatch(link, number, saved)


def finish_saved_rounds(
    services: Services, link: Peer | Watcher, count: int, make: MatchMaker | None = None
) -> None:
    """Bring up to date any of the first games whose file was left unfinished."""
    for number in range(count):
        if any(is_unfinished(saved.records[0]) for saved in _copies(services, link, number)):
            SavedRound(services, link, number, make)


def _stem(link: Peer | Watcher, number: int) -> str:
    kind, name = (PLAYED, link.seat.id) if isinstance(link, Peer) else (WATCHED, link.match)
    return f"{kind}-{name}-{number + 1}"


def _copies(services: Services, link: Peer | Watcher, number: int) -> list[SavedFile]:
    assert link.link.agreed, "a match begins once its terms are known"
    return copies_of(services.games, _stem(link, number), link.link.agreed.game)


def disconnect(services: Services, link: NetworkThread) -> None:
    """Quitting waits for it. A seat's last save takes the place of an earlier one that failed."""
    link.close()
    key = link.seat.id if isinstance(link, Peer) else link
    services.writer.submit(key, "save your seat in the LAN game", link.finish)


class LinkedGame(GameMode):
    match: LinkedMatch

    def __init__(
        self, services: Services, link: Peer | Watcher, make: MatchMaker | None = None
    ) -> None:
        assert link.link.agreed, "a match begins once its terms are known"
        saved = SavedRound(services, link, link.link.agreed.round, make)
        super().__init__(services, match := saved.match)
        self.autosave, self.is_counted = saved.autosave, True  # the saved round does the counting
        self.ask_for_invite: Callable[[], object] | None = None  # opens a dialog, if there is one
        self._link, self._last_agreed = link, match.agreed
        self._last_shown: Hashable = None
        services.notify("")  # whatever it said of the last game

    def _next_round(self) -> "LinkedGame":
        raise NotImplementedError

    def _announce(self, before: AgreedState, now: AgreedState) -> None:
        """Tell the player of what has happened, where the screen would not show it."""

    def _shown(self) -> Hashable:
        """Changes whenever the prompts do, apart from what is in the log."""
        link = self.match.link
        return link.status, link.problem, link.watchers, link.absent, link.left

    def poll(self, seconds: float) -> bool:
        if self.match.is_superseded:
            following = self._next_round()
            following.ask_for_invite = self.ask_for_invite
            self.next_mode: Mode | None = following
        while self._link.notices:
            self.services.notify(self._link.notices.popleft())
        before, self._last_agreed = self._last_agreed, self.match.agreed
        if before is not self.match.agreed:
            self._announce(before, self.match.agreed)
        shown, self._last_shown = self._last_shown, self._shown()
        return super().poll(seconds) or shown != self._last_shown or before != self.match.agreed

    def close(self) -> None:
        super().close()
        if not isinstance(self.next_mode, LinkedGame):
            self._leave_link()

    def _leave_link(self) -> None:
        disconnect(self.services, self._link)

    def leaving_question(self) -> Question | None:
        detail = "This game stays in your saved games, but the link is closed."
        return None if self.match.link.left else Question("Leave the LAN match?", detail, "Leave")

    def awaited_side(self) -> Side | None:
        game, linked = self.match.game, not self.match.link.absent
        return game.turn if linked and self.selection.waiting and not game.outcome() else None

    def _name(self, role: Role) -> str:
        return self.match.link.names[role]

    def _score(self, first: Role) -> str:
        score, second = self.match.agreed.score, other(first)
        both = f"{points(score(first))} \u2013 {points(score(second))}"
        return f"Match: {self._name(first)} {both} {self._name(second)}"

    def _absence(self) -> str:
        link = self.match.link
        name = self._name(link.absent) if link.absent else ""
        if link.left:
            return f"{name} has left"
        # A watcher's own link may be up while a player's is not.
        return f"{name}'s link is down" if link.status == "up" else "Link down"

    def _trouble(self) -> Prompt:
        link, is_timed = self.match.link, self.match.clock and not self.match.game.outcome()
        words = f"○ {self._absence()}{', clocks stopped' if is_timed else ''}. {link.problem}"
        if link.status == "failed":
            words = f"✗ {link.problem}"
        return Prompt([Text(words.strip(), "warning", 13, bold=True)])

    def _new_invite(self) -> list[Prompt]:
        asks = self.match.link.status == "down" and self.ask_for_invite
        return [Prompt((), [Choice("Enter a new invite", asks)])] if asks else []
