"""Telling an absent opponent how the game ended, after the player has left it."""

from game.link.peer import Peer
from game.modes.linked import disconnect
from game.modes.mode import Services
from game.modes.saved_round import finish_saved_rounds


class Delivery:
    """Keeps the link open behind the other screens, until the opponent has the result."""

    def __init__(self, services: Services, peer: Peer) -> None:
        self._services, self._peer = services, peer

    def poll(self) -> bool:
        link = self._peer.link
        if link.delivered and link.agreed:
            self._services.writer.flush()  # the game may have been left only a moment ago
            finish_saved_rounds(self._services, self._peer, link.agreed.round + 1)
            news = "disputes the result" if link.agreed.is_disputed else "now has the result"
            self._services.notify(f"{self._peer.seat.opponent} {news} of your LAN game.")
        return link.delivered or link.status == "failed"

    def close(self) -> None:
        disconnect(self._services, self._peer)
