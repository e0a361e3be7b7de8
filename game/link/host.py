"""The host: it admits one guest, and puts both players' events in order."""

import asyncio
import secrets
import socket
import time
from contextlib import suppress
from pathlib import Path

import ifaddr

from game.errors import UserError
from game.link import discovery, messages
from game.link.agreed_state import AgreedState
from game.link.channel import CONNECTION_ERRORS, RULE_VERSIONS, Channel, Pairing, WrongKeyError
from game.link.invite import Invite
from game.link.messages import Event, LinkError, Message
from game.link.peer import Peer, Timings
from game.link.seat import Seat
from rules import RulesError

EVERYWHERE = "0.0.0.0"
FREE_GUESSES, GUESS_SECONDS = 5, 10  # for each address; after those, one every so often
_MOST_UNPAIRED = 32
_USUAL_TIMINGS = Timings()


def listen(address: str, port: int, *, or_any: bool) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except (OSError, UnicodeError) as error:
        if or_any and port:
            return listen(address, 0, or_any=False)
        cause = "no such address"
        if isinstance(error, OSError) and (error.errno or 0) > 0:  # the resolver's are negative
            # Not os.strerror: it does not know the numbers that Windows gives to socket errors.
            cause = str(error.strerror).partition(" (while")[0]
        raise UserError(f"Cannot listen on {address!r}, port {port}: {cause}.") from None


def own_addresses() -> list[str]:
    """Those that a guest is likeliest to reach come first."""
    found = [
        each.ip
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    outward = [ip for ip in found if not ip.startswith("127.")]
    return sorted(
        outward, key=lambda ip: (ip.startswith("169.254."), not ip.startswith("192.168."))
    ) or ["127.0.0.1"]


class Host(Peer):
    def __init__(
        self,
        seat: Seat,
        folder: Path,
        timings: Timings = _USUAL_TIMINGS,
        *,
        port_is_fixed: bool = False,
    ) -> None:
        super().__init__(seat, folder, timings)
        self._socket = listen(seat.address, seat.port, or_any=not port_is_fixed)
        bound, seat.port = self._socket.getsockname()
        addresses = own_addresses() if bound == EVERYWHERE else [bound]
        self.invites = [Invite(address, seat.port, seat.code) for address in addresses]
        self._unpaired: dict[Channel, str] = {}  # the unpaired, oldest first, with addresses
        self._throttled_until: dict[str, float] = {}
        self._digests: dict[int, str] = {}  # sent, and not yet checked by the guest
        self._seated = asyncio.Event()

    @property
    def _logged(self) -> AgreedState:
        assert self._agreed, "a host always has terms"
        return self._agreed

    async def _serve(self) -> None:
        server = await asyncio.start_server(self._on_connection, sock=self._socket)
        try:
            if self.seat.announce and not self.seat.token:
                await self._announce()
            await asyncio.Future()
        finally:
            server.close()
            for channel in self._unpaired:
                channel.close()

    async def _announce(self) -> None:
        try:
            async with discovery.announced(self.seat.name, self._logged.terms, self.invites):
                await self._seated.wait()
        except discovery.FAILURES:
            self.notices.append("The game could not be announced. Your guest can type the address.")

    async def _on_connection(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        channel = Channel(reader, writer, self._timings.timeout)
        address = (writer.get_extra_info("peername") or [""])[0]
        self._unpaired[channel] = address
        if len(self._unpaired) > _MOST_UNPAIRED:
            self._evict()
        try:
            with suppress(*CONNECTION_ERRORS, asyncio.CancelledError):
                join = await self._pair(channel, address)
                self._unpaired.pop(channel, None)
                if join and self._admit(channel, join):
                    await self._receive_all(channel)
        finally:
            self._unpaired.pop(channel, None)
            channel.close()

    def _evict(self) -> None:
        """The oldest from the address that holds most, so that idlers cannot crowd a guest out."""
        addresses = list(self._unpaired.values())
        channel = max(self._unpaired, key=lambda each: addresses.count(self._unpaired[each]))
        del self._unpaired[channel]
        channel.close()

    async def _pair(self, channel: Channel, address: str) -> messages.Join | None:
        hello, rules = await channel.receive(), self._logged.terms.rules
        if not isinstance(hello, messages.Hello):
            raise LinkError("no hello")
        if hello.protocol != messages.PROTOCOL or hello.rules.get(rules) != RULE_VERSIONS[rules]:
            channel.send(messages.Refusal("version"))
            return None
        # A token is too long to guess, so a seated guest is never made to wait for others' tries.
        secret = (self.seat.token or secrets.token_hex()) if hello.returning else self.seat.code
        pairing = Pairing("host", secret, returning=hello.returning)
        channel.send(pairing.hello)
        pairing.finish(channel, hello)
        frame = await channel.frame()
        if not hello.returning and self._throttled_until.get(address, 0) > time.monotonic():
            channel.send(messages.Refusal("throttled"), plain=True)
            return None
        try:
            join = channel.read(frame)
        except WrongKeyError:
            if not hello.returning:
                rested = time.monotonic() - (FREE_GUESSES - 1) * GUESS_SECONDS
                until = max(self._throttled_until.get(address, rested), rested)
                self._throttled_until[address] = until + GUESS_SECONDS
            channel.send(messages.Refusal("code"), plain=True)
            return None
        return join if isinstance(join, messages.Join) else None

    def _admit(self, channel: Channel, join: messages.Join) -> bool:
        seat = self.seat
        if seat.token and not secrets.compare_digest(seat.token.encode(), join.token.encode()):
            channel.send(messages.Refusal("full"))
            return False
        if join.known > len(seat.log):
            channel.send(messages.Refusal("records"))
            return False
        if not seat.token:
            seat.token, seat.opponent = join.token, messages.clean_name(join.name, "Guest")
            self._save()
            self._seated.set()
        if self._channel:
            self._channel.send(messages.Refusal("replaced"))
        channel.send(messages.Welcome(self._logged.terms, seat.name, len(seat.log)))
        for index in range(join.known, len(seat.log)):
            digest = self._logged.digest if index == len(seat.log) - 1 else ""
            channel.send(messages.Logged(index, seat.log[index], digest))
        self._digests = {len(seat.log) - 1: self._logged.digest}
        self._set_link(channel)
        return True

    def _submit(self, event: Event) -> None:
        self._agreed = self._logged.after(event)
        self.seat.log.append(event)
        self._publish()
        self._save()  # before the guest hears of it, so that a crash cannot leave the guest ahead
        if self._channel:
            index = len(self.seat.log) - 1
            self._digests[index] = self._agreed.digest
            self._channel.send(messages.Logged(index, event, self._agreed.digest))

    def _receive(self, channel: Channel, message: Message) -> None:
        match message:
            case messages.Propose(event) if event.by == "guest":
                serials = (each.serial for each in reversed(self.seat.log) if each.by == "guest")
                if event.serial <= next(serials, 0):
                    return  # sent again after a drop, and already logged or overtaken
                try:
                    self._submit(event)
                except RulesError:
                    channel.send(messages.Rejected(event.serial))
            case messages.Checked(index, digest):
                if self._digests.pop(index, digest) != digest:
                    channel.send(messages.Refusal("records"))
                    self.notices.append("Your opponent's program sees a different position.")
                    raise LinkError("a different position")
            case _:
                raise LinkError("a message that a guest does not send")
