"""Choosing a file to open, or a folder to write to."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.dialogs.progress import run_in_background
from game.screens.shell import Shell
from game.ui.controls import Button
from game.ui.text_field import TextField
from game.ui.widget import Widget

_SUFFIXES = (".pgn", ".fen", ".epd", ".csv", ".txt", ".zip", ".gz", ".bz2", ".zst")


class _Item(NamedTuple):
    is_file: bool
    name: str


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return not entry.is_dir()
    except OSError:  # a link that cannot be followed must not hide the rest of the folder
        return True


def _look_in(path: Path, suffixes: tuple[str, ...]) -> tuple[Path, list[_Item] | None]:
    """The path in full, and what it holds; None if it is a file. With no suffixes, only folders."""
    try:
        path = path.expanduser().resolve()
        if suffixes and path.is_file():
            return path, None
        with os.scandir(path) as entries:
            items = [_Item(_is_file(each), each.name) for each in entries if each.name[0] != "."]
    except (OSError, RuntimeError) as error:
        raise UserError(
            f"Cannot open {str(path)!r}: {getattr(error, 'strerror', error)}."
        ) from None
    wanted = [each for each in items if not each.is_file or each.name.lower().endswith(suffixes)]
    wanted.sort(key=lambda each: (each.is_file, each.name.casefold()))
    return path, [_Item(False, "..")] * (path != path.parent) + wanted


class FileBrowser(Dialog):
    width = 640
    tall = True
    hidden = True  # until its first folder has been read, or it would be spoken as empty

    def __init__(
        self,
        shell: Shell,
        title: str,
        chosen: Callable[[Path], object],
        *,
        files: bool,
        suffixes: tuple[str, ...] = _SUFFIXES,
    ) -> None:
        super().__init__(shell)
        self.title, self._chosen, self._files = title, chosen, files
        self._folder, self._suffixes = Path(), suffixes if files else ()
        self._path = TextField("path", "Type a path", self._go_to_typed)
        self._path.sends = True
        self._list = ItemList[_Item](self._entry, self._choose, 32, "Nothing here")
        self.form.focus = self._list.key if files else "Save here"

    def show(self) -> None:
        self.shell.open(self)
        self._go_to(self.shell.browsed)

    def advance(self, seconds: float) -> bool:
        if appears := self.hidden and self.shell.top is self:
            self.hidden = False
            self.shell.refresh()
        return appears

    @staticmethod
    def _entry(item: _Item) -> Entry:
        if item.name == "..":
            return Entry("↑  Up one folder")
        return Entry(item.name, aside="" if item.is_file else "folder")

    def _choose(self, item: _Item) -> None:
        self._go_to(self._folder / item.name)

    def _typed(self) -> Path:
        typed = self._path.value.strip().strip("\"'")  # file managers copy paths in quotes
        return Path(typed) if typed.startswith("~") else self._folder / typed

    def _go_to_typed(self) -> None:
        self._go_to(self._typed())

    def _save_here(self) -> None:
        """In the folder that the field shows, even if it was typed with no Enter after it."""

        def save(folder: Path) -> None:
            self.shell.browsed = folder
            self.closing(partial(self._chosen, folder))()

        if (typed := self._typed()) == self._folder:
            save(typed)
        else:
            find = partial(_look_in, typed, ())
            run_in_background(self.shell, "Reading the folder", lambda _: find()[0], save)

    def _go_to(self, path: Path) -> None:
        read = partial(_look_in, path, self._suffixes)
        run_in_background(self.shell, "Reading the folder", lambda _: read(), self._arrive)

    def _arrive(self, found: tuple[Path, list[_Item] | None]) -> None:
        path, items = found
        if items is None:
            self._chosen(path)
            return
        self._folder = self.shell.browsed = path
        self._list.items, self._list.current = items, 0
        self._path.set(str(path))
        self.refresh()

    def content(self) -> Sequence[Widget]:
        return [self._path, self._list]

    def buttons(self) -> Sequence[Widget]:
        if self._files:
            return super().buttons()
        here = Button("Save here", self._save_here, primary=True)
        return [here, *super().buttons()]
