"""What the organiser and each participant keep on disk. Both hold secrets."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta, Struct

from game.errors import UserError
from game.event.event import Event
from game.event.files import Kind, Stored, mended, write
from game.link.event.protocol import Enter, Port
from game.link.invite import Endpoint
from game.link.messages import Role, StatedRating, Terms

TICKETS = "tickets"  # the folder for them, within that of the events

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class Table(Struct):
    """One game's terms and secrets."""

    terms: Terms
    token: str
    watch_code: str
    seal_keys: dict[Role, str]
    proven: set[Role] = set()  # the players whose own logs bear the right seals


class Ledger(Stored, kw_only=True):
    """The organiser's."""

    event: Event
    key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    address: str
    port: Port
    announce: bool
    is_open: bool = True
    players: dict[str, int] = msgspec.field(default_factory=dict)  # by token
    tables: dict[int, Table] = msgspec.field(default_factory=dict)  # of the games with no log yet
    # Where each player last called from, but for those at this computer and those let in again.
    addresses: dict[int, str] = msgspec.field(default_factory=dict)

    @property
    def barred(self) -> dict[int, str]:
        """The removed players' addresses, from which nobody new may enter."""
        removed = (each.id for each in self.event.players if each.status == "removed")
        return {player: self.addresses[player] for player in removed if player in self.addresses}

    def check(self) -> None:
        self.event.check()


class TicketEntry(Struct):
    """One of the players at this window."""

    token: str
    name: str
    emblem: str
    profile: str
    rating: StatedRating = None
    player: int = 0  # once the organiser has answered

    @property
    def message(self) -> Enter:
        return Enter(self.token, self.name, self.emblem, self.rating)


class Ticket(Stored, kw_only=True):
    """One window's place in an event."""

    id: Id = msgspec.field(default_factory=lambda: os.urandom(8).hex())
    code: str
    endpoints: Annotated[list[Endpoint], Meta(min_length=1)]
    key: str = ""  # the organiser's, once it has been shown to fit the code
    announced: bool = False
    is_organisers: bool = False  # for those who play at the organiser's window
    entries: list[TicketEntry] = msgspec.field(default_factory=list)
    event: Event | None = None
    pairing: int = 0  # the last game that it was given
    seats: list[Id] = msgspec.field(default_factory=list)  # in that game

    def check(self) -> None:
        if self.event:
            self.event.check()

    def path_in(self, folder: Path) -> Path:
        return folder / TICKETS / f"{self.id}.json"


def ticket_with_seat(folder: Path, seat: str) -> Path | None:
    """A ticket's seats are in a folder with its name."""
    found = next(folder.glob(f"{TICKETS}/*/{seat}.*"), None)
    return found.parent.with_suffix(".json") if found else None


class InUseError(UserError):
    pass


class OwnFile:
    """One window holds it until it is released, or until that program ends."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_saved = path, True
        self.notices: deque[str] = deque(maxlen=8)
        self._lock = FileLock(path.with_suffix(".lock"), 0, thread_local=False)

    @contextmanager
    def opened(self, kind: type[Kind]) -> Iterator[Kind]:
        """It stays held afterwards, unless what is done with it fails."""
        with ExitStack() as unless_opened:
            self._hold()
            unless_opened.callback(self.release)
            yield mended(self.path, kind, self.notices.append)
            unless_opened.pop_all()

    def _hold(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise InUseError("This event is open in another window. Go on there.") from None
        except OSError as error:
            raise UserError(f"The event cannot be saved: {error.strerror}.") from None

    def release(self) -> None:
        self._lock.release(force=True)

    def write(self, stored: Stored) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()
        write(self.path, stored)
        self.is_saved = True

    def save(self, stored: Stored) -> None:
        """A failure is told once, until a save has worked again."""
        try:
            self.write(stored)
        except OSError as error:
            if self.is_saved:
                self.notices.append(f"Could not save the event: {error.strerror}.")
            self.is_saved = False
