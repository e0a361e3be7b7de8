"""Reading and writing the files of events, on the LAN or not. Each has a spare copy."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from game.errors import UserError
from game.storage.spares import DamagedError, read_or_spare, spare_of, write_with_spare
from rules import RulesError

VERSION = 1
EVENTS_FOLDER = "events"


class Stored(msgspec.Struct, kw_only=True):
    version: int = VERSION

    def check(self) -> None:
        """What decoding leaves open. Raises ValueError or RulesError."""


Kind = TypeVar("Kind", bound=Stored)


def write(path: Path, stored: Stored) -> None:
    write_with_spare(path, msgspec.json.encode(stored) + b"\n")


def remove(path: Path) -> None:
    for copy in (spare_of(path), path):
        copy.unlink(missing_ok=True)


def delete(path: Path) -> None:
    """With the folder of its name, unless a window has it open. Raises UserError."""
    try:
        with FileLock(lock := path.with_suffix(".lock"), 0):
            remove(path)
            shutil.rmtree(path.with_suffix(""), ignore_errors=True)
    except Timeout:
        raise UserError("That event is open in another window.") from None
    except OSError as error:
        raise UserError(f"Could not delete the event: {error.strerror}.") from None
    with suppress(OSError):
        lock.unlink()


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


def mended(path: Path, kind: type[Kind], warn: Callable[[str], object]) -> Kind:
    return read_or_spare(path, "An event's file", lambda copy: read(copy, kind), warn)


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
        raise DamagedError(error) from None
    return stored
