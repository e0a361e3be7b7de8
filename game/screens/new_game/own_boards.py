"""Keeping a board under a name, and the list from which it is chosen, renamed or deleted."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from game.errors import UserError
from game.library import own_boards
from game.library.own_boards import MAX_NAME, OwnBoard, clean_name
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.item_list import PICTURED_ROW, Entry, ItemList, thumbnail
from game.screens.dialogs.progress import run_in_background
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.theme import Style
from game.ui.widget import Widget
from rules import Game

Choose = Callable[[Game, str], object]  # given the board's game and its name


def _folder(shell: Shell) -> Path:
    return shell.home / "boards"


class NameDialog(Dialog):
    """It is for `use` to close it, so that a name which is refused need not be typed again."""

    def __init__(
        self, shell: Shell, title: str, verb: str, name: str, use: Callable[[str], object]
    ) -> None:
        super().__init__(shell)
        self.title, self._verb, self._use = title, verb, use
        self._field = TextField("name", "The board's name", self._done, limit=MAX_NAME)
        self._field.set(name)
        self._field.all_selected, self._is_refused = bool(name), False

    def _done(self) -> None:
        if name := clean_name(self._field.value):
            self._use(name)
        else:
            self._is_refused = True
            self.shell.sound("refuse")

    def content(self) -> Sequence[Widget]:
        return [self._field]

    def footnote(self) -> Widget | None:
        is_blank = self._is_refused and not clean_name(self._field.value)
        return Label("Give it a name.", self.shell.style.theme.warning) if is_blank else None

    def buttons(self) -> Sequence[Widget]:
        return [
            Button(self._verb, self._done, primary=True),
            Button("Cancel", self.back, hint="Esc"),
        ]


def keep_board(shell: Shell, game: Game, name: str, then: Choose) -> None:
    """Ask for a name, and ask again before another board of that name is replaced."""

    def look_for(name: str) -> None:
        def found(other: OwnBoard | None) -> None:
            if not other:
                return write(name, None)
            detail, replace = f"You already have a board named {other.name}.", "Replace"
            question = "Replace that board?", detail, replace, partial(write, name, other)
            return shell.open(Confirmation(shell, *question))

        run_in_background(shell, "Keeping", lambda _: own_boards.find(_folder(shell), name), found)

    def write(name: str, other: OwnBoard | None) -> None:
        def kept(_: None) -> None:
            then(game, name)
            shell.close(dialog)
            shell.notify(f"Kept as {name}. It is under Position, in Your boards.")

        keep = partial(own_boards.keep, _folder(shell), name, game, other)
        run_in_background(shell, "Keeping", lambda _: keep(), kept)

    shell.open(dialog := NameDialog(shell, "Keep this board", "Keep", name, look_for))


def show_own_boards(shell: Shell, choose: Choose) -> None:
    run_in_background(
        shell,
        "Reading your boards",
        lambda _: own_boards.own_boards(_folder(shell)),
        lambda boards: shell.open(OwnBoards(shell, boards, choose)),
    )


@lru_cache(maxsize=32)
def _entry(board: OwnBoard, style: Style) -> Entry:
    try:
        game = board.game()
    except UserError as error:
        return Entry(board.name, str(error), faulty=True)
    rules = game.rule_set.name_with(game.options)
    return Entry(board.name, rules, picture=thumbnail(game.position, style))


class OwnBoards(Dialog):
    title = "Your boards"
    width = 600
    tall = True

    def __init__(self, shell: Shell, boards: list[OwnBoard], choose: Choose) -> None:
        super().__init__(shell)
        self._on_choose = choose
        self._list = ItemList[OwnBoard](
            lambda board: _entry(board, shell.style),
            self._choose,
            PICTURED_ROW,
            "Make one on the set-up board, and choose Keep",
        )
        self._list.items, self._list.click_selects = boards, True

    @property
    def _current(self) -> OwnBoard:
        return self._list.items[self._list.current]

    def _choose(self, board: OwnBoard) -> None:
        try:
            self._on_choose(board.game(), board.name)
        except UserError as error:
            self.shell.notify(str(error))
        else:
            self.back()

    def _change(self, title: str, work: Callable[[], None]) -> None:
        """Then the list is read again, and whatever asked about the change is closed."""
        path = self._current.path

        def change(_: object) -> list[OwnBoard]:
            work()
            return own_boards.own_boards(_folder(self.shell))

        def show(boards: list[OwnBoard]) -> None:
            places = (place for place, each in enumerate(boards) if each.path == path)
            nearest = max(0, min(self._list.current, len(boards) - 1))
            self._list.items, self._list.current = boards, next(places, nearest)
            self.shell.close_from(self.shell.stack.index(self) + 1)
            self.shell.refresh()

        run_in_background(self.shell, title, change, show)

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._change("Renaming", partial(own_boards.rename, self._current, name))

        name = self._current.name
        self.shell.open(NameDialog(self.shell, "Rename this board", "Rename", name, rename))

    def _delete(self) -> None:
        detail = f"{self._current.name} will be gone for good."
        delete = partial(self._change, "Deleting", partial(own_boards.delete, self._current))
        self.shell.open(Confirmation(self.shell, "Delete this board?", detail, "Delete", delete))

    def handle(self, event: Input) -> None:
        if event is Command.DELETE and self._list.items:
            self._delete()
        else:
            super().handle(event)

    def content(self) -> Sequence[Widget]:
        return [self._list]

    def buttons(self) -> Sequence[Widget]:
        if not self._list.items:
            return super().buttons()
        return [
            Button("Choose", lambda: self._choose(self._current), primary=True),
            Button("Rename", self._rename),
            Button("Delete", self._delete),
            *super().buttons(),
        ]
