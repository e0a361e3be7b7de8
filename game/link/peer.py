"""What host and guest share. Each runs on a thread of its own, so a frame never waits for it."""

import asyncio
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, Literal, NamedTuple

from game.link.agreed_state import AgreedState, other
from game.link.channel import Channel
from game.link.messages import MAX_CHAT, Beat, Event, Kind, Message
from game.link.seat import Seat
from game.match.clock import Clock, Times
from game.match.storage import log_error
from rules import RulesError
from rules.position import Side
from rules.words import one_line

Status = Literal["waiting", "up", "down", "failed"]
_TICK = 0.05  # how late a fallen flag may be noticed


class Timings(NamedTuple):
    """In seconds."""

    heartbeat: float = 1
    timeout: float = 5  # silence after which a connection is given up
    retry: float = 1


class LinkState(NamedTuple):
    """All that the screen may look at. It is replaced whole, never changed."""

    status: Status = "waiting"  # for the first meeting
    agreed: AgreedState | None = None
    opponent: str = ""
    problem: str = ""  # why the link failed, or is down
    times: Times | None = None  # as they were at `timed_at`
    running: Side | None = None
    timed_at: float = 0
    delivered: bool = False  # the link is up, and nothing is waiting to be sent


class Peer(ABC):
    def __init__(self, seat: Seat, folder: Path, timings: Timings) -> None:
        self.seat, self._folder, self._timings = seat, folder, timings
        self.notices: deque[str] = deque(maxlen=8)
        self.link = LinkState()
        start = seat.terms and AgreedState.begin(seat.terms)
        self._agreed = reduce(AgreedState.after, seat.log, start) if start else None
        self._channel: Channel | None = None
        self._status: Status = "down" if seat.opponent else "waiting"
        self._problem = ""
        self._clock: Clock | None = None
        self._clock_digest = ""  # the digest of the position that the clock was set for
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    # For the frame loop

    def start(self) -> None:
        self._publish()
        self._thread.start()

    def send(self, kind: Kind, text: str, seen: AgreedState) -> None:
        """Act on the position `seen`. If that is refused, the reason comes as a notice."""
        with suppress(RuntimeError):  # already closed
            self._loop.call_soon_threadsafe(self._send, kind, text, seen)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)

    def wait_closed(self) -> None:
        self._thread.join(self._timings.timeout)

    # On the link's thread

    @abstractmethod
    async def _serve(self) -> None:
        """Get a connection, and another whenever it drops."""

    @abstractmethod
    def _submit(self, event: Event) -> None:
        """Take this player's own event, which is known to be valid."""

    @abstractmethod
    def _receive(self, channel: Channel, message: Message) -> None: ...

    def _state_to_show(self) -> AgreedState | None:
        return self._agreed

    def _on_loop_error(self, _: object, context: dict[str, Any]) -> None:
        """In a callback or a connection's own task, which the link outlives."""
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self.notices.append(f"Something went wrong in the link. {log_error(error)}")

    def _run(self) -> None:
        self._loop.set_exception_handler(self._on_loop_error)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._main())
            except Exception as error:
                self._fail(f"The link stopped unexpectedly. {log_error(error)}")

    async def _main(self) -> None:
        async with asyncio.TaskGroup() as group:
            tasks = group.create_task(self._serve()), group.create_task(self._run_clock())
            await self._closing.wait()
            self._set_link(None)
            for task in tasks:
                task.cancel()

    def _send(self, kind: Kind, text: str, seen: AgreedState) -> None:
        if not (shown := self._state_to_show()):
            return
        if self._is_out_of_time() and kind != "chat":
            kind, text, seen = "flag", "", shown
        self.seat.serial += 1
        text, left = one_line(text)[:MAX_CHAT], self._time_left()
        event = Event(self.seat.role, self.seat.serial, kind, seen.round, seen.digest, text, left)
        try:
            shown.after(event)
        except RulesError as refusal:
            self.notices.append(str(refusal))
        else:
            self._submit(event)

    async def _receive_all(self, channel: Channel) -> None:
        """Until the connection breaks."""
        try:
            while True:
                message = await channel.receive()
                if channel is not self._channel:
                    return
                if isinstance(message, Beat):
                    self._on_heartbeat(message)
                else:
                    self._receive(channel, message)
        finally:
            if channel is self._channel:
                self._set_link(None)

    def _set_link(self, channel: Channel | None) -> None:
        if self._channel:
            self._channel.close()
        dropped, self._channel = self._channel and not channel, channel
        if self._status != "failed" and (channel or dropped):
            self._status, self._problem = "up" if channel else "down", ""
        self._publish()
        if dropped and self._clock:
            self.seat.left = self._clock_digest, self._time_left()
            self._save()

    def _fail(self, problem: str) -> None:
        self._status, self._problem = "failed", problem
        self._set_link(None)

    def _save(self) -> None:
        try:
            self.seat.save(self._folder)
        except OSError as error:
            self.notices.append(f"Could not save the LAN game: {error.strerror}.")

    # Clocks. Each side times only its own thinking, so neither is charged for the network.

    def _time_left(self) -> float:
        agreed = self.link.agreed
        return self._clock.times()[agreed.side(self.seat.role)] if self._clock and agreed else 0

    def _is_out_of_time(self) -> bool:
        if not (self._clock and (agreed := self.link.agreed)) or agreed.game.outcome():
            return False
        return agreed.game.turn == agreed.side(self.seat.role) and not self._time_left()

    async def _run_clock(self) -> None:
        next_heartbeat = 0.0
        while True:
            await asyncio.sleep(min(_TICK, self._timings.heartbeat))
            agreed = self.link.agreed
            if agreed and self._is_out_of_time():
                self._send("flag", "", agreed)
            if self._channel and agreed and time.monotonic() >= next_heartbeat:
                next_heartbeat = time.monotonic() + self._timings.heartbeat
                self._channel.send(Beat(agreed.digest, self._time_left()))

    def _on_heartbeat(self, heartbeat: Beat) -> None:
        agreed = self.link.agreed
        if (
            self._clock
            and agreed
            and heartbeat.digest == agreed.digest
            and not agreed.game.outcome()
        ):
            side = agreed.side(other(self.seat.role))
            left = min(heartbeat.left, agreed.times[-1][side])
            self._clock.set(self._clock.times() | {side: left}, self._clock.running)
            self._publish()

    def _publish(self) -> None:
        agreed, times, running = self._state_to_show(), None, None
        if agreed and agreed.control:
            self._clock = self._clock or Clock(agreed.control)
            is_set = self._clock_digest == agreed.digest
            times = self._clock.times() if is_set else self._times_at(agreed)
            if self._status == "up" and not agreed.game.outcome():
                running = agreed.game.turn
            self._clock_digest = agreed.digest
            self._clock.set(times, running)
        delivered = self._status == "up" and not self.seat.pending
        link = self._status, agreed, self.seat.opponent, self._problem
        self.link = LinkState(*link, times, running, time.monotonic(), delivered)

    def _times_at(self, agreed: AgreedState) -> Times:
        times, outcome = agreed.times[-1], agreed.game.outcome()
        if outcome and outcome.reason == "timeout":
            return times | {agreed.game.turn: 0}
        declared = outcome and outcome.reason in ("resignation", "agreement")
        if declared and self._clock and self._clock_digest:
            return self._clock.times()
        if not self._clock_digest and self.seat.left and self.seat.left[0] == agreed.digest:
            return times | {agreed.side(self.seat.role): self.seat.left[1]}
        return times
