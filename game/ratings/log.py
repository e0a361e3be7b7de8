"""A player's log of results, and its file, which several windows may share."""

import json
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.ratings.results import Result, Standing, Verdict
from game.storage.files import BackgroundWriter, locked, replace_damaged, write_atomically
from rules.words import counted

VERSION = 1
FILE = "results.jsonl"
_Results = dict[str, Result]  # by the game's id, in the order of play
_Change = Callable[[_Results], object]  # making one twice does no harm
_MOST_BYTES = 50 * 10**6


class ResultLog:
    """A result is never removed, only made void.

    So a save can make this window's changes to whatever the file holds by then, and can put back
    whatever the file has lost.
    """

    def __init__(self, folder: Path, writer: BackgroundWriter) -> None:
        self._path, self._writer = folder / FILE, writer
        self._unsaved: list[_Change] = []
        self._stored: _Results = {}  # as last read
        self._fingerprint: Hashable = None  # of the file then
        self._standing, self._is_current = Standing(), True
        self._lock = threading.Lock()  # since `prepare` replays on the writer's thread

    def standing(self) -> Standing:
        """With whatever another window has added. It is quick when nothing has changed."""
        with self._lock:
            changes = list(self._unsaved)  # first, or a save could slip between this and the file
            if self._read_if_changed() or not self._is_current:
                results, self._is_current = dict(self._stored), True
                for change in changes:
                    change(results)
                self._standing = self._standing.with_results(list(results.values()))
            return self._standing

    def prepare(self) -> None:
        """Replay a long log in the background, before it is needed."""
        self._writer.submit((self, "replay"), "read your results", self.standing)

    def record(self, result: Result) -> None:
        """If the game is there with another verdict, this corrects it."""
        self._change(partial(_record, result))

    def record_first(self, result: Result) -> None:
        """If the game is there already, that result stands."""
        self._change(lambda results: results.setdefault(result.id, result))

    def correct(self, game: str, verdict: Verdict) -> None:
        """The player's own word, which outlasts the same result being recorded again."""
        self._change(partial(_correct, game, verdict))

    def _change(self, change: _Change) -> None:
        with self._lock:
            self._unsaved.append(change)
            self._is_current = False
        self._submit()

    def _submit(self) -> None:
        self._writer.submit(self, "save your results", self._save)

    def _read_if_changed(self) -> bool:
        before, self._fingerprint = self._fingerprint, _fingerprint(self._path)
        if before == self._fingerprint:
            return False
        try:
            results, damage = _read(self._path)
        except OSError as error:
            self._writer.warnings.append(f"Your results could not be read: {error.strerror}.")
            return False
        self._stored = _with_lost(results, self._stored)
        if damage:
            self._submit()
        return True

    def _save(self) -> None:
        """Changes that could not be saved go with the next ones."""
        changes = list(self._unsaved)
        with locked(self._path):
            stored, damage = _read(self._path)
            results = _with_lost(stored, self._stored)
            for change in changes:
                change(results)
            if damage:
                kept = replace_damaged(self._path, _text(results)).name
                self._writer.warnings.append(
                    f"The file of results is damaged: {damage}. "
                    f"All else that is known is saved, and the old file is kept as {kept}."
                )
            elif results != stored:
                write_atomically(self._path, _text(results))
        del self._unsaved[: len(changes)]


def _record(result: Result, results: _Results) -> None:
    """A correction keeps the game's place and date, and the opponent's rating at the time."""
    if not (known := results.get(result.id)):
        if result.verdict != "void":
            results[result.id] = result
    elif known.verdict != result.verdict:
        results[result.id] = replace(
            known, verdict=result.verdict, unrated=result.unrated, correction=None
        )


def _correct(game: str, verdict: Verdict, results: _Results) -> None:
    if known := results.get(game):
        results[game] = replace(known, correction=None if verdict == known.verdict else verdict)


def _with_lost(stored: _Results, known: _Results) -> _Results:
    return dict(stored) if known.keys() <= stored.keys() else known | stored


def _fingerprint(path: Path) -> Hashable:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


def _text(results: _Results) -> str:
    from msgspec.json import Encoder  # slow to import, and the title needs no results

    return Encoder().encode_lines([{"version": VERSION}, *results.values()]).decode()


def _lines(path: Path) -> list[str]:
    if path.stat().st_size > _MOST_BYTES:
        raise OSError(0, f"the file is larger than the limit of {_MOST_BYTES // 10**6} MB")
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "replace")
    return [line for line in text.replace("\r", "\n").split("\n") if line.strip()]


def _read(path: Path) -> tuple[_Results, str]:
    """All that can be used, and what is wrong with the rest."""
    from msgspec.json import Decoder

    if not path.exists():
        return {}, ""
    lines, decoder = _lines(path), Decoder(Result)
    version, results, bad = _version(lines[0] if lines else ""), {}, 0
    if version > VERSION:
        raise OSError(0, "the file is from a later version of the game")
    for line in lines[bool(version) :]:
        try:
            result = decoder.decode(line)
        except (ValueError, RecursionError):
            bad += 1
        else:
            results[result.id] = result
    if bad:
        return results, f"{counted(bad, 'line')} could not be read"
    return results, "" if version else "its first line is missing"


def _version(line: str) -> int:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"version": int(version)}:
                return version
    return 0
