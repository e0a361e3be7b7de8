"""A picture of a position, for menus and the help."""

from dataclasses import replace

from game.board.camera import Camera, Pose
from game.board.layout.registry import layout_of
from game.board.rotation import Rotation
from game.board.small_boards import Diagram
from game.interaction.scene import still_scene
from rules.geometry import Cube, Grid
from rules.position import Position
from rules.rule_set import RuleSet

_GLOBE_TURN = -0.6 - 0.65j  # in radians: a corner of White's face comes to the front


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
        if cover and isinstance(board, Cube):  # seen square on, it would pass for a disk
            self._view.camera.to(Camera(attitude=Rotation.rolling(_GLOBE_TURN)), 0)
        if cover and isinstance(board, Grid) and len(board.column(next(iter(board.shades)))) > 1:
            self._view.pose.to(Pose(1, self._view.layout.table_pitch), 0)
