"""What the player has achieved, and its file, which several windows may share."""

import json
from collections.abc import Callable, Mapping
from operator import add
from pathlib import Path

from game.match.storage import BackgroundWriter, locked, set_aside, write_atomically

VERSION = 1
Sections = dict[str, dict[str, int]]
_Change = tuple[str, str, Callable[[int, int], int], int]  # a section, a key, and how to combine


class PlayerProgress:
    """Numbers by section and key, such as the stars won against each opponent.

    A number is either a best or a count. So a save can apply this window's changes to whatever the
    file holds by then, and nothing that another window has written is lost.
    """

    def __init__(self, path: Path, writer: BackgroundWriter) -> None:
        self._path, self._writer = path, writer
        self._unsaved: list[_Change] = []
        self._sections: Sections = {}
        try:
            self._sections = self._read()
        except OSError as error:
            writer.warnings.append(f"Your progress could not be read ({error.strerror}).")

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

    def _save(self) -> None:
        """On the writer's thread. Changes that could not be saved go with the next ones."""
        changes = list(self._unsaved)
        with locked(self._path):
            sections = self._read()
            for change in changes:
                _apply(sections, change)
            stored = {"version": VERSION, "sections": sections}
            write_atomically(self._path, json.dumps(stored, indent=1) + "\n")
        del self._unsaved[: len(changes)]

    def _read(self) -> Sections:
        try:
            return _checked(json.loads(self._path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (json.JSONDecodeError, UnicodeError, RecursionError):
            cause = "it is not JSON"
        except ValueError as error:
            cause = str(error)
        kept = set_aside(self._path).name
        self._writer.warnings.append(
            f"The progress file is damaged: {cause}. It is kept as {kept}."
        )
        return {}


def _apply(sections: Sections, change: _Change) -> None:
    name, key, combine, value = change
    section = sections.setdefault(name, {})
    section[key] = combine(section.get(key, 0), value)


def _checked(stored: object) -> Sections:
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise OSError(0, "the file is from a later version of the game")
        case {"sections": dict(sections)} if all(map(_is_section, sections.values())):
            return sections
    raise ValueError("it needs sections that hold whole numbers")


def _is_section(section: object) -> bool:
    return isinstance(section, dict) and all(
        type(each) is int and 0 <= each < 10**9 for each in section.values()
    )
