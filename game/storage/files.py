"""The player's folder, and writing to it without holding up a frame."""

import os
import sys
import tempfile
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock, Timeout

from game import __version__

_LOCK_SECONDS = 5
_STALE_SECONDS = 3600  # a younger draft may be one that another window is writing
_PAUSES = (0.01, 0.03, 0.09)  # seconds between tries at replacing a file that is in use


def home() -> Path:
    chosen = os.environ.get("CWB_HOME")
    return Path(chosen or platformdirs.user_data_dir("chess-without-borders", appauthor=False))


def error_log() -> Path:
    return home().absolute() / "errors.log"


def log_error(error: Exception) -> str:
    """Keep the details of an error that nobody foresaw. The sentence says where they went."""
    heading = f"{time.asctime()}, cwb {__version__}, Python {sys.version} on {sys.platform}\n"
    details = heading + "".join(traceback.format_exception(error))
    try:
        error_log().parent.mkdir(parents=True, exist_ok=True)
        with error_log().open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(details, file=log)
    except OSError as refusal:
        print(details, file=sys.stderr)
        return f"The log could not be written ({refusal.strerror}): see the terminal."
    return f"The details are in {error_log()}"


def write_atomically(path: Path, content: str | bytes, mode: int | None = None) -> None:
    """After a crash at any moment, the file is whole: either the old one or the new.

    Without a `mode`, only its owner can read it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_relative_to(home()):  # elsewhere, such a name may be another program's
        _clear_drafts(path.parent)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # a FAT drive has no modes
                Path(draft).chmod(mode)
        _replace(Path(draft), path)
    finally:
        with suppress(OSError):
            Path(draft).unlink()


@cache
def _clear_drafts(folder: Path) -> None:
    """Those that a kill left behind. Once a run is enough, and a folder may be large."""
    for draft in folder.glob(".????????.part"):
        with suppress(OSError):  # another window may have just moved it
            if draft.stat().st_mtime < time.time() - _STALE_SECONDS:
                draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, and a virus scanner opens each new one."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other windows out of a file, from reading it to writing it back."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_suffix(".lock"), _LOCK_SECONDS):
            yield
    except Timeout:
        raise OSError(0, "another window is holding the file") from None


def set_aside(path: Path) -> Path:
    """Rename a damaged file, so that it is neither read again nor lost."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def replace_damaged(path: Path, content: str) -> Path:
    """Gives where the damaged file is kept. With no room for a new one, it stays where it is."""
    kept = set_aside(path)
    try:
        write_atomically(path, content)
    except OSError:
        kept.replace(path)
        raise
    return kept


class _Job(NamedTuple):
    what: str
    do: Callable[[], object]


class BackgroundWriter:
    """Does disk work on a thread, in order. Of the jobs waiting on one key, the last is done.

    A job that fails is kept to be tried again, until a later one with its key takes its place.
    """

    def __init__(self) -> None:
        self.warnings: deque[str] = deque()
        self._waiting: dict[Hashable, _Job] = {}
        self._failed: dict[Hashable, _Job] = {}  # only the thread touches it
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1)

    def submit(self, key: Hashable, what: str, job: Callable[[], object]) -> None:
        """`what` completes the warning "Could not ..." if the job fails."""
        with self._lock:
            self._waiting[key] = _Job(what, job)
        self._thread.submit(self._do, key)

    def _do(self, key: Hashable) -> None:
        with self._lock:
            if key not in self._waiting:
                return
            what, job = self._waiting.pop(key)
        self._failed[key] = _Job(what, job)
        try:
            job()
        except OSError as error:
            self.warnings.append(f"Could not {what}: {error.strerror}.")
        except Exception as error:
            self.warnings.append(f"Could not {what}. {log_error(error)}")
        else:
            del self._failed[key]

    def retry(self, key: Hashable) -> Future[str]:
        """If the key's last job failed, do it again. The answer is why it still fails, or ""."""
        return self._thread.submit(self._redo, key)

    def _redo(self, key: Hashable) -> str:
        try:
            if key in self._failed:
                self._failed[key].do()
        except Exception as error:  # it was reported the first time
            return getattr(error, "strerror", None) or "an error in the program"
        self._failed.pop(key, None)
        return ""

    def abandon(self, key: Hashable) -> None:
        self._thread.submit(self._failed.pop, key, None)

    def flush(self) -> None:
        self._thread.submit(lambda: None).result()

    def finish(self) -> list[str]:
        """Wait for every job, and try those that have failed again. Gives what still fails."""
        return self._thread.submit(self._redo_all).result()

    def _redo_all(self) -> list[str]:
        causes = [(job.what, self._redo(key)) for key, job in list(self._failed.items())]
        return list(dict.fromkeys(f"Could not {what}: {cause}." for what, cause in causes if cause))
