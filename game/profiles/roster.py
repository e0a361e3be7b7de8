"""All the profiles on this computer, which several windows may share."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.profiles.migration import migrate
from game.profiles.profile import CARD, ID, PROGRESS, Profile
from game.storage.files import BackgroundWriter, locked, replace_damaged

FOLDER = "profiles"
_DELETED = ".deleted"  # the ending of the empty file that is left in a profile's place


def new_id() -> str:
    return os.urandom(6).hex()


class Profiles:
    """In order of name. There is always at least one."""

    def __init__(self, home: Path, writer: BackgroundWriter) -> None:
        self._home, self.folder, self._writer = home, home / FOLDER, writer
        self._known: dict[str, Profile] = {}  # one object for each, however often they are read
        self._listed: list[Profile] = []
        self.reload()

    def __iter__(self) -> Iterator[Profile]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def find(self, id: str) -> Profile | None:
        """None if it has been deleted, or is another computer's."""
        return next((each for each in self if each.id == id), None)

    def reload(self) -> None:
        """Take in what other windows have added, changed and deleted."""
        if not any((folder / CARD).exists() for folder in self._folders()):
            self._begin()
        found = [self._read(folder) for folder in self._folders() if _is_in_use(folder)]
        self._listed = sorted(found, key=lambda each: each.name.casefold()) or self._listed

    def _at(self, id: str) -> Profile:
        return self._known.setdefault(id, Profile(self.folder / id, self._writer))

    def _folders(self) -> list[Path]:
        """What a window wrote for a profile after it was deleted is cleared away."""
        folders = []
        with suppress(OSError):
            for folder in sorted(self.folder.iterdir()):
                if folder.with_suffix(_DELETED).exists():
                    shutil.rmtree(folder, ignore_errors=True)
                elif ID.fullmatch(folder.name) and folder.is_dir():
                    folders.append(folder)
        return folders

    def _read(self, folder: Path) -> Profile:
        profile = self._at(folder.name)
        with suppress(OSError):  # it keeps the name that it had
            try:
                profile.read_card()
            except ValueError as damage:
                kept = replace_damaged(folder / CARD, profile.card()).name
                self._writer.warnings.append(
                    f"A player's {CARD} is damaged, and is kept as {kept}: {damage}. "
                    f"Their progress is safe, under the name {profile.name}."
                )
        return profile

    def _begin(self) -> None:
        """Make a profile where there is none. If the disk refuses, the next launch tries again."""
        profile = self._at(new_id())
        try:
            with locked(self.folder):
                if any((folder / CARD).exists() for folder in self._folders()):
                    return  # another window was quicker
                profile = next((self._at(each.name) for each in self._folders()), profile)
                if any(self.folder.glob(f"*{_DELETED}")):
                    profile.write_card()
                else:
                    migrate(self._home, profile)
        except OSError:  # whatever the player does next says that it cannot be saved
            if (self._home / PROGRESS).exists():
                profile.folder = self._home  # where their files still are
            self._listed = [profile]


def _is_in_use(folder: Path) -> bool:
    """Progress that has lost its card is still somebody's."""
    return (folder / CARD).exists() or (folder / PROGRESS).exists()
