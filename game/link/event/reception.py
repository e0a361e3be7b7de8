"""The organiser's connections: one from each window, which may have several players."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from game.errors import UserError
from game.link.admission import Admission
from game.link.agreed_state import AgreedState
from game.link.channel import Channel
from game.link.event import protocol
from game.link.event.identity import Identity
from game.link.link_thread import Timings
from game.link.messages import LinkError, LogEvent, Logged, Message, Terms, Welcome
from rules import RulesError

_LEAST_GAP = 0.01  # seconds between two messages from one window, so that none can hog the thread
FREE_MESSAGES, _MESSAGES_A_BEAT = 128, 4  # from one window at once, and then for each heartbeat
_LOGGED_A_MESSAGE = 50  # events of a log that count as one


class Allowance:
    """One message can make the organiser save the event, draw it and send it to everyone."""

    def __init__(self, timings: Timings) -> None:
        self._gap, self._spent_until = timings.heartbeat / _MESSAGES_A_BEAT, float("-inf")

    def spend(self, messages: float = 1) -> float:
        """Gives the seconds that they have to wait."""
        now = time.monotonic()
        rested = now - FREE_MESSAGES * self._gap
        self._spent_until = max(self._spent_until, rested) + messages * self._gap
        return max(0, self._spent_until - now)


class Window:
    def __init__(self, channel: Channel, address: str, allowance: Allowance) -> None:
        self.allowance = allowance
        self.channel, self.address = channel, address.removeprefix("::ffff:").partition("%")[0]
        self.players: set[int] = set()
        self.presence = protocol.Presence()
        self.handed = 0  # the last pairing that it was seated in, on this connection
        self.news = asyncio.Event()

    @property
    def ready(self) -> set[int]:
        """What it said before it heard of its last game is no promise for the next."""
        is_current = self.handed in (0, self.presence.pairing)
        return self.players & self.presence.ready if is_current else set()


class Desk(Protocol):
    """What the reception asks of the organiser. UserError is an answer for the player."""

    packed: bytes  # the event

    def enter(self, entry: protocol.Enter, address: str) -> int: ...

    def hear(self, window: Window) -> None: ...

    def withdraw(self, player: int, is_out: bool) -> None: ...

    def terms_of(self, pairing: int, player: int) -> Terms | None: ...

    def take_account(
        self, account: protocol.Account, log: list[LogEvent], end: AgreedState
    ) -> None: ...

    def seatings(self, window: Window) -> list[protocol.Seating]: ...


class Reception:
    def __init__(
        self,
        desk: Desk,
        identity: Identity,
        welcome: Welcome,
        timings: Timings,
        changed: Callable[[], None],
    ) -> None:
        self._desk, self._identity, self._welcome = desk, identity, welcome
        self._timings, self._changed = timings, changed
        self._admission = Admission(identity, welcome.terms.rules)
        self.windows: list[Window] = []  # each has a player, so there are only so many
        self._allowances: dict[str, Allowance] = {}  # by token, so that calling again gains nothing

    def attendance(self) -> protocol.Attendance:
        connected = frozenset(player for each in self.windows for player in each.players)
        ready = frozenset(player for each in self.windows for player in each.ready)
        return protocol.Attendance(connected, ready)

    def tell(self) -> None:
        for window in self.windows:
            window.news.set()

    def close(self) -> None:
        for window in self.windows:
            window.channel.close()

    async def answer(self, channel: Channel, address: str) -> None:
        if not await self._admission.pair(channel, address):
            return
        channel.send(self._welcome)
        channel.send(self._identity.proof(channel))
        window = Window(channel, address, Allowance(self._timings))
        with self._admission.among_the_unpaired(channel, address):
            while not window.players:
                if isinstance(message := await self._next(window), protocol.Enter):
                    window.allowance = self._allowances.get(message.token, window.allowance)
                    if window.allowance.spend():
                        return
                    self._enter(window, message)
        feeding = asyncio.create_task(self._feed(window))
        try:
            while window in self.windows:
                await self._receive(window, await self._next(window))
        finally:
            feeding.cancel()
            if window in self.windows:
                self.windows.remove(window)
                self._changed()

    async def _next(self, window: Window) -> Message:
        await asyncio.sleep(max(_LEAST_GAP, window.allowance.spend()))
        return await window.channel.receive(protocol.from_participant)

    def _enter(self, window: Window, entry: protocol.Enter) -> None:
        try:
            player = self._desk.enter(entry, window.address)
        except UserError as refusal:
            window.channel.send(protocol.Declined(entry.token, str(refusal)))
            return
        for old in [each for each in self.windows if player in each.players and each is not window]:
            self.windows.remove(old)
            old.channel.close()
        if not window.players:
            self.windows.append(window)
        window.players.add(player)
        self._allowances[entry.token] = window.allowance
        window.channel.send(protocol.Entered(entry.token, player))
        self._changed()

    async def _receive(self, window: Window, message: Message) -> None:
        match message:
            case _ if window not in self.windows:
                pass
            case protocol.Enter():
                self._enter(window, message)
            case protocol.Presence():
                was_ready, window.presence = window.ready, message
                self._desk.hear(window)
                if window.ready != was_ready:
                    self._changed()
            case protocol.Withdraw(player, is_out) if player in window.players:
                try:
                    self._desk.withdraw(player, is_out)
                except UserError as refusal:
                    window.channel.send(protocol.Notice(str(refusal)))
            case protocol.Account(_, player) if player in window.players:
                await self._read_account(window, message)
            case _:
                raise LinkError("a message that this participant may not send")

    async def _read_account(self, window: Window, account: protocol.Account) -> None:
        """An event at a time, so that a long log holds nobody up."""
        terms, log = self._desk.terms_of(account.pairing, account.player), []
        agreed = AgreedState.begin(terms) if terms else None
        for _ in range(account.total):
            await asyncio.sleep(window.allowance.spend(1 / _LOGGED_A_MESSAGE))
            logged = await window.channel.receive(protocol.from_participant)
            if not isinstance(logged, Logged):
                raise LinkError("a log that stops short")
            if agreed:
                with suppress(RulesError):  # a guest's unanswered event may have been overtaken
                    agreed = agreed.after(logged.event)
                    log.append(logged.event)
        if agreed:
            self._desk.take_account(account, log, agreed)

    async def _feed(self, window: Window) -> None:
        """Only the latest of each thing, so a slow window falls no further behind."""
        channel, packed, seated = window.channel, b"", list[protocol.Seating]()
        try:
            while True:
                window.news.clear()
                if packed is not self._desk.packed:
                    protocol.send_parts(channel, packed := self._desk.packed)
                if seated != (seated := self._desk.seatings(window)):
                    for seating in seated:
                        window.handed = seating.pairing
                        channel.send(seating)
                channel.send(self.attendance())
                await channel.drain()
                await asyncio.sleep(self._timings.heartbeat / 5)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._timings.heartbeat):
                        await window.news.wait()
        except OSError:
            channel.close()
