"""The switches of a rule set, and reading them as people write them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.position import RulesError
from rules.words import listed, quoted

HOLES, NO_HOLES = "holes", "none"  # the option that knocks tiles out, and its default
_SYNONYMS = {"on", "yes", "true"}, {"off", "no", "false"}


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    values: Mapping[str, str]  # each as it is written, with its name in a menu
    about: str
    default: str = ""
    is_modifier: bool = False  # so its label is part of the name of a game that has it on
    is_offered: bool = True  # in New game
    read: Callable[[str], str] | None = None  # for values too many to list: as it is written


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
        text = str(value)
        values[option.name] = option.read(text) if option.read else _listed_value(option, text)
    return values


def _listed_value(option: Option, text: str) -> str:
    word = text.strip().lower()
    meant = next((words for words in _SYNONYMS if word in words), {word}) & set(option.values)
    if not meant:
        choice = listed(option.values, "or")
        raise RulesError(f"The option {option.name} is {choice}, not {quoted(text)}.")
    return meant.pop()


def format_options(options: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in options.items())


def gather_options(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    """An option that is given twice has its last value, but holes add up."""
    values = {name: value for name, value in pairs if name.lower() != HOLES}
    holes = [value for name, value in pairs if name.lower() == HOLES]
    return values | ({HOLES: " ".join(holes)} if holes else {})


def parse_options(text: str) -> dict[str, str]:
    """A value may be a list, so it runs on to the next name."""
    pairs = "=".join(part.strip() for part in text.replace(",", " ").split("="))
    values: list[tuple[str, list[str]]] = []
    for word in pairs.split():
        if "=" in word or not values:
            name, _, first = word.partition("=")
            values.append((name, [first]))
        else:
            values[-1][1].append(word)
    return gather_options([(name, " ".join(words)) for name, words in values])
