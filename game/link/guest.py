"""The guest: it calls the host, proposes its events, and checks all that the host logs."""

import asyncio
import secrets
from contextlib import suppress
from pathlib import Path

from game.link import messages
from game.link.agreed_state import AgreedState
from game.link.channel import CONNECTION_ERRORS, Channel, Pairing, WrongKeyError
from game.link.invite import Invite
from game.link.messages import Event, LinkError, Message
from game.link.peer import Peer
from game.link.seat import Seat, guest_seat_for
from rules import RulesError

PROBLEMS = {
    "version": "The host has a different version of the game. Update both to the same one.",
    "code": "Wrong code. Check it with the host and try again.",
    "throttled": "Too many wrong codes. Wait ten seconds and try again.",
    "full": "That game is full: another guest has the seat. Ask the host for a new game.",
    "replaced": "Another window has taken this seat. Go on playing there.",
    "records": "The two records of this game disagree, so it cannot go on. Host a new one.",
    "stranger": "Another game answers at the host's address.",
}
_ADVICE = "Check the address, that the host is waiting, and that its firewall lets the game in."
_DROPPED = (ConnectionResetError, BrokenPipeError, EOFError, LinkError)
_FIRST_TRIES = 3  # a cut in the first handshake is worth trying again


class _RefusedError(LinkError):
    def __init__(self, why: str, *, proven: bool) -> None:
        self.why, self.proven = why, proven  # one sent in the clear could be anybody's


def guest_seat(folder: Path, invite: Invite, name: str) -> Seat:
    seat = guest_seat_for(folder, invite.code) or Seat(
        role="guest", name=name, code=invite.code, address="", port=0, token=secrets.token_hex(16)
    )
    seat.address, seat.port = invite.host, invite.port
    return seat


class Guest(Peer):
    def _state_to_show(self) -> AgreedState | None:
        """The player's own moves show at once; what needs both players waits for the host."""
        if not (agreed := self._agreed):
            return None
        for event in self.seat.pending:
            if event.kind != "accept" and not (event.kind == "offer" and agreed.offer):
                with suppress(RulesError):
                    agreed = agreed.after(event)
        return agreed

    async def _serve(self) -> None:
        tries = 0
        while self._status != "failed":
            tries += 1
            try:
                await self._connect()
            except _RefusedError as refusal:
                if refusal.proven or not self.seat.terms:
                    self._fail(PROBLEMS[refusal.why])
                else:
                    self._report(PROBLEMS["version" if refusal.why == "version" else "stranger"])
            except CONNECTION_ERRORS as error:
                answered = isinstance(error, _DROPPED)
                if not self.seat.terms and (not answered or tries >= _FIRST_TRIES):
                    self._fail(f"No answer from {self.seat.address}:{self.seat.port}. {_ADVICE}")
            await asyncio.sleep(self._timings.retry)

    def _report(self, problem: str) -> None:
        self._problem = problem
        self._publish()

    async def _connect(self) -> None:
        async with asyncio.timeout(self._timings.timeout):
            streams = await asyncio.open_connection(self.seat.address, self.seat.port)
        channel = Channel(*streams, self._timings.timeout)
        try:
            total = self._accept_welcome(await self._pair(channel))
            while len(self.seat.log) < total:
                self._apply(channel, await channel.receive())
            self._save()
            self._set_link(channel)
            for event in self.seat.pending:
                channel.send(messages.Propose(event))
            await self._receive_all(channel)
        finally:
            channel.close()

    async def _pair(self, channel: Channel) -> messages.Welcome:
        seat, returning = self.seat, self.seat.terms is not None
        pairing = Pairing("guest", seat.token if returning else seat.code, returning=returning)
        channel.send(pairing.hello)
        answer, proven = await channel.receive(), False
        if isinstance(answer, messages.Hello):
            pairing.finish(channel, answer)
            if not returning:
                self._save()  # first, so that the token outlives a crash just after being seated
            channel.send(messages.Join(seat.token, seat.name, len(seat.log)))
            frame = await channel.frame()
            try:
                answer, proven = channel.read(frame), True
            except WrongKeyError:
                answer = messages.decode(frame)
        if isinstance(answer, messages.Refusal):
            if not returning:
                with suppress(OSError):
                    (self._folder / f"{seat.id}.json").unlink()
            raise _RefusedError(answer.why, proven=proven)
        if not proven or not isinstance(answer, messages.Welcome):
            raise LinkError("no welcome")
        return answer

    def _accept_welcome(self, welcome: messages.Welcome) -> int:
        if self.seat.terms and self.seat.terms != welcome.terms:
            raise _RefusedError("records", proven=True)
        if not self.seat.terms:
            try:
                self._agreed = AgreedState.begin(welcome.terms)
            except RulesError:
                raise _RefusedError("version", proven=True) from None
            self.seat.terms = welcome.terms
            self.seat.opponent = messages.clean_name(welcome.name, "Host")
            self._status = "down"
        return welcome.total

    def _submit(self, event: Event) -> None:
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
                    raise _RefusedError("records", proven=True)
                self._agreed = agreed
                seat.log.append(event)
                if event.by == "guest":
                    seat.pending = [each for each in seat.pending if each.serial > event.serial]
            case messages.Rejected(serial):
                seat.pending = [each for each in seat.pending if each.serial != serial]
                self.notices.append("That crossed with your opponent's action, which came first.")
            case messages.Refusal(why):
                raise _RefusedError(why, proven=True)
            case _:
                raise LinkError("a message that a host does not send")
