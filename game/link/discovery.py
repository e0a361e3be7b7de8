"""Announcing a game on the local network, and finding those announced. No secret is ever in it.

IPv4 and IPv6 each have a zeroconf of their own, since not every system can do both on one socket.
"""

import asyncio
import os
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from typing import NamedTuple

import zeroconf
from zeroconf import IPVersion, ServiceInfo, ServiceStateChange
from zeroconf.asyncio import AsyncZeroconf

from game.link import addresses
from game.link.invite import Endpoint
from game.link.messages import MAX_NAME
from rules.words import one_line

WAITING = "_cwb._tcp.local."
SEATED = "_cwb-seated._tcp.local."
EVENT = "_cwb-event._tcp.local."
_FAILURES = (OSError, RuntimeError, zeroconf.Error)
_MOST_GAMES, _MOST_ADDRESSES = 100, 16
_TEXTS = ("match", "name", "rules", "clock", "side", "guest")
_MODIFIERS_LENGTH = 250  # an entry of an announcement holds 255 bytes, with its key
_LOOK_SECONDS = 0.25  # between looks at what there is to announce
_SEARCH_SECONDS = 15  # a search asks only as it begins, so a new one begins this often


class AnnouncedGame(NamedTuple):
    match: str  # the same for as long as the match lasts
    hosts: tuple[str, ...]
    port: int
    seated: bool = False
    name: str = ""
    rules: str = ""
    clock: str = ""  # as PGN's TimeControl has it: "-" for none
    side: str = ""  # the one on offer
    guest: str = ""
    watchable: bool = False
    modifiers: tuple[str, ...] = ()  # the names of those options that are on, holes included
    is_event: bool = False

    @property
    def endpoints(self) -> list[Endpoint]:
        return [Endpoint(host, self.port) for host in self.hosts]


@asynccontextmanager
async def announced(
    describe: Callable[[], AnnouncedGame | None], warn: Callable[[str], None]
) -> AsyncIterator[None]:
    """Whatever `describe` gives is announced, and announced afresh when that changes."""

    async def keep_announcing() -> None:
        while True:
            game = describe()
            async with AsyncExitStack() as stack:
                if game and not await _announce(game, stack) and not game.seated:
                    warn("The game could not be announced. Others can type the address.")
                while describe() == game:
                    await asyncio.sleep(_LOOK_SECONDS)

    async with asyncio.TaskGroup() as group:
        announcing = group.create_task(keep_announcing())
        yield
        announcing.cancel()


async def _announce(game: AnnouncedGame, stack: AsyncExitStack) -> bool:
    hosts = game.hosts[:_MOST_ADDRESSES]
    kind = EVENT if game.is_event else SEATED if game.seated else WAITING
    fields = {key: getattr(game, key) for key in _TEXTS} | {"watch": "1" * game.watchable}
    fields["with"] = " ".join(game.modifiers)[:_MODIFIERS_LENGTH]
    worked = False
    for family in set(map(addresses.family_of, hosts)):
        label = f"cwb-{os.urandom(8).hex()}"  # new each time, so that no cache adds old addresses
        service = ServiceInfo(
            kind,
            f"{label}.{kind}",
            game.port,
            properties={key: value for key, value in fields.items() if value},
            server=f"{label}.local.",
            parsed_addresses=list(hosts),
        )
        with suppress(*_FAILURES):
            interfaces = [host for host in hosts if addresses.family_of(host) == family]
            responder = await stack.enter_async_context(AsyncZeroconf(interfaces=interfaces))
            await responder.async_register_service(service, cooperating_responders=True)
            worked = True
    return worked


class GameFinder:
    """`games` is replaced whenever the list changes. Its thread does all the waiting."""

    def __init__(self, kinds: Sequence[str]) -> None:
        self.games: tuple[AnnouncedGame, ...] = ()  # the last found first; a match may repeat
        self.failed = False  # for now: there is no network, or it cannot be searched
        self._kinds = list(kinds)
        self._found: dict[str, AnnouncedGame] = {}  # by the name of each service
        self._seen: set[str] = set()  # in this search
        self._lock, self._closing = threading.Lock(), threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        while not self._closing.is_set():
            own, began = addresses.on_networks(), time.monotonic()
            self._seen = set()
            with ExitStack() as stack:
                versions = IPVersion.V4Only, IPVersion.V6Only
                searches = sum(self._search(version, stack) for version in versions)
                self.failed = not (own and searches)
                while not self._closing.wait(1) and addresses.on_networks() == own:
                    if time.monotonic() > began + _SEARCH_SECONDS:
                        for name in set(self._found) - self._seen:  # gone without a word
                            self._record(name, None)
                        break

    def _search(self, version: IPVersion, stack: ExitStack) -> bool:
        try:
            network = stack.enter_context(zeroconf.Zeroconf(ip_version=version))
            browser = zeroconf.ServiceBrowser(network, self._kinds, handlers=[self._changed])
        except _FAILURES:
            return False
        stack.callback(browser.cancel)
        return True

    def _changed(
        self,
        zeroconf: zeroconf.Zeroconf,
        service_type: str,
        name: str,
        state_change: ServiceStateChange,
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._record(name, None)
            return
        with suppress(*_FAILURES):
            if service := zeroconf.get_service_info(service_type, name):
                self._seen.add(name)
                self._record(name, _game_of(service))

    def _record(self, name: str, game: AnnouncedGame | None) -> None:
        with self._lock:
            if not game:
                self._found.pop(name, None)
            elif name in self._found or len(self._found) < 2 * _MOST_GAMES:
                self._found[name] = game
            self.games = tuple(dict.fromkeys(reversed(self._found.values())))


def _game_of(service: ServiceInfo) -> AnnouncedGame | None:
    hosts = addresses.worth_calling(list(dict.fromkeys(service.parsed_addresses())))
    if not hosts or not service.port:
        return None
    fields = service.decoded_properties
    match, name, rules, clock, side, guest = (
        one_line(fields.get(key) or "")[:MAX_NAME] for key in _TEXTS
    )
    where = tuple(hosts[:_MOST_ADDRESSES]), service.port, service.type == SEATED
    modifiers = tuple((fields.get("with") or "").split())
    game = AnnouncedGame(match or service.name, *where, name, rules, clock, side, guest)
    is_event = service.type == EVENT
    return game._replace(watchable="watch" in fields, modifiers=modifiers, is_event=is_event)
