"""Playing over the LAN: the link's state, claims, offers and chat."""

import math
import time
from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from game.link.agreed_state import DRAW, REMATCH, TAKE_BACK, WIN, AgreedState, other
from game.link.host import Host
from game.link.invite import spaced
from game.link.lan_match import LanMatch
from game.link.messages import MAX_CHAT
from game.link.peer import Peer
from game.match.fair_play import is_rated
from game.match.pgn import UNDELIVERED
from game.modes.linked import LinkedGame, MatchMaker, disconnect, finish_saved_rounds
from game.modes.mode import Services
from game.modes.prompts import Chat, Choice, Prompt, Text
from game.modes.result import GameResult

_ASKS = {DRAW: "offers a draw", TAKE_BACK: "asks to take a move back", REMATCH: "wants a rematch"}
_CHAT_LINES = 4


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


class LanGame(LinkedGame):
    match: LanMatch

    def __init__(self, services: Services, peer: Peer, make: MatchMaker | None = None) -> None:
        super().__init__(services, peer, make)
        self._peer, self._role = peer, peer.seat.role
        self._host = peer if isinstance(peer, Host) else None
        self._opponent = self._name(other(self._role))
        self._waived: float | None = None  # the chance to claim that the player has put aside

    def _next_round(self) -> "LanGame":
        return LanGame(self.services, self._peer)

    def _leave_link(self) -> None:
        if UNDELIVERED in self.match.tags:
            self.services.background.append(Delivery(self.services, self._peer))
        else:
            super()._leave_link()

    def _shown(self) -> Hashable:
        hosting = self._host and (self._host.addresses[:1], self._host.watch_invite)
        return super()._shown(), self._seconds_to_claim(), str(hosting)

    def _announce(self, before: AgreedState, now: AgreedState) -> None:
        if now.offer and now.offer != before.offer and now.offer.by != self._role:
            self.services.sound("low-time")
        ours_is_gone = before.offer and before.offer.by == self._role and not now.offer
        if now.is_disputed and not before.is_disputed:
            self.services.notify(self._dispute())
        elif ours_is_gone and now.digest == before.digest and not self.next_mode:
            self.services.notify(f"{self._opponent} declined.")
        elif before.offer and not now.offer and now.digest == before.digest and not self.next_mode:
            self.services.notify("You declined.")
        if now.chat and now.chat != before.chat and now.chat[-1][0] != self._role:
            self.services.sound("select")

    def rematch(self) -> None:
        self.match.send("offer", REMATCH)

    def ways_to_end(self) -> list[Choice]:
        return [
            *(self._claims() if self._seconds_to_claim() == 0 else ()),
            *self._ways_to_resign(),
            Choice("Offer a draw", partial(self.match.send, "offer", DRAW)),
            Choice("Ask to take back", partial(self.match.send, "offer", TAKE_BACK)),
        ]

    def _ways_to_resign(self) -> list[Choice]:
        return super().ways_to_end()

    def menu(self) -> list[Choice]:
        if not (host := self._host):
            return super().menu()
        allowed = bool(host.watch_invite)
        label = "Send the watchers away" if allowed else "Allow watchers"
        return [*super().menu(), Choice(label, partial(host.allow_watchers, not allowed))]

    def prompts(self) -> list[Prompt]:
        """A small window shows only the first few lines, so what needs an answer comes early."""
        urgent = self._link_state(), *self._claim(), *self._offer()
        return [*urgent, *self._addresses(), *super().prompts()]

    # The link

    def _link_state(self) -> Prompt:
        if self.match.link.status != "up":
            return self._trouble()
        words = " · ".join(filter(None, (f"● Linked with {self._opponent}", *self._terms())))
        return Prompt([Text(words, "focus", 13, bold=True)])

    def _terms(self) -> list[str]:
        watchers = self.match.link.watchers
        return ["Rated" * is_rated(self.match.tags), f"{watchers} watching" * bool(watchers)]

    def _addresses(self) -> list[Prompt]:
        if not (host := self._host):
            return self._new_invite()
        if self.match.link.status == "down":
            words = f"Waiting at {host.invites[0]}" if host.addresses else host.network_problem
        elif invite := host.watch_invite:
            words = f"To watch: {invite.endpoint}, {spaced(invite.code)}"
        else:
            return []
        return [Prompt([Text(words, "muted", 13)])]

    # Claims

    def _seconds_to_claim(self) -> int | None:
        at = self.match.link.claim_at
        return None if at is None else max(0, math.ceil(at - time.monotonic()))

    def _claims(self) -> list[Choice]:
        claim = partial(self.match.send, "claim")
        return [
            Choice("Claim the win", partial(claim, WIN), primary=True),
            Choice("Call it a draw", partial(claim, DRAW)),
        ]

    def _claim(self) -> list[Prompt]:
        at, claims = self.match.link.claim_at, self.match.agreed.claims
        if claims:
            words = self._about_claims()
            return [Prompt([Text(words, "accent", 13)], self._answers_to_claim())] if words else []
        if seconds := self._seconds_to_claim():
            words = f"You can claim the game in {seconds // 60}:{seconds % 60:02}."
            return [Prompt([Text(words, "accent", 13, bold=True)])]
        is_stuck = self.match.link.status == "down" and not self.match.game.outcome()
        if is_stuck and self.match.link.was_away:
            return [self._after_leaving()]
        if seconds is None or at == self._waived:
            return []
        words = f"{self._opponent} has not come back."
        win, draw = self._claims()
        return [
            Prompt((), [win], alert=f"{words} You can claim the game."),
            Prompt((), [draw, Choice("Keep waiting", partial(self._keep_waiting, at))]),
        ]

    def _after_leaving(self) -> Prompt:
        """The opponent may never come back to say so, and the game must not wait for ever."""
        words = f"{self._opponent} may have claimed the game while you were away. Wait, or resign."
        return Prompt([Text(words, "accent", 13)], self._ways_to_resign())

    def _keep_waiting(self, chance: float | None) -> None:
        self._waived = chance
        self.services.notify("You can still claim the game from the menu.")

    def _answers_to_claim(self) -> list[Choice]:
        contest = Choice("Claim it too", partial(self.match.send, "claim", WIN))
        return [contest] if self._seconds_to_claim() == 0 else []

    def _about_claims(self) -> str:
        agreed = self.match.agreed
        if agreed.is_disputed:
            return self._dispute()
        if len(agreed.claims) == 2:
            return "You both called this game a draw while the link was down."
        if not agreed.claims or agreed.claims[0].by == self._role:
            return ""
        did = "claimed this game" if agreed.claims[0].winner else "called this game a draw"
        return f"{self._opponent} {did} while the link was down."

    def _dispute(self) -> str:
        theirs = next(claim for claim in self.match.agreed.claims if claim.by != self._role)
        says = "that they won" if theirs.winner else "that it was drawn"
        return f"You both claimed this game. Your copy stands, and {self._opponent}'s says {says}."

    # Offers

    def _offer(self) -> list[Prompt]:
        if not (offer := self.match.agreed.offer):
            return []
        if offer.by == self._role:
            return [Prompt([Text(self._about_offer(), "accent", 13)])]
        answers = (
            Choice("Accept", partial(self.match.send, "accept", offer.what), primary=True),
            Choice("Decline", partial(self.match.send, "decline", offer.what)),
        )
        words = self._about_offer()
        return [Prompt([Text(words, "accent", bold=True)], answers, alert=words)]

    def _about_offer(self) -> str:
        if not (offer := self.match.agreed.offer):
            return ""
        if offer.by != self._role:
            return f"{self._opponent} {_ASKS[offer.what]}."
        verb = "offered" if offer.what == DRAW else "asked for"
        return f"You have {verb} a {offer.what}. No answer yet."

    def result(self) -> GameResult:
        result, offer = super().result(), self.match.agreed.offer
        choices = [*result.choices, *self._answers_to_claim()]
        if offer and offer.by == self._role:
            choices = [*self._answers_to_claim(), *self.review_choices()]
        elif offer:
            choices.append(Choice("Decline", partial(self.match.send, "decline", offer.what)))
        gone = f"{self._opponent} has left." if self.match.link.left else ""
        news = " ".join(filter(None, (self._about_claims(), gone or self._about_offer())))
        return replace(
            result,
            choices=choices,
            suggestion=news or result.suggestion,
            score=self._score(self._role),
            may_change=True,
        )

    def chat(self) -> Chat | None:
        link, said = self.match.link, self.match.agreed.chat
        lines = [
            Text(f"{self._name(by)}: {words}", "muted" if by == self._role else "text", 13)
            for by, words in said[-_CHAT_LINES:]
        ]
        if link.status == "down" and said:
            lines.append(Text("What you say now is sent when the link returns.", "warning", 13))
        heard = [f"{self._opponent}: {words}" for by, words in said if by != self._role]
        return Chat(
            lines, partial(self.match.send, "chat"), MAX_CHAT, (len(heard), "".join(heard[-1:]))
        )
