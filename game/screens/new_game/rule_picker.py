"""Choosing a rule set and its options."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui.controls import Button, Label, Stepper
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Widget, Wrap
from rules.catalogue import RULE_SETS
from rules.options import option_values
from rules.rule_set import RuleSet


class RulePicker:
    def __init__(self, shell: Shell, on_change: Callable[[], object]) -> None:
        self._shell, self._on_change = shell, on_change
        self.rule_set = next(iter(RULE_SETS.values()))
        self.options: dict[str, str] = {}  # every one of its options

    def _choose(self, rule_set: RuleSet) -> None:
        self.rule_set = rule_set
        self.reset_options()

    def reset_options(self) -> None:
        self.options = option_values(self.rule_set.options, {}, self.rule_set.name)
        self._on_change()

    def set_option(self, name: str, value: str) -> None:
        self.options[name] = value
        self._on_change()

    def _button(self, each: RuleSet) -> Button:
        choose = partial(self._choose, each)
        return Button(each.name, choose, on=each is self.rule_set, size=30, group="rule sets")

    def _options_button(self) -> Widget | None:
        shell, options = self._shell, self.rule_set.options
        changed = sum(self.options[each.name] != each.default for each in options)
        label = f"Options: {changed} changed" if changed else "Options"
        show = partial(shell.open, RuleOptionsDialog(shell, self))
        return Button(label, show, key="Options", size=30) if options else None

    def widget(self, picture: Widget | None) -> Widget:
        theme = self._shell.style.theme
        families = (
            Column(
                Label(family, theme.muted, 12, BOLD).quiet(),
                Wrap(*map(self._button, members)),
                gap=2,
            )
            for family, members in groupby(RULE_SETS.values(), lambda each: each.family)
        )
        return Column(
            Row(Column(*families, gap=6), picture, gap=14, tight=True),
            Row(Label(self.rule_set.summary), self._options_button(), tight=True),
            pad=12,
            fill=theme.card,
        )


class RuleOptionsDialog(Dialog):
    width = 520

    def __init__(self, shell: Shell, picker: RulePicker) -> None:
        super().__init__(shell)
        self.title, self._picker = f"{picker.rule_set.name}: options", picker

    def content(self) -> Sequence[Widget]:
        chosen, choose = self._picker.options, self._picker.set_option
        return [
            Stepper(each.label, each.values, chosen[each.name], partial(choose, each.name))
            for each in self._picker.rule_set.options
        ]

    def footnote(self) -> Widget:
        notes = {each.label: each.about for each in self._picker.rule_set.options}
        return Label(notes.get(self.form.focus, " "), self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        return [Button("Usual options", self._picker.reset_options), *super().buttons()]
