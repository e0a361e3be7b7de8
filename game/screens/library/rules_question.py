"""Asking which rules are meant by a position that does not say."""

from collections.abc import Callable, Sequence
from functools import partial

from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.widget import Widget
from rules.rule_set import RuleSet


class RulesQuestion(Dialog):
    title = "Which rules?"

    def __init__(
        self, shell: Shell, choices: Sequence[RuleSet], choose: Callable[[str], object]
    ) -> None:
        super().__init__(shell)
        # A FEN that is valid in standard chess most likely came from a program that plays it.
        self._choices = sorted(choices, key=lambda each: each.id != "standard")
        self._choose = choose
        self.form.focus = self._choices[0].name

    def content(self) -> Sequence[Widget]:
        words = "The position does not say which game it is from."
        return [
            Label(words, self.shell.style.theme.muted),
            *(
                Button(each.name, self.closing(partial(self._choose, each.id)))
                for each in self._choices
            ),
        ]
