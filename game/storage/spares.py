"""Files that are written twice, so that a spare copy is there if one is damaged."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from game.errors import UserError
from game.storage.files import set_aside, write_atomically

Content = TypeVar("Content")


class DamagedError(UserError):
    """Its message is only the cause."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause)[:80].rstrip("."))


def spare_of(path: Path) -> Path:
    return path.with_suffix(".spare")


def write_with_spare(path: Path, content: bytes) -> None:
    for copy in (path, spare_of(path)):
        write_atomically(copy, content)


def read_or_spare(
    path: Path, what: str, read: Callable[[Path], Content], warn: Callable[[str], object]
) -> Content:
    """A file for which `read` raises DamagedError is set aside. `what` begins each message."""
    problem = f"{what} is gone."
    for copy in filter(Path.exists, (path, spare_of(path))):
        try:
            content = read(copy)
        except DamagedError as damage:
            with suppress(OSError):
                copy = set_aside(copy)
            problem = f"{what} is damaged, and is kept as {copy.name}: {damage}."
            continue
        if copy != path:
            with suppress(OSError):  # the spare will serve again
                write_atomically(path, copy.read_bytes())
            warn(f"{problem} Its spare copy is used.")
        return content
    raise UserError(problem)
