"""Calling a host, at whichever of its addresses answers, and finding it again if it moves."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache

from game.link import addresses, discovery, messages
from game.link.channel import CONNECTION_ERRORS, Channel, KeyExchange, WrongKeyError
from game.link.invite import Endpoint
from game.link.link_thread import Timings
from game.link.messages import Hello, LinkError, Refusal, Welcome

PROBLEMS = {
    "version": "The host has a different version of the game. Update both to the same one.",
    "code": "Wrong code. Check it with whoever gave it, and try again.",
    "throttled": "Too many wrong codes. Wait ten seconds and try again.",
    "full": "That game is full: another guest has the seat. Ask the host for a new game.",
    "crowded": "That game has all the watchers that it can take.",
    "closed": "The host does not allow watchers now.",
    "replaced": "Another window has taken this seat. Go on playing there.",
    "records": "The two records of this game disagree, so it cannot go on. Host a new one.",
    "stranger": "Another game answers at the host's address.",
    "impostor": "That is not the organiser's computer. Type the address on the organiser's screen.",
}
_ADVICE = "Check the address, that the host is waiting, and that its firewall lets the game in."
_OWN_ADDRESS = "That is this computer's own address. Try another of those that the host shows."
_DROPPED = (ConnectionResetError, BrokenPipeError, EOFError, LinkError)
_FIRST_TRIES = 3  # a cut in the first handshake is worth trying again
_HEAD_START = 0.1  # seconds that an address has before the next is tried beside it
_MOST_ENDPOINTS = 32


class RefusedError(LinkError):
    def __init__(self, why: str, *, proven: bool) -> None:
        self.why, self.proven = why, proven  # one sent in the clear could be anybody's


async def greet(
    channel: Channel, exchange: KeyExchange, join: Callable[[], messages.Join]
) -> Welcome:
    """`join` is called once there are keys to send it under."""
    channel.send(exchange.hello)
    answer, proven = await channel.receive(), False
    if isinstance(answer, Hello):
        if answer.watching != exchange.hello.watching:
            raise RefusedError("closed", proven=False)
        exchange.finish(channel, answer)
        channel.send(join())
        frame = await channel.frame()
        try:
            answer, proven = channel.read(frame), True
        except WrongKeyError:
            answer = messages.decode(frame)
    if isinstance(answer, Refusal):
        raise RefusedError(answer.why, proven=proven)
    if not proven or not isinstance(answer, Welcome):
        raise LinkError("no welcome")
    return answer


class Dialer:
    def __init__(
        self,
        endpoints: Sequence[Endpoint],
        timings: Timings,
        *,
        has_met: bool,
        match: str = "",
        service: str = discovery.SEATED,
    ) -> None:
        """`match` is the host's name in that `service`. With no service it is never looked for."""
        self.endpoints = list(dict.fromkeys(endpoints))  # the last to have worked comes first
        self._timings, self._has_met, self._match, self._service = timings, has_met, match, service
        self._finder: discovery.GameFinder | None = None
        self._redirected = asyncio.Event()

    def prefer(self, endpoint: Endpoint) -> None:
        self.endpoints = list(dict.fromkeys([endpoint, *self.endpoints]))[:_MOST_ENDPOINTS]

    def redirect(self, endpoint: Endpoint) -> None:
        """It is called without waiting for the next try."""
        self.prefer(endpoint)
        self._redirected.set()

    async def keep_calling(
        self,
        pair: Callable[[Channel], Awaitable[Welcome]],
        talk: Callable[[Channel, Welcome], Awaitable[None]],
        report: Callable[[str], None],
    ) -> str:
        """Returns only when it is no use to go on, and gives the reason."""
        tries = 0
        try:
            while True:
                tries += 1
                self._redirected.clear()
                try:
                    channel, welcome = await self._call(pair)
                    with closing(channel):
                        await talk(channel, welcome)
                except RefusedError as refusal:
                    # A watcher who has dropped may be crowded out by its own dead connection.
                    if not self._has_met or (refusal.proven and refusal.why != "crowded"):
                        return PROBLEMS[refusal.why]
                    is_telling = refusal.why in ("version", "closed", "throttled", "crowded")
                    report(PROBLEMS[refusal.why if is_telling else "stranger"])
                except CONNECTION_ERRORS as error:
                    worth_another = isinstance(error, _DROPPED) and tries < _FIRST_TRIES
                    if not self._has_met and not worth_another:
                        return self._no_answer()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._timings.retry):
                        await self._redirected.wait()
        finally:
            self._stop_looking()

    def _no_answer(self) -> str:
        host = self.endpoints[0].host
        is_mistaken = host not in (addresses.LOOPBACK, "::1") and addresses.is_own(host)
        return f"No answer from {self.endpoints[0]}. {_OWN_ADDRESS if is_mistaken else _ADVICE}"

    def _stop_looking(self) -> None:
        if self._finder:
            self._finder.close()
        self._finder = None

    async def _call(self, pair: Callable[[Channel], Awaitable[Welcome]]) -> tuple[Channel, Welcome]:
        """Another program may answer at one address, so the rest are tried after it."""
        if self._match and self._service and not self._finder:
            self._finder = discovery.GameFinder([self._service])
        spent: set[Endpoint] = set()
        failure: Exception = OSError("no address answers")
        while answered := await self._first_to_answer(spent):
            endpoint, channel = answered
            with ExitStack() as unless_paired:
                unless_paired.callback(channel.close)
                try:
                    welcome = await pair(channel)
                except CONNECTION_ERRORS as error:
                    # A wrong code would be wrong at each address, and count as a guess at each.
                    if isinstance(error, RefusedError) and (error.proven or not self._has_met):
                        raise
                    failure = error
                    continue
                unless_paired.pop_all()
            self.prefer(endpoint._replace(host=endpoint.host.partition("%")[0]))
            self._has_met, self._match = True, welcome.match if welcome.announced else ""
            self._stop_looking()
            return channel, welcome
        raise failure

    def _candidates(self) -> list[Endpoint]:
        games = self._finder.games if self._finder else ()
        found = [each for game in games if game.match == self._match for each in game.endpoints]
        return [*self.endpoints, *found[:_MOST_ENDPOINTS]]

    async def _first_to_answer(self, spent: set[Endpoint]) -> tuple[Endpoint, Channel] | None:
        """It takes up new addresses as they come. Those that it is done with go into `spent`."""
        calls: dict[asyncio.Task[Channel | None], Endpoint] = {}
        on_every_link = cache(addresses.on_every_link)
        try:
            while True:
                zoned = (
                    Endpoint(each, port)
                    for host, port in self._candidates()
                    for each in on_every_link(host)
                )
                if new := next((e for e in zoned if e not in (*spent, *calls.values())), None):
                    calls[asyncio.create_task(self._connect(new))] = new
                if not calls:
                    return None
                done, _ = await asyncio.wait(
                    calls, timeout=_HEAD_START, return_when=asyncio.FIRST_COMPLETED
                )
                for call in done:
                    spent.add(endpoint := calls.pop(call))
                    if channel := call.result():
                        return endpoint, channel
        finally:
            for call in calls:
                if not call.cancel() and not call.cancelled() and (spare := call.result()):
                    spare.close()

    async def _connect(self, endpoint: Endpoint) -> Channel | None:
        try:
            async with asyncio.timeout(self._timings.timeout):
                return Channel(*await asyncio.open_connection(*endpoint), self._timings.timeout)
        except OSError:
            return None
