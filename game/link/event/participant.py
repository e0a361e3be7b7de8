"""One window's end of an event. It has one player or several, and keeps their game going."""

import asyncio
import secrets
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.event.event import Event
from game.event.files import remove, stored_in
from game.link import discovery, messages
from game.link.channel import Channel, KeyExchange
from game.link.dialer import Dialer, RefusedError, greet
from game.link.event import identity, protocol
from game.link.event.files import TICKETS, InUseError, OwnFile, Ticket, TicketEntry
from game.link.event.own_game import OwnGame, seat_for
from game.link.invite import Endpoint
from game.link.link_thread import USUAL_TIMINGS, NetworkThread, Status, Timings
from game.link.messages import LinkError, Message, StatedRating, clean_name
from rules.words import one_line


class ParticipantView(NamedTuple):
    """All that the screen may look at. It is replaced whole, never changed."""

    status: Status = "waiting"
    problem: str = ""
    event: Event | None = None
    players: Mapping[int, str] = {}  # those at this window, each with the id of a profile
    connected: frozenset[int] = frozenset()
    ready: frozenset[int] = frozenset()
    game: OwnGame | None = None  # the latest


def saved_tickets(folder: Path, warn: Callable[[str], object]) -> list[tuple[Path, Event]]:
    tickets = stored_in(folder / TICKETS, Ticket, warn)
    return [(path, each.event) for path, each in tickets if each.event and not each.is_organisers]


