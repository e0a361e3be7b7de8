"""Typing a move."""

import re
from collections.abc import Callable
from functools import partial

from game.interaction.marking import Marking
from game.interaction.selection import Selection
from game.interaction.typed_input import MoveCompleter, enter_text
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.theme import Theme
from game.ui.widget import Column, Widget, Wrap
from rules import RulesError

_MOST_SHOWN = 12
_CHECK_MARK = re.compile(r"(?<=\w)[+#]")


class MoveBox:
    def __init__(self, selection: Selection, ask: Callable[[str], bool]) -> None:
        """`ask` answers the text if it is a question, and says whether it was."""
        self._ask = ask
        self.is_open = False
        self.error = ""
        examples = "e4, z3" if isinstance(selection, Marking) else "e4, Nf3, g1f3, shift"
        self.field = TextField("move", examples, self._submit, self._complete, 40)
        self.field.latin = self.field.sends = True
        self.field.caption = "Move or question"
        self._selection = selection
        self._completer: MoveCompleter | None = None
        self._matches: list[str] = []

    def open(self) -> None:
        match, unaided = self._selection.match, self._selection.policy.unaided
        game = match.history.shown if self._selection.branching else match.game
        self.is_open, self._completer = True, MoveCompleter(game, marks_checks=not unaided)
        if isinstance(self._selection, Marking):  # the moves are the answer
            self._completer = None
        self.field.set("")

    def _typed(self) -> str:
        return self.field.value.lstrip("/ ")  # the key that opens the box, pressed once more

    def _complete(self) -> None:
        typed = self._typed()
        self.error = ""
        self._matches = self._completer.matches(typed) if self._completer and typed else []
        longer = (san for san in self._matches if len(san) > len(typed))
        self.field.suggestion = next((s for s in longer if s.lower().startswith(typed.lower())), "")

    def _submit(self) -> None:
        self._enter(self._typed())

    def _enter(self, text: str) -> None:
        try:
            if text and not self._ask(text):
                enter_text(self._selection, text)
            self.is_open = False
        except RulesError as refusal:
            self.error, self.field.all_selected, self.field.suggestion = str(refusal), True, ""
            if self._selection.policy.unaided:  # a refusal may list moves
                self.error = _CHECK_MARK.sub("", self.error)

    def widget(self, theme: Theme) -> Widget:
        matches = [
            Button(san, partial(self._enter, san), key=f"match {san}", size=28, group="matches")
            for san in self._matches[:_MOST_SHOWN]
        ]
        error = Label(self.error, theme.warning)
        return Column(
            self.field,
            error.captioned(f"{self.error} Type again, or press Escape") if self.error else None,
            Wrap(*matches) if matches else None,
        )
