"""The folder of saved games, and copies of games sent elsewhere."""

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import count, filterfalse
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.match.events import MatchEvent
from game.match.history import is_annotated
from game.match.match import Match
from game.match.pgn import UNDELIVERED, PgnWriter
from game.storage.files import BackgroundWriter, write_atomically
from game.storage.text_files import read_file
from rules import Game, GameTree, Node, Record, RulesError, read_pgn

_DELIVERY_SECONDS = 7 * 86400  # for which Continue offers to send an opponent the result
_HEAD_BYTES = 4096
# The file of a game over the LAN begins with one of these, the match's name and the game's number.
PLAYED, WATCHED = "lan", "watched"
_LAN_STEM = re.compile(rf"(?:{PLAYED}|{WATCHED})-[0-9a-f]*-[0-9]+(?=[-.])")
# A whole block of tags with a result in it, and with nothing left to tell a LAN opponent.
_FINISHED = re.compile(
    rb'(?=(?:\[.*\n)*?\[Result "(?:1-0|0-1|1/2-1/2)")(?>\[(?!%b).*\n)++\r?\n' % UNDELIVERED.encode()
)


class SavedFile(NamedTuple):
    path: Path
    records: list[Record]  # one, unless the file was put here by hand
    fingerprint: tuple[int, ...] = ()
    problem: str = ""  # why there is no record
    guessed: str = ""  # its encoding, if it is not clean Unicode and so may not be rewritten
    modified: float = 0  # as `time.time` counts

    @property
    def stem(self) -> str:
        """Which game over the LAN it holds, if it is one."""
        return found[0] if (found := _LAN_STEM.match(self.path.name)) else ""

    @property
    def is_ours(self) -> bool:
        """Another program's file, or one read only in part, may hold more than a match does."""
        if len(self.records) != 1 or self.guessed:
            return False
        return "CWBVersion" in self.records[0].tags and not self.records[0].problem


def _fingerprint(path: Path) -> tuple[int, ...]:
    """Changes whenever the file is written."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def saved_paths(folder: Path, beginning: str = "") -> list[Path]:
    """The newest first."""
    listed = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in (each for each in entries if each.name.startswith(beginning)):
            try:
                name, status = entry.name, entry.stat()
                if name[-4:].lower() == ".pgn" and entry.is_file():
                    listed.append((status.st_mtime_ns, name))
            except OSError:  # another window may have just moved it
                continue
    return [folder / name for _, name in sorted(listed, reverse=True)]


def load(path: Path) -> SavedFile:
    try:
        fingerprint, modified = _fingerprint(path), path.stat().st_mtime
        text, guessed = read_file(path)
        records = list(read_pgn(text))
    except (OSError, UserError, RulesError) as error:
        return SavedFile(path, [], problem=str(error))
    problem = "" if records else "There is no game in it."
    return SavedFile(path, records, fingerprint, problem, guessed, modified)


def is_unfinished(record: Record) -> bool:
    return record.tags.get("Result", "*") == "*" or UNDELIVERED in record.tags


def _can_be_continued(saved: SavedFile) -> bool:
    """A game that was only watched is for its own players to continue."""
    record = saved.records[0]
    if saved.stem.startswith(WATCHED) or not is_unfinished(record):
        return False
    if not record.game or record.problem:
        return False
    is_recent = saved.modified > time.time() - _DELIVERY_SECONDS
    return not record.game.outcome() or (UNDELIVERED in record.tags and is_recent)


def _is_plainly_finished(path: Path) -> bool:
    """Much quicker than reading it as a game."""
    with suppress(OSError), path.open("rb") as file:
        return bool(_FINISHED.match(file.read(_HEAD_BYTES)))
    return False


def unfinished(
    folder: Path, is_wanted: Callable[[Mapping[str, str]], bool] = lambda _: True
) -> Iterator[SavedFile]:
    """The newest first. Only a game whose tags are wanted is replayed."""
    for saved in map(load, filterfalse(_is_plainly_finished, saved_paths(folder))):
        is_one = len(saved.records) == 1
        if is_one and is_wanted(saved.records[0].tags) and _can_be_continued(saved):
            yield saved


class Autosave:
    """Keeps one match on disk, from the first event that it is given to `note`.

    It writes to a file with a new, random name, so two windows cannot overwrite each other. When a
    game is continued, its old file is removed once the new one is written, unless it has changed.
    """

    def __init__(
        self,
        folder: Path,
        writer: BackgroundWriter,
        match: Match,
        *sources: SavedFile,
        stem: str = "",
    ) -> None:
        """A game over the LAN has a `stem` for its file's name, by which it is found again."""
        self._folder, self._writer, self.match = folder, writer, match
        self._stem = stem or next((source.stem for source in sources), "")
        self._path = self._new_path()
        self._outdated = {each.path: each.fingerprint for each in sources if each.is_ours}
        self._is_written = False  # after this, only the writer's thread touches these three
        match.tags.setdefault("Date", time.strftime("%Y.%m.%d"))
        # The game as it came, for as long as it has no file of ours.
        self._as_opened = None if self._outdated else PgnWriter(match).snapshot()

    @property
    def is_watched(self) -> bool:
        """Whether other people played the game, while this screen watched."""
        return self._stem.startswith(WATCHED)

    def note(self, event: MatchEvent) -> None:
        if event.kind not in ("browsed", "ended"):
            self.save()

    def follow(self, match: Match) -> None:
        """Go on in the same file, with another match of the same game."""
        self.match = match

    def ensure_saved(self) -> None:
        """Write a game that has only been opened, as it was then, unless it has a file of ours."""
        if self._as_opened:
            self._submit(self._as_opened)

    def discard(self) -> None:
        """Remove the file."""
        self._writer.submit(self, "remove a copy", self._remove_own)

    def _remove_own(self) -> None:
        with suppress(OSError):  # a copy too many does no harm
            self._path.unlink()

    def _new_path(self) -> Path:
        stem = self._stem or time.strftime("%Y-%m-%d-%H%M%S")
        return self._folder / f"{stem}-{os.urandom(4).hex()}.pgn"

    def save(self) -> None:
        self._submit(PgnWriter(self.match).snapshot())

    def _submit(self, snapshot: Callable[[], str]) -> None:
        self._as_opened = None
        self._writer.submit(self, "save the game", partial(self._write, snapshot))

    def settle(self) -> Future[str]:
        """Try again whatever has failed. The answer is why the game is still not saved, or ""."""
        self._writer.submit((self, "old files"), "remove an old save", self._remove_outdated)
        return self._writer.retry(self)

    def _write(self, snapshot: Callable[[], str]) -> None:
        text = snapshot()
        try:
            write_atomically(self._path, text)
        except PermissionError:  # on Windows, another program has the file open
            if not self._is_written:
                raise
            fingerprint = _fingerprint(self._path)
            write_atomically(path := self._new_path(), text)
            self._outdated[self._path], self._path = fingerprint, path
        self._is_written = True
        self._remove_outdated()

    def _remove_outdated(self) -> None:
        """A file that is locked waits for the next save."""
        for path in list(self._outdated) if self._is_written else ():
            with suppress(OSError):
                self._remove(path)

    def _remove(self, path: Path) -> None:
        if path.exists() and _fingerprint(path) == self._outdated[path]:
            # Renamed first, so that a save by another window at this moment is never deleted.
            claimed = path.rename(self._new_path())
            self._outdated[claimed], path = self._outdated.pop(path), claimed
            if _fingerprint(path) == self._outdated[path]:
                path.unlink()
        del self._outdated[path]


