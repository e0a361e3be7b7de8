"""The game that a participant's window is playing: one seat, or both."""

import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path

from game.errors import UserError
from game.event.event import Event
from game.event.exports import ruling
from game.event.records import Pairing
from game.link import listener, messages
from game.link.addresses import LOOPBACK
from game.link.agreed_state import other
from game.link.event import protocol
from game.link.guest import Guest
from game.link.host import Host
from game.link.invite import DEFAULT_PORT, Endpoint
from game.link.link_thread import Timings
from game.link.peer import Peer
from game.link.seals import digests
from game.link.seat import Seat, load_seat
from game.storage.spares import DamagedError, read_or_spare
from rules import RulesError

GAME_PORT = DEFAULT_PORT + 1  # the event has the usual one, and a firewall needs a known number


def seat_for(seating: protocol.Seating, event: Event) -> Seat:
    pairing, is_host = event.pairing(seating.pairing), seating.role == "host"
    own, opponent = (event.player(each).name for each in pairing.players[:: 1 if is_host else -1])
    return Seat(
        role=seating.role,
        name=own,
        opponent=opponent,
        code="",  # only the token opens the seat
        token=seating.token,
        watch_code=seating.watch_code,
        seal_key=seating.seal_key,
        terms=seating.terms,
        address=(seating.bind or listener.EVERYWHERE) if is_host else "",
        port=GAME_PORT,
        announce=seating.announce,
        stayed=True,  # so that an opponent who never comes can be claimed against
    )


class OwnGame:
    def __init__(self, event: Event, pairing_id: int, folder: Path, timings: Timings) -> None:
        self.event, self.pairing_id = event, pairing_id
        self.peers: dict[messages.Role, Peer] = {}  # replaced, never changed
        self.profiles: Mapping[int, str] = {}  # of the players at this window
        self._folder, self._timings = folder, timings
        self._began_at = time.monotonic()
        self._has_linked = self._accepts_claim = False
        self._endpoints: list[Endpoint] = []

    # For the frame loop

    @property
    def pairing(self) -> Pairing:
        return self.event.pairing(self.pairing_id)

    @property
    def players(self) -> tuple[int, ...]:
        """Those at this window."""
        return tuple(map(self._player, self.peers))

    @property
    def first_peer(self) -> Peer:
        return next(iter(self.peers.values()))

    @property
    def is_over(self) -> bool:
        shown = (peer.link.agreed for peer in self.peers.values())
        return bool(self.pairing.result) or any(each and each.game.outcome() for each in shown)

    def accept_claim(self) -> None:
        """The player has seen the opponent's claim, if there is one, and has not answered it."""
        self._accepts_claim = True

    # For the participant

    def _player(self, role: messages.Role) -> int:
        return self.pairing.players[role == "guest"]

    @property
    def can_be_shown(self) -> bool:
        """Not in the moment before the first meeting, which would look like a broken link."""
        peers = self.peers.values()
        self._has_linked |= any(peer.link.status == "up" or peer.seat.log for peer in peers)
        is_late = time.monotonic() > self._began_at + self._timings.timeout
        return bool(peers) and (self._has_linked or is_late)

    def take(self, seat: Seat) -> None:
        """Raises UserError if the seat cannot be played from."""
        try:
            self._start(self._peer(seat))
        except RulesError as error:
            raise UserError(f"This game cannot be played here: {error}") from None

    def take_again(self, seat: str, warn: Callable[[str], object]) -> None:
        """From its file or the spare. Raises UserError if neither will do."""

        def read(copy: Path) -> Peer:
            try:
                return self._peer(load_seat(copy))
            except RulesError as error:
                raise DamagedError(error) from None

        self._start(read_or_spare(self._folder / f"{seat}.json", "Your seat's file", read, warn))

    def _start(self, peer: Peer) -> None:
        self.peers = self.peers | {peer.seat.role: peer}
        peer.start()

    def _peer(self, seat: Seat) -> Peer:
        if seat.role == "guest":
            return Guest(seat, self._folder, self._timings)
        try:
            return Host(seat, self._folder, self._timings)
        except UserError:  # it was bound to an address that has gone; the organiser gives another
            seat.address = LOOPBACK
            return Host(seat, self._folder, self._timings)

    def follow(self, seating: protocol.Seating) -> None:
        peer = self.peers.get(seating.role)
        if isinstance(peer, Host):
            peer.listen_on(seating.bind or listener.EVERYWHERE)
        elif "host" not in self.peers:
            self._call(protocol.endpoints_of(seating.hosts, seating.port))

    def _call(self, endpoints: list[Endpoint]) -> None:
        if isinstance(guest := self.peers.get("guest"), Guest) and endpoints != self._endpoints:
            self._endpoints = endpoints
            for endpoint in reversed(endpoints):
                guest.redirect(endpoint)

    def poll(self, event: Event) -> None:
        self.event = event
        if isinstance(host := self.peers.get("host"), Host):
            self._call([host.inward])
        if self.pairing.result:
            outcome = ruling(self.pairing)
            for peer in self.peers.values():
                if peer.seat.ruling != outcome:
                    peer.rule(outcome)

    def presence(self, ready: frozenset[int]) -> protocol.Presence:
        presence = protocol.Presence(ready, self.pairing_id)
        for role, peer in self.peers.items():
            presence.heard = dict(digests(peer.seat.log)).get(other(role), "")
            if isinstance(peer, Host):
                first = peer.invites[: protocol.MOST_ADDRESSES]
                presence.hosts, presence.port = tuple(each.host for each in first), first[0].port
        return presence

    def endings(self) -> Iterator[tuple[int, Hashable, Peer]]:
        """Each player here who has a finished game to report, and what tells it from another."""
        for role, peer in self.peers.items():
            link = peer.link
            may_answer = link.claim_at is not None and not self._accepts_claim
            if link.agreed and link.agreed.game.outcome() and not may_answer:
                yield self._player(role), (link.agreed.digest, link.agreed.claims), peer

    def close(self) -> None:
        for peer in self.peers.values():
            peer.close()

    def finish(self) -> None:
        for peer in self.peers.values():
            peer.finish()
