"""An event, and each thing that can happen to it."""

import math
import os
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain, combinations, count
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.errors import UserError
from game.event.records import (
    MAX_NAME,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TITLE,
    Bye,
    Log,
    Number,
    Pairing,
    Plan,
    Player,
    Result,
    Word,
)
from rules.words import one_line

Pair = tuple[int, int]  # White's id and Black's
FULL = f"This event is full: it has room for {MAX_PLAYERS} players."


class Event(Struct, frozen=True):
    """Each change gives a new event, or raises UserError with a sentence for whoever asked."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    date: Word  # as in PGN
    plan: Plan
    players: tuple[Player, ...] = ()  # in order of id, with those who have left
    pairings: tuple[Pairing, ...] = ()
    byes: tuple[Bye, ...] = ()
    round: Number = 0  # the last that was paired; 1 throughout an arena
    last_pairing: Number = 0
    ends_at: float = 0  # when an arena stops pairing, by the organiser's `time.time()`
    is_closed: bool = False  # there will be no more pairings

    @classmethod
    def new(cls, plan: Plan) -> Self:
        plan.start()
        title = _clean(plan.title)[:MAX_TITLE] or Plan().title
        return cls(os.urandom(8).hex(), time.strftime("%Y.%m.%d"), replace(plan, title=title))

    def check(self) -> None:
        """What decoding leaves open. Raises ValueError, or RulesError for unknown rules."""
        self.plan.start()
        ids = range(1, len(self.players) + 1)
        if [player.id for player in self.players] != list(ids):
            raise ValueError("its players are out of order")
        if not self._paired.union(bye.player for bye in self.byes) <= set(ids):
            raise ValueError("it pairs a player who is not in it")
        if self.round > max(MAX_ROUNDS, len(self.pairings)):
            raise ValueError("it has more rounds than games")

    def player(self, player: int) -> Player:
        if not 0 < player <= len(self.players):
            raise UserError("That player is not in this event.")
        return self.players[player - 1]

    def pairing(self, pairing: int) -> Pairing:
        for each in reversed(self.pairings):
            if each.id == pairing:
                return each
        raise UserError("That game is not in this event.")

    @property
    def _paired(self) -> set[int]:
        return {player for each in self.pairings for player in each.players}

    @property
    def entrants(self) -> list[Player]:
        """Those in the standings: all but the removed, and those who left without a pairing."""
        paired = self._paired
        return [
            player
            for player in self.players
            if player.is_in or (player.status == "withdrawn" and player.id in paired)
        ]

    @property
    def _field(self) -> list[Player]:
        """Those who are in, and those who have had a pairing, even if they have been removed."""
        paired = self._paired
        return [player for player in self.players if player.is_in or player.id in paired]

    @property
    def active(self) -> list[Player]:
        return [player for player in self.players if player.is_in]

    @property
    def unfinished(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.result]

    def pairing_of(self, player: int) -> Pairing | None:
        """The game that a player is in, or is to play next."""
        return next((each for each in self.unfinished if player in each.players), None)

    def game_id(self, pairing: int) -> str:
        """The same on every computer, and unlike that of any other game."""
        return f"{self.id}-{pairing}"

    def unmet(self) -> list[Pair]:
        """The games that a round robin still owes. One with a player who has left is a forfeit."""
        met = {frozenset(each.players) for each in self.pairings}
        return [
            (first.id, second.id)
            for first, second in combinations(self._field, 2)
            if (first.is_in or second.is_in) and frozenset((first.id, second.id)) not in met
        ]

    @property
    def rounds(self) -> int:
        """In all. A round robin with late arrivals may turn out to need more."""
        if self.plan.format == "swiss":
            return self.plan.rounds
        owed = Counter(chain.from_iterable(unmet := self.unmet()))
        fewest = math.ceil(len(unmet) / max(1, len(owed) // 2))
        return self.round + max([fewest, *owed.values()])

    @property
    def has_more_rounds(self) -> bool:
        if self.is_closed:
            return False
        if not self.round or self.plan.format == "arena":
            return True
        return self.round < self.plan.rounds if self.plan.format == "swiss" else bool(self.unmet())

    @property
    def is_over(self) -> bool:
        return not self.unfinished and not self.has_more_rounds

    def seconds_left(self, now: float) -> float:
        return max(0, self.ends_at - now) if self.round else self.plan.minutes * 60

    def joined(
        self,
        name: str,
        emblem: str = "",
        profile: str = "",
        rating: tuple[float, float] | None = None,
    ) -> Self:
        """The newcomer is the last of the `players`."""
        self._require_more_games()
        self._require_room()
        player = Player(len(self.players) + 1, self._unused(name), emblem, profile, rating=rating)
        return replace(self, players=(*self.players, player))

    def _require_more_games(self) -> None:
        if self.round and not self.has_more_rounds:
            raise UserError("This event has no more games to pair.")

    def _require_room(self) -> None:
        if len(self.entrants) >= MAX_PLAYERS:
            raise UserError(FULL)

    def _unused(self, name: str) -> str:
        name = _clean(name) or "Guest"
        taken = {player.name.casefold() for player in self._field}
        endings = chain([""], (f" ({number})" for number in count(2)))
        names = (name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
        return next(name for name in names if name.casefold() not in taken)

    def withdrawn(self, player: int) -> Self:
        """A game that has begun is played out, and one that has not is forfeited."""
        if not (leaver := self.player(player)).is_in:
            return self
        pairing = self.pairing_of(player)
        event = self._with_player(replace(leaver, status="withdrawn"))
        return event._forfeited(pairing) if pairing and not pairing.has_begun else event

    def returned(self, player: int) -> Self:
        if (returner := self.player(player)).status == "removed":
            raise UserError("The organiser has removed you from this event.")
        if not self.pairing_of(player):
            self._require_more_games()
        if returner not in self.entrants:
            self._require_room()
            returner = replace(returner, name=self._unused(returner.name))
        return self._with_player(replace(returner, status="in"))

    def removed(self, player: int) -> Self:
        """For good. The opponents keep their points, and an unfinished game is forfeited."""
        event = self._with_player(replace(self.player(player), status="removed"))
        return event._forfeited(pairing) if (pairing := self.pairing_of(player)) else event

    def _forfeited(self, pairing: Pairing) -> Self:
        if self.plan.format == "arena" and not pairing.has_begun:
            return self._without([pairing])
        white, black = (self.player(player).is_in for player in pairing.players)
        return self.decided(pairing.id, "+/-" if white else "-/+" if black else "-/-")

    def with_round(self, pairs: Iterable[Pair], bye: int | None = None) -> Self:
        """Pairs that were drawn a moment ago will do: whoever has left since then forfeits."""
        self.require_next_round()
        event = replace(self, round=self.round + 1)
        if bye and self.player(bye).is_in:
            event = replace(event, byes=(*self.byes, Bye(event.round, bye)))
        for pair in pairs:
            event = event.with_pairing(pair, event.round)
        for pairing in event.unfinished:
            if not all(self.player(player).is_in for player in pairing.players):
                event = event._forfeited(pairing)
        return event

    def require_next_round(self) -> None:
        if self.unfinished:
            raise UserError("The next round is paired when every game has its result.")
        if not self.has_more_rounds:
            raise UserError("This event is over.")
        if len(self.active) < 2 and not (self.round and self.plan.format == "round-robin"):
            raise UserError("An event needs two players.")

    def with_pairing(self, pair: Pair, round: int) -> Self:
        """On the first free board."""
        taken = {each.board for each in self.unfinished}
        board = next(board for board in count(1) if board not in taken)
        pairing = Pairing(self.last_pairing + 1, round, board, *pair, aids=self.plan.aids)
        return replace(self, pairings=(*self.pairings, pairing), last_pairing=pairing.id)

    def allowing(self, what: Literal["chat", "aids"], is_allowed: bool) -> Self:
        """In the games that have not begun."""
        plan = replace(self.plan, **{what: is_allowed})
        pairings = (
            each if each.has_begun else replace(each, aids=plan.aids) for each in self.pairings
        )
        return replace(self, plan=plan, pairings=tuple(pairings))

    def closed(self) -> Self:
        """Games that have begun are played out, and the others are dropped.

        A round in which nobody has played is dropped whole, with its bye and its forfeits.
        """
        waiting = [pairing for pairing in self.unfinished if not pairing.has_begun]
        event = replace(self._without(waiting), is_closed=True)
        rest = [pairing for pairing in event.pairings if pairing.round == self.round]
        is_under_way = any(pairing.has_begun or pairing.was_played for pairing in rest)
        if self.plan.format == "arena" or not waiting or is_under_way:
            return event
        byes = tuple(bye for bye in self.byes if bye.round < self.round)
        return replace(event._without(rest), byes=byes, round=max(1, self.round - 1))

    def readied(self, pairing: int, player: int) -> Self:
        own = self._own(pairing, player)
        return self if own.result else self._with(replace(own, ready=own.ready | {player}))

    def begun(self, pairing: int) -> Self:
        white, black = self.pairing(pairing).players
        return self.readied(pairing, white).readied(pairing, black)

    def reported(self, pairing: int, player: int, log: Log) -> Self:
        """It counts once the opponent's log agrees. If that differs, the game is disputed."""
        own = self._own(pairing, player)
        if not own.has_begun:
            raise UserError("That game has not begun.")
        if own.log:
            return self
        reports = own.reports | {own.side(player): log}
        if reports.get("white") == reports.get("black"):
            return self.seen(pairing, log)
        return self._with(replace(own, reports=reports))

    def seen(self, pairing: int, log: Log) -> Self:
        """The organiser's computer saw the game end so."""
        if (old := self.pairing(pairing)).log:
            return self
        result = old.result if old.is_decided else log.result
        ready = frozenset(old.players)
        return self._with(replace(old, ready=ready, reports={}, log=log, result=result))

    def decided(self, pairing: int, result: Result) -> Self:
        """The organiser settles a dispute, corrects a result, or forfeits a no-show."""
        return self._with(replace(self.pairing(pairing), result=result, is_decided=True))

    def without_moves(self) -> Self:
        """Small enough to send to every player, and with the same standings."""

        def bare(log: Log) -> Log:
            return replace(log, moves=())

        pairings = (
            replace(each, log=None, reports={side: bare(log) for side, log in each.reports.items()})
            for each in self.pairings
        )
        return replace(self, pairings=tuple(pairings))

    def _own(self, pairing: int, player: int) -> Pairing:
        if player not in (found := self.pairing(pairing)).players:
            raise UserError("That is somebody else's game.")
        return found

    def _with(self, new: Pairing) -> Self:
        pairings = tuple(new if old.id == new.id else old for old in self.pairings)
        return replace(self, pairings=pairings)

    def _without(self, dropped: list[Pairing]) -> Self:
        return replace(self, pairings=tuple(each for each in self.pairings if each not in dropped))

    def _with_player(self, new: Player) -> Self:
        players = tuple(new if old.id == new.id else old for old in self.players)
        return replace(self, players=players)


def _clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", one_line(text[:1000])).split())
