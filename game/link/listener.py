"""The host's listening socket."""

import asyncio
import socket
from collections.abc import Awaitable, Callable

from game.errors import UserError
from game.link.addresses import family_of, with_own_zone

_LOOK_SECONDS = 0.2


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
