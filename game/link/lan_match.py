"""A match over the LAN. Actions go to the link, and the history follows what both sides agree."""

import time

from game.link.agreed_state import TAKE_BACK, AgreedState, other
from game.link.messages import Kind
from game.link.peer import Peer, View
from game.match.events import Action, Resign, Undo
from game.match.match import Match
from game.match.pgn import SEAT, UNDELIVERED
from rules import Move, RulesError


class LanMatch(Match):
    def __init__(self, peer: Peer) -> None:
        view, seat = peer.view, peer.seat
        assert view.agreed, "a match begins once both are seated"
        self.peer, self.view, self.agreed = peer, View(), view.agreed
        side = self.agreed.side(seat.role)
        names = {side: seat.name, self.agreed.side(other(seat.role)): view.opponent}
        tags = {each.title(): name for each, name in names.items()}
        tags |= {"Site": "LAN", SEAT: seat.id}
        super().__init__(self.agreed.game.rewound(0), self.agreed.control, tags)
        self.seated_here, self._delivered = (side,), False
        self.poll()

    def send(self, kind: Kind, text: str = "") -> None:
        self.peer.do(kind, text, self.agreed)

    def act(self, action: Action) -> None:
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
        before, view = self.view, self.peer.view
        if view is before or not view.agreed or view.agreed.round != self.agreed.round:
            return
        self.view, self.agreed = view, view.agreed
        if self.clock and view.times:
            times = dict(view.times)
            if view.running:
                times[view.running] = max(0, times[view.running] - (time.monotonic() - view.stamp))
            self.clock.set(times, view.running)
        tags_changed = self._note_delivery(view)
        if not before.agreed or view.agreed.digest != before.agreed.digest:
            self._follow(view.agreed)
        elif tags_changed:
            self._announce("annotated")

    def _note_delivery(self, view: View) -> bool:
        """So that Continue returns to a game whose ending has yet to be sent. True if changed."""
        over, before = self.agreed.game.outcome(), UNDELIVERED in self.tags
        self._delivered = bool(over) and (self._delivered or view.delivered)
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
