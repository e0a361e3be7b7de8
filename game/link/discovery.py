"""Announcing a game on the local network, and finding those announced. The code is never in it."""

import os
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from ipaddress import IPv4Address
from typing import NamedTuple

import zeroconf
from zeroconf import IPVersion, ServiceInfo, ServiceStateChange
from zeroconf.asyncio import AsyncZeroconf

from game.link.invite import Invite
from game.link.messages import MAX_NAME, Terms
from rules.words import one_line

SERVICE = "_cwb._tcp.local."
FAILURES = (OSError, RuntimeError, zeroconf.Error)
_MOST_GAMES = 100


class AnnouncedGame(NamedTuple):
    name: str
    rules: str
    address: str  # with the port


@asynccontextmanager
async def announced(name: str, terms: Terms, invites: Sequence[Invite]) -> AsyncIterator[None]:
    label, addresses = f"cwb-{os.urandom(4).hex()}", [invite.host for invite in invites]
    service = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        invites[0].port,
        properties={"name": name, "rules": terms.rules},
        server=f"{label}.local.",
        parsed_addresses=addresses,
    )
    async with AsyncZeroconf(interfaces=addresses, ip_version=IPVersion.V4Only) as responder:
        await responder.async_register_service(service)
        yield


class GameFinder:
    """`games` is replaced whenever the list changes. Its thread does all the waiting."""

    def __init__(self, own_addresses: Sequence[str]) -> None:
        self.games: tuple[AnnouncedGame, ...] = ()
        self.failed = False
        self._own, self._found = own_addresses, dict[str, AnnouncedGame]()
        self._closing = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        try:
            with zeroconf.Zeroconf(ip_version=IPVersion.V4Only) as network:
                zeroconf.ServiceBrowser(network, SERVICE, handlers=[self._changed])
                self._closing.wait()
        except FAILURES:
            self.failed = True

    def _changed(
        self,
        zeroconf: zeroconf.Zeroconf,
        service_type: str,
        name: str,
        state_change: ServiceStateChange,
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._found.pop(name, None)
        elif len(self._found) < _MOST_GAMES:
            try:
                service = zeroconf.get_service_info(service_type, name)
            except FAILURES:
                return
            if service and (addresses := service.parsed_addresses(IPVersion.V4Only)):
                said = {
                    key: one_line(value or "")[:MAX_NAME]
                    for key, value in service.decoded_properties.items()
                }
                nearest = max(addresses, key=self._closeness)
                self._found[name] = AnnouncedGame(
                    said.get("name", ""), said.get("rules", ""), f"{nearest}:{service.port}"
                )
        self.games = tuple(sorted(self._found.values()))

    def _closeness(self, address: str) -> int:
        """Of a host's addresses, the one most like ours is most likely on our network."""
        bits = int(IPv4Address(address))
        return -min(bits ^ int(IPv4Address(own)) for own in self._own)
