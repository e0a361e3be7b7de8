"""Everything that crosses the wire. Decoding checks each field's type and bounds."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from rules.position import Side
from rules.words import one_line

PROTOCOL = 1
# Given in `Join` and `Welcome`. One that gives none has revision 1, and is told to update.
# Revision 2 can play any game that has no modifier, hole or large army.
REVISION, OLDEST_REVISION = 3, 2
MAX_NAME, MAX_CHAT = 24, 200

Role = Literal["host", "guest"]
Kind = Literal["move", "resign", "flag", "offer", "accept", "decline", "chat", "claim"]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Word = Annotated[str, Meta(max_length=64)]
Setting = Annotated[str, Meta(max_length=1000)]  # an option's value, which may list tiles
Count = Annotated[int, Meta(ge=0, le=2**31)]
Seconds = Annotated[float, Meta(ge=0, le=1e8)]
_Points = Annotated[float, Meta(ge=0, le=4000)]
StatedRating = tuple[_Points, _Points] | None  # and its deviation; a rated match has both players'


def clean_name(text: str, otherwise: str) -> str:
    return one_line(text).strip()[:MAX_NAME] or otherwise


class LinkError(Exception):
    """The peer broke the protocol, so the connection is dropped."""


class EventTerms(msgspec.Struct, frozen=True):
    """A game of a club's event has no rematch or take-back, and perhaps no chat."""

    chat: bool


class Terms(msgspec.Struct, frozen=True):
    rules: Word
    fen: Annotated[str, Meta(max_length=2000)]
    host_side: Literal["white", "black"]  # in the first game
    clock: tuple[Annotated[float, Meta(gt=0, le=1e6)], Seconds] | None
    options: Annotated[dict[Word, Setting], Meta(max_length=32)] = {}
    event: EventTerms | UnsetType = UNSET


class LogEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    by: Role
    serial: Count  # rises with each of one player's events, so that a repeat is known
    kind: Kind
    round: Count  # which game, counting rematches
    seen: Word  # the digest of the position that the player was looking at
    text: Annotated[str, Meta(max_length=MAX_CHAT)] = ""  # the move, the offer or the words
    left: Seconds = 0  # the mover's time, by the mover's own clock
    seal: Word = ""  # shows an organiser that the player made it


class Message(msgspec.Struct, tag=True):
    pass


class Hello(Message):
    """The only message in the clear. Its `protocol` field stays in every later version.

    It goes into the keys as each side encodes it, so a player's may have no field added.
    """

    protocol: int
    rules: Annotated[dict[Word, int], Meta(max_length=64)] = {}
    returning: bool = False  # the secret is the guest's token, not the code
    spake: Annotated[bytes, Meta(max_length=64)] = b""
    watching: bool | UnsetType = UNSET  # the secret is the watchers' code


class Refusal(Message):
    why: Literal["version", "code", "throttled", "full", "replaced", "records", "crowded", "closed"]


class Join(Message):
    token: Annotated[str, Meta(min_length=32, max_length=64)]
    name: Name
    known: Count  # how many events the guest has
    revision: Count = 1
    rating: StatedRating = None


class Welcome(Message):
    terms: Terms
    name: Name
    total: Count
    revision: Count = 1
    match: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,16}\Z")] = ""  # its name, which is no secret
    announced: bool = False  # so it can be found by that name
    rating: StatedRating = None


class Propose(Message):
    event: LogEvent


class Logged(Message):
    index: Count
    event: LogEvent
    digest: Word  # of the position after it


class Rejected(Message):
    serial: Count


class Checked(Message):
    """The guest's own digest, after it has applied the event at `index`."""

    index: Count
    digest: Word


class Beat(Message):
    digest: Word
    left: Seconds
    watchers: Count = 0


class Leave(Message):
    """The player has gone back to the menu, or quit."""


class Report(Message):
    """What a watcher cannot tell from the log. It follows the events that it is about."""

    digest: Word
    guest: Name
    linked: bool
    guest_left: bool
    times: dict[Side, Seconds] | None
    running: Side | None
    watchers: Count


def decoder(kinds: Any) -> Callable[[bytes], Message]:
    """For a union of messages. Any other, like a malformed one, raises LinkError."""
    typed = msgspec.json.Decoder(kinds)

    def decode(data: bytes) -> Message:
        try:
            message: Message = typed.decode(data)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise LinkError("a malformed message") from error
        return message

    return decode


encode = msgspec.json.encode
decode = decoder(
    Hello | Refusal | Join | Welcome | Propose | Logged | Rejected | Checked | Beat | Leave | Report
)
