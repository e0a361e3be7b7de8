"""A second process to think in, so that a frame never waits and never shares its core."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from game.computer import jobs
from game.errors import UserError
from game.storage.files import log_error

Answer = TypeVar("Answer")
_STOPPED = "The computer stopped unexpectedly."
_GRACE = 3  # seconds for a process to end a UCI engine and go


class Worker:
    """It starts when first asked. Cancelling ends the process, so it never has to wait."""

    def __init__(self) -> None:
        self._child: _Process | None = None
        self._waiting: tuple[Future[Any], Callable[[Any], object]] | None = None

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def ask(self, then: Callable[[Answer], object], job: Callable[[], Answer]) -> None:
        """`job` must pickle. A later `poll` gives its answer to `then`."""
        self.cancel()
        self._child = self._child or _Process()
        self._waiting = self._child.thread.submit(self._child.exchange, job), then

    def poll(self) -> None:
        """Raises UserError if the job did, or if the process has died."""
        if self._waiting and self._waiting[0].done():
            (answer, then), self._waiting = self._waiting, None
            if isinstance(result := answer.result(), UserError):
                self.close()
                raise result
            then(result)

    def cancel(self) -> None:
        if self._waiting:
            self.close()

    def close(self) -> None:
        if self._child:
            self._child.end()
        self._child = self._waiting = None


class _Process:
    """One process. Its thread does everything that could wait."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1)
        self._process: BaseProcess | None = None
        self._ended, self._gone = threading.Event(), threading.Event()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        (self._pipe, theirs), (watched, exit_pipe) = context.Pipe(), context.Pipe(duplex=False)
        with theirs, watched:
            process = context.Process(target=_serve, args=(theirs, watched), daemon=True)
            process.start()
        self._process = process
        threading.Thread(target=self._reap, args=(process, exit_pipe), daemon=True).start()
        # On Windows, the pipe never closes if the process dies before it has taken its end.
        if self._pipe not in wait([self._pipe, process.sentinel]):
            raise EOFError
        self._pipe.recv()

    def _reap(self, process: BaseProcess, exit_pipe: Connection) -> None:
        """Closing the lifeline tells the process to go, and so does this one's death."""
        self._ended.wait()
        exit_pipe.close()
        process.join(_GRACE)
        process.kill()
        process.join()
        self._gone.set()

    def exchange(self, job: Callable[[], object]) -> object:
        with suppress(OSError, EOFError):
            if not self._ended.is_set():
                if not self._process:
                    self._start()
                self._pipe.send(job)
                return self._pipe.recv()
        return UserError(_STOPPED)

    def end(self) -> None:
        self._ended.set()
        # Python waits for this thread as it exits, and would otherwise kill the process too soon.
        self.thread.submit(lambda: self._process and self._gone.wait(_GRACE))
        self.thread.shutdown(wait=False)


def _serve(pipe: Connection, exit_pipe: Connection) -> None:
    def leave() -> None:
        try:
            with suppress(EOFError, OSError):
                exit_pipe.recv()
            jobs.close_players()
        finally:
            os._exit(0)

    gc.set_threshold(200_000)  # a search makes no cycles, and a collection would eat its time
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the game's to act on
    threading.Thread(target=leave, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            job = pipe.recv()
            try:
                answer = job()
            except UserError as error:
                answer = error
            except Exception as error:
                answer = UserError(f"{_STOPPED} {log_error(error)}")
            pipe.send(answer)
    leave()
