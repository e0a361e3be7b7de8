"""A field that narrows a list to the items that hold every word typed."""

from collections.abc import Sequence
from typing import Generic

from game.screens.dialogs.item_list import Item, ItemList
from game.ui.controls import Label
from game.ui.form import Form
from game.ui.text_field import TextField
from game.ui.theme import Theme
from game.ui.widget import Widget
from rules import Record
from rules.words import counted

_NOT_SEARCHED = ("CurrentPosition", "CWBVersion")


def words_of(record: Record) -> str:
    return " ".join(value for name, value in record.tags.items() if name not in _NOT_SEARCHED)


class Search(Generic[Item]):
    def __init__(
        self, form: Form, shown: ItemList[Item], items: Sequence[tuple[str, Item]]
    ) -> None:
        """Each item comes with the text to look through."""
        self._form, self._list = form, shown
        self._items = [(words.casefold(), item) for words, item in items]
        hint = "Search players, event, date, result"
        self.field = TextField("search", hint, self._to_list, self._filter, 100)
        self._filter()

    def remove(self, item: Item) -> None:
        self._items = [each for each in self._items if each[1] is not item]
        self._list.items = [each for each in self._list.items if each is not item]

    def _filter(self) -> None:
        found = self._items
        for word in self.field.value.casefold().split():
            found = [each for each in found if word in each[0]]
        self._list.items, self._list.current = [item for _, item in found], 0

    def _to_list(self) -> None:
        if len(self._list.items) == 1:
            self._list.choose(0)
        self._form.focus = self._list.key

    def widgets(self, theme: Theme) -> list[Widget]:
        shown, total = len(self._list.items), counted(len(self._items), "game")
        tally = total if shown == len(self._items) else f"{shown} of {total}"
        return [self.field, Label(tally, theme.muted, 13), self._list]
