"""Choosing the encoding of a file that is not Unicode, by how its own words then look."""

import re
from collections.abc import Callable, Sequence

from game.match.text_files import ENCODINGS
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.shell import Shell
from game.ui.controls import Label
from game.ui.widget import Widget

_UNUSUAL_WORD = re.compile(r'(?<![^\s"{])[^\s"{}\x80-\U0010ffff]{0,20}+[^\0-\x7f][^\s"{}]{0,20}')
_SAMPLE_WORDS = 8


def sample_of(text: str, encoding: str) -> bytes:
    """The first words that depend on the encoding, as the file has them."""
    found = zip(_UNUSUAL_WORD.finditer(text), range(_SAMPLE_WORDS), strict=False)
    return " ".join(word[0] for word, _ in found).encode(encoding, "replace")


class EncodingPicker(Dialog):
    title = "Choose the encoding"
    width = 520
    tall = True

    def __init__(
        self, shell: Shell, sample: bytes, used: str, choose: Callable[[str], None]
    ) -> None:
        super().__init__(shell)
        self._sample, self._choose = sample, choose
        self._list = ItemList[str](self._entry, self._chosen, 50, "")
        self._list.items = names = [*ENCODINGS]
        self._list.current = names.index(used) if used in names else 0

    def _entry(self, name: str) -> Entry:
        return Entry(self._sample.decode(name, "replace"), ENCODINGS[name], name)

    def _chosen(self, name: str) -> None:
        self.shell.close(self)
        self._choose(name)

    def content(self) -> Sequence[Widget]:
        advice = "Choose the row in which the file's words look right."
        return [Label(advice, self.shell.style.theme.muted), self._list]
