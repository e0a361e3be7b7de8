"""Which evaluator goes with which kind of position."""

from collections.abc import Callable
from typing import Any

from game.computer.evaluation.chess_two import ChessTwoEvaluator
from game.computer.evaluation.collapse import CollapseEvaluator
from game.computer.evaluation.curvature import CurvatureEvaluator
from game.computer.evaluation.dimensions import BoxEvaluator
from game.computer.evaluation.evaluator import Evaluator, MaterialEvaluator
from game.computer.evaluation.standard import NetworkEvaluator, StandardEvaluator
from game.computer.evaluation.three_check import ThreeCheckEvaluator
from rules.chess_two.position import ChessTwoPosition
from rules.collapse.position import CollapsePosition
from rules.curvature.position import CurvaturePosition
from rules.dimensions.position import DimensionsPosition
from rules.position import Position
from rules.standard import StandardPosition
from rules.three_check.position import ThreeCheckPosition

_EVALUATORS: dict[type, Callable[[Any], Evaluator[Any]]] = {
    CollapsePosition: CollapseEvaluator,
    ThreeCheckPosition: ThreeCheckEvaluator,
    CurvaturePosition: CurvatureEvaluator,
    ChessTwoPosition: ChessTwoEvaluator,
    DimensionsPosition: BoxEvaluator,
    StandardPosition: StandardEvaluator,
    Position: lambda _: MaterialEvaluator(),
}


def evaluator_for(position: Position, *, may_use_network: bool = True) -> Evaluator[Any]:
    """That of the position's nearest listed class. It serves for the whole game."""
    if may_use_network and isinstance(position, StandardPosition):
        return NetworkEvaluator(position)
    nearest = next(kind for kind in type(position).__mro__ if kind in _EVALUATORS)
    return _EVALUATORS[nearest](position)
