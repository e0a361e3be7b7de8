"""Letters to pick with the arrows, for a player who has no keys to type on."""

from collections.abc import Callable
from functools import partial

from game.ui.commands import DIRECTIONS, Command
from game.ui.controls import Button
from game.ui.text_field import TextField
from game.ui.widget import Column, Row, Widget

_CAPITALS, _SPACE, _ERASE, DONE = "Capitals", "Space", "Erase", "Done"
_LETTERS = "abcdefghij", "klmnopqrst", "uvwxyz.:-/", "1234567890", "!?,'+=_@\\~"
_COLUMNS = len(_LETTERS[0])


class LetterGrid:
    """The arrows wrap round. The focus stays on the field, so that typing still works."""

    def __init__(self, field: TextField, done: Callable[[], object]) -> None:
        self._field, self._done = field, done
        self._row = self._column = 0
        self._has_capitals = False

    def _rows(self) -> list[list[str]]:
        letters = [list(row.upper() if self._has_capitals else row) for row in _LETTERS]
        return [*letters, [_CAPITALS, _SPACE, _ERASE, DONE]]

    @property
    def current(self) -> str:
        row = self._rows()[self._row]
        return row[self._column * len(row) // _COLUMNS]

    def command(self, command: Command) -> bool:
        if command is Command.CONFIRM:
            self._pick(self.current)
        elif way := DIRECTIONS.get(command):
            self._row, before = (self._row + round(way.imag)) % len(self._rows()), self.current
            while way.real and self.current == before:  # the last row's keys are wider
                self._column = (self._column + round(way.real)) % _COLUMNS
        return command is Command.CONFIRM or command in DIRECTIONS

    def _pick(self, key: str) -> None:
        if key == DONE:
            self._done()
        elif key == _CAPITALS:
            self._has_capitals = not self._has_capitals
        elif key == _ERASE:
            self._field.command(Command.ERASE)
        else:
            self._field.write(" " if key == _SPACE else key)

    def widget(self) -> Widget:
        def button(key: str) -> Button:
            pick, is_current = partial(self._pick, key), key == self.current
            is_on = key == _CAPITALS and self._has_capitals
            return Button(
                key, pick, key=f"letter {key}", primary=is_current, on=is_on, group="letters"
            )

        return Column(*(Row(*map(button, row), gap=5) for row in self._rows()), gap=5)
