"""A match over the LAN. Actions go to the link, and the history follows what both sides agree."""

import time

from game.link.agreed_state import TAKE_BACK, AgreedState, other
from game.link.messages import Kind
from game.link.peer import LinkState, Peer
from game.match.events import MatchAction, Resign, Undo
from game.match.match import Match
from game.match.pgn import SEAT, UNDELIVERED
from rules import Move, RulesError


class LanMatch(Match):
    def __init__(self, peer: Peer) -> None:
        link, seat = peer.link, peer.seat
        assert link.agreed, "a match begins once both are seated"
        self.peer, self.link, self.agreed = peer, LinkState(), link.agreed
        side = self.agreed.side(seat.role)
        names = {side: seat.name, self.agreed.side(other(seat.role)): link.opponent}
        tags = {each.title(): name for each, name in names.items()}
        tags |= {"Site": "LAN", SEAT: seat.id}
        super().__init__(self.agreed.game.rewound(0), self.agreed.control, tags)
        self.local_sides, self._delivered = (side,), False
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

    def poll(self) -> None:
        before, link = self.link, self.peer.link
        if link is before or not link.agreed or link.agreed.round != self.agreed.round:
            return
        self.link, self.agreed = link, link.agreed
        if self.clock and link.times:
            times = dict(link.times)
            if link.running:
                times[link.running] = max(
                    0, times[link.running] - (time.monotonic() - link.timed_at)
                )
            self.clock.set(times, link.running)
        tags_changed = self._note_delivery(link)
        if not before.agreed or link.agreed.digest != before.agreed.digest:
            self._follow(link.agreed)
        elif tags_changed:
            self._announce("annotated")

    def _note_delivery(self, link: LinkState) -> bool:
        """So that Continue returns to a game whose ending has yet to be sent. True if changed."""
        over, before = self.agreed.game.outcome(), UNDELIVERED in self.tags
        self._delivered = bool(over) and (self._delivered or link.delivered)
        self.tags.pop(UNDELIVERED, None)
        if over and not self._delivered:
            self.tags[UNDELIVERED] = "1"
        return before != (UNDELIVERED in self.tags)

    def _follow(self, agreed: AgreedState) -> None:
        history, before = self.history, self.history.latest
        history.follow(agreed.game)
        for node, times in zip(history.line, agreed.times if self.clock else (), strict=False):
            node.times = times
        self._announce("moved" if history.latest.parent is before else "jumped", history.latest)
