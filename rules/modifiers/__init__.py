"""Every modifier. One that is listed here is an option of each rule set that can have it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules.modifier import OFF, Modifier
from rules.modifiers.bare_king import BareKing
from rules.modifiers.checks import Checks
from rules.modifiers.fall import Fall
from rules.modifiers.hill import Hill
from rules.modifiers.home import Home
from rules.modifiers.outlast import Outlast
from rules.modifiers.relics import RELICS
from rules.modifiers.truce import Truce
from rules.options import Option
from rules.rule_set import HelpTopic

Kind = type[Modifier[Any]]

FIGHT_RULES: tuple[Kind, ...] = Outlast, Home, Truce  # like relics, only for the Expedition
# They are asked in this order, so a fall is judged before a check or the hill.
MODIFIERS: tuple[Kind, ...] = (
    Fall,
    Checks,
    Hill,
    BareKing,
)


def chosen(options: Mapping[str, str]) -> tuple[Modifier[Any], ...]:
    """Those that are on, as they are at the start of a game."""
    kinds = *RELICS, *FIGHT_RULES, *MODIFIERS  # a relic is a part of the move, so it acts first
    settings = ((kind, options.get(kind.option.name, OFF)) for kind in kinds)
    return tuple(kind(setting) for kind, setting in settings if setting != OFF)


def options_for(kinds: Iterable[Kind], **fixed: str) -> tuple[Option, ...]:
    """A preset has some `fixed`, which then have that one value."""
    return tuple(
        replace(option, values={value: option.values[value]}, default=value)
        if (value := fixed.get(option.name))
        else replace(option, default=OFF, is_modifier=True)
        for option in (
            kind.option for kind in kinds if kind.is_offered or kind.option.name in fixed
        )
    )


def unoffered_options(kinds: Iterable[Kind]) -> tuple[Option, ...]:
    return tuple(replace(kind.option, default=OFF, is_offered=False) for kind in kinds)


def _setting_of(kind: Kind) -> str:
    """The first that switches it on."""
    return next(value for value in kind.option.values if value != OFF)


def help_for(kinds: Iterable[Kind]) -> Iterator[HelpTopic]:
    for kind in kinds:
        name = kind.option.name
        for topic in kind.help:
            options = f"{name}={_setting_of(kind)}"
            yield replace(topic, rules="curvature", options=options, modifier=name)


def options_of_variant(name: str) -> dict[str, str]:
    """Those that turn `standard` into a variant that other programs name so."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    named = (kind for kind in MODIFIERS if letters(name) in map(letters, kind.variant_names))
    return {kind.option.name: _setting_of(kind) for kind in named}


def variant_name(options: Mapping[str, str]) -> str:
    """Other programs' name for `standard` with these options, if they have one."""
    names = (name for kind in MODIFIERS for name in kind.variant_names)
    return next((name for name in names if options_of_variant(name) == options), "")
