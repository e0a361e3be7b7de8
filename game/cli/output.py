"""Writing the file that a command was asked for, and showing how far it has got."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.storage.files import write_atomically

_SHOW_AFTER = 0.5  # seconds, after which progress is shown
_STEP_IN_A_LOG = 25  # per cent, where a line cannot be rewritten


@contextmanager
def showing_progress(name: str) -> Iterator[Callable[[float], None]]:
    """On a terminal one line is rewritten, and a log gets a line for each quarter."""
    start, is_live, shown = time.monotonic(), sys.stderr.isatty(), 0

    def report(share: float) -> None:
        nonlocal shown
        step = 1 if is_live else _STEP_IN_A_LOG
        reached = int(100 * share) // step * step
        if reached > shown and time.monotonic() - start > _SHOW_AFTER:
            shown = reached
            print(f"{name}: {shown}%", end="\r" if is_live else "\n", file=sys.stderr, flush=True)

    try:
        yield report
        if shown:
            report(1)
    finally:
        if shown and is_live:
            print(file=sys.stderr)


def write_file(out: Path, data: bytes) -> None:
    """A file is replaced only by a whole picture, and keeps its mode and the links to it."""
    if out.is_file():
        out.open("ab").close()  # a rename would not notice that it is read-only
        write_atomically(out.resolve(), data, stat.S_IMODE(out.stat().st_mode))
    elif out.exists():  # a pipe or a device
        out.write_bytes(data)
    else:
        os.umask(umask := os.umask(0o077))
        write_atomically(out.resolve(), data, 0o666 & ~umask)
