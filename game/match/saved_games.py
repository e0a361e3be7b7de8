"""The folder of saved games, and copies of games sent elsewhere."""

import os
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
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
_HEAD_BYTES = 4096
# A whole block of tags with a result in it, and with nothing left to tell a LAN opponent.
_FINISHED = re.compile(
    rb'(?=(?:\[.*\n)*?\[Result "(?:1-0|0-1|1/2-1/2)")(?>\[(?!%b).*\n)++\r?\n' % UNDELIVERED.encode()
)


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
    listed = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            try:
                name, status = entry.name, entry.stat()
                if name[-4:].lower() == ".pgn" and entry.is_file():
                    listed.append((status.st_mtime_ns, name))
                elif Path(name).match(".*.part") and status.st_mtime < time.time() - _STALE_SECONDS:
                    Path(entry).unlink()
            except OSError:  # another window may have just moved it
                continue
    return [folder / name for _, name in sorted(listed, reverse=True)]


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


def _can_be_continued(saved: SavedFile) -> bool:
    if len(saved.records) != 1 or not is_unfinished(record := saved.records[0]) or not record.game:
        return False
    return not record.problem and (UNDELIVERED in record.tags or not record.game.outcome())


def _is_plainly_finished(path: Path) -> bool:
    """Much quicker than reading it as a game."""
    with suppress(OSError), path.open("rb") as file:
        return bool(_FINISHED.match(file.read(_HEAD_BYTES)))
    return False


def unfinished(folder: Path) -> Iterator[SavedFile]:
    """The newest first."""
    for path in saved_paths(folder):
        if not _is_plainly_finished(path) and _can_be_continued(saved := load(path)):
            yield saved


class Autosave:
    """Keeps one match on disk, from its first action on.

    It writes to a file with a new, random name, so two windows cannot overwrite each other. When a
    game is continued, its old file is removed once the new one is written, unless it has changed.
    """

    def __init__(
        self,
        folder: Path,
        writer: BackgroundWriter,
        match: Match,
        source: SavedFile | None = None,
        name: str = "",
    ) -> None:
        self.match = match
        self._folder, self._writer, self._pgn_writer = folder, writer, PgnWriter(match)
        self._path = folder / name if name else self._new_path()
        self._keeps_its_name = bool(name)
        self._outdated: dict[Path, tuple[int, ...]] = {}  # earlier files, with their fingerprints
        # Another program's file, or one read only in part, may hold more than the match does.
        record = source.records[0] if source and len(source.records) == 1 else None
        is_ours = record and "CWBVersion" in record.tags and not record.problem
        if is_ours and source and not source.guessed:
            self._outdated[source.path] = source.fingerprint
        self.is_active = True  # otherwise the file stays as it is, whatever happens in the match
        self._is_written = False
        match.tags.setdefault("Date", time.strftime("%Y.%m.%d"))
        match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        if self.is_active and event.kind not in ("browsed", "ended"):
            self.save()

    def follow(self, match: Match) -> None:
        """Go on in the same file, with another match of the same game."""
        self.match, self._pgn_writer = match, PgnWriter(match)
        match.listeners.append(self._on_event)

    def ensure_saved(self) -> None:
        """Write the game unless it has one of our files, which one that was only opened may not."""
        if not self._is_written and not self._outdated:
            self.save()

    def discard(self) -> None:
        """Stop saving, and remove the file."""
        self.match.listeners.remove(self._on_event)
        self._writer.submit(self, "remove a copy", lambda: self._path.unlink(missing_ok=True))

    def _new_path(self) -> Path:
        return self._folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.pgn"

    def save(self) -> None:
        self._writer.submit(
            self, "save the game", partial(self._write, self._pgn_writer.snapshot())
        )

    def settle(self) -> Future[str]:
        """Try again whatever has failed. The answer is why the game is still not saved, or ""."""
        self._writer.submit((self, "old files"), "remove an old save", self._remove_outdated)
        return self._writer.retry(self)

    def _write(self, snapshot: Callable[[], str]) -> None:
        text = snapshot()
        try:
            write_atomically(self._path, text)
        except PermissionError:  # on Windows, another program has the file open
            if self._keeps_its_name or not self._is_written:
                raise
            fingerprint = _fingerprint(self._path)
            write_atomically(path := self._new_path(), text)
            self._outdated[self._path], self._path = fingerprint, path
        self._is_written = True
        self._remove_outdated()

    def _remove_outdated(self) -> None:
        """A file that is locked waits for the next save."""
        for path in list(self._outdated) if self._is_written else ():
            with suppress(OSError):
                self._remove(path)

    def _remove(self, path: Path) -> None:
        if path.exists() and _fingerprint(path) == self._outdated[path]:
            # Renamed first, so that a save by another window at this moment is never deleted.
            claimed = path.rename(self._new_path())
            self._outdated[claimed], path = self._outdated.pop(path), claimed
            if _fingerprint(path) == self._outdated[path]:
                path.unlink()
        del self._outdated[path]


def export(folder: Path, title: str, suffix: str, text: str) -> Path:
    """Write a new file, named after a title that may hold anything, and never over another."""
    stem = "-".join(re.findall(r"\w+", title))[:50] or "game"
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}"
        try:
            _create(path, text.encode(errors="replace"))
        except FileExistsError:
            continue
        except OSError as error:
            raise UserError(f"Could not write {path.name}: {error.strerror}.") from None
        break
    return path


def _create(path: Path, data: bytes) -> None:
    """The whole file, or none."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # a network drive may not say that it is full until now
    except OSError:
        path.unlink()
        raise
