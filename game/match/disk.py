"""The player's folder, and writing to it without holding up a frame."""

import os
import tempfile
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("CWB_HOME")
    return Path(chosen or platformdirs.user_data_dir("chess-without-borders", appauthor=False))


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


class Writer:
    """Writes files on a thread. Of several waiting for one path, only the newest is written."""

    def __init__(self) -> None:
        self.warnings: deque[str] = deque()
        self._waiting: dict[Path, Callable[[], str]] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1)

    def write(self, path: Path, compose: Callable[[], str]) -> None:
        """`compose` is called on the thread, so it must use only what never changes."""
        with self._lock:
            self._waiting[path] = compose
        self._thread.submit(self._write, path)

    def _write(self, path: Path) -> None:
        with self._lock:
            compose = self._waiting.pop(path, None)
        try:
            if compose:
                write_atomically(path, compose())
        except OSError as error:
            self.warnings.append(f"Could not save {path.name}: {error.strerror}.")

    def flush(self) -> None:
        self._thread.submit(lambda: None).result()
