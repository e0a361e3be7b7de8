"""What the organiser and each participant keep on disk. Both hold secrets."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta, Struct

from game.errors import UserError
from game.event.event import Event
from game.link.event.messages import Enter, Port, Rating, checked
from game.link.invite import Endpoint
from game.link.messages import Role, Terms
from game.storage.files import write_atomically
from rules import RulesError

VERSION = 1
TICKETS = "tickets"  # the folder for them, within that of the events

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class Table(Struct):
    """One game's terms and secrets."""

    terms: Terms
    token: str
    watch_code: str
    seal_keys: dict[Role, str]
    proven: set[Role] = set()  # the players whose own logs bear the right seals


class Ledger(Struct, kw_only=True):
    """The organiser's."""

    version: int = VERSION
    event: Event
    key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    address: str
    port: Port
    announce: bool
    is_open: bool = True
    players: dict[str, int] = {}  # by token
    tables: dict[int, Table] = {}  # by pairing, until the game has a log


class Entry(Struct):
    token: str
    name: str
    emblem: str
    profile: str
    rating: Rating | None = None
    player: int = 0  # once the organiser has answered

    @property
    def message(self) -> Enter:
        return Enter(self.token, self.name, self.emblem, self.rating)


class Ticket(Struct, kw_only=True):
    """One window's place in an event."""

    version: int = VERSION
    id: Id = msgspec.field(default_factory=lambda: os.urandom(8).hex())
    code: str
    endpoints: Annotated[list[Endpoint], Meta(min_length=1)]
    key: str = ""  # the organiser's, once it has been shown to fit the code
    announced: bool = False
    is_organisers: bool = False  # for those who play at the organiser's window
    entries: list[Entry] = []
    event: Event | None = None
    pairing: int = 0  # the last game that it was given
    seats: list[Id] = []  # in that game

    def path_in(self, folder: Path) -> Path:
        return folder / TICKETS / f"{self.id}.json"


Stored = TypeVar("Stored", Ledger, Ticket)


class _Versioned(Struct):
    version: int


def load(path: Path, kind: type[Stored]) -> Stored:
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise UserError("This event was saved by a later version.")
        stored = msgspec.json.decode(data, type=kind)
        if stored.event:
            stored.event = checked(stored.event)
    except OSError as error:
        raise UserError(f"The event in {path.name} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError, RulesError, msgspec.DecodeError) as error:
        raise UserError(f"The event in {path.name} is damaged: {error}.") from None
    return stored


def readable(folder: Path, kind: type[Stored]) -> list[tuple[Path, Stored]]:
    """The one that was saved last comes first."""
    found = []
    for path in folder.glob("*.json"):
        with suppress(UserError, OSError):
            found.append((path.stat().st_mtime, path, load(path, kind)))
    return [(path, stored) for _, path, stored in sorted(found, key=lambda each: -each[0])]


def ticket_with_seat(folder: Path, seat: str) -> Path | None:
    """A ticket's seats are in a folder with its name."""
    found = next(folder.glob(f"{TICKETS}/*/{seat}.json"), None)
    return found.parent.with_suffix(".json") if found else None


class InUseError(UserError):
    pass


class OwnFile:
    """One window holds it until it is released, or until that program ends."""

    def __init__(self, path: Path, warn: Callable[[str], object] = lambda _: None) -> None:
        self.path, self.warn, self.is_saved = path, warn, True
        self._lock = FileLock(path.with_suffix(".lock"), 0, thread_local=False)

    def hold(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise InUseError("This event is open in another window. Go on there.") from None
        except OSError as error:
            raise UserError(f"The event cannot be saved: {error.strerror}.") from None

    def release(self) -> None:
        self._lock.release(force=True)

    def write(self, stored: Ledger | Ticket) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()
        write_atomically(self.path, msgspec.json.encode(stored))
        self.is_saved = True

    def save(self, stored: Ledger | Ticket) -> None:
        """A failure is told once, until a save has worked again."""
        try:
            self.write(stored)
        except OSError as error:
            if self.is_saved:
                self.warn(f"Could not save the event: {error.strerror}.")
            self.is_saved = False
