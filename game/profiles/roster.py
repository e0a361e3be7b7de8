"""All the profiles on this computer, which several windows may share."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import RLock

from game.errors import UserError
from game.profiles.migration import migrate, take_progress
from game.profiles.profile import CARD, EMBLEMS, ID, MAX_NAME, PROGRESS, Profile, clean_name
from game.storage.files import BackgroundWriter, locked, replace_damaged

FOLDER = "profiles"
MAX_PROFILES = 64
_DELETED = ".deleted"  # the ending of the empty file that is left in a profile's place
_DRAFT = ".new"  # the folder in which a profile is made whole before it appears


def _new_id() -> str:
    return os.urandom(6).hex()


class Profiles:
    """In order of name. There is always at least one. Changes wait for the disk."""

    def __init__(self, home: Path, writer: BackgroundWriter) -> None:
        self._home, self.folder, self._writer = home, home / FOLDER, writer
        self._known: dict[str, Profile] = {}  # one object for each, however often they are read
        self._listed: list[Profile] = []
        self._unwritten: Profile | None = None  # the only one, while the disk refuses it
        self._reading = RLock()
        self.reload()
        for first in (each for each in self if each.is_first):
            with suppress(OSError):  # it stays where it is until the next launch
                take_progress(home, first)

    def __iter__(self) -> Iterator[Profile]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def find(self, id: str) -> Profile | None:
        """None if it has been deleted, or is another computer's."""
        return next((each for each in self if each.id == id), None)

    def spare_emblem(self) -> str:
        return min(EMBLEMS, key=[each.emblem for each in self].count)

    # Reading

    def reload(self) -> None:
        """Take in what other windows have added, changed and deleted."""
        with self._reading:
            if not self._has_any():
                self._begin()
            found = [self._read(folder) for folder in self._folders() if _is_in_use(folder)]
            self._listed = sorted(found, key=lambda each: each.name.casefold()) or self._listed

    def _has_any(self) -> bool:
        return any(os.path.exists(folder / CARD) for folder in self._folders())  # noqa: PTH110

    def _at(self, id: str) -> Profile:
        return self._known.setdefault(id, Profile(self.folder / id, self._writer))

    def _folders(self) -> list[Path]:
        """What a window wrote for a profile after it was deleted is cleared away."""
        folders = []
        with suppress(OSError):
            for folder in sorted(self.folder.iterdir()):
                if not (ID.fullmatch(folder.name) and folder.is_dir()):
                    continue
                if folder.with_suffix(_DELETED).exists():
                    shutil.rmtree(folder, ignore_errors=True)
                else:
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
        """Make a profile where there is none. If the disk refuses, play goes on from memory."""
        profile = self._unwritten or self._at(_new_id())
        try:
            with locked(self.folder):
                if self._has_any():
                    return  # another window was quicker
                profile = next((self._at(each.name) for each in self._folders()), profile)
                if any(self.folder.glob(f"*{_DELETED}")):
                    profile.write_card()
                else:
                    migrate(self._home, profile)
            self._unwritten = None
        except OSError:  # whatever the player does next says that it cannot be saved
            profile.progress.catch_up(self._home / PROGRESS)
            self._unwritten, self._listed = profile, [profile]

    # Changing. Each raises UserError and changes nothing, if it cannot be done.

    @contextmanager
    def _changing(self, what: str) -> Iterator[None]:
        try:
            with self._reading:
                self.reload()  # outside the lock too, since it may need that itself
                if self._unwritten:
                    raise UserError(f"Could not {what}: the game's folder cannot be written to.")
                with locked(self.folder):
                    self.reload()
                    yield
        except OSError as error:
            raise UserError(f"Could not {what}: {error.strerror}.") from None
        finally:
            self.reload()

    def fault_in(self, name: str, owner: Profile | None = None) -> str:
        """Why a name, as `clean_name` gives it, will not do for this player or a new one."""
        if not name:
            return "Type a name."
        others = (each.name.casefold() for each in self if each is not owner)
        return f"There is already a player called {name}." * (name.casefold() in others)

    @contextmanager
    def adding(self, wanted_id: str = "") -> Iterator[Profile]:
        """A draft to fill, which then appears all at once. A name that is taken gets a number."""
        with self._changing("add the player"):
            if len(self) >= MAX_PROFILES:
                raise UserError(f"A computer has room for {MAX_PROFILES} players.")
            is_free = wanted_id and not any(self.folder.glob(f"{wanted_id}*"))
            id, drafts = wanted_id if is_free else _new_id(), self.folder / _DRAFT
            shutil.rmtree(drafts, ignore_errors=True)  # as a kill may have left it
            try:
                yield (draft := Profile(drafts / id, self._writer))
                stem, numbers = draft.name[: MAX_NAME - 3], count(2)
                while self.fault_in(draft.name):
                    draft.given_name = f"{stem} {next(numbers)}"
                draft.is_first = False
                draft.write_card()
                draft.folder.rename(self.folder / id)
            finally:
                shutil.rmtree(drafts, ignore_errors=True)

    def add(self, name: str, emblem: str) -> Profile:
        with self.adding() as draft:
            draft.given_name, draft.emblem = clean_name(name), emblem
            if fault := self.fault_in(draft.given_name):
                raise UserError(fault)
        return self._at(draft.id)

    def change(self, profile: Profile, name: str, emblem: str) -> None:
        with self._changing("change the player"):
            if not self.find(profile.id):
                raise UserError(f"{profile.name} has been deleted in another window.")
            if fault := self.fault_in(name := clean_name(name), profile):
                raise UserError(fault)
            profile.given_name, profile.emblem = name, emblem
            profile.write_card()

    def delete(self, profile: Profile) -> None:
        """The mark comes first, so that no window can bring any of it back."""
        with self._changing("delete the player"):
            profile.folder.with_suffix(_DELETED).touch()


def _is_in_use(folder: Path) -> bool:
    """Progress that has lost its card is still somebody's."""
    return any(os.path.exists(folder / name) for name in (CARD, PROGRESS))  # noqa: PTH110
