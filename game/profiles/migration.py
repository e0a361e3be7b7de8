"""Before 0.3 there was one player, whose files lay in the game's own folder."""

import json
from contextlib import suppress
from pathlib import Path

from game.profiles.profile import KEYS, PROGRESS, Profile, clean_name, read_object
from game.storage.files import locked, write_atomically
from game.storage.progress import merge_into, move_into

# Version 1 of the settings listed what was finished. A puzzle counts as a clean solve.
_FINISHED = (("lessons_done", "lessons", 1), ("puzzles_done", "puzzles", 3))


def migrate(home: Path, profile: Profile) -> None:
    """Give those files to the first profile. Raises OSError.

    Each step can be done twice, and the card is written last. So after a kill, the next launch
    finds a folder with no card and does it all again.
    """
    settings: dict[str, object] = {}
    with suppress(FileNotFoundError, ValueError):
        settings = read_object(home / "settings.json")
    name = settings.get("name")
    profile.given_name, profile.is_first = clean_name(name) if isinstance(name, str) else "", True
    take_progress(home, profile)
    finished = {
        section: {each: value for each in ids if isinstance(each, str)}
        for setting, section, value in _FINISHED
        if isinstance(ids := settings.get(setting), list) and ids
    }
    if finished:
        merge_into(profile.folder / PROGRESS, finished)
    keys = {name: settings[name] for name in ("key_preset", "own_keys") if name in settings}
    if keys and not (profile.folder / KEYS).exists():
        write_atomically(profile.folder / KEYS, json.dumps({"version": 1, **keys}, indent=2))
    profile.write_card()


def take_progress(home: Path, profile: Profile) -> None:
    """Also later on, since an older version may still be played here. Raises OSError."""
    if (old := home / PROGRESS).exists():
        with locked(old):
            move_into(old, profile.folder / PROGRESS)
