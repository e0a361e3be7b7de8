"""What the player has chosen, and its file."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from game.errors import UserError
from game.match.clock import TimeControl
from game.match.player_types import HUMAN, NAMES
from game.profiles.profile import KEYS
from game.storage.files import BackgroundWriter, locked, set_aside, write_atomically
from game.ui.keymap import PRESET_NAMES, Keymap, OwnKeys
from game.ui.theme import THEMES
from rules.words import listed

VERSION, _KEYS_VERSION = 3, 1
PERSONAL = ("key_preset", "own_keys")  # these are kept in each profile's own file
SMALLEST_WINDOW, LARGEST_WINDOW = (640, 480), (16384, 16384)
_VOLUMES: dict[object, str] = {0: "Off"} | {
    percent: f"{percent}%" for percent in range(20, 101, 20)
}
# The values that a setting may take, with their names in the menu.
CHOICES: dict[str, dict[object, str]] = {
    "theme": {name: name.replace("-", " ").capitalize() for name in ("system", *THEMES)},
    "music_volume": _VOLUMES,
    "effects_volume": _VOLUMES,
    "recentring": {"full": "Full", "gentle": "Gentle", "off": "Off"},
    "confirmation": {
        "disk": "On the big disk",
        "curved": "Curved moves",
        "all": "All moves",
        "none": "Never",
    },
    "aids": {"all": "All", "moves": "Moves only", "none": "None"},
    "lines": {"bold": "Bold", "faint": "Faint"},
    "tile_names": {"needed": "Where needed", "all": "All"},
    "key_preset": dict(PRESET_NAMES.items()),
    "level": {level: str(level) for level in range(1, 9)},
    "white": dict(NAMES.items()),
    "black": dict(NAMES.items()),
    "scale": {percent: f"{percent}%" for percent in (80, 90, 100, 115, 130, 150)},
}


@dataclass(frozen=True)
class Settings:
    theme: str = "system"
    sound: bool = True  # off, it silences both the music and the effects
    music_volume: int = 60
    effects_volume: int = 100
    speech: bool = False
    key_preset: str = "default"
    own_keys: OwnKeys = field(default_factory=dict)
    reduced_motion: bool = False
    recentring: str = "full"
    confirmation: str = "disk"
    view: str = "atlas"  # the layout of the big curved board
    aids: str = "all"
    lines: str = "bold"  # the straight lines of a curved board
    tile_names: str = "needed"
    computer_resigns: bool = True
    face_mover: bool = False
    scale: int = 100
    window: tuple[int, int] = (1280, 800)
    maximised: bool = False
    full_screen: bool = False
    player: str = ""  # the id of the profile that was chosen last
    level: int = 3  # the last one played against
    engine: str = ""  # the UCI program last chosen
    # As New game last started one.
    rules: str = ""  # with none, the first that it offers
    options: Mapping[str, object] = field(default_factory=dict)
    white: str = HUMAN
    black: str = HUMAN
    white_name: str = ""
    black_name: str = ""
    white_profile: str = ""  # of two people: an id, or anything else for a guest
    black_profile: str = ""
    rated: bool = True  # if both have profiles
    fair_match: bool = False  # New game picks the level, or the odds
    clock: str = ""  # like 5+3

    @cached_property
    def keymap(self) -> Keymap:
        return Keymap(self.key_preset, self.own_keys)


_NAMES = [each.name for each in fields(Settings)]


class SettingsFile:
    """Saves only what this window has changed, so that the changes of other windows stay."""

    def __init__(self, path: Path, writer: BackgroundWriter) -> None:
        self._path, self._writer = path, writer
        self._unsaved: list[Mapping[str, object]] = []
        self._stored: dict[str, Any] = {}  # as last read or written, for what the file may lose
        with suppress(OSError):
            self._stored = _read(path)[0]

    def save(self, changes: Mapping[str, object]) -> None:
        self._unsaved.append(changes)
        self._writer.submit(self, "save the settings", self._write)

    def _write(self) -> None:
        """On the writer's thread. Changes that could not be saved go with the next ones."""
        unsaved = list(self._unsaved)
        with locked(self._path):
            stored, notice = _read(self._path)
            if notice:
                self._writer.warnings.append("The settings file was damaged, and has been mended.")
            stored = self._stored | stored
            for changes in unsaved:
                stored |= changes
            _store(self._path, stored)
        self._stored = stored
        del self._unsaved[: len(unsaved)]


def load_settings(path: Path) -> tuple[Settings, str]:
    """The settings, and a notice if any had to be given up."""
    try:
        stored, notice = _read(path)
    except OSError as error:
        return Settings(), f"The settings could not be read ({error.strerror}): using defaults."
    return Settings(**{name: stored[name] for name in _NAMES if name in stored}), notice


def _read(path: Path) -> tuple[dict[str, Any], str]:
    """What can be used, and a notice of the rest. A damaged file is replaced by its good part."""
    try:
        stored = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}, ""
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        kept = _repair(path, {})
        return {}, f"The settings file is not a JSON object, so the defaults are used.{kept}"
    # Names that this version does not know may be a later one's, so they are no damage.
    checked = {name: _checked(name, stored[name]) for name in _NAMES if name in stored}
    bad = [name for name, value in checked.items() if value is None]
    good = {name: value for name, value in (stored | checked).items() if name not in bad}
    if not bad:
        return good, ""
    said = f"The settings file has a bad value for {listed(bad)}, so the default is used."
    return good, said + _repair(path, good)


def _checked(name: str, value: object) -> object | None:
    if isinstance(value, str) and name in (*CHOICES, "view", "rules"):
        value = value.strip().lower()
    match name, value:
        case "window", [int(width), int(height)]:
            return tuple(map(min, map(max, (width, height), SMALLEST_WINDOW), LARGEST_WINDOW))
        case "own_keys", _:
            return value if _are_own_keys(value) else None
        case "options", _:
            return value if isinstance(value, dict) else None
        case "clock", str(clock) if clock:
            return clock if _is_clock(clock) else None
    if type(value) is type(getattr(Settings, name)) and value in CHOICES.get(name, [value]):
        return value
    return None


def _is_clock(text: str) -> bool:
    try:
        TimeControl.parse(text)
    except UserError:
        return False
    return True


def _are_own_keys(value: object) -> bool:
    return isinstance(value, dict) and all(
        isinstance(keys, list) and all(type(key) is str for key in keys) for keys in value.values()
    )


def _repair(path: Path, good: Mapping[str, object]) -> str:
    with suppress(OSError):
        kept = set_aside(path)
        try:
            _store(path, good)
        except OSError:  # with no room for a new file, the old one is the best that there is
            kept.replace(path)
            raise
        return f" The old file is kept as {kept.name}."
    return ""


def _store(path: Path, stored: Mapping[str, object]) -> None:
    is_personal = path.name == KEYS
    usual = {n: value for n, value in asdict(Settings()).items() if (n in PERSONAL) == is_personal}
    ours, theirs = _KEYS_VERSION if is_personal else VERSION, stored.get("version")
    version = {"version": max(theirs, ours) if isinstance(theirs, int) else ours}
    write_atomically(path, json.dumps({**version, **usual, **stored, **version}, indent=2) + "\n")
