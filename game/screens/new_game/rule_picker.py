"""Choosing a rule set: a card for each family, and its variants and options on demand."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from game.screens.dialogs.dialog import Dialog
from game.screens.new_game.covers import board_cover
from game.screens.shell import Shell
from game.ui.controls import Button, Label, Stepper
from game.ui.picture_card import Gallery, PictureCard
from game.ui.widget import Column, Fixed, Row, Widget
from rules import RulesError
from rules.catalogue import RULE_SETS
from rules.options import option_values
from rules.rule_set import RuleSet

_SUMMARY_POINTS = 44  # two lines, so that the cards keep still whichever is chosen


def _family_of(rule_set: RuleSet) -> list[RuleSet]:
    return [each for each in RULE_SETS.values() if each.family == rule_set.family]


def _gallery(shell: Shell, cards: Sequence[Widget]) -> Widget:
    """A tall window has room for larger cards, in two rows."""
    is_tall = shell.rect.height > max(shell.rect.width, shell.style.px(1000))
    return Gallery(*cards, most_in_a_row=3 if is_tall else 6)


class RulePicker:
    def __init__(self, shell: Shell, on_change: Callable[[], object]) -> None:
        self._shell, self._on_change = shell, on_change
        # The variant on each family's card.
        self._shown = {each.family: _family_of(each)[0] for each in RULE_SETS.values()}
        # A later version may have stored rules or options that this one lacks.
        self._take(RULE_SETS.get(shell.settings.rules) or next(iter(RULE_SETS.values())), {})
        with suppress(RulesError):
            self._take(self.rule_set, shell.settings.options)

    def _take(self, rule_set: RuleSet, given: Mapping[str, object]) -> None:
        self.options = option_values(rule_set.options, given, rule_set.name)  # every one of them
        self.rule_set = self._shown[rule_set.family] = rule_set

    def choose(self, rule_set: RuleSet, options: Mapping[str, object] | None = None) -> None:
        self._take(rule_set, options or {})
        self._on_change()

    def reset_options(self) -> None:
        self.choose(self.rule_set)

    def set_option(self, name: str, value: str) -> None:
        self.choose(self.rule_set, self.options | {name: value})

    def _open_variants(self) -> None:
        self._shell.open(VariantsDialog(self._shell, self))

    def _press(self, shown: RuleSet) -> None:
        if shown is not self.rule_set:
            self.choose(shown)
        elif len(_family_of(shown)) > 1:
            self._open_variants()

    def _card(self, shown: RuleSet) -> Widget:
        family = _family_of(shown)
        return PictureCard(
            shown.name,
            shown.family,
            board_cover(shown),
            partial(self._press, shown),
            key=family[0].name,
            group="rule sets",
            on=shown is self.rule_set,
            pages=tuple(each is shown for each in family),
        )

    def _options_button(self) -> Widget | None:
        shell, options = self._shell, self.rule_set.choices
        changed = sum(self.options[each.name] != each.default for each in options)
        label = f"Options: {changed} changed" if changed else "Options"
        if not options:
            return None
        return Button(label, partial(shell.open, RuleOptionsDialog(shell, self)), key="Options")

    def widget(self) -> Widget:
        count = len(_family_of(self.rule_set))
        variants = Button(f"{count} variants", self._open_variants, key="Variants")
        about = Row(
            Label(self.rule_set.summary, size=16),
            variants if count > 1 else None,
            self._options_button(),
            tight=True,
        )
        return Column(
            _gallery(self._shell, [self._card(each) for each in self._shown.values()]),
            Column(Fixed(about, self._shell.style.px(_SUMMARY_POINTS)), pad=6),
        )


class VariantsDialog(Dialog):
    def __init__(self, shell: Shell, picker: RulePicker) -> None:
        super().__init__(shell)
        self._picker, self._family = picker, _family_of(picker.rule_set)
        self.title, self.width = picker.rule_set.family, min(1100, 40 + 250 * len(self._family))
        self.form.focus = picker.rule_set.name

    def _choose(self, rule_set: RuleSet) -> None:
        if rule_set is not self._picker.rule_set:
            self._picker.choose(rule_set)
        self.back()

    def content(self) -> Sequence[Widget]:
        cards = [
            PictureCard(
                each.name,
                each.tagline,
                board_cover(each),
                partial(self._choose, each),
                on=each is self._picker.rule_set,
            )
            for each in self._family
        ]
        return [_gallery(self.shell, cards)]

    def footnote(self) -> Widget:
        about = next(
            (each for each in self._family if each.name == self.form.focus), self._picker.rule_set
        )
        return Fixed(Label(about.summary, size=15), self.shell.style.px(_SUMMARY_POINTS))


class RuleOptionsDialog(Dialog):
    width = 520

    def __init__(self, shell: Shell, picker: RulePicker) -> None:
        super().__init__(shell)
        self.title, self._picker = f"{picker.rule_set.name}: options", picker
        self.form.focus = picker.rule_set.choices[0].label

    def content(self) -> Sequence[Widget]:
        chosen, choose = self._picker.options, self._picker.set_option
        return [
            Stepper(each.label, each.values, chosen[each.name], partial(choose, each.name))
            for each in self._picker.rule_set.choices
        ]

    def footnote(self) -> Widget:
        notes = {each.label: each.about for each in self._picker.rule_set.choices}
        return Label(notes.get(self.form.focus, " "), self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        return [Button("Usual options", self._picker.reset_options), *super().buttons()]
