"""A game over the LAN: the link's state, offers and chat."""

from functools import partial

from game.link.agreed_state import DRAW, REMATCH, TAKE_BACK, AgreedState
from game.link.host import Host
from game.link.lan_match import LanMatch
from game.link.messages import MAX_CHAT
from game.link.peer import Peer
from game.match.saved_games import Autosave
from game.modes.mode import GameMode, Services
from game.modes.prompts import Chat, Choice, Prompt, Text
from rules.position import Side

_ASKS = {DRAW: "offers a draw", TAKE_BACK: "asks to take a move back", REMATCH: "wants a rematch"}
_CHAT_LINES = 4


def disconnect(services: Services, peer: Peer) -> None:
    peer.close()
    services.writer.submit(peer, "close the link", peer.wait_closed)  # so that quitting waits


class LanGame(GameMode):
    match: LanMatch

    def __init__(self, services: Services, peer: Peer) -> None:
        super().__init__(services, match := LanMatch(peer))
        self._peer, self._role, self._last_state = peer, peer.seat.role, match.link
        name = f"lan-{peer.seat.id}-{match.agreed.round + 1}.pgn"
        self.autosave = Autosave(services.games, services.writer, match, name=name)
        self.autosave.save()  # at once, for Continue to find
        services.notify("")  # whatever it said of the last game

    def poll(self, seconds: float) -> bool:
        peer, link = self._peer, self.match.link
        if (agreed := peer.link.agreed) and agreed.round != self.match.agreed.round:
            self.next_mode = LanGame(self.services, peer)  # a rematch, on the same link
            return False
        while peer.notices:
            self.services.notify(peer.notices.popleft())
        before, self._last_state = self._last_state, link
        if before.agreed and before.agreed is not link.agreed:
            self._announce(before.agreed, self.match.agreed)
        link_changed = (before.status, before.problem) != (link.status, link.problem)
        return link_changed or before.agreed != link.agreed

    def _announce(self, before: AgreedState, now: AgreedState) -> None:
        if now.offer and now.offer != before.offer and now.offer.by != self._role:
            self.services.sound("low-time")
        ours_is_gone = before.offer and before.offer.by == self._role and not now.offer
        if ours_is_gone and now.digest == before.digest:
            self.services.notify(f"{self.match.link.opponent} declined.")
        if now.chat and now.chat != before.chat and now.chat[-1][0] != self._role:
            self.services.sound("select")

    def close(self) -> None:
        if not self.next_mode:
            disconnect(self.services, self._peer)

    def rematch(self) -> None:
        self.match.send("offer", REMATCH)

    def ways_to_end(self) -> list[Choice]:
        return [
            *super().ways_to_end(),
            Choice("Offer a draw", partial(self.match.send, "offer", DRAW)),
            Choice("Ask to take back", partial(self.match.send, "offer", TAKE_BACK)),
        ]

    def awaited_side(self) -> Side | None:
        game, linked = self.match.game, self.match.link.status == "up"
        return game.turn if linked and self.selection.waiting and not game.outcome() else None

    def prompts(self) -> list[Prompt]:
        return [Prompt([self._link_state()]), *self._offer(), *super().prompts()]

    def _link_state(self) -> Text:
        link, peer = self.match.link, self._peer
        if link.status == "up":
            return Text(f"● Linked with {link.opponent}", "focus", 13, bold=True)
        doing = f"Waiting at {peer.invites[0]}" if isinstance(peer, Host) else "Reconnecting."
        stopped = ", clocks stopped" if self.match.clock else ""
        state = "✗" if link.status == "failed" else f"○ Link down{stopped}. {doing}"
        return Text(f"{state} {link.problem}", "warning", 13, bold=True)

    def _offer(self) -> list[Prompt]:
        if not (offer := self.match.agreed.offer):
            return []
        if offer.by == self._role:
            verb = "offered" if offer.what == DRAW else "asked for"
            return [Prompt([Text(f"You have {verb} a {offer.what}. No answer yet.", "accent", 13)])]
        words = f"{self.match.link.opponent} {_ASKS[offer.what]}."
        answers = (
            Choice("Accept", partial(self.match.send, "accept", offer.what), primary=True),
            Choice("Decline", partial(self.match.send, "decline", offer.what)),
        )
        return [Prompt([Text(words, "accent", bold=True)], answers, alert=words)]

    def chat(self) -> Chat:
        link, said = self.match.link, self.match.agreed.chat
        names = {self._role: self._peer.seat.name}
        lines = [
            Text(f"{names.get(by, link.opponent)}: {words}", "muted" if by in names else "text", 13)
            for by, words in said[-_CHAT_LINES:]
        ]
        if link.status == "down" and said:
            lines.append(Text("What you say now is sent when the link returns.", "warning", 13))
        heard = [f"{link.opponent}: {words}" for by, words in said if by not in names]
        return Chat(
            lines, partial(self.match.send, "chat"), MAX_CHAT, (len(heard), "".join(heard[-1:]))
        )
