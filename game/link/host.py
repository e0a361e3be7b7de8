"""The host: it admits one guest and any watchers, and puts both players' events in order."""

import asyncio
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from ipaddress import ip_address
from itertools import count
from pathlib import Path

from game.errors import UserError
from game.link import discovery, messages
from game.link.addresses import LOOPBACK, VIRTUAL, family_of, own_addresses, with_own_zone
from game.link.admission import Admission, revision_for
from game.link.agreed_state import AgreedState
from game.link.audience import Audience
from game.link.channel import CONNECTION_ERRORS, Channel
from game.link.invite import Invite, new_watch_code
from game.link.link_thread import Timings
from game.link.messages import Event, LinkError, Message
from game.link.peer import Peer
from game.link.seat import Seat
from rules import RulesError

_LOOK_SECONDS = 0.2
EVERYWHERE = ""
_ADDRESS_SECONDS = 1  # between looks at this computer's addresses
_USUAL_TIMINGS = Timings()


def listen(address: str, port: int, *, or_any: bool) -> socket.socket:
    """With no address it listens on all of them, IPv4 and IPv6."""
    try:
        if not address and socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        host, family = with_own_zone(address.strip(" []")), family_of(address)
        # The resolver is what turns the adapter's name in fe80::1%eth0 into its number.
        *_, where = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0]
        return socket.create_server(where, family=family)
    except (OSError, UnicodeError) as error:
        if or_any and port:
            return listen(address, 0, or_any=False)
        cause = "no such address"
        if isinstance(error, OSError) and not isinstance(error, socket.gaierror):
            # Not os.strerror: it does not know the numbers that Windows gives to socket errors.
            cause = str(error.strerror).partition(" (while")[0]
        raise UserError(f"Cannot listen on {address!r}, port {port}: {cause}.") from None


async def keep_listening(
    listener: socket.socket,
    address: str,
    serve: Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]],
) -> None:
    """On Windows, asyncio closes a listener after one failed accept. Another takes its port."""
    port = listener.getsockname()[1]
    while True:
        server = await asyncio.start_server(serve, sock=listener)
        try:
            while _is_open(listener):
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            if _is_open(listener):
                server.close()
        while not _is_open(listener):
            try:
                listener = listen(address, port, or_any=False)
            except UserError:
                await asyncio.sleep(_LOOK_SECONDS)


