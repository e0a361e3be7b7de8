"""The rule sets. Adding one here offers it in the menu and to every command."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from chess import STARTING_FEN

from rules.chess_two.primer import CHESS_TWO
from rules.chess_two.variants import VARIANTS
from rules.curvature.notation import parse_position
from rules.dimensions.primer import DIMENSIONS, START_3D, START_4D
from rules.options import Option
from rules.position import Position, RulesError
from rules.primer import CURVATURE, STANDARD, Primer
from rules.standard import StandardPosition
from rules.words import listed, quoted


class RuleSet(NamedTuple):
    id: str
    name: str
    family: str  # the menu groups them by it
    summary: str
    parse_position: Callable[[str, Mapping[str, str]], Position]  # given every option's value
    primer: Primer
    start: str = STARTING_FEN
    options: tuple[Option, ...] = ()
    version: int = 1  # rises if its legal moves or text ever change; LAN peers must agree on it


# These engines are loaded when first played, so that a launch does not wait for them.


def _chess_two(text: str, options: Mapping[str, str]) -> Position:
    from rules.chess_two import position

    return position.parse_position(text, options)


def _dimensions(text: str, _: Mapping[str, str]) -> Position:
    from rules.dimensions.position import SpacePosition

    return SpacePosition.parse(text)


RULE_SETS = {
    rule_set.id: rule_set
    for rule_set in (
        RuleSet(
            "curvature",
            "Curvature",
            "Two geometries",
            "One game on two boards. Spend a turn to shift between the flat grid and the "
            "hyperbolic plane.",
            lambda text, _: parse_position("curvature", text),
            CURVATURE,
        ),
        RuleSet(
            "curvature-classic",
            "Curvature classic",
            "Two geometries",
            "The same rules on the inventors' own map, where the two armies start unlike.",
            lambda text, _: parse_position("curvature-classic", text),
            CURVATURE,
        ),
        RuleSet(
            "standard",
            "Standard",
            "Orthodox",
            "Orthodox chess on the flat board, with no shift.",
            lambda text, _: StandardPosition.parse(text),
            STANDARD,
        ),
        *(
            RuleSet(
                each.id,
                each.name,
                "Shields, Life and Death",
                each.summary,
                _chess_two,
                CHESS_TWO,
                each.start,
                each.options,
            )
            for each in VARIANTS
        ),
        RuleSet(
            "chess-3d",
            "3D chess",
            "More dimensions",
            "Three levels of 8x8, with White on the lowest and Black on the highest.",
            _dimensions,
            DIMENSIONS,
            START_3D,
        ),
        RuleSet(
            "chess-4d",
            "4D chess",
            "More dimensions",
            "Four 8x8 slices, two by two. The set-up board can make any shape of up to six axes.",
            _dimensions,
            DIMENSIONS,
            START_4D,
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
