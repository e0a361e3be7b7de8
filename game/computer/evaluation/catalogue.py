"""Which evaluator goes with which kind of position, and which term with which modifier."""

from typing import Any

from game.computer.evaluation.bare_king import BareKingTerm
from game.computer.evaluation.chess_two import ChessTwoEvaluator
from game.computer.evaluation.dimensions import BoxEvaluator
from game.computer.evaluation.evaluator import Evaluator, MaterialEvaluator
from game.computer.evaluation.fall import FallTerm
from game.computer.evaluation.goals import HomeTerm
from game.computer.evaluation.modifiers import ChecksTerm, HillTerm, ModifiedEvaluator, ModifierTerm
from game.computer.evaluation.orthodox import OrthodoxEvaluator
from game.computer.evaluation.relics import RELIC_TERMS, RelicEvaluator
from game.computer.evaluation.standard import NetworkEvaluator, StandardEvaluator
from game.computer.evaluation.two_boards import TwoBoardEvaluator
from rules.chess_two.position import ChessTwoPosition
from rules.dimensions import DimensionsPosition
from rules.orthodox.modified_position import ModifiedPosition
from rules.position import Position
from rules.relics.position import RelicPosition
from rules.standard import ModifiedStandardPosition, StandardPosition
from rules.two_boards.position import TwoBoardPosition

# By the name of the modifier's option.
_TERMS: dict[str, type[ModifierTerm]] = {
    "bare": BareKingTerm,
    "checks": ChecksTerm,
    "fall": FallTerm,
    "hill": HillTerm,
    "home": HomeTerm,
    "outlast": FallTerm,
    **RELIC_TERMS,
}


def evaluator_for(position: Position, *, may_use_network: bool = True) -> Evaluator[Any]:
    """It serves for the whole game."""
    plain: OrthodoxEvaluator[Any]
    match position:
        case TwoBoardPosition():
            plain = TwoBoardEvaluator(position)
        case StandardPosition() | ModifiedStandardPosition():
            plain = (NetworkEvaluator if may_use_network else StandardEvaluator)(position)
        case DimensionsPosition():
            return BoxEvaluator(position)
        case ChessTwoPosition():
            return ChessTwoEvaluator(position)
        case _:
            return MaterialEvaluator()
    if not (isinstance(position, ModifiedPosition) and position.modifiers):
        return plain
    terms = [_TERMS.get(each.option.name, ModifierTerm)(each) for each in position.modifiers]
    kind = RelicEvaluator if isinstance(position, RelicPosition) else ModifiedEvaluator
    return kind(plain, terms, position)