def _is_open(listener: socket.socket) -> bool:
    return listener.fileno() != -1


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
        self._bound: str
        self._bound, seat.port, *_ = self._socket.getsockname()
        self.addresses = self._find_addresses()  # none without a network; replaced, never changed
        self._admission = Admission(seat)
        self._audience = Audience(seat.log, self._report_game, self._count, timings.heartbeat)
        self._digests: dict[int, str] = {}  # sent, and not yet checked by the guest
        self._acknowledged = 0  # how many of the log's events the guest is known to have
        self._calls = count(1)
        self._guests_call = 0  # the number of the latest call on which the guest was let in

    # For the frame loop

    @property
    def invites(self) -> list[Invite]:
        """The best first. With no network, one that works on this computer alone."""
        inward = LOOPBACK if family_of(self.seat.address) == family_of(LOOPBACK) else "::1"
        return [Invite(each, self.seat.port, self.seat.code) for each in self.addresses or [inward]]

    @property
    def watch_invite(self) -> Invite | None:
        return self.invites[0]._replace(code=code) if (code := self.seat.watch_code) else None

    @property
    def network_problem(self) -> str:
        addresses = self.addresses
        if not ip_address(self._bound).is_unspecified:
            return "" if addresses else f"This computer is not on a network as {self._bound}."
        if not addresses:
            return "This computer is not on a network."
        return "This computer is on a virtual network only." if addresses[0] in VIRTUAL else ""

    def allow_watchers(self, allowed: bool) -> None:
        self._soon(partial(self._allow_watchers, allowed))

    # On the link's thread

    @property
    def _logged(self) -> AgreedState:
        assert self._agreed, "a host always has terms"
        return self._agreed

    def _find_addresses(self) -> list[str]:
        bound = ip_address(self._bound)
        if bound.is_loopback:
            return [self._bound]
        if not bound.is_unspecified:
            return [each for each in own_addresses() if each == self._bound]
        family = family_of(self._bound)
        return [a for a in own_addresses() if not self.seat.address or family_of(a) == family]

    async def _serve(self) -> None:
        async with AsyncExitStack() as stack:
            if self.seat.announce:
                announcer = discovery.announced(self._announcement, self.notices.append)
                await stack.enter_async_context(announcer)
            group = await stack.enter_async_context(asyncio.TaskGroup())
            group.create_task(keep_listening(self._socket, self.seat.address, self._on_connection))
            while not ip_address(self._bound).is_loopback:
                await asyncio.sleep(_ADDRESS_SECONDS)
                self.addresses = await asyncio.to_thread(self._find_addresses)

    def _announcement(self) -> discovery.AnnouncedGame | None:
        """Once a guest is seated, only what watchers need, or what it needs to find us again."""
        seat, terms = self.seat, self._logged.terms
        hosts = tuple(invite.host for invite in self.invites)
        game = discovery.AnnouncedGame(seat.id, hosts, seat.port, seated=bool(seat.token))
        if seat.token and not seat.watch_code:
            return game if self._status == "down" else None
        modifiers = self._logged.game.rule_set.modifiers_in(terms.options)
        return game._replace(
            name=seat.name,
            rules=terms.rules,
            clock=control.tag() if (control := self._logged.control) else "-",
            side="" if seat.token else self._logged.side("guest"),
            guest=seat.opponent,
            watchable=bool(seat.watch_code),
            modifiers=tuple(each.name for each in modifiers),
        )

    async def _on_connection(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        channel, call = Channel(reader, writer, self.timings.timeout), next(self._calls)
        address = (writer.get_extra_info("peername") or [""])[0]
        with closing(channel), suppress(*CONNECTION_ERRORS, asyncio.CancelledError):
            # asyncio sets this only on sockets that it has made itself.
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not (caller := await self._admission.pair(channel, address)):
                return
            if caller.join.revision < revision_for(self._logged.game):
                channel.send(messages.Refusal("version"))
            elif not caller.watch_code:
                # A call that the guest gave up may finish late, and must not displace the next.
                if call > self._guests_call and self._admit(channel, caller.join):
                    self._guests_call = call
                    await self._receive_all(channel)
            elif caller.watch_code == self.seat.watch_code:
                await self._audience.serve(channel, self._welcome(), caller.join.known)

    def _welcome(self) -> messages.Welcome:
        seat, terms = self.seat, self._logged.terms
        return messages.Welcome(
            terms, seat.name, len(seat.log), messages.REVISION, seat.id, seat.announce
        )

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
        if self._channel:
            self._channel.send(messages.Refusal("replaced"))
        self._acknowledged = join.known
        self._set_link(channel)  # which saves the seat, before the guest hears that it has one
        channel.send(self._welcome())
        for index in range(join.known, len(seat.log)):
            digest = self._logged.digest if index == len(seat.log) - 1 else ""
            channel.send(messages.Logged(index, seat.log[index], digest))
        self._digests = {len(seat.log) - 1: self._logged.digest}
        self._send_heartbeat()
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
                    if event.kind == "claim" and self._has_heard_beat and not self._logged.claims:
                        raise RulesError("The host has not been away.")
                    self._submit(event)
                except RulesError:
                    channel.send(messages.Rejected(event.serial))
            case messages.Checked(index, digest):
                if self._digests.pop(index, digest) != digest:
                    channel.send(messages.Refusal("records"))
                    self.notices.append("Your opponent's program sees a different position.")
                    raise LinkError("a different position")
                self._acknowledged = index + 1
                self._publish()
            case _:
                raise LinkError("a message that a guest does not send")

    def _is_delivered(self) -> bool:
        # Until its first heartbeat, a claim of the guest's own may still be on the way.
        return self._has_heard_beat and self._acknowledged == len(self.seat.log)

    def _publish(self) -> None:
        super()._publish()
        self._audience.tell()

    def _leave(self) -> None:
        super()._leave()
        self._audience.dismiss(messages.Leave())

    # Watchers

    def _allow_watchers(self, allowed: bool) -> None:
        if allowed != bool(self.seat.watch_code):
            self.seat.watch_code = new_watch_code() if allowed else ""
            self._audience.dismiss(messages.Refusal("closed"))
            if self.seat.token:
                self._save()

    def _count(self) -> None:
        self._watchers = len(self._audience)
        self._send_heartbeat()
        self._publish()

    def _report_game(self) -> messages.Report:
        return messages.Report(
            self._logged.digest,
            self.seat.opponent,
            self._status == "up",
            self._opponent_left,
            self._clock.times(),
            self._clock.running,
            self._watchers,
        )
