"""What the player has achieved, and its file, which several windows may share."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from operator import add
from pathlib import Path

from game.storage.files import (
    BackgroundWriter,
    locked,
    replace_damaged,
    set_aside,
    write_atomically,
)
from rules.words import quoted

VERSION = 1
Sections = dict[str, dict[str, int]]
_Change = tuple[str, str, Callable[[int, int], int], int]  # a section, a key, and how to combine
_VALUES = range(10**9)
_SECTION = re.compile(r'"([^"\\\n]*+)"\s*+:\s*+\{([^{}]*+(?!\{)\}?)')
_ENTRY = re.compile(r'"([^"\\\n]*+)"\s*+:\s*+([0-9]{1,9})(?=\s*+[,}"])')


class PlayerProgress:
    """Numbers by section and key, such as the stars won against each opponent.

    A number is either a best or a count, and only grows. So a save can apply this window's changes
    to whatever the file holds by then, and can put back whatever the file has lost.
    """

    def __init__(self, path: Path, writer: BackgroundWriter) -> None:
        self._path, self._writer = path, writer
        self._unsaved: list[_Change] = []
        self._stored: Sections = {}  # as last read or written; later only the writer touches it
        try:
            self._stored, damage = _read(path)
            if damage:
                self._save()
        except OSError as error:
            writer.warnings.append(f"Your progress could not be loaded whole ({error.strerror}).")
        self._sections = deepcopy(self._stored)

    def catch_up(self, path: Path | None = None) -> None:
        """Take in what other windows have saved, or what another file has."""
        with suppress(OSError):
            self._sections = _with_best_of(self._sections, _read(path or self._path)[0])

    def section(self, name: str) -> Mapping[str, int]:
        return self._sections.get(name, {})

    def get(self, section: str, key: str) -> int:
        return self.section(section).get(key, 0)

    def improve(self, section: str, key: str, value: int) -> bool:
        """Keep the value if it is a new best, and say whether it is."""
        if is_best := value > self.get(section, key):
            self._change((section, key, max, value))
        return is_best

    def count(self, section: str, key: str) -> None:
        self._change((section, key, add, 1))

    def _change(self, change: _Change) -> None:
        _apply(self._sections, change)
        self._unsaved.append(change)
        self._writer.submit(self, "save your progress", self._save)

    def mend(self) -> None:
        """Before quitting: put back whatever the file has lost since the last save."""
        self._writer.submit(self, "save your progress", self._mend)

    def _mend(self) -> None:
        if self._unsaved or (self._stored and self._has_lost_something()):
            self._save()

    def _has_lost_something(self) -> bool:
        sections, damage = _read(self._path)
        return bool(damage) or _with_best_of(sections, self._stored) != sections

    def _save(self) -> None:
        """Changes that could not be saved go with the next ones."""
        changes = list(self._unsaved)
        with locked(self._path):
            sections, damage = _read(self._path)
            sections = _with_best_of(sections, self._stored)
            for change in changes:
                _apply(sections, change)
            text = _text(sections)
            if damage:
                kept = replace_damaged(self._path, text).name
                self._writer.warnings.append(
                    f"The progress file is damaged: {damage}. "
                    f"All else that is known is saved, and the old file is kept as {kept}."
                )
            else:
                write_atomically(self._path, text)
        self._stored = sections
        del self._unsaved[: len(changes)]


def merge_into(path: Path, others: Sections) -> None:
    """Raise a file's numbers to at least these. Raises OSError."""
    with locked(path):
        sections, damage = _read(path)
        write = replace_damaged if damage else write_atomically
        write(path, _text(_with_best_of(sections, others)))


def move_into(source: Path, path: Path) -> None:
    """Whatever is in both files keeps its higher number. Raises OSError."""
    with locked(path), suppress(FileNotFoundError):  # another window may have moved it
        if not path.exists():
            source.rename(path)
    if source.exists():
        sections, damage = _read(source)
        merge_into(path, sections)
        (set_aside if damage else Path.unlink)(source)


def _text(sections: Sections) -> str:
    return json.dumps({"version": VERSION, "sections": sections}, indent=1) + "\n"


def _apply(sections: Sections, change: _Change) -> None:
    name, key, combine, value = change
    section = sections.setdefault(name, {})
    section[key] = combine(section.get(key, 0), value)


def _with_best_of(sections: Sections, others: Sections) -> Sections:
    best = deepcopy(sections)
    for name, section in others.items():
        for key, value in section.items():
            _apply(best, (name, key, max, value))
    return best


def _read(path: Path) -> tuple[Sections, str]:
    """All that can be used, and what is wrong with the rest."""
    try:
        stored = json.loads(data := path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}, ""
    except (ValueError, RecursionError):
        return _salvaged(data.decode(errors="replace")), "it is not JSON"
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise OSError(0, "the file is from a later version of the game")
        case {"sections": dict(sections)}:
            return _checked(sections)
    return {}, "it has no sections"


def _checked(stored: Mapping[str, object]) -> tuple[Sections, str]:
    sections: Sections = {}
    for name, section in stored.items():
        entries = section.items() if isinstance(section, dict) else ()
        sections[name] = {
            key: each for key, each in entries if type(each) is int and each in _VALUES
        }
    bad = next((name for name in stored if sections[name] != stored[name]), None)
    return sections, "" if bad is None else f"{quoted(bad)} has a bad value"


def _salvaged(text: str) -> Sections:
    """The whole entries of a file that is cut short or mistyped."""
    return {
        name: {key: int(number) for key, number in _ENTRY.findall(entries)}
        for name, entries in _SECTION.findall(text)
    }
