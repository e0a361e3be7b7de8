"""Records in a file that several windows may share: a line with the version, then a line each."""

import json
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from game.storage.files import BackgroundWriter, locked, replace_damaged, write_atomically
from rules.words import counted

_MOST_BYTES = 50 * 10**6


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Record = TypeVar("Record", bound=_HasId)


class RecordLog(Generic[Record]):
    """A record may be replaced, but is never removed.

    So a save can make this window's changes to whatever the file holds by then, and can put back
    whatever the file has lost.
    """

    def __init__(
        self, path: Path, kind: type[Record], version: int, writer: BackgroundWriter, what: str
    ) -> None:
        """`kind` is a dataclass, whose types are checked. `what` names the records in warnings."""
        self._path, self._kind, self._version = path, kind, version
        self._writer, self._what = writer, what
        self._unsaved: list[Callable[[dict[str, Record]], object]] = []
        self._stored: dict[str, Record] = {}  # as last read
        self._fingerprint: Hashable = None  # of the file then
        self._records: dict[str, Record] | None = None  # with the unsaved changes made
        self._lock = threading.Lock()  # since the writer's thread may ask for them too

    def records(self) -> Mapping[str, Record]:
        """By id, the oldest first. It is the same object until some window makes a change."""
        with self._lock:
            changes = list(self._unsaved)  # first, or a save could slip between this and the file
            if self._read_if_changed() or self._records is None:
                self._records = dict(self._stored)
                for change in changes:
                    change(self._records)
            return self._records

    def add(self, record: Record) -> None:
        """If its id is there already, the first stands."""
        self.change(lambda records: records.setdefault(record.id, record))

    def change(self, change: Callable[[dict[str, Record]], object]) -> None:
        """Making the change twice must do no harm."""
        with self._lock:
            self._unsaved.append(change)
            self._records = None
        self._submit()

    def _submit(self) -> None:
        self._writer.submit(self, f"save your {self._what}", self._save)

    def _read_if_changed(self) -> bool:
        before, self._fingerprint = self._fingerprint, _fingerprint(self._path)
        if before == self._fingerprint:
            return False
        try:
            records, damage = self._read()
        except OSError as error:
            self._writer.warnings.append(f"Your {self._what} could not be read: {error.strerror}.")
            return False
        self._stored = self._with_lost(records)
        if damage:
            self._submit()
        return True

    def _with_lost(self, stored: dict[str, Record]) -> dict[str, Record]:
        known = self._stored
        return dict(stored) if known.keys() <= stored.keys() else known | stored

    def _save(self) -> None:
        """Changes that could not be saved go with the next ones."""
        changes = list(self._unsaved)
        with locked(self._path):
            stored, damage = self._read()
            records = self._with_lost(stored)
            for change in changes:
                change(records)
            if damage:
                kept = replace_damaged(self._path, self._text(records)).name
                self._writer.warnings.append(
                    f"The file of {self._what} is damaged: {damage}. "
                    f"All else that is known is saved, and the old file is kept as {kept}."
                )
            elif records != stored:
                write_atomically(self._path, self._text(records))
        del self._unsaved[: len(changes)]

    def _text(self, records: dict[str, Record]) -> str:
        from msgspec.json import Encoder  # slow to import, and a first launch needs none

        return Encoder().encode_lines([{"version": self._version}, *records.values()]).decode()

    def _read(self) -> tuple[dict[str, Record], str]:
        """All that can be used, and what is wrong with the rest."""
        if not self._path.exists():
            return {}, ""
        from msgspec.json import Decoder

        lines, decoder = _lines(self._path), Decoder(self._kind)
        version, records, bad = _version(lines[0] if lines else ""), {}, 0
        if version > self._version:
            raise OSError(0, "the file is from a later version of the game")
        for line in lines[bool(version) :]:
            try:
                record = decoder.decode(line)
            except (ValueError, RecursionError):
                bad += 1
            else:
                records[record.id] = record
        if bad:
            return records, f"{counted(bad, 'line')} could not be read"
        return records, "" if version else "its first line is missing"


def _fingerprint(path: Path) -> Hashable:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


def _lines(path: Path) -> list[str]:
    if path.stat().st_size > _MOST_BYTES:
        raise OSError(0, f"the file is larger than the limit of {_MOST_BYTES // 10**6} MB")
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "replace")
    return [line for line in text.replace("\r", "\n").split("\n") if line.strip()]


def _version(line: str) -> int:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"version": int(version)}:
                return version
    return 0