class Participant(NetworkThread):
    def __init__(self, ticket: Ticket, file: OwnFile, timings: Timings) -> None:
        super().__init__(timings)
        self._ticket, self._file, self.notices = ticket, file, file.notices
        self.code, self.view = ticket.code, ParticipantView()
        self._status = "down" if ticket.event else "waiting"
        self._dialer = Dialer(
            ticket.endpoints,
            timings,
            has_met=bool(ticket.key),
            match=ticket.event.id if ticket.event and ticket.announced else "",
            service="" if ticket.is_organisers else discovery.EVENT,
        )
        self._channel: Channel | None = None
        self._has_entries = asyncio.Event()
        self._ready: frozenset[int] = frozenset()
        self._attendance = protocol.Attendance(frozenset(), frozenset())
        self._game: OwnGame | None = None
        self._sent: tuple[protocol.Presence, float] | None = None  # on this connection, and when
        self._reported: dict[int, Hashable] = {}  # likewise, by player

    # For the frame loop

    @staticmethod
    def join(
        folder: Path,
        endpoints: Sequence[Endpoint],
        code: str,
        entry: TicketEntry,
        timings: Timings = USUAL_TIMINGS,
    ) -> "Participant":
        """A player who gives the code again returns to their place."""
        warnings: list[str] = []
        for path, ticket in stored_in(folder / TICKETS, Ticket, warnings.append):
            names = [each.name for each in ticket.entries if each.profile == entry.profile]
            if ticket.code == code and names and not ticket.is_organisers:
                try:
                    return Participant.reopen(path, endpoints, timings)
                except InUseError:  # with another name, it is somebody else at a second window
                    if entry.name in names:
                        raise
        ticket = Ticket(code=code, endpoints=list(endpoints), entries=[entry])
        (file := OwnFile(ticket.path_in(folder))).notices.extend(warnings)
        return Participant(ticket, file, timings)

    @staticmethod
    def reopen(
        path: Path, endpoints: Sequence[Endpoint] = (), timings: Timings = USUAL_TIMINGS
    ) -> "Participant":
        with (file := OwnFile(path)).opened(Ticket) as ticket:
            ticket.endpoints[:0] = endpoints
            return Participant(ticket, file, timings)

    def enter(
        self, name: str, profile: str = "", emblem: str = "", rating: StatedRating = None
    ) -> None:
        """Another player at this window. A refusal comes as a notice."""
        self._soon(partial(self._enter, new_entry(name, profile, emblem, rating)))

    def set_ready(self, player: int, is_ready: bool) -> None:
        """For the player's next game. It is used up when any game begins at this window."""
        self._soon(partial(self._set_ready, player, is_ready))

    def withdraw(self, player: int, is_out: bool) -> None:
        self._soon(partial(self._withdraw, player, is_out))

    def redirect(self, endpoint: Endpoint) -> None:
        self._soon(partial(self._dialer.redirect, endpoint))

    def finish(self) -> None:
        super().finish()
        if self._game:
            self._game.finish()
        if not self._file.is_saved:
            self._file.write(self._ticket)
        self._file.release()

    # On the link's thread

    def _run(self) -> None:
        super()._run()
        for peer in self._game.peers.values() if self._game else ():
            peer.wait_closed()  # before another window may take the seat
        self._file.release()

    def _enter(self, entry: TicketEntry) -> None:
        ticket = self._ticket
        players = ticket.event.players if ticket.event else ()
        removed = {each.id for each in players if each.status == "removed"}
        profiles = {each.profile for each in ticket.entries if each.player not in removed}
        if entry.profile and entry.profile in profiles and not ticket.is_organisers:
            self.notices.append(f"{entry.name} has already entered this event.")
            return
        ticket.entries.append(entry)
        self._file.save(ticket)  # first, so that the token outlives a crash
        self._has_entries.set()
        if self._channel:
            self._channel.send(entry.message)

    def _set_ready(self, player: int, is_ready: bool) -> None:
        self._ready = self._ready | {player} if is_ready else self._ready - {player}
        self._catch_up()

    def _withdraw(self, player: int, is_out: bool) -> None:
        if self._channel:
            self._channel.send(protocol.Withdraw(player, is_out))
        else:
            self.notices.append("The organiser cannot be reached. Try again when the link is back.")

    async def _serve(self) -> None:
        self._reopen_game()
        if not self._ticket.entries:
            await self._has_entries.wait()
        problem = await self._dialer.keep_calling(self._pair, self._attend, self._report)
        self._fail(problem)

    async def _pair(self, channel: Channel) -> messages.Welcome:
        """No token is sent until the organiser has shown that it is one."""
        ticket = self._ticket
        exchange = KeyExchange("guest", ticket.key or ticket.code, returning=bool(ticket.key))
        knock = messages.Join(secrets.token_hex(16), "", 0, messages.REVISION)
        try:
            welcome = await greet(channel, exchange, lambda: knock)
        except RefusedError as refusal:  # anyone in the room could have sent it
            raise RefusedError(refusal.why, proven=False) from None
        proof = await channel.receive(protocol.from_organiser)
        if not (isinstance(proof, protocol.Proof) and self._is_organisers(proof, channel)):
            raise RefusedError("impostor", proven=False)
        ticket.key, ticket.announced = proof.key.hex(), welcome.announced
        return welcome

    def _is_organisers(self, proof: protocol.Proof, channel: Channel) -> bool:
        if key := self._ticket.key:
            return proof.key.hex() == key and identity.is_signed(proof, channel)
        return identity.is_signed(proof, channel) and identity.code_of(proof.key) == self.code

    async def _attend(self, channel: Channel, _: messages.Welcome) -> None:
        ticket, parts = self._ticket, protocol.Parts()
        ticket.endpoints = self._dialer.endpoints
        self._file.save(ticket)
        for entry in ticket.entries:
            channel.send(entry.message)
        self._channel, self._sent, self._reported = channel, None, {}
        try:
            while self._status != "failed":
                self._receive(await channel.receive(protocol.from_organiser), parts)
                self._catch_up()
        finally:
            self._channel = None
            if self._status == "up":
                self._status = "down"
                self._publish()

    def _receive(self, message: Message, parts: protocol.Parts) -> None:
        ticket = self._ticket
        match message:
            case protocol.Entered(token, player):
                for entry in ticket.entries:
                    if entry.token == token and entry.player != player:
                        entry.player = player
                        self._file.save(ticket)
            case protocol.Declined(token, why):
                self._declined(token, one_line(why))
            case protocol.Notice(text):
                self.notices.append(one_line(text))
            case protocol.Part():
                if event := parts.add(message):
                    self._take_event(event)
            case protocol.Seating() if ticket.event:
                self._sit(message, ticket.event)
            case protocol.Attendance() if ticket.event:
                self._attendance, self._status, self._problem = message, "up", ""
            case _:
                raise LinkError("a message that an organiser does not send")

    def _declined(self, token: str, why: str) -> None:
        ticket = self._ticket
        ticket.entries = [each for each in ticket.entries if each.token != token]
        if ticket.entries or ticket.is_organisers:
            self.notices.append(why)
            self._file.save(ticket)
        else:
            with suppress(OSError):
                remove(self._file.path)
            self._fail(why)
            self._closing.set()

    def _take_event(self, event: Event) -> None:
        ticket = self._ticket
        if self._game and all(each.id != self._game.pairing_id for each in event.pairings):
            self._drop_game()  # the organiser has gone back to an older save
        ticket.event = event
        self._file.save(ticket)

    # The game

    @property
    def _seats(self) -> Path:
        return self._file.path.with_suffix("")

    def _reopen_game(self) -> None:
        """It needs no organiser."""
        ticket = self._ticket
        if ticket.event and ticket.seats:
            self._game = OwnGame(ticket.event, ticket.pairing, self._seats, self.timings)
            try:
                for seat in ticket.seats:
                    self._game.take_again(seat, self.notices.append)
            except UserError as error:
                self.notices.append(str(error))

    def _drop_game(self) -> None:
        if game := self._game:
            game.close()
            with suppress(OSError):  # it has been told of already
                game.finish()  # which frees the port for the next
        self._game, self._reported, self._ticket.seats = None, {}, []

    def _sit(self, seating: protocol.Seating, event: Event) -> None:
        ticket = self._ticket
        if all(each.id != seating.pairing for each in event.pairings):
            raise LinkError("a seat in no game")
        if not self._game or self._game.pairing_id != seating.pairing:
            self._drop_game()
            self._game = OwnGame(event, seating.pairing, self._seats, self.timings)
            ticket.pairing, self._ready = seating.pairing, frozenset()
        if seating.role not in self._game.peers:
            seat = seat_for(seating, event)
            with suppress(OSError):  # the peer will try again, and say so
                seat.save(self._seats)
            ticket.seats = [each.seat.id for each in self._game.peers.values()] + [seat.id]
            self._file.save(ticket)
            try:
                self._game.take(seat)
            except UserError as error:
                self.notices.append(str(error))
        self._game.follow(seating)

    async def _keep_time(self) -> None:
        while True:
            self._catch_up()
            await asyncio.sleep(self.timings.heartbeat / 5)

    def _catch_up(self) -> None:
        """Tell the organiser and the screen whatever is new."""
        game, now = self._game, time.monotonic()
        if game and self._ticket.event:
            game.poll(self._ticket.event)
        if channel := self._channel:
            presence = game.presence(self._ready) if game else protocol.Presence(self._ready)
            if not self._sent or presence != self._sent[0] or now > self._sent[1]:
                self._sent = presence, now + self.timings.heartbeat
                channel.send(presence)
            if game and self._status == "up":
                self._report_endings(game, channel)
        self._publish()

    def _report_endings(self, game: OwnGame, channel: Channel) -> None:
        for player, ending, peer in game.endings():
            if self._reported.get(player) != ending:
                self._reported[player] = ending
                log = [each for each in peer.log_so_far() if each.kind != "chat"]
                channel.send(protocol.Account(game.pairing_id, player, len(log)))
                for index, event in enumerate(log):
                    channel.send(messages.Logged(index, event, ""))

    def _leave(self) -> None:
        if self._channel:
            self._channel.close()
        if self._game:
            self._game.close()

    def _publish(self) -> None:
        event, game, present = self._ticket.event, self._game, self._attendance
        known = range(1, len(event.players) + 1) if event else ()
        own = {each.player: each.profile for each in self._ticket.entries if each.player in known}
        if game:
            game.profiles = own
        is_up = self._status == "up"
        view = ParticipantView(
            self._status,
            self._problem,
            event,
            own,
            present.connected if is_up else frozenset(),
            (present.ready.difference(own) if is_up else frozenset()) | self._ready,
            game if game and game.can_be_shown else None,
        )
        if view != self.view:
            self.view = view


def new_entry(
    name: str, profile: str = "", emblem: str = "", rating: StatedRating = None
) -> TicketEntry:
    return TicketEntry(secrets.token_hex(16), clean_name(name, "Guest"), emblem, profile, rating)
