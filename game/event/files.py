"""An event's file, which has a spare copy. The link keeps those of LAN events in the same way."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from game.errors import UserError
from game.event.event import Event
from game.storage.files import BackgroundWriter, set_aside, write_atomically
from rules import RulesError

VERSION = 1
FOLDER = Path("events", "hot-seat")


class Stored(msgspec.Struct, kw_only=True):
    version: int = VERSION

    def check(self) -> None:
        """What decoding leaves open. Raises ValueError or RulesError."""


Kind = TypeVar("Kind", bound=Stored)


class _HotSeat(Stored, kw_only=True):
    event: Event

    def check(self) -> None:
        self.event.check()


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
                event = mended(self._path, _HotSeat, writer.warnings.append).event
        except UserError:
            self._lock.release()
            raise
        self.event = event

    def save(self, event: Event) -> None:
        self.event = event
        self._writer.submit(
            self, "save the event", partial(write, self._path, _HotSeat(event=event))
        )

    def close(self) -> None:
        self._writer.submit(self._lock, "close the event", self._lock.release)


def saved_events(folder: Path, warn: Callable[[str], object]) -> list[tuple[Path, Event]]:
    return [(path, each.event) for path, each in stored_in(folder, _HotSeat, warn)]


def read_event(path: Path) -> Event:
    return _read(path, _HotSeat).event


def write(path: Path, stored: Stored) -> None:
    text = msgspec.json.encode(stored) + b"\n"
    for copy in (path, _spare(path)):
        write_atomically(copy, text)


def remove(path: Path) -> None:
    for copy in (_spare(path), path):
        copy.unlink(missing_ok=True)


def stored_in(
    folder: Path, kind: type[Kind], warn: Callable[[str], object]
) -> list[tuple[Path, Kind]]:
    found = []
    copies = (*folder.glob("?" * 16 + ".json"), *folder.glob("?" * 16 + ".spare"))
    for path in {copy.with_suffix(".json") for copy in copies}:
        try:
            found.append((path, mended(path, kind, warn)))
        except UserError as error:
            warn(str(error))
    return found


def _spare(path: Path) -> Path:
    return path.with_suffix(".spare")


def mended(path: Path, kind: type[Kind], warn: Callable[[str], object]) -> Kind:
    """A damaged file is set aside, and its spare is used."""
    problem = "That event's file is gone."
    for copy in filter(Path.exists, (path, _spare(path))):
        try:
            stored = _read(copy, kind)
        except _DamagedError as damage:
            with suppress(OSError):
                copy = set_aside(copy)
            problem = f"An event's file is damaged, and is kept as {copy.name}: {damage}."
            continue
        if copy != path:
            with suppress(OSError):  # the spare will serve again
                write_atomically(path, copy.read_bytes())
            warn(f"{problem} Its spare copy is used.")
        return stored
    raise UserError(problem)


def _read(path: Path, kind: type[Kind]) -> Kind:
    try:
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(text, type=Stored).version > VERSION:
            raise UserError(f"{path.name} is from a later version of the game.")
        stored = msgspec.json.decode(text, type=kind)
        stored.check()
    except OSError as error:
        raise UserError(f"Could not read {path.name}: {error.strerror}.") from None
    except (ValueError, msgspec.DecodeError, RecursionError, RulesError) as error:
        raise _DamagedError(str(error)[:80].rstrip(".")) from None
    return stored
