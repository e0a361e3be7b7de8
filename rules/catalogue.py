"""Every rule set. One that is listed here is offered in the menu and by every command."""

from importlib import import_module

from rules.position import RulesError
from rules.rule_set import RuleSet
from rules.words import listed, quoted

# Each has a tuple called RULE_SETS. The menu keeps this order.
MODULES = (
    "rules.curvature.rule_sets",
    "rules.collapse.rule_sets",
    "rules.three_check.rule_sets",
    "rules.standard",
    "rules.chess_two.rule_sets",
    "rules.dimensions.rule_sets",
)
RULE_SETS: dict[str, RuleSet] = {
    rule_set.id: rule_set for module in MODULES for rule_set in import_module(module).RULE_SETS
}


def find_rule_set(name: str) -> RuleSet:
    try:
        return RULE_SETS[name.strip().lower()]
    except KeyError:
        raise RulesError(
            f"There is no rule set {quoted(name)}: choose {listed(RULE_SETS, 'or')}."
        ) from None
