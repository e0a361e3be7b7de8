"""One player's place in a LAN match, as kept on disk. It holds secrets, so it is never exported."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from game.errors import UserError
from game.link.messages import LogEvent, Role, StatedRating, Terms
from game.match.clock import Times
from game.storage.files import write_atomically
from game.storage.spares import DamagedError, write_with_spare
from rules.position import Outcome, Side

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
    log: list[LogEvent] = []
    pending: list[LogEvent] = []
    serial: int = 0
    left: tuple[str, float] | None = None  # a digest, and our time there when the link dropped
    stayed: bool = False  # the link is down, and it was not this player who went away
    claimed: dict[int, ClaimedGame] = {}  # by round
    watch_code: str = ""  # on a host that allows watchers
    announced_as: str = ""  # on a guest, the name by which discovery can find the host
    rating: StatedRating = None  # as the match began; a host who wants a casual one gives none
    opponent_rating: StatedRating = None
    seal_key: str = ""  # in an event
    ruling: Outcome | None = None  # the organiser's, which ends a game that the log has not ended

    def save(self, folder: Path) -> None:
        """The file is made by mkstemp, so only its owner can read it."""
        # An event's game cannot go on at one screen instead, so its seat has a spare.
        write = write_with_spare if self.seal_key else write_atomically
        write(folder / f"{self.id}.json", msgspec.json.encode(self))

    def is_readable_in(self, folder: Path) -> bool:
        with suppress(UserError):
            return bool(load_seat(folder / f"{self.id}.json"))
        return False


class _Versioned(msgspec.Struct):
    version: int = VERSION


def load_seat(path: Path) -> Seat:
    try:
        stored = path.read_bytes()
        if msgspec.json.decode(stored, type=_Versioned).version > VERSION:
            raise UserError("This LAN game was saved by a later version.")
        seat = msgspec.json.decode(stored, type=Seat)
    except OSError as error:
        raise UserError(f"The seat in this LAN game cannot be read: {error.strerror}.") from None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise DamagedError(error) from None
    seat.version = VERSION
    return seat


def guest_seat_for(folder: Path, code: str) -> Seat | None:
    """The seat already taken with a code, so that joining again returns to it."""
    for path in folder.glob("*.json"):
        with suppress(UserError):
            seat = load_seat(path)
            if (seat.role, seat.code, seat.id) == ("guest", code, path.stem):  # not one set aside
                return seat
    return None
