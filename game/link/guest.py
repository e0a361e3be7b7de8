"""The guest: it calls the host, proposes its events, and checks all that the host logs."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.link import messages
from game.link.agreed_state import AgreedState
from game.link.channel import Channel, KeyExchange
from game.link.dialer import Dialer, RefusedError, greet
from game.link.invite import Endpoint, Invite
from game.link.link_thread import Timings
from game.link.messages import LinkError, LogEvent, Message, StatedRating
from game.link.peer import Peer
from game.link.seat import Seat, guest_seat_for
from rules import RulesError


def guest_seat(folder: Path, invite: Invite, name: str, rating: StatedRating = None) -> Seat:
    seat = guest_seat_for(folder, invite.code) or Seat(
        role="guest", name=name, code=invite.code, address="", port=0, token=secrets.token_hex(16)
    )
    seat.address, seat.port = invite.host, invite.port
    if not seat.terms:
        seat.rating = rating
    return seat


class Guest(Peer):
    def __init__(
        self, seat: Seat, folder: Path, timings: Timings, others: Sequence[Endpoint] = ()
    ) -> None:
        """`others` are more addresses that the host may be at."""
        super().__init__(seat, folder, timings)
        # In an event, the host's address comes later.
        known = [Endpoint(seat.address, seat.port)] if seat.address else []
        self.code, endpoints = seat.code, [*known, *others]
        self._dialer = Dialer(endpoints, timings, has_met=bool(seat.terms), match=seat.announced_as)

    def redirect(self, endpoint: Endpoint) -> None:
        self._soon(lambda: self._dialer.redirect(endpoint))

    # On the link's thread

    def _latest_state(self) -> AgreedState | None:
        """The player's own moves show at once; what needs both players waits for the host."""
        if not (agreed := self._agreed):
            return None
        for event in self.seat.pending:
            if event.kind != "accept" and not (event.kind == "offer" and agreed.offer):
                with suppress(RulesError):
                    agreed = agreed.after(event)
        return agreed

    def _is_delivered(self) -> bool:
        return not self.seat.pending

    async def _serve(self) -> None:
        self._fail(await self._dialer.keep_calling(self._pair, self._play, self._report))

    async def _pair(self, channel: Channel) -> messages.Welcome:
        seat, returning = self.seat, self.seat.terms is not None

        def join() -> messages.Join:
            if not returning:
                self._save()  # first, so that the token outlives a crash just after being seated
            return messages.Join(
                seat.token, seat.name, len(seat.log), messages.REVISION, seat.rating
            )

        exchange = KeyExchange("guest", seat.token if returning else seat.code, returning=returning)
        try:
            return await greet(channel, exchange, join)
        except RefusedError:
            if not returning:
                with suppress(OSError):
                    (self._folder / f"{seat.id}.json").unlink()
            raise

    async def _play(self, channel: Channel, welcome: messages.Welcome) -> None:
        self._accept_welcome(welcome)
        while len(self.seat.log) < welcome.total:
            self._apply(channel, await channel.receive())
        self._set_link(channel)
        for event in self.seat.pending:
            channel.send(messages.Propose(event))
        self._send_heartbeat()
        await self._receive_all(channel)

    def _on_heartbeat(self, beat: messages.Beat) -> None:
        self._watchers = beat.watchers
        super()._on_heartbeat(beat)

    def _accept_welcome(self, welcome: messages.Welcome) -> None:
        if welcome.revision < messages.OLDEST_REVISION:
            raise RefusedError("version", proven=True)
        if self.seat.terms and self.seat.terms != welcome.terms:
            raise RefusedError("records", proven=True)
        if not self.seat.terms:
            try:
                self._agreed = AgreedState.begin(welcome.terms)
            except RulesError:
                raise RefusedError("version", proven=True) from None
            self.seat.terms = welcome.terms
            self.seat.opponent = messages.clean_name(welcome.name, "Host")
            self.seat.opponent_rating = welcome.rating
            self._status = "down"
        self.seat.address, self.seat.port = self._dialer.endpoints[0]
        self.seat.announced_as = welcome.match if welcome.announced else ""

    def _submit(self, event: LogEvent) -> None:
        asked = [(each.kind, each.text) for each in self.seat.pending[-1:]]
        if event.kind in ("accept", "offer") and asked == [(event.kind, event.text)]:
            return  # pressed again, since nothing shows until the host answers
        self.seat.pending.append(event)
        self._publish()
        self._save()
        if self._channel:
            self._channel.send(messages.Propose(event))

    def _receive(self, channel: Channel, message: Message) -> None:
        self._apply(channel, message)
        self._publish()
        self._save()

    def _apply(self, channel: Channel, message: Message) -> None:
        seat = self.seat
        match message:
            case messages.Logged(index, event, digest) if index == len(seat.log) and self._agreed:
                if event.by == "guest" and event not in seat.pending:
                    raise LinkError("an event in this player's name that is not theirs")
                try:
                    agreed = self._agreed.after(event)
                except RulesError as error:
                    raise LinkError("an illegal event") from error
                channel.send(messages.Checked(index, agreed.digest))
                if digest and digest != agreed.digest:
                    raise RefusedError("records", proven=True)
                self._agreed = agreed
                seat.log.append(event)
                if event.by == "guest":
                    seat.pending = [each for each in seat.pending if each.serial > event.serial]
            case messages.Rejected(serial):
                kinds = [each.kind for each in seat.pending if each.serial == serial]
                seat.pending = [each for each in seat.pending if each.serial != serial]
                if kinds == ["claim"]:
                    self.notices.append("The game had already ended, so your claim does not count.")
                elif not (self._agreed and self._agreed.claims):  # a claim explains itself
                    self.notices.append(
                        "That crossed with your opponent's action, which came first."
                    )
            case messages.Refusal(why):
                raise RefusedError(why, proven=True)
            case _:
                raise LinkError("a message that a host does not send")
