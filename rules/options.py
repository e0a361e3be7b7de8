"""The switches of a rule set, and reading them as people write them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.position import RulesError
from rules.words import listed, quoted

_SYNONYMS = {"on", "yes", "true"}, {"off", "no", "false"}


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    values: Mapping[str, str]  # each as it is written, with its name in a menu
    about: str
    default: str = ""
    is_modifier: bool = False  # so its label is part of the name of a game that has it on


def option_values(
    options: Iterable[Option], given: Mapping[str, object], owner: str
) -> dict[str, str]:
    """Every option's value. One may be given as text in any case, or as a bool or an int."""
    known = {option.name: option for option in options}
    values = {name: option.default for name, option in known.items()}
    for said, value in given.items():
        if not (option := known.get(str(said).strip().lower().replace("-", "_"))):
            choice = f": choose {listed(known, 'or')}" if known else ""
            raise RulesError(f"{owner} has no option {quoted(str(said))}{choice}.")
        word = str(value).strip().lower()
        meant = next((words for words in _SYNONYMS if word in words), {word}) & set(option.values)
        if not meant:
            choice = listed(option.values, "or")
            raise RulesError(f"The option {option.name} is {choice}, not {quoted(str(value))}.")
        values[option.name] = meant.pop()
    return values


def format_options(options: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in options.items())


def parse_options(text: str) -> dict[str, str]:
    pairs = "=".join(part.strip() for part in text.replace(",", " ").split("="))
    return dict(each.partition("=")[::2] for each in pairs.split())
