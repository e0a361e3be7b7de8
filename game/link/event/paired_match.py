"""The match that an event's game is played through."""

from game.event.exports import game_tags
from game.link.agreed_state import DRAW
from game.link.event.own_game import OwnGame
from game.link.event.referee import SIDE
from game.link.lan_match import LanMatch
from game.link.messages import Kind
from game.match.events import AgreeDraw, MatchAction, Resign
from game.match.pgn import UNDELIVERED
from rules import GameTree


class PairedMatch(LanMatch):
    """With both players at this window, each action goes through the seat of its own side."""

    def __init__(self, game: OwnGame, saved: GameTree | None) -> None:
        self._peers = {SIDE[role]: peer for role, peer in game.peers.items()}
        super().__init__(game.first_peer, 0, saved)
        self.local_sides = tuple(self._peers)
        self.tags |= game_tags(game.event, game.pairing)

    def send(self, kind: Kind, text: str = "") -> None:
        self._peers.get(self.game.turn, self.peer).send(kind, text, self.agreed)

    def act(self, action: MatchAction) -> None:
        match action:
            case Resign(side) if side in self._peers:
                self._peers[side].send("resign", "", self.agreed)
            case AgreeDraw():  # two offers that cross are an agreement
                for peer in self._peers.values():
                    peer.send("offer", DRAW, self.agreed)
            case _:
                super().act(action)

    def _update_tags(self) -> None:
        super()._update_tags()
        self.tags.pop(UNDELIVERED, None)  # the participant sees to that, behind any screen
