"""One player's place in a LAN match, as kept on disk. It holds secrets, so it is never exported."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from game.errors import UserError
from game.link.messages import REVISION, Event, Role, Terms
from game.match.clock import Times
from game.match.storage import write_atomically
from rules.position import Side

VERSION = 2  # it added claims, and the fields after `left`


class ClaimedGame(msgspec.Struct):
    """A game as this player saw it on claiming it."""

    moves: list[str]
    times: tuple[Times, ...]
    winner: Side | None


class Seat(msgspec.Struct, kw_only=True):
    version: int = VERSION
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
    opponent_revision: int = 1  # of the protocol
    stayed: bool = False  # the link is down, and it was not this player who went away
    claimed: dict[int, ClaimedGame] = {}  # by round
    watch_code: str = ""  # on a host that allows watchers
    announced_as: str = ""  # on a guest, the name by which discovery can find the host

    @property
    def opponent_is_current(self) -> bool:
        """Whether its program knows of leaving and claiming."""
        return self.opponent_revision >= REVISION

    def save(self, folder: Path) -> None:
        """The file is made by mkstemp, so only its owner can read it."""
        write_atomically(folder / f"{self.id}.json", msgspec.json.encode(self).decode())


def load_seat(path: Path) -> Seat:
    try:
        seat = msgspec.json.decode(path.read_bytes(), type=Seat)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise UserError(f"The seat in this LAN game cannot be read: {error}.") from None
    if not 1 <= seat.version <= VERSION:
        raise UserError("This LAN game was saved by a later version.")
    seat.version = VERSION
    return seat


def guest_seat_for(folder: Path, code: str) -> Seat | None:
    """The seat already taken with a code, so that joining again returns to it."""
    for path in folder.glob("*.json"):
        with suppress(UserError):
            if ((seat := load_seat(path)).role, seat.code) == ("guest", code):
                return seat
    return None
