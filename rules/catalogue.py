"""Every rule set. One that is listed here is offered in the menu and by every command."""

from rules.chess_two import rule_sets as chess_two
from rules.dimensions import CHESS_3D, CHESS_4D
from rules.modifiers import FIGHT_RULES, MODIFIERS, relics
from rules.position import RulesError
from rules.rule_set import RuleSet
from rules.standard import STANDARD
from rules.words import listed, quoted
from rules.worlds import curvature, joined
from rules.worlds.pocket import POCKET
from rules.worlds.sphere import SPHERE

# The menu keeps this order.
_LISTED = (
    POCKET,
    *curvature.RULE_SETS,
    SPHERE,
    *joined.RULE_SETS,
    STANDARD,
    *chess_two.RULE_SETS,
    CHESS_3D,
    CHESS_4D,
)
RULE_SETS = {each.id: each for each in _LISTED}
ENDINGS = {
    reason: words for each in (*MODIFIERS, *FIGHT_RULES) for reason, words in each.endings.items()
}


def _worlds_with(option: str) -> tuple[str, ...]:
    return tuple(each.id for each in _LISTED if any(it.name == option for it in each.options))


RELICS = {each.option.name: each.facts(_worlds_with(each.option.name)) for each in relics.RELICS}


def find_rule_set(name: str) -> RuleSet:
    try:
        return RULE_SETS[name.strip().lower()]
    except KeyError:
        raise RulesError(
            f"There is no rule set {quoted(name)}: choose {listed(RULE_SETS, 'or')}."
        ) from None
