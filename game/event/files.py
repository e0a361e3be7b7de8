"""The files of events that are played on one computer. The link keeps those of LAN events."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from game.errors import UserError
from game.event.event import Event
from game.storage.files import BackgroundWriter, set_aside, write_atomically
from rules import RulesError

VERSION = 1
FOLDER = Path("events", "hot-seat")


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    event: Event


class _DamagedError(UserError):
    pass


class EventFile:
    """An event, written after each change, with a spare copy. One window at a time may have it."""

    def __init__(self, folder: Path, writer: BackgroundWriter, event: Event | str) -> None:
        """From a new event, or the id of a saved one. Raises UserError."""
        self._writer = writer
        self._path = folder / f"{event if isinstance(event, str) else event.id}.json"
        self._lock = FileLock(self._path.with_suffix(".lock"), 0, thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise UserError("That event is open in another window.") from None
        except OSError as error:
            raise UserError(f"An event cannot be saved: {error.strerror}.") from None
        try:
            if isinstance(event, str):
                event = _mended(self._path, writer.warnings.append)
        except UserError:
            self._lock.release()
            raise
        self.event = event

    def save(self, event: Event) -> None:
        self.event = event
        self._writer.submit(self, "save the event", partial(self._write, event))

    def _write(self, event: Event) -> None:
        text = msgspec.json.encode(_Stored(VERSION, event)) + b"\n"
        for path in (self._path, _spare(self._path)):
            write_atomically(path, text)

    def close(self) -> None:
        self._writer.submit(self._lock, "close the event", self._lock.release)


def saved_events(folder: Path, warn: Callable[[str], object]) -> list[tuple[Path, Event]]:
    found = []
    copies = (*folder.glob("?" * 16 + ".json"), *folder.glob("?" * 16 + ".spare"))
    for path in {copy.with_suffix(".json") for copy in copies}:
        try:
            found.append((path, _mended(path, warn)))
        except UserError as error:
            warn(str(error))
    return found


def _spare(path: Path) -> Path:
    return path.with_suffix(".spare")


def _mended(path: Path, warn: Callable[[str], object]) -> Event:
    """A damaged file is set aside, and its spare is used."""
    problem = "That event's file is gone."
    for copy in filter(Path.exists, (path, _spare(path))):
        try:
            event = read_event(copy)
        except _DamagedError as damage:
            with suppress(OSError):
                copy = set_aside(copy)
            problem = f"An event's file is damaged, and is kept as {copy.name}: {damage}."
            continue
        if copy != path:
            with suppress(OSError):  # the spare will serve again
                write_atomically(path, copy.read_bytes())
            warn(f"{problem} Its spare copy is used.")
        return event
    raise UserError(problem)


def read_event(path: Path) -> Event:
    try:
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise UserError(f"{path.name} is from a later version of the game.")
        event = msgspec.json.decode(text, type=_Stored).event
        event.check()
    except OSError as error:
        raise UserError(f"Could not read {path.name}: {error.strerror}.") from None
    except (ValueError, msgspec.DecodeError, RecursionError, RulesError) as error:
        raise _DamagedError(str(error)[:80].rstrip(".")) from None
    return event
