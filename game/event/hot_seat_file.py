"""The file of an event that is all on one computer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from game.errors import UserError
from game.event.event import Event
from game.event.files import EVENTS_FOLDER, Stored, mended, read, stored_in, write
from game.storage.files import BackgroundWriter

HOT_SEAT_FOLDER = Path(EVENTS_FOLDER, "hot-seat")


class _HotSeat(Stored, kw_only=True):
    event: Event

    def check(self) -> None:
        self.event.check()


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
    return read(path, _HotSeat).event
