"""A port that is listened on, and the addresses at which it can be reached."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address

from game.errors import UserError
from game.link.addresses import LOOPBACK, VIRTUAL, family_of, own_addresses, with_own_zone
from game.link.channel import CONNECTION_ERRORS, Channel
from game.link.invite import Endpoint, Invite

EVERYWHERE = ""
_LOOK_SECONDS = 0.2
_ADDRESS_SECONDS = 1  # between looks at this computer's addresses

Answer = Callable[[Channel, str], Awaitable[None]]  # it is given the caller's address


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
        at_port = f", port {port}" if port else ""
        raise UserError(f"Cannot listen on {address!r}{at_port}: {cause}.") from None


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


class Listener:
    def __init__(self, address: str, port: int, *, or_any: bool) -> None:
        self._address, self._socket = address, listen(address, port, or_any=or_any)
        self.bound: str
        self.port: int
        self.bound, self.port, *_ = self._socket.getsockname()
        self.addresses = self._find_addresses()  # none without a network; replaced, never changed

    @property
    def _loopback(self) -> str:
        return LOOPBACK if family_of(self._address) == family_of(LOOPBACK) else "::1"

    @property
    def hosts(self) -> list[str]:
        """The best first. With no network, one that works on this computer alone."""
        return self.addresses or [self._loopback]

    @property
    def inward(self) -> Endpoint:
        """Where this computer calls itself."""
        is_everywhere = ip_address(self.bound).is_unspecified
        return Endpoint(self._loopback if is_everywhere else self.bound, self.port)

    def invites(self, code: str) -> list[Invite]:
        return [Invite(each, self.port, code) for each in self.hosts]

    @property
    def problem(self) -> str:
        addresses = self.addresses
        if not ip_address(self.bound).is_unspecified:
            return "" if addresses else f"This computer is not on a network as {self.bound}."
        if not addresses:
            return "This computer is not on a network."
        return "This computer is on a virtual network only." if addresses[0] in VIRTUAL else ""

    def _find_addresses(self) -> list[str]:
        bound = ip_address(self.bound)
        if bound.is_loopback:
            return [self.bound]
        if not bound.is_unspecified:
            return [each for each in own_addresses() if each == self.bound]
        family = family_of(self.bound)
        return [each for each in own_addresses() if not self._address or family_of(each) == family]

    async def serve(self, answer: Answer, timeout: float) -> None:
        """Until it is cancelled. A connection is closed when its `answer` returns or breaks."""
        async with asyncio.TaskGroup() as group:
            on_connection = partial(_on_connection, answer, timeout)
            group.create_task(keep_listening(self._socket, self._address, on_connection))
            while not ip_address(self.bound).is_loopback:
                await asyncio.sleep(_ADDRESS_SECONDS)
                self.addresses = await asyncio.to_thread(self._find_addresses)


async def _on_connection(
    answer: Answer, timeout: float, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    channel = Channel(reader, writer, timeout)
    with closing(channel), suppress(*CONNECTION_ERRORS, asyncio.CancelledError):
        # asyncio sets this only on sockets that it has made itself.
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await answer(channel, (writer.get_extra_info("peername") or [""])[0])
