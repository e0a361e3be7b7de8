"""The host's watchers. Each reads the log at its own pace, so none can hold the players up."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.link.channel import Channel
from game.link.messages import Beat, Leave, LinkError, LogEvent, Logged, Message, Refusal, Report

MOST_WATCHERS = 16
_BATCH = 50  # events sent to one watcher before the others, and the players, have their turn
_LEAST_GAP = 0.01  # seconds between two frames read from one watcher, for the same reason


class Audience:
    def __init__(
        self,
        log: Sequence[LogEvent],
        report: Callable[[], Report],
        count_changed: Callable[[], None],
        heartbeat: float,
    ) -> None:
        self._log, self._report, self._count_changed = log, report, count_changed
        self._heartbeat = heartbeat
        self._watchers: dict[Channel, asyncio.Event] = {}  # each is set when there is news

    def __len__(self) -> int:
        return len(self._watchers)

    def tell(self) -> None:
        for news in self._watchers.values():
            news.set()

    def dismiss(self, farewell: Leave | Refusal) -> None:
        for channel in self._watchers:
            channel.send(farewell)
            channel.close()

    async def serve(self, channel: Channel, welcome: Message, known: int) -> None:
        """Until the watcher has gone. It has the first `known` events already."""
        if len(self) >= MOST_WATCHERS or known > len(self._log):
            channel.send(Refusal("records" if known > len(self._log) else "crowded"))
            return
        channel.send(welcome)
        self._watchers[channel] = news = asyncio.Event()
        self._count_changed()
        feeding = asyncio.create_task(self._feed(channel, known, news))
        try:
            while isinstance(await channel.receive(), Beat):
                await asyncio.sleep(_LEAST_GAP)
            raise LinkError("a message that a watcher does not send")
        finally:
            feeding.cancel()
            del self._watchers[channel]
            self._count_changed()

    async def _feed(self, channel: Channel, sent: int, news: asyncio.Event) -> None:
        try:
            while True:
                news.clear()
                for event in self._log[sent : sent + _BATCH]:
                    # What the players say to each other is theirs alone.
                    public = replace(event, text="") if event.kind == "chat" else event
                    channel.send(Logged(sent, public, ""))
                    sent += 1
                if sent == len(self._log):
                    channel.send(self._report())
                else:
                    news.set()
                await channel.drain()
                await asyncio.sleep(0)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._heartbeat):
                        await news.wait()
        except OSError:
            channel.close()
