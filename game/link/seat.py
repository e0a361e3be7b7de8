"""One player's place in a LAN match, as kept on disk. It holds secrets, so it is never exported."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from game.errors import UserError
from game.link.messages import Event, Role, Terms
from game.match.storage import write_atomically


class Seat(msgspec.Struct, kw_only=True):
    version: int = 1
    id: str = msgspec.field(default_factory=lambda: os.urandom(8).hex())
    role: Role
    name: str
    code: str
    address: str  # where the host listens, or where the guest calls
    port: int
    announce: bool = False
    token: str = ""  # the guest's; empty on a host that has seated nobody
    terms: Terms | None = None  # None on a guest that has not been seated
    opponent: str = ""
    log: list[Event] = []
    pending: list[Event] = []
    serial: int = 0
    left: tuple[str, float] | None = None  # a digest, and our time there when the link dropped

    def save(self, folder: Path) -> None:
        """The file is made by mkstemp, so only its owner can read it."""
        write_atomically(folder / f"{self.id}.json", msgspec.json.encode(self).decode())


def load_seat(path: Path) -> Seat:
    try:
        seat = msgspec.json.decode(path.read_bytes(), type=Seat)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise UserError(f"The seat in this LAN game cannot be read: {error}.") from None
    if seat.version != 1:
        raise UserError("This LAN game was saved by a later version.")
    return seat


def guest_seat_for(folder: Path, code: str) -> Seat | None:
    """The seat already taken with a code, so that joining again returns to it."""
    for path in folder.glob("*.json"):
        with suppress(UserError):
            if ((seat := load_seat(path)).role, seat.code) == ("guest", code):
                return seat
    return None
