"""Starting programs that are not the game's own."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def system_environment() -> Iterator[dict[str, str]]:
    """The standalone app puts its own libraries first, and another program must not load them.

    Start the program inside this block, with the variables that it gives.
    """
    environment = dict(os.environ)
    if not hasattr(sys, "frozen"):
        yield environment
        return
    libraries = getattr(sys, "_MEIPASS", sys.prefix)  # PyInstaller's name for the app's folder
    environment.pop("LD_LIBRARY_PATH", None)
    if original := environment.get("LD_LIBRARY_PATH_ORIG"):
        environment["LD_LIBRARY_PATH"] = original
    folders = environment.get("PATH", os.defpath).split(os.pathsep)  # pygame adds its own
    environment["PATH"] = os.pathsep.join(
        each for each in folders if not Path(each).is_relative_to(libraries)
    )
    _set_dll_folder(None)
    try:
        yield environment
    finally:
        _set_dll_folder(libraries)


def _set_dll_folder(folder: str | None) -> None:
    """On Windows a new process inherits this folder, though it is in no variable."""
    if sys.platform == "win32":
        import ctypes  # Python may be built without it elsewhere

        ctypes.windll.kernel32.SetDllDirectoryW(folder)


def output_of(command: Sequence[str], *, seconds: float) -> str:
    """Nothing, if the program is missing or takes longer than that."""
    try:
        with system_environment() as environment:
            done = subprocess.run(command, capture_output=True, timeout=seconds, env=environment)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout)
