"""The rule sets. Adding one here offers it in the menu and to every command."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from chess import STARTING_FEN

from rules.curvature.notation import parse_position
from rules.position import Position, RulesError
from rules.primer import CURVATURE, STANDARD, Topic
from rules.standard import StandardPosition
from rules.words import listed, quoted


@dataclass(frozen=True)
class RuleSet:
    id: str
    name: str
    summary: str
    parse_position: Callable[[str], Position]
    topics: tuple[Topic, ...]
    start: str = STARTING_FEN
    version: int = 1  # rises if its legal moves or text ever change; LAN peers must agree on it


RULE_SETS = {
    rule_set.id: rule_set
    for rule_set in (
        RuleSet(
            "curvature",
            "Curvature",
            "One game on two boards. Spend a turn to shift between the flat grid and the "
            "hyperbolic plane.",
            partial(parse_position, "curvature"),
            CURVATURE,
        ),
        RuleSet(
            "curvature-classic",
            "Curvature classic",
            "The same rules on the inventors' own map, where the two armies start unlike.",
            partial(parse_position, "curvature-classic"),
            CURVATURE,
        ),
        RuleSet(
            "standard",
            "Standard",
            "Orthodox chess on the flat board, with no shift.",
            StandardPosition.parse,
            STANDARD,
        ),
    )
}


def find_rule_set(name: str) -> RuleSet:
    try:
        return RULE_SETS[name.strip().lower()]
    except KeyError:
        raise RulesError(
            f"There is no rule set {quoted(name)}: choose {listed(RULE_SETS, 'or')}."
        ) from None
