"""What the player has chosen, and its file."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from game.match.storage import set_aside
from game.ui.theme import THEMES

VERSION = 2
SMALLEST_WINDOW, LARGEST_WINDOW = (640, 480), (16384, 16384)
# The values that a setting may take, with their names in the menu.
CHOICES: dict[str, dict[object, str]] = {
    "theme": {name: name.replace("-", " ").capitalize() for name in ("system", *THEMES)},
    "recentring": {"full": "Full", "gentle": "Gentle", "off": "Off"},
    "confirmation": {
        "disk": "On the big disk",
        "curved": "Curved moves",
        "all": "All moves",
        "none": "Never",
    },
    "aids": {"all": "All", "moves": "Moves only", "none": "None"},
    "level": {level: str(level) for level in range(1, 9)},
    "scale": {percent: f"{percent}%" for percent in (80, 90, 100, 115, 130, 150)},
}


@dataclass(frozen=True)
class Settings:
    theme: str = "system"
    sound: bool = True
    reduced_motion: bool = False
    recentring: str = "full"
    confirmation: str = "disk"
    view: str = "atlas"  # the layout of the big curved board
    aids: str = "all"
    computer_resigns: bool = True
    face_mover: bool = False
    scale: int = 100
    window: tuple[int, int] = (1280, 800)
    full_screen: bool = False
    # Version 1 kept progress here. These are copied to the progress file, and never added to.
    lessons_done: tuple[str, ...] = ()
    puzzles_done: tuple[str, ...] = ()
    name: str = ""  # as given in LAN games
    level: int = 3  # the last one played against
    engine: str = ""  # the UCI program last chosen

    def to_json(self) -> str:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=2) + "\n"


def load_settings(path: Path) -> tuple[Settings, str]:
    """The settings, and a notice if the file had to be given up."""
    try:
        return _parse(path.read_bytes()), ""
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), ""
    except OSError as error:
        return Settings(), f"The settings could not be read ({error.strerror}): using defaults."
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        cause = "it is not JSON"
    except ValueError as error:
        cause = str(error)
    return Settings(), f"The settings file is damaged: {cause}. {_set_aside(path)}"


def _parse(data: bytes) -> Settings:
    stored = json.loads(data)
    if not isinstance(stored, dict):
        raise ValueError("it is not a JSON object")
    # Names that this version does not know may be a later one's, so they are no damage.
    known = [field.name for field in fields(Settings) if field.name in stored]
    return Settings(**{name: _checked(name, stored[name]) for name in known})  # type: ignore[arg-type]


def _checked(name: str, value: object) -> object:
    if isinstance(value, str) and name in (*CHOICES, "view"):
        value = value.strip().lower()
    match name, value:
        case "window", [int(width), int(height)]:
            return tuple(map(min, map(max, (width, height), SMALLEST_WINDOW), LARGEST_WINDOW))
        case "lessons_done" | "puzzles_done", list(ids) if all(type(each) is str for each in ids):
            return tuple(ids)
    if type(value) is type(getattr(Settings, name)) and value in CHOICES.get(name, [value]):
        return value
    raise ValueError(f"{name} has a value that it cannot take")


def _set_aside(path: Path) -> str:
    try:
        return f"It is kept as {set_aside(path).name}; using defaults."
    except OSError:
        return "Using defaults."
