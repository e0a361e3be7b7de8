"""A UCI engine that the user has installed, as a player of the standard rule set."""

import asyncio
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import chess
import chess.engine

from game.computer.player import Decision, Player
from game.errors import UserError
from game.match.player_types import plain_program
from game.other_programs import system_environment
from rules import Game
from rules.words import quoted

PATIENCE = 10.0  # seconds for an answer, beyond the time to think
_SECONDS_TO_DIE = 2

# python-chess would print each odd line from an engine in our terminal.
chess.engine.LOGGER.addHandler(logging.NullHandler())

_OPTION = re.compile(rb"option(?: name)? ?(.*?)(?: type .*)?")
# An engine that offers other games may begin in one. The value is sent if its line has the word.
_STANDARD_CHESS = {"UCI_Chess960": ("false", b"check"), "UCI_Variant": ("chess", b"chess")}


class _Protocol(chess.engine.UciProtocol):
    """python-chess gives up on an engine at one odd `option` line, so it sees only those needed."""

    def __init__(self) -> None:
        super().__init__()
        self._unfinished = b""
        self._needed: set[str] = set()
        self._offered: dict[str, list[bytes]] = {}  # the words of each option's line

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in lines:
            if option := _OPTION.fullmatch(b" ".join(words := line.split())):
                name = option[1].decode(errors="replace").lower()
                self._offered[name] = words
                if name not in self._needed:
                    continue
            super().pipe_data_received(fd, line + b"\n")

    async def begin(self, options: Mapping[str, int | bool]) -> None:
        self._needed = {name.lower() for name in options}
        await self.initialize()
        for name, (value, word) in _STANDARD_CHESS.items():
            if word in self._offered.get(name.lower(), ()):
                self.send_line(f"setoption name {name} value {value}")
        await self.configure(options)


class UciPlayer(Player):
    """The engine starts at its first move. `close` ends it at any moment, from any thread.

    python-chess's `SimpleEngine` cannot do that: it gives no hold on an engine until `uciok`.
    """

    def __init__(self, program: str, options: Mapping[str, int | bool] | None = None) -> None:
        self._program, self._options = plain_program(program), options or {}
        if not self._program:
            raise UserError("No UCI engine has been chosen on this computer.")
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._loop.set_exception_handler(lambda *_: None)  # `choose` reports what matters
        self._in_use = threading.Lock()  # the loop runs on one thread at a time
        self._closed = False
        self._process: asyncio.SubprocessTransport | None = None
        self._engine: chess.engine.UciProtocol | None = None

    def _failure(self, what: str) -> UserError:
        return UserError(f"The engine {quoted(Path(self._program).name)} {what}.")

    @contextmanager
    def _failing_as(self, what: str, silence: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, chess.engine.EngineError) as error:
            cause = getattr(error, "strerror", None) or str(error) or silence
            raise self._failure(f"{what}: {cause}") from None

    def choose(self, game: Game, seconds: float) -> Decision:
        board = chess.Board(game.rewound(0).fen())
        for move in game.moves:
            board.push_uci(str(move))
        with self._in_use:
            if self._closed:
                raise self._failure("has been stopped")
            chosen = self._runner.run(self._think(board, seconds))
        if not chosen:
            raise self._failure(
                "says that it has no move (bestmove none), but the game is not over. "
                "It may not accept this position"
            )
        return Decision(game.parse_move(str(chosen)))

    async def _think(self, board: chess.Board, seconds: float) -> chess.Move | None:
        with self._failing_as("could not be started", "it does not answer as a UCI engine does"):
            engine = self._engine or await asyncio.wait_for(self._start(), PATIENCE)
        with self._failing_as("failed", "it does not answer"):
            answer = engine.play(board, chess.engine.Limit(time=seconds))
            return (await asyncio.wait_for(answer, seconds + PATIENCE)).move

    async def _start(self) -> chess.engine.UciProtocol:
        path = Path(shutil.which(self._program) or self._program).absolute()
        with system_environment() as environment:
            self._process, engine = await _Protocol.popen(
                str(path),
                setpgrp=True,
                cwd=path.resolve().parent,  # where it looks for its networks and books
                env=environment,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        self._engine = engine
        if self._closed:
            self._kill()
        await engine.begin(self._options)
        return engine

    def _kill(self) -> None:
        if (process := self._process) and process.get_returncode() is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:  # the whole group, since the engine may be a script's child
                    os.killpg(process.get_pid(), signal.SIGKILL)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._loop.call_soon_threadsafe(self._kill)
        with self._in_use:
            if self._engine and self._process:
                self._runner.run(asyncio.wait([self._engine.returncode], timeout=_SECONDS_TO_DIE))
                self._process.close()  # no sooner, or it races asyncio for the exit code
            self._runner.close()
