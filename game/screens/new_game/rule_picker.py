"""Choosing a rule set: a card for each family, and its variants and options on demand."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from game.screens.dialogs.dialog import Dialog
from game.screens.new_game.covers import board_cover
from game.screens.shell import Shell
from game.ui.controls import Button, Label, Stepper
from game.ui.picture_card import Gallery, PictureCard
from game.ui.widget import Column, Fixed, Row, Widget
from rules import RulesError
from rules.catalogue import RULE_SETS
from rules.options import HOLES, option_values
from rules.rule_set import RuleSet

_SUMMARY_POINTS = 44  # two lines, so that the cards keep still whichever is chosen
_IN_A_ROW = 7
_AROUND_TWO_ROWS = 370  # points of a dialog of variants that are not pictures


class RuleChoice(Protocol):
    """What these dialogs show and change: New game's choice, or the set-up board's."""

    @property
    def rule_set(self) -> RuleSet: ...

    @property
    def options(self) -> Mapping[str, str]: ...

    def choose(self, rule_set: RuleSet, options: Mapping[str, str]) -> None: ...


def worlds() -> list[RuleSet]:
    """The games on two boards, less those that are another with one of its options fixed."""
    games = [each for each in RULE_SETS.values() if each.has_option(HOLES)]
    offered = {option.name for each in games for option in each.choices}
    return [
        each
        for each in games
        if not any(len(option.values) == 1 and option.name in offered for option in each.options)
    ]


def options_button(shell: Shell, choice: RuleChoice, *, is_small: bool = False) -> Widget | None:
    if not (options := choice.rule_set.choices):
        return None
    changed = sum(choice.options[each.name] != each.default for each in options)
    label = f"Options: {changed} changed" if changed else "Options"
    dialog = partial(shell.open, RuleOptionsDialog(shell, choice))
    if is_small:
        short = label.removesuffix(" changed")
        return Button(short, dialog, key="Options", size=32).captioned(label)
    return Button(label, dialog, key="Options")


def _family_of(rule_set: RuleSet) -> list[RuleSet]:
    return [each for each in RULE_SETS.values() if each.family == rule_set.family]


def _gallery(shell: Shell, cards: Sequence[Widget]) -> Widget:
    """A tall window has room for larger cards, in two rows."""
    is_tall = shell.rect.height > max(shell.rect.width, shell.style.px(1000))
    return Gallery(*cards, narrowest=105, most_in_a_row=3 if is_tall else _IN_A_ROW)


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
        self.options.pop(HOLES, None)  # but these, which go with the position
        self.rule_set = self._shown[rule_set.family] = rule_set

    def choose(self, rule_set: RuleSet, options: Mapping[str, object] | None = None) -> None:
        self._take(rule_set, options or {})
        self._on_change()

    def _open_variants(self) -> None:
        shell, chosen = self._shell, self.rule_set
        shell.open(VariantsDialog(shell, chosen.family, _family_of(chosen), chosen, self.choose))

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

    def widget(self) -> Widget:
        count = len(_family_of(self.rule_set))
        variants = Button(f"{count} variants", self._open_variants, key="Variants")
        about = Row(
            Label(self.rule_set.summary, size=16),
            variants if count > 1 else None,
            options_button(self._shell, self),
            tight=True,
        )
        return Column(
            _gallery(self._shell, [self._card(each) for each in self._shown.values()]),
            Column(Fixed(about, self._shell.style.px(_SUMMARY_POINTS)), pad=6),
        )


class VariantsDialog(Dialog):
    def __init__(
        self,
        shell: Shell,
        title: str,
        offered: Sequence[RuleSet],
        chosen: RuleSet,
        choose: Callable[[RuleSet], object],
    ) -> None:
        super().__init__(shell)
        self._offered, self._chosen, self._on_choose = offered, chosen, choose
        self.title, self.width = title, min(1100, 40 + 250 * len(offered))
        self.form.focus = chosen.name

    def _picture_points(self) -> float:
        """Two rows of cards must fit in the window."""
        room = self.shell.rect.height / self.shell.style.scale - _AROUND_TWO_ROWS
        is_one_row = len(self._offered) <= _IN_A_ROW
        return PictureCard.most if is_one_row else min(PictureCard.most, room / 2)

    def _choose(self, rule_set: RuleSet) -> None:
        if rule_set is not self._chosen:
            self._on_choose(rule_set)
        self.back()

    def content(self) -> Sequence[Widget]:
        cards = [
            PictureCard(
                each.name,
                each.tagline,
                board_cover(each),
                partial(self._choose, each),
                on=each is self._chosen,
                most=self._picture_points(),
            )
            for each in self._offered
        ]
        return [_gallery(self.shell, cards)]

    def footnote(self) -> Widget:
        about = next((each for each in self._offered if each.name == self.form.focus), self._chosen)
        return Fixed(Label(about.summary, size=15), self.shell.style.px(_SUMMARY_POINTS))


class RuleOptionsDialog(Dialog):
    width = 520

    def __init__(self, shell: Shell, picker: RuleChoice) -> None:
        super().__init__(shell)
        self.title, self._picker = f"{picker.rule_set.name}: options", picker
        self.form.focus = picker.rule_set.choices[0].label

    def _set(self, name: str, value: str) -> None:
        self._picker.choose(self._picker.rule_set, {**self._picker.options, name: value})

    def content(self) -> Sequence[Widget]:
        chosen, choose = self._picker.options, self._set
        return [
            Stepper(each.label, each.values, chosen[each.name], partial(choose, each.name))
            for each in self._picker.rule_set.choices
        ]

    def footnote(self) -> Widget:
        notes = {each.label: each.about for each in self._picker.rule_set.choices}
        return Label(notes.get(self.form.focus, " "), self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        reset = partial(self._picker.choose, self._picker.rule_set, {})
        return [Button("Usual options", reset), *super().buttons()]
