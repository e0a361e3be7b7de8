"""What an organiser and a participant say to each other, once they have paired."""

import time
import zlib
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game.event.event import Event
from game.link import messages
from game.link.addresses import worth_calling
from game.link.agreed_state import MAX_EVENTS
from game.link.channel import Channel
from game.link.invite import Endpoint
from game.link.messages import Count, LinkError, Message, Name, Role, StatedRating, Terms, Word
from rules import RulesError
from rules.words import one_line

MOST_ENTRIES = 256  # in one event, counting those who have left it
MOST_ADDRESSES = 8
_PART = 5600  # bytes, which fit in a frame as base64
_MOST_PACKED, _MOST_UNPACKED = 1 << 20, 16 << 20

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Players = Annotated[frozenset[Count], Meta(max_length=MOST_ENTRIES)]
Sentence = Annotated[str, Meta(max_length=200)]
Port = Annotated[int, Meta(ge=0, le=65535)]
# Never a name, which would have to be looked up.
Address = Annotated[str, Meta(pattern=r"\A[0-9a-f:.]{2,45}\Z")]
Addresses = Annotated[tuple[Address, ...], Meta(max_length=MOST_ADDRESSES)]

# From a participant


class Enter(Message):
    """For each player at that window, on each connection. A known token is a player's return."""

    token: Token
    name: Name
    emblem: Word
    rating: StatedRating = None


class Presence(Message):
    """The heartbeat."""

    ready: Players = frozenset()
    pairing: Count = 0  # the last game that the window was given
    hosts: Addresses = ()  # where it hosts that game
    port: Port = 0
    heard: Word = ""  # the digest of that game's log, as far as the opponent's last event


class Withdraw(Message):
    player: Count
    is_out: bool


class Account(Message):
    """A player's log of a finished game. So many `Logged` follow it."""

    pairing: Count
    player: Count
    total: Annotated[int, Meta(ge=0, le=MAX_EVENTS)]


# From the organiser


class Proof(Message):
    key: bytes
    signature: bytes


class Entered(Message):
    token: Token
    player: Count


class Declined(Message):
    token: Token
    why: Sentence


class Notice(Message):
    text: Sentence


class Part(Message):
    """A piece of the packed `Event`. The last has the time by the organiser's clock."""

    data: bytes
    now: Annotated[float, Meta(ge=0, le=1e11)] | None = None


class Seating(Message):
    """One player's place in a game. It is sent again when the host's address changes."""

    pairing: Count
    role: Role
    terms: Terms
    token: Token
    seal_key: Token
    watch_code: Word  # for the host
    bind: Address | None  # with none, a host listens everywhere
    announce: bool
    hosts: Addresses  # for the guest
    port: Port


class Attendance(Message):
    """The heartbeat."""

    connected: Players
    ready: Players


from_participant = messages.decoder(Enter | Presence | Withdraw | Account | messages.Logged)
from_organiser = messages.decoder(Proof | Entered | Declined | Notice | Part | Seating | Attendance)


def endpoints_of(hosts: Sequence[str], port: int) -> list[Endpoint]:
    try:
        return [Endpoint(host, port) for host in worth_calling(hosts)]
    except ValueError as error:
        raise LinkError("not an address") from error


def packed(event: Event) -> bytes:
    return zlib.compress(messages.encode(event.without_moves()))


def send_parts(channel: Channel, data: bytes) -> None:
    for start in range(0, len(data), _PART):
        is_last = start + _PART >= len(data)
        channel.send(Part(data[start : start + _PART], time.time() if is_last else None))


class Parts:
    """Puts an event together again."""

    def __init__(self) -> None:
        self._data = b""

    def add(self, part: Part) -> Event | None:
        self._data += part.data
        if len(self._data) > _MOST_PACKED:
            raise LinkError("an oversized event")
        if part.now is None:
            return None
        data, self._data = self._data, b""
        try:
            unpacked = zlib.decompressobj().decompress(data, _MOST_UNPACKED)
            event = checked(msgspec.json.decode(unpacked, type=Event))
        except (zlib.error, ValueError, RecursionError, RulesError, msgspec.DecodeError) as error:
            raise LinkError("a malformed event") from error
        return replace(event, ends_at=event.ends_at and event.ends_at - part.now + time.time())


def checked(event: Event) -> Event:
    """With each name on one line. Raises ValueError, or RulesError for unknown rules."""
    event.check()
    players = tuple(replace(each, name=one_line(each.name)) for each in event.players)
    plan = replace(event.plan, title=one_line(event.plan.title))
    return replace(event, players=players, plan=plan)
