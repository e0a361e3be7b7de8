"""The thread that each end of a link runs on, so that a frame never waits for it."""

import asyncio
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from game.link.agreed_state import AgreedState
from game.link.messages import Role
from game.match.clock import Times
from game.storage.files import log_error
from rules.position import Side

Status = Literal["waiting", "up", "down", "failed"]


class Timings(NamedTuple):
    """In seconds."""

    heartbeat: float = 1
    timeout: float = 5  # silence after which a connection is given up
    retry: float = 1
    claim: float = 60  # how long an opponent may be gone before the game can be claimed
    claim_without_clock: float = 180


USUAL_TIMINGS = Timings()


class LinkState(NamedTuple):
    """All that the screen may look at. It is replaced whole, never changed."""

    status: Status = "waiting"  # for the first meeting
    agreed: AgreedState | None = None
    names: Mapping[Role, str] = {}  # a guest's is empty until there is one
    problem: str = ""  # why the link failed, or is down
    times: Times | None = None  # as they were at `timed_at`
    running: Side | None = None
    timed_at: float = 0
    delivered: bool = False  # the other player has all that this one has done
    watchers: int = 0
    absent: Role | None = None  # the player who cannot be reached
    left: bool = False  # and that player said so, rather than just falling silent
    was_away: bool = False  # this player left, crashed or slept, and has heard nothing since
    claim_at: float | None = None  # from when this player may claim the game, by `time.monotonic`


class NetworkThread(ABC):
    def __init__(self, timings: Timings) -> None:
        self.timings = timings
        self.notices: deque[str] = deque(maxlen=8)
        self._status: Status = "waiting"
        self._problem = ""
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    # For the frame loop

    def start(self) -> None:
        self._publish()
        self._thread.start()

    def close(self) -> None:
        self._soon(self._closing.set)

    def wait_closed(self) -> None:
        self._thread.join(self.timings.timeout)

    def finish(self) -> None:
        """Wait until it has closed. Raises OSError if what it keeps on disk cannot be written."""
        self.wait_closed()

    def _soon(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # already closed
            self._loop.call_soon_threadsafe(action)

    # On the link's thread

    @abstractmethod
    async def _serve(self) -> None:
        """Get a connection, and another whenever it drops."""

    @abstractmethod
    async def _keep_time(self) -> None:
        """Send heartbeats, and do whatever else falls due."""

    @abstractmethod
    def _publish(self) -> None:
        """Replace what the screen looks at."""

    @abstractmethod
    def _leave(self) -> None:
        """Give up the connection for good."""

    def _report(self, problem: str) -> None:
        self._problem = problem
        self._publish()

    def _fail(self, problem: str) -> None:
        self._status = "failed"
        self._leave()
        self._report(problem)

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
            tasks = group.create_task(self._serve()), group.create_task(self._keep_time())
            await self._closing.wait()
            self._leave()
            for task in tasks:
                task.cancel()


class LinkThread(NetworkThread):
    """A host, a guest or a watcher of one match."""

    link = LinkState()
