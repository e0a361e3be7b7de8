"""Matches over the LAN. Actions go to the link, and the history follows what both sides agree."""

import time
from collections.abc import Hashable

from game.link.agreed_state import TAKE_BACK, AgreedState
from game.link.link_thread import LinkState, LinkThread
from game.link.messages import Kind
from game.link.peer import Peer
from game.match.events import MatchAction, Resign, Undo
from game.match.match import Match
from game.match.pgn import DISPUTED, SEAT, UNDELIVERED
from rules import GameTree, Move, Outcome, RulesError
from rules.position import opponent
from rules.tree import last_attached


class LinkedMatch(Match):
    """One round of what a link shows."""

    def __init__(self, source: LinkThread, number: int, saved: GameTree | None) -> None:
        """`number` counts the rounds from 0. `saved` is this one's file, with its notes."""
        latest = source.link.agreed
        assert latest, "a match begins once its terms are known"
        agreed = (*latest.finished, latest)[number]
        self._source, self.link, self.agreed = source, LinkState(), agreed
        if saved:
            saved.follow(agreed.game)  # any saved moves that the log lacks become a variation
        super().__init__(saved or agreed.game.rewound(0), agreed.control, {"Site": "LAN"})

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
            # A move that was taken back and made again has its first time on it.
            if node.parent and node.clock != (left := round(times[node.parent.position.turn], 3)):
                node.clock = left
        cursor = history.cursor
        is_kept = last_attached(cursor) is cursor
        if not self.local_sides and cursor is not before and is_kept:
            self._announce("jumped")  # a watcher who is looking back, or trying a line, stays there
        else:
            self._announce("moved" if history.latest.parent is before else "jumped", history.latest)


class LanMatch(LinkedMatch):
    def __init__(self, peer: Peer, number: int, saved: GameTree | None) -> None:
        delivered = saved.game if saved and UNDELIVERED not in saved.tags else None
        super().__init__(peer, number, saved)
        self.peer = peer
        self._delivered: Hashable = None  # the latest ending that the opponent knows of
        if delivered == self.game:
            self._delivered = self._ending()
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
        outcome, link = self.agreed.game.outcome(), self.link
        # An opponent who was left can claim the game, and so need not hear of a resignation.
        conceded = link.was_away and outcome == Outcome(
            opponent(self.local_sides[0]), "resignation"
        )
        if link.delivered or self.is_superseded or conceded:
            self._delivered = self._ending()
        self.tags.pop(UNDELIVERED, None)
        if outcome and self._delivered != self._ending():
            self.tags[UNDELIVERED] = "1"

    def _ending(self) -> Hashable:
        """A claim that answers another is news too."""
        return self.agreed.digest, self.agreed.claims


class WatchedMatch(LinkedMatch):
    def __init__(self, source: LinkThread, number: int, saved: GameTree | None) -> None:
        super().__init__(source, number, saved)
        self.local_sides = ()
        self.onlooker_reason = "You are watching."
        self.poll()

    def act(self, action: MatchAction) -> None:
        raise RulesError(self.onlooker_reason)
