"""Two notes beside the folder of saved games, which spare Continue from searching it.

They only save time. One that is missing, damaged or out of date is ignored.
"""

from contextlib import suppress
from pathlib import Path

from game import __version__
from game.match.storage import write_atomically


class SavedGamesIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._newest, self._index = folder.with_suffix(".newest"), folder.with_suffix(".index")
        self._noted: set[str] = set()

    def stamp(self) -> str | None:
        """Changes whenever a file is saved in the folder, or put there or taken away."""
        with suppress(OSError):
            return str(self._folder.stat().st_mtime_ns)
        return None

    def newest(self) -> Path | None:
        """No later game is unfinished."""
        with suppress(OSError, ValueError):
            stamp, name = self._newest.read_text("utf-8").split(" ", 1)
            if stamp == self.stamp() and name.isprintable():
                return self._folder / Path(name).name
        return None

    def note_newest(self, path: Path, stamp: str | None) -> None:
        """`stamp` is from before the search. It is written at each move, so never synced."""
        with suppress(OSError, UnicodeError):
            self._newest.write_text(f"{stamp or 'never'} {path.name}", "utf-8")

    def useless(self) -> set[str]:
        """The files that cannot be continued, each by its time, size and name."""
        with suppress(OSError, UnicodeError):
            release, *lines = self._index.read_text("utf-8").split("\n")
            if release == __version__:  # another release may be able to read more
                self._noted = set(lines)
        return set(self._noted)

    def note_useless(self, files: set[str]) -> None:
        if (files := set(filter(str.isprintable, files))) - self._noted:
            self._noted = files
            with suppress(OSError):
                write_atomically(self._index, "\n".join((__version__, *files)))
