"""The folder of saved games, and copies of games sent elsewhere."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.match.events import MatchEvent
from game.match.match import Match
from game.match.pgn import UNDELIVERED, PgnWriter
from game.match.storage import BackgroundWriter, write_atomically
from game.match.text_files import read_file
from rules import Record, RulesError, read_pgn

_STALE_SECONDS = 3600


class SavedFile(NamedTuple):
    path: Path
    records: list[Record]  # one, unless the file was put here by hand
    fingerprint: tuple[int, ...] = ()
    problem: str = ""  # why there is no record
    guessed: str = ""  # its encoding, if it is not Unicode and so is another program's work
    modified: float = 0  # as `time.time` counts


def _fingerprint(path: Path) -> tuple[int, ...]:
    """Changes whenever the file is written."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def saved_paths(folder: Path) -> list[Path]:
    """The newest first. Drafts that a crash left behind are cleared away."""
    dated = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):  # another window may have just moved it
                modified = path.stat().st_mtime
                if path.suffix.lower() == ".pgn" and path.is_file():
                    dated.append((modified, path))
                elif path.match(".*.part") and modified < time.time() - _STALE_SECONDS:
                    path.unlink()
    return [path for _, path in sorted(dated, reverse=True)]


def load(path: Path) -> SavedFile:
    try:
        fingerprint, modified = _fingerprint(path), path.stat().st_mtime
        text, guessed = read_file(path)
        records = list(read_pgn(text))
    except (OSError, UserError, RulesError) as error:
        return SavedFile(path, [], problem=str(error))
    problem = "" if records else "There is no game in it."
    return SavedFile(path, records, fingerprint, problem, guessed, modified)


def is_unfinished(record: Record) -> bool:
    return record.tags.get("Result", "*") == "*" or UNDELIVERED in record.tags


def unfinished(folder: Path) -> Iterator[SavedFile]:
    for saved in map(load, saved_paths(folder)):
        if len(saved.records) == 1 and is_unfinished(record := saved.records[0]) and record.game:
            ended = record.game.outcome() and UNDELIVERED not in record.tags
            if not ended and not record.problem:
                yield saved


class Autosave:
    """Keeps one match on disk, from its first action on.

    It writes to a file with a new, random name, so two windows cannot overwrite each other. When a
    game is continued, its old file is renamed to that name, which only one window can do.
    """

    def __init__(
        self,
        folder: Path,
        writer: BackgroundWriter,
        match: Match,
        source: SavedFile | None = None,
        name: str = "",
    ) -> None:
        self._folder, self._writer, self._pgn_writer = folder, writer, PgnWriter(match)
        self._path = folder / name if name else self._new_path()
        # Another program's file, or one read only in part, may hold more than the match does.
        record = source.records[0] if source and len(source.records) == 1 else None
        is_ours = record and "CWBVersion" in record.tags and not record.problem
        self._source = source if is_ours and source and not source.guessed else None
        match.tags.setdefault("Date", time.strftime("%Y.%m.%d"))
        match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        if event.kind not in ("browsed", "ended"):
            self.save()

    def _new_path(self) -> Path:
        return self._folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.pgn"

    def save(self) -> None:
        self._writer.submit(
            self, "save the game", partial(self._write, self._pgn_writer.snapshot())
        )

    def _write(self, text: Callable[[], str]) -> None:
        if source := self._source:
            with suppress(FileNotFoundError):
                if _fingerprint(source.path) == source.fingerprint:
                    source.path.rename(self._path)
                    if _fingerprint(self._path) != source.fingerprint:  # written meanwhile
                        self._path = self._new_path()
            self._source = None
        write_atomically(self._path, text())


def export(folder: Path, title: str, suffix: str, text: str) -> Path:
    """Write a new file, named after a title that may hold anything, and never over another."""
    stem = "-".join(re.findall(r"\w+", title))[:50] or "game"
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}"
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except FileExistsError:
            continue
        except OSError as error:
            raise UserError(f"Could not write {path.name}: {error.strerror}.") from None
        break
    return path
