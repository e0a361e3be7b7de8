"""The player's folder, and writing to it without holding up a frame."""

import os
import sys
import tempfile
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import platformdirs

from game import __version__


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


def write_atomically(path: Path, text: str) -> None:
    """After a crash at any moment, the file is whole: either the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a damaged file, so that it is neither read again nor lost."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


class BackgroundWriter:
    """Does disk work on a thread, in order. Of the jobs waiting on one key, the last is done."""

    def __init__(self) -> None:
        self.warnings: deque[str] = deque()
        self._waiting: dict[Hashable, tuple[str, Callable[[], object]]] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1)

    def submit(self, key: Hashable, what: str, job: Callable[[], object]) -> None:
        """`what` completes the warning "Could not ..." if the job fails."""
        with self._lock:
            self._waiting[key] = what, job
        self._thread.submit(self._do, key)

    def _do(self, key: Hashable) -> None:
        with self._lock:
            what, job = self._waiting.pop(key, ("", lambda: None))
        try:
            job()
        except OSError as error:
            self.warnings.append(f"Could not {what}: {error.strerror}.")
        except Exception as error:
            self.warnings.append(f"Could not {what}. {log_error(error)}")

    def flush(self) -> None:
        self._thread.submit(lambda: None).result()
