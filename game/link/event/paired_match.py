"""The match that an event's game is played through."""

from game.event.exports import game_tags
from game.link.agreed_state import DRAW, AgreedState
from game.link.event.own_game import OwnGame
from game.link.event.referee import SIDE
from game.link.lan_match import LanMatch
from game.link.messages import Kind
from game.link.peer import Peer
from game.match.events import AgreeDraw, MatchAction, Resign
from game.match.pgn import UNDELIVERED
from rules import GameTree


class PairedMatch(LanMatch):
    """With both players at this window, each action goes through the seat of its own side."""

    def __init__(self, game: OwnGame, saved: GameTree | None) -> None:
        self._peers = {SIDE[role]: peer for role, peer in game.peers.items()}
        self._unsent: list[tuple[Peer, Kind, str, AgreedState]] = []
        super().__init__(game.first_peer, 0, saved)
        self.local_sides = tuple(self._peers)
        self.tags |= game_tags(game.event, game.pairing)

    def send(self, kind: Kind, text: str = "") -> None:
        self._send_by(self._peers.get(self.game.turn, self.peer), kind, text)

    def _send_by(self, peer: Peer, kind: Kind, text: str) -> None:
        self._unsent.append((peer, kind, text, self.agreed))
        self._send_what_is_due()

    def _send_what_is_due(self) -> None:
        """The screen follows one seat. The other would refuse a move until it has caught up."""
        while self._unsent:
            peer, kind, text, seen = self._unsent[0]
            known = peer.link.agreed
            if peer is not self.peer and (
                not known or len(known.game.moves) < len(seen.game.moves)
            ):
                return
            del self._unsent[0]
            peer.send(kind, text, seen)

    def poll(self) -> None:
        self._send_what_is_due()
        super().poll()

    def act(self, action: MatchAction) -> None:
        match action:
            case Resign(side) if side in self._peers:
                self._send_by(self._peers[side], "resign", "")
            case AgreeDraw():  # two offers that cross are an agreement
                for peer in self._peers.values():
                    self._send_by(peer, "offer", DRAW)
            case _:
                super().act(action)

    def _update_tags(self) -> None:
        super()._update_tags()
        self.tags.pop(UNDELIVERED, None)  # the participant sees to that, behind any screen
