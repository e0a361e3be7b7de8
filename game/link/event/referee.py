"""Starting the games of an event, watching them, and deciding when a result counts.

Two logs that agree count at once. So does one proven log in which its own player loses, and a
proven ending that was watched, unless it is a claim. Any other proven log counts once the opponent
has been silent for as long as a claim takes.

A log is proven if each event has its player's seal, and it begins as each player's own does, as far
as the last event heard from the other. So nobody can add to a game, or leave a part of it out.
"""

import secrets
import time
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.event.event import Event
from game.event.exports import ruling
from game.event.records import Log, Pairing
from game.link import messages
from game.link.agreed_state import AgreedState, other
from game.link.event.files import Table
from game.link.event.protocol import Presence, endpoints_of
from game.link.link_thread import Timings
from game.link.messages import EventTerms, Role, Terms
from game.link.seals import digests, is_sealed
from game.link.watcher import Watcher
from rules.position import Side

SIDE: dict[Role, Side] = {"host": "white", "guest": "black"}


def role_of(pairing: Pairing, player: int) -> Role:
    return "host" if player == pairing.white else "guest"


def _log_of(agreed: AgreedState, role: Role, pairing: Pairing) -> Log | None:
    """None if the game goes on. Where both have claimed, each player stands by their own claim."""
    if not agreed.game.outcome():
        return Log.of(agreed.game.with_outcome(ruling(pairing))) if pairing.result else None
    log = Log.of(agreed.game)
    return next((replace(log, winner=won) for by, won in agreed.claims if by == role), log)


class LiveBoard:
    """What is known of a game while it is played."""

    def __init__(self) -> None:
        self.hosts: tuple[str, ...] = ()
        self.port = 0
        self.watcher: Watcher | None = None
        self.heard: dict[Role, str] = {}  # as in each player's `Presence`
        self.heard_at: dict[Role, float] = dict.fromkeys(SIDE, time.monotonic())
        self.doubted = 0  # the length of the watched log, when it was last found wanting


class Referee:
    def __init__(self, tables: dict[int, Table], timings: Timings) -> None:
        self.tables, self._timings = tables, timings
        self.boards: Mapping[int, LiveBoard] = {}  # of the live games; replaced, never changed

    def begin(self, event: Event, pairing: Pairing) -> Event:
        plan, start = event.plan, event.plan.start()
        terms = Terms(
            plan.rules, start.fen(), "white", plan.clock, start.options, EventTerms(plan.chat)
        )
        token, watch_code, hosts, guests = (secrets.token_hex(16) for _ in range(4))
        self.tables[pairing.id] = Table(terms, token, watch_code, {"host": hosts, "guest": guests})
        return event.begun(pairing.id)

    def follow(self, event: Event) -> None:
        """Forget the games that are settled, and stop watching those that are not being played."""
        wanted = {each.id for each in event.pairings if not each.log}
        for pairing in self.tables.keys() - wanted:
            del self.tables[pairing]
        live = [each.id for each in event.unfinished if each.is_live and each.id in self.tables]
        before, self.boards = self.boards, {id: self.boards.get(id) or LiveBoard() for id in live}
        for pairing, board in before.items():
            if board.watcher and pairing not in self.boards:
                board.watcher.close()

    def close(self) -> None:
        for board in self.boards.values():
            if board.watcher:
                board.watcher.close()

    def hear(self, pairing: int, role: Role, presence: Presence) -> bool:
        """True if the host is at a new address."""
        board, table = self.boards[pairing], self.tables[pairing]
        if self._is_silent(pairing, role):  # perhaps the whole network was down
            board.heard_at[other(role)] = time.monotonic()
        board.heard_at[role] = time.monotonic()
        if board.heard.get(role, presence.heard) != presence.heard:
            table.proven.discard(role)  # the game has gone on since that player's log
        board.heard[role] = presence.heard
        where = presence.hosts, presence.port
        if role != "host" or not all(where) or where == (board.hosts, board.port):
            return False
        endpoints = endpoints_of(*where)
        board.hosts, board.port = where
        if not board.watcher:
            board.watcher = Watcher([], table.watch_code, self._timings, table.terms)
            board.watcher.start()
        for endpoint in reversed(endpoints):
            board.watcher.redirect(endpoint)
        return True

    def take_account(
        self,
        event: Event,
        pairing: Pairing,
        player: int,
        log: Sequence[messages.LogEvent],
        agreed: AgreedState,
    ) -> Event:
        """`agreed` is what the player's log amounts to."""
        role, table = role_of(pairing, player), self.tables.get(pairing.id)
        if not (table and (own := _log_of(agreed, role, pairing))):
            return event
        event = event.reported(pairing.id, player, own)
        table.proven.discard(role)
        if not self._is_proven(pairing.id, log):
            return event
        table.proven.add(role)
        winners = {each.winner for each in event.pairing(pairing.id).reports.values()}
        return event.seen(pairing.id, own) if winners == {SIDE[other(role)]} else event

    def settled(self, event: Event) -> Event:
        """With the results that need no more waiting for."""
        for id, board in self.boards.items():
            if log := self._watched(id, board) or self._unopposed(event.pairing(id)):
                event = event.seen(id, log)
        return event

    def _watched(self, pairing: int, board: LiveBoard) -> Log | None:
        agreed = board.watcher and board.watcher.link.agreed
        if not (board.watcher and agreed and agreed.game.outcome()) or agreed.claims:
            return None
        if agreed.events == board.doubted:
            return None
        if "guest" not in board.heard and not self._is_silent(pairing, "guest"):
            return None
        if self._is_proven(pairing, board.watcher.log[: agreed.events]):
            return Log.of(agreed.game)
        board.doubted = agreed.events
        return None

    def _unopposed(self, pairing: Pairing) -> Log | None:
        for role in self.tables[pairing.id].proven:
            if self._is_silent(pairing.id, other(role)):
                return pairing.reports.get(SIDE[role])
        return None

    def _is_silent(self, pairing: int, role: Role) -> bool:
        timings, has_clock = self._timings, self.tables[pairing].terms.clock
        wait = timings.claim if has_clock else timings.claim_without_clock
        return time.monotonic() > self.boards[pairing].heard_at[role] + wait

    def _is_proven(self, pairing: int, log: Sequence[messages.LogEvent]) -> bool:
        keys, serials = self.tables[pairing].seal_keys, dict.fromkeys(SIDE, 0)
        for event in (each for each in log if each.kind != "chat"):
            if event.serial <= serials[event.by] or not is_sealed(event, keys[event.by]):
                return False
            serials[event.by] = event.serial
        heard = board.heard.values() if (board := self.boards.get(pairing)) else ()
        return set(heard) <= {"", *(digest for _, digest in digests(log))}
