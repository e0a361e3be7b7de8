"""In an event, each player seals what they do with a key that only the organiser also has.

A host could write anything in its log. With seals, it cannot put words in the guest's mouth.
"""

import hmac
from collections.abc import Iterable, Iterator
from hashlib import sha256

from msgspec.structs import replace

from game.link.messages import LogEvent, Role, encode


def sealed(event: LogEvent, key: str) -> LogEvent:
    fields = event.by, event.serial, event.kind, event.round, event.seen, event.text
    return replace(event, seal=hmac.digest(key.encode(), encode(fields), "sha256")[:16].hex())


def is_sealed(event: LogEvent, key: str) -> bool:
    return hmac.compare_digest(event.seal.encode(), sealed(event, key).seal.encode())


def digests(log: Iterable[LogEvent]) -> Iterator[tuple[Role, str]]:
    """For each sealed event, who made it, and a digest of the log as far as that."""
    so_far = sha256()
    for event in log:
        if event.kind != "chat":
            so_far.update(event.seal.encode())
            yield event.by, so_far.hexdigest()[:32]
