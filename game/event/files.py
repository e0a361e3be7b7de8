"""Reading and writing the files of events, on the LAN or not. Each has a spare copy."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from game.errors import UserError
from game.storage.files import set_aside, write_atomically
from rules import RulesError

VERSION = 1
EVENTS_FOLDER = "events"


class Stored(msgspec.Struct, kw_only=True):
    version: int = VERSION

    def check(self) -> None:
        """What decoding leaves open. Raises ValueError or RulesError."""


Kind = TypeVar("Kind", bound=Stored)


class _DamagedError(UserError):
    pass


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
            stored = read(copy, kind)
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


def read(path: Path, kind: type[Kind]) -> Kind:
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
