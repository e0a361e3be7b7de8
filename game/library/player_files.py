"""One player in one file, to take to another computer: a zip of their folder and begun games."""

import json
import os
import re
import time
import zipfile
import zlib
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError, trying_to
from game.library.saved_games import export, unfinished
from game.match.pgn import PgnWriter, match_from_record
from game.profiles.profile import CARD, ID, Profile
from game.profiles.roster import Profiles
from game.profiles.seats import claim, is_theirs
from game.storage.files import write_atomically
from rules.words import quoted

VERSION = 1
SUFFIX = ".cwbplayer"
MAX_BYTES, MAX_FILES = 50 * 10**6, 10_000
_MANIFEST, _OWN, _GAMES = "player.json", "profile/", "games/"
# A name that means the same file on every system, and cannot lead out of its folder.
_NAME = r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$))\w[\w.-]{0,99}(?<!\.)"
_MEMBER = re.compile(
    rf"{_OWN}(?:{_NAME}/){{0,3}}{_NAME}|{_GAMES}{_NAME}", flags=re.ASCII | re.IGNORECASE
)


class _File(NamedTuple):
    data: bytes
    modified: float  # the newest run, and the newest game, are found by this


class Imported(NamedTuple):
    profile: Profile
    news: str


def export_player(profile: Profile, profiles: Profiles, games: Path, folder: Path) -> Path:
    """Raises UserError."""
    with trying_to(f"read {profile.name}'s files"):
        files = _files_of(profile, profiles, games)
    manifest = json.dumps({"version": VERSION, "id": profile.id}).encode()
    files[_MANIFEST] = _File(manifest, time.time())
    files[_OWN + CARD] = _File(profile.card().encode(), time.time())
    _check_size([len(each.data) for each in files.values()], f"{profile.name}'s folder")
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, file in files.items():
            when = max(time.localtime(file.modified)[:6], (1980, 1, 1, 0, 0, 0))  # zip's earliest
            archive.writestr(zipfile.ZipInfo(name, when), file.data, zipfile.ZIP_DEFLATED)
    return export(folder, profile.name, SUFFIX, packed.getvalue())


def _files_of(profile: Profile, profiles: Profiles, games: Path) -> dict[str, _File]:
    """A game over the LAN stays behind, since its seat is this computer's."""
    files = {}
    for path in sorted(profile.folder.rglob("*")):
        name = _OWN + path.relative_to(profile.folder).as_posix()
        if _MEMBER.fullmatch(name) and path.is_file() and path.suffix != ".lock":
            files[name] = _File(path.read_bytes(), path.stat().st_mtime)
    begun = (each for each in unfinished(games, partial(is_theirs, profile)) if not each.stem)
    for number, saved in enumerate(begun, 1):
        if len((match := match_from_record(saved.records[0])).local_sides) == 1:
            claim(match, profile, profiles)  # one from before 0.3 names nobody
            text = PgnWriter(match).snapshot()()
            files[f"{_GAMES}{number}.pgn"] = _File(text.encode(), saved.modified)
    return files


def _check_size(sizes: list[int], what: str) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        limit = f"{MAX_BYTES // 10**6} MB and {MAX_FILES:,} files"
        raise UserError(f"{what} is past a player's limit of {limit}.")


def import_player(path: Path, profiles: Profiles, games: Path) -> Imported:
    """It never changes a profile that is here already. Raises UserError."""
    id, files = _unpacked(path)
    with trying_to(f"import {quoted(path.name)}"):
        if twin := next(
            (each for each in profiles if _has_all(each, id, files, profiles, games)), None
        ):
            return Imported(twin, f"{twin.name} is already here, with all that the file has.")
        with profiles.adding(id) as profile:
            _fill(profile, files, id, games)
            name = profile.name
    added = profiles.find(profile.id) or profile
    if added.name == name:
        return Imported(added, f"{name} has been imported.")
    return Imported(added, f"There is already a {name} here, so this one is {added.name}.")


def _has_all(
    profile: Profile, id: str, files: dict[str, _File], profiles: Profiles, games: Path
) -> bool:
    if profile.id != id:
        return False
    here = {each.data for each in _files_of(profile, profiles, games).values()}
    return all(file.data in here for name, file in files.items() if name != _OWN + CARD)


def _fill(profile: Profile, files: dict[str, _File], old_id: str, games: Path) -> None:
    """The games come last, so that a refused file leaves none behind."""
    for name, file in files.items():
        if name.startswith(_OWN):
            _write(profile.folder / name.removeprefix(_OWN), file)
    try:
        profile.read_card()
    except (FileNotFoundError, ValueError):
        raise UserError(f"That player's file is damaged: it has no sound {CARD}.") from None
    begun = (file for name, file in files.items() if name.startswith(_GAMES))
    for number, file in enumerate(begun, 1):
        retagged = file._replace(data=file.data.replace(old_id.encode(), profile.id.encode()))
        _write(games / f"imported-{profile.id}-{number}.pgn", retagged)


def _write(path: Path, file: _File) -> None:
    write_atomically(path, file.data)
    os.utime(path, (time.time(), min(file.modified, time.time())))


def _unpacked(path: Path) -> tuple[str, dict[str, _File]]:
    """The profile's id, and its files."""
    name = quoted(path.name)
    try:
        with path.open("rb") as file:
            _check_size([len(data := file.read(MAX_BYTES + 1))], name)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        members = [each for each in archive.infolist() if not each.is_dir()]
        _check_size([each.file_size for each in members], name)
        files = {each.filename: _member(archive, each) for each in members}
        manifest = json.loads(files.pop(_MANIFEST).data)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        ValueError,
        RuntimeError,
        OverflowError,
    ):
        manifest = None
    match manifest:
        case {"version": int(version)} if version > VERSION:
            raise UserError(f"{name} is from a later version of the game.")
        case {"version": int(), "id": str(id)} if ID.fullmatch(id):
            _check_names(list(files), name)
            return id, files
    raise UserError(f"{name} is not an exported player, or it is damaged.")


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> _File:
    # zipfile cannot limit how much its other methods unpack at once.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unusual way")
    with archive.open(member) as file:
        data = file.read(member.file_size + 1)
    return _File(data, time.mktime((*member.date_time, 0, 0, -1)))


def _check_names(names: list[str], what: str) -> None:
    seen = set()
    for name in names:
        is_ours = _MEMBER.fullmatch(name) and name.startswith((_OWN, _GAMES))
        if not is_ours or name.lower() in seen:
            raise UserError(f"{what} is refused, since no player has a file {quoted(name)}.")
        seen.add(name.lower())
