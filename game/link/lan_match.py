"""Matches over the LAN. Actions go to the link, and the history follows what both sides agree."""

import time

from game.link.agreed_state import TAKE_BACK, AgreedState
from game.link.link_thread import LinkState, LinkThread
from game.link.messages import Kind
from game.link.peer import Peer
from game.match.events import MatchAction, Resign, Undo
from game.match.match import Match
from game.match.pgn import SEAT, UNDELIVERED
from rules import Move, RulesError
from rules.tree import last_attached

DISPUTED = "LanDisputed"  # a tag, with what each player claimed


class LinkedMatch(Match):
    """One round of what a link shows."""

    def __init__(self, source: LinkThread) -> None:
        agreed = source.link.agreed
        assert agreed, "a match begins once its terms are known"
        self._source, self.link, self.agreed = source, LinkState(), agreed
        super().__init__(agreed.game.rewound(0), agreed.control, {"Site": "LAN"})

    @property
    def is_superseded(self) -> bool:
        """Whether a rematch has begun."""
        return bool(self.link.agreed and self.link.agreed.round != self.agreed.round)

    def poll(self) -> None:
        before, link, digest = self.link, self._source.link, self.agreed.digest
        if link is before or not link.agreed:
            self._hold_clock_after_a_freeze()
            return
        # A game may have ended, and the next begun, since the last look.
        self.link, self.agreed = link, (*link.agreed.finished, link.agreed)[self.agreed.round]
        if self.clock and self.is_superseded:
            self.clock.set(self.clock.times(), None)
        elif self.clock and link.times:
            times = dict(link.times)
            if link.running:
                times[link.running] = max(
                    0, times[link.running] - (time.monotonic() - link.timed_at)
                )
            self.clock.set(times, link.running)
        tags = dict(self.tags)
        self._update_tags()
        if not before.agreed or self.agreed.digest != digest:
            self._follow(self.agreed)
        elif tags != self.tags:
            self._announce("annotated")

    def _hold_clock_after_a_freeze(self) -> None:
        """This thread may wake before the link's has given the time back."""
        link = self.link
        is_stale = time.monotonic() - link.timed_at > self._source.timings.timeout
        if self.clock and link.running and link.times and is_stale:
            self.clock.set(link.times, None)

    def _update_tags(self) -> None:
        agreed = self.agreed
        self.tags |= {agreed.side(role).title(): name for role, name in self.link.names.items()}
        if agreed.is_disputed:
            self.tags[DISPUTED] = ", ".join(
                f"{agreed.side(by).title()} claimed a {'win' if winner else 'draw'}"
                for by, winner in agreed.claims
            )

    def _follow(self, agreed: AgreedState) -> None:
        history, before = self.history, self.history.latest
        history.follow(agreed.game)
        for node, times in zip(history.line, agreed.times if self.clock else (), strict=False):
            if node.parent and times and node.clock is None:
                node.clock = times[node.parent.position.turn]
        cursor = history.cursor
        is_kept = last_attached(cursor) is cursor
        if not self.local_sides and cursor is not before and is_kept:
            self._announce("jumped")  # a watcher who is looking back, or trying a line, stays there
        else:
            self._announce("moved" if history.latest.parent is before else "jumped", history.latest)


class LanMatch(LinkedMatch):
    def __init__(self, peer: Peer) -> None:
        super().__init__(peer)
        self.peer, self._delivered = peer, False
        self.local_sides = (self.agreed.side(peer.seat.role),)
        self.tags[SEAT] = peer.seat.id
        self.poll()

    def send(self, kind: Kind, text: str = "") -> None:
        self.peer.send(kind, text, self.agreed)

    def act(self, action: MatchAction) -> None:
        match action:
            case Move():
                self.send("move", str(self.game.parse_move(action)))
            case Resign():
                self.send("resign")
            case Undo():
                self.send("offer", TAKE_BACK)
            case _:
                raise RulesError("That is not possible in a LAN game.")

    def _update_tags(self) -> None:
        """Continue returns to a game whose ending has yet to be sent."""
        super()._update_tags()
        over = self.agreed.game.outcome()
        self._delivered = bool(over) and (
            self._delivered or self.link.delivered or self.is_superseded
        )
        self.tags.pop(UNDELIVERED, None)
        if over and not self._delivered:
            self.tags[UNDELIVERED] = "1"


class WatchedMatch(LinkedMatch):
    def __init__(self, source: LinkThread) -> None:
        super().__init__(source)
        self.local_sides = ()
        self.onlooker_reason = "You are watching."
        self.poll()

    def act(self, action: MatchAction) -> None:
        raise RulesError(self.onlooker_reason)
