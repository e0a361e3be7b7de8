"""A picture of a position, for menus and the help."""

from dataclasses import replace

from game.board.camera import Pose
from game.board.layout.registry import layout_of
from game.board.small_boards import Diagram
from game.interaction.scene import still_scene
from rules.geometry import Grid
from rules.position import Position
from rules.rule_set import RuleSet


class PositionDiagram(Diagram):
    """With its checks and shadows. As a `cover` it shows the shape of the board at its clearest:
    a curved one as the disk, the globe or its surface, and slices stacked over each other.
    """

    def __init__(
        self, rule_set: RuleSet, position: Position, points: float = 0, *, cover: bool = False
    ) -> None:
        checks = tuple(rule_set.explainer(position).checks())
        super().__init__(
            replace(still_scene(position), checks=checks), points, "cover" if cover else "atlas"
        )
        board = position.geometry
        if other := position.in_other_geometry():
            self._view.shadows_from = layout_of(other.geometry)
        if cover and isinstance(board, Grid) and len(board.column(next(iter(board.shades)))) > 1:
            self._view.pose.to(Pose(1, self._view.layout.table_pitch), 0)
