"""What a log of events amounts to. Both sides work it out alike, each with its own rules."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from game.link.messages import LogEvent, Role, Terms
from game.match.clock import TimeControl, Times
from rules import Game, Outcome, RulesError
from rules.limits import MAX_PLIES
from rules.position import SIDES, Side, opponent
from rules.words import one_line

MAX_EVENTS, MAX_CHATS = 50_000, 500
DRAW, TAKE_BACK, REMATCH = "draw", "take-back", "rematch"
WIN = "win"  # a claim is for this or for a draw


class Offer(NamedTuple):
    what: str
    by: Role


class Claim(NamedTuple):
    by: Role
    winner: Side | None


def other(role: Role) -> Role:
    return "guest" if role == "host" else "host"


@dataclass(frozen=True)
class AgreedState:
    terms: Terms
    game: Game
    times: tuple[Times, ...]  # at each position
    round: int = 0
    offer: Offer | None = None
    chat: tuple[tuple[Role, str], ...] = ()
    events: int = 0
    claims: tuple[Claim, ...] = ()  # the first has ended this game, and a second contests that
    finished: tuple[AgreedState, ...] = field(default=(), compare=False, repr=False)  # each round

    @staticmethod
    def begin(terms: Terms) -> AgreedState:
        seconds = terms.clock[0] if terms.clock else 0
        game = Game.start(terms.rules, terms.fen, terms.options)
        return AgreedState(terms, game, (dict.fromkeys(SIDES, seconds),))

    @property
    def control(self) -> TimeControl | None:
        return TimeControl(*self.terms.clock) if self.terms.clock else None

    def side(self, role: Role) -> Side:
        swapped = (role == "guest") ^ (self.round % 2 == 1)
        return opponent(self.terms.host_side) if swapped else self.terms.host_side

    @property
    def is_disputed(self) -> bool:
        return len({claim.winner for claim in self.claims}) > 1

    def score(self, role: Role) -> float:
        """Over the whole match. A disputed game counts for neither player."""
        points = 0.0
        for state in (*self.finished, self):
            if (outcome := state.game.outcome()) and not state.is_disputed:
                points += outcome.winner == state.side(role) if outcome.winner else 0.5
        return points

    @cached_property
    def digest(self) -> str:
        game = self.game
        ending = (outcome := game.outcome()) and f"{outcome.winner} {outcome.reason}"
        state = f"{self.round} {len(game.moves)} {game.fen()} {ending}"
        return sha256(state.encode()).hexdigest()[:16]

    def after(self, event: LogEvent) -> AgreedState:
        """Raises RulesError if the event is illegal, out of turn, or overtaken by another."""
        if self.events >= MAX_EVENTS:
            raise RulesError("This match is too long to go on. Host a new one.")
        return replace(self._applied(event), events=self.events + 1)

    def _applied(self, event: LogEvent) -> AgreedState:
        side = self.side(event.by)
        if event.kind == "chat":
            if self.terms.event and not self.terms.event.chat:
                raise RulesError("The organiser has turned the chat off.")
            if sum(by == event.by for by, _ in self.chat) >= MAX_CHATS:
                raise RulesError("That is all the chat that one match can hold.")
            return replace(self, chat=(*self.chat, (event.by, one_line(event.text).strip())))
        about_position = event.kind in ("move", "flag") or event.text == TAKE_BACK
        if event.round != self.round or (about_position and event.seen != self.digest):
            raise RulesError("The game had moved on before that arrived.")
        match event.kind:
            case "move":
                return self._moved(event)
            case "resign":
                return replace(self, game=self.game.resign(side), offer=None)
            case "flag":
                if not self.control or side != self.game.turn:
                    raise RulesError("That clock is not running.")
                return replace(self, game=self.game.time_out(side), offer=None)
            case "claim":
                return self._claimed(event)
            case "offer":
                return self._offered(Offer(event.text, event.by))
        if self.offer != Offer(event.text, other(event.by)):
            raise RulesError("That offer no longer stands.")
        return self._accepted(self.offer) if event.kind == "accept" else replace(self, offer=None)

    def _moved(self, event: LogEvent) -> AgreedState:
        side, control = self.side(event.by), self.control
        if side != self.game.turn:
            raise RulesError("It is not your turn.")
        if len(self.game.moves) >= MAX_PLIES:
            raise RulesError(f"A game has at most {MAX_PLIES:,} plies.")
        if event.left > self.times[-1][side]:
            raise RulesError("A clock cannot run backward.")
        game = self.game.play(event.text)
        left = event.left + (control.increment if control and game.turn != side else 0)
        stands = self.offer == Offer(DRAW, event.by) and not game.outcome()  # a move declines one
        times = (*self.times, self.times[-1] | {side: left})
        return replace(self, game=game, times=times, offer=self.offer if stands else None)

    def _claimed(self, event: LogEvent) -> AgreedState:
        outcome = claimed_outcome(self, event)
        claims = (*self.claims, Claim(event.by, outcome.winner))
        if [claim.by for claim in self.claims] == [other(event.by)]:
            return replace(self, claims=claims)
        if self.game.outcome():
            raise RulesError("The game is over.")
        return replace(self, game=self.game.with_outcome(outcome), claims=claims, offer=None)

    def _offered(self, offer: Offer) -> AgreedState:
        over = self.game.outcome() is not None
        if self.terms.event and offer.what in (REMATCH, TAKE_BACK):
            raise RulesError(f"A game in an event has no {offer.what}.")
        if offer.what not in ((REMATCH,) if over else (DRAW, TAKE_BACK)):
            raise RulesError("The game is over." if over else "That cannot be offered now.")
        if offer.what == TAKE_BACK and self._last_move_of(offer.by) is None:
            raise RulesError("You have no move to take back.")
        if self.offer == Offer(offer.what, other(offer.by)) and offer.what != TAKE_BACK:
            return self._accepted(offer)  # the two crossed, and both want the same
        if self.offer:
            raise RulesError("An offer is already waiting for an answer.")
        return replace(self, offer=offer)

    def _last_move_of(self, role: Role) -> int | None:
        plies = reversed(range(len(self.game.moves)))
        return next(
            (ply for ply in plies if self.game.positions[ply].turn == self.side(role)), None
        )

    def _accepted(self, offer: Offer) -> AgreedState:
        if offer.what == DRAW:
            return replace(self, game=self.game.agree_draw(), offer=None)
        ply = (self._last_move_of(offer.by) or 0) if offer.what == TAKE_BACK else 0
        game, times = self.game.rewound(ply), self.times[: ply + 1]
        rewound = replace(self, game=game, times=times, offer=None)
        if offer.what == TAKE_BACK:
            return rewound
        finished = (*self.finished, replace(self, offer=None, finished=()))
        return replace(rewound, round=self.round + 1, claims=(), finished=finished)


def claimed_outcome(state: AgreedState, claim: LogEvent) -> Outcome:
    if claim.text not in (WIN, DRAW):
        raise RulesError("A claim is for a win or a draw.")
    return Outcome(state.side(claim.by) if claim.text == WIN else None, "abandoned")
