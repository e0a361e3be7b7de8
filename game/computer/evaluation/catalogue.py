"""Which evaluation goes with which kind of position."""

from collections.abc import Callable
from typing import Any

from game.computer.evaluation.base import Evaluation
from game.computer.evaluation.chess_two import ChessTwoEvaluation
from game.computer.evaluation.curvature import CurvatureEvaluation
from game.computer.evaluation.dimensions import SpaceEvaluation
from game.computer.evaluation.material import MaterialEvaluation
from game.computer.evaluation.standard import StandardEvaluation
from rules.chess_two.position import ChessTwoPosition
from rules.curvature.position import CurvaturePosition
from rules.dimensions.position import SpacePosition
from rules.position import Position
from rules.standard import StandardPosition

_EVALUATIONS: dict[type, Callable[[Any], Evaluation[Any]]] = {
    CurvaturePosition: CurvatureEvaluation,
    ChessTwoPosition: ChessTwoEvaluation,
    SpacePosition: SpaceEvaluation,
    StandardPosition: StandardEvaluation,
    Position: lambda _: MaterialEvaluation(),
}


def evaluation_for(position: Position) -> Evaluation[Any]:
    """It serves for every position of the same game."""
    nearest = next(kind for kind in type(position).__mro__ if kind in _EVALUATIONS)
    return _EVALUATIONS[nearest](position)
