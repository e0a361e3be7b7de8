"""One player: a name, an emblem and a folder."""

import json
import re
import unicodedata
from functools import cached_property
from pathlib import Path

from game.ratings.log import ResultLog
from game.storage.files import BackgroundWriter, write_atomically
from game.storage.progress import PlayerProgress
from rules.words import one_line

VERSION = 1
CARD, PROGRESS, KEYS = "profile.json", "progress.json", "keys.json"  # in the folder
ID = re.compile("[0-9a-f]{12}")
MAX_NAME = 24
UNNAMED = "Player 1"
EMBLEMS = ("star", "moon", "leaf", "heart", "bolt", "drop", "sun", "gem")


def clean_name(text: str) -> str:
    words = one_line(unicodedata.normalize("NFC", text)).split()
    return " ".join(words)[:MAX_NAME].strip()


class Profile:
    def __init__(self, folder: Path, writer: BackgroundWriter) -> None:
        self.folder, self.id, self._writer = folder, folder.name, writer
        self.given_name = ""  # someone who plays alone need never give one
        self.emblem = EMBLEMS[0]
        self.is_first = False  # so the saved games that name no profile are theirs
        self._card: dict[str, object] = {}  # with whatever a later version has added

    @property
    def name(self) -> str:
        return self.given_name or UNNAMED

    @cached_property
    def progress(self) -> PlayerProgress:
        return PlayerProgress(self.folder / PROGRESS, self._writer)

    @cached_property
    def results(self) -> ResultLog:
        return ResultLog(self.folder, self._writer)

    def read_card(self) -> None:
        """Take what the file has that is sound. Raises OSError, or ValueError if it is damaged."""
        self._card = card = read_object(self.folder / CARD)
        name, emblem = card.get("name"), str(card.get("emblem")).strip().lower()
        self.emblem = emblem if emblem in EMBLEMS else self.emblem
        self.is_first = card.get("first") is True
        if not isinstance(name, str):
            raise ValueError("it has no name")
        self.given_name = clean_name(name)

    def card(self) -> str:
        known = {"name": self.given_name, "emblem": self.emblem, "first": self.is_first}
        return json.dumps({"version": VERSION} | self._card | known, indent=1) + "\n"

    def write_card(self) -> None:
        write_atomically(self.folder / CARD, self.card())


def read_object(path: Path) -> dict[str, object]:
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        raise ValueError("it is not a JSON object")
    return stored