def export(folder: Path, title: str, suffix: str, content: str | bytes) -> Path:
    """Write a new file, named after a title that may hold anything, and never over another."""
    stem = "-".join(re.findall(r"\w+", title))[:50] or "game"
    data = content.encode(errors="replace") if isinstance(content, str) else content
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}"
        try:
            _create(path, data)
        except FileExistsError:
            continue
        except OSError as error:
            raise UserError(f"Could not write {path.name}: {error.strerror}.") from None
        break
    return path


def _create(path: Path, data: bytes) -> None:
    """The whole file, or none."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # a network drive may not say that it is full until now
    except OSError:
        path.unlink()
        raise


def copies_of(folder: Path, stem: str, game: Game) -> list[SavedFile]:
    """The newest first. One that is damaged is left out, and so is never replaced."""
    named = (load(path) for path in saved_paths(folder, stem))
    return [
        saved
        for saved in named
        if saved.stem == stem
        and saved.is_ours
        and (theirs := saved.records[0].game)
        and theirs.rewound(0) == game.rewound(0)
    ]


def gathered(copies: Sequence[SavedFile]) -> GameTree | None:
    """The first copy, with the lines and notes that only the others have."""
    trees = [tree for saved in copies if (tree := saved.records[0].tree())]
    for other in trees[1:]:
        _add_lines(trees[0].root, other.root)
    return trees[0] if trees else None


def _add_lines(root: Node, other_root: Node) -> None:
    waiting = [(root, other_root)]
    while waiting:
        node, other = waiting.pop()
        _add_notes(node, other)
        for child in other.children:
            assert child.move
            waiting.append((node.child(child.move) or node.add(child.move, child.position), child))


def _add_notes(node: Node, other: Node) -> None:
    if not is_annotated(node):
        node.comments = other.comments or node.comments
    if other.comment not in node.comment:
        is_longer = node.comment in other.comment
        node.comment = other.comment if is_longer else f"{node.comment} {other.comment}"
    if missing := [arrow for arrow in other.arrows if arrow not in node.arrows]:
        node.arrows = (*node.arrows, *missing)
    node.nags = tuple(dict.fromkeys(node.nags + other.nags))
    node.comments_before = tuple(dict.fromkeys(node.comments_before + other.comments_before))
