"""The screen's Match in a LAN game: it sends actions to the link, and mirrors what comes back."""

import time
from operator import attrgetter

from game.link.ledger import TAKE_BACK, Ledger, other
from game.link.messages import Kind
from game.link.peer import Peer, View
from game.match.clock import Times
from game.match.match import Action, Match, Redo, Resign, ToggleArrow, Undo, ply_after, shared_start
from game.match.notation import SEAT, UNDELIVERED
from rules import Move, RulesError


class LanMatch(Match):
    def __init__(self, peer: Peer) -> None:
        view, seat = peer.view, peer.seat
        assert view.ledger, "a match begins once both are seated"
        self.peer, self.view, self.ledger = peer, View(), view.ledger
        self.side = self.ledger.side(seat.role)
        names = {self.side: seat.name, self.ledger.side(other(seat.role)): view.opponent}
        tags = {side.title(): name for side, name in names.items()}
        tags |= {"Site": "LAN", SEAT: seat.id}
        super().__init__(self.ledger.game.rewound(0), self.ledger.control, tags)
        self.seated_here, self._delivered = (self.side,), False
        self.follow()

    @property
    def paused(self) -> bool:
        return False  # the clocks stop while the link is down, but no player can pause them

    def tick(self) -> None:
        """Only the link lets a flag fall, and only its own player's."""

    def send(self, kind: Kind, text: str = "") -> None:
        self.peer.do(kind, text, self.ledger)

    def act(self, action: Action) -> None:
        match action:
            case Move():
                self.send("move", str(self.game.parse_move(action)))
            case Resign():
                self.send("resign")
            case Undo():
                self.send("offer", TAKE_BACK)
            case ToggleArrow():
                super().act(action)
            case _:
                raise RulesError("That is not possible in a LAN game.")

    def follow(self) -> bool:
        """Catch up with the link. True if anything but the clocks has changed."""
        before, view = self.view, self.peer.view
        if view is before or not view.ledger or view.ledger.round != self.ledger.round:
            return False
        self.view, self.ledger = view, view.ledger
        if self.clock and view.times:
            times: Times = dict(view.times)
            if view.running:
                times[view.running] = max(0, times[view.running] - (time.monotonic() - view.stamp))
            self.clock.set(times, view.running)
        if (
            self._note_delivery(view)
            or not before.ledger
            or view.ledger.digest != before.ledger.digest
        ):
            self._mirror(view.ledger)
        link_changed = view.status != before.status or view.trouble != before.trouble
        return link_changed or view.ledger != before.ledger

    def _note_delivery(self, view: View) -> bool:
        """So that Continue returns to a game whose ending has yet to be sent. True if changed."""
        over, before = self.ledger.game.outcome(), UNDELIVERED in self.tags
        self._delivered = bool(over) and (self._delivered or view.delivered)
        self.tags.pop(UNDELIVERED, None)
        if over and not self._delivered:
            self.tags[UNDELIVERED] = "1"
        return before != (UNDELIVERED in self.tags)

    def _mirror(self, ledger: Ledger) -> None:
        old, self.game = self.game, ledger.game
        same = shared_start(old.moves, self.game.moves)
        del self.plies[same + 1 :]
        for number in range(same, len(self.game.moves)):
            self.plies.append(ply_after(self.game, number, self.plies[-1]))
        if self.clock:
            kept = shared_start(tuple(map(attrgetter("times"), self.plies)), ledger.times)
            for number in range(kept, len(self.plies)):
                self.plies[number] = self.plies[number]._replace(times=ledger.times[number])
        for watcher in self.watchers:
            watcher(Redo())  # as after a redo, the game has jumped and must be looked at afresh
