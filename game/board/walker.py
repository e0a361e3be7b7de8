"""Walking round the table: what the player's drags and keys do to the pose."""

import math

from game.board.layouts import GridLayout
from game.board.lens import Pose
from game.board.view import BoardView
from game.ui.commands import Command
from rules.geometry import Tile

_NUDGE_SECONDS, _TILT_SECONDS = 0.16, 0.6
_STEP = math.pi / 12
_ORBITS = {
    Command.PAN_LEFT: (_STEP, 0),
    Command.PAN_RIGHT: (-_STEP, 0),
    Command.TURN_LEFT: (_STEP, 0),
    Command.TURN_RIGHT: (-_STEP, 0),
    Command.PAN_UP: (0, -_STEP / 2),
    Command.PAN_DOWN: (0, _STEP / 2),
}
_SLIDES = {
    Command.SLIDE_LEFT: 1,
    Command.SLIDE_RIGHT: -1,
    Command.SLIDE_UP: 1j,
    Command.SLIDE_DOWN: -1j,
}
_CLOSE_UP = 2
_STACK_PITCH = math.radians(61)  # low enough to see in between the levels
_AIRY_PITCH = math.radians(44)


class Walker:
    def __init__(self, view: BoardView) -> None:
        self._view = view

    @property
    def pose(self) -> Pose:
        return self._view.pose.target

    def _usual(self, tilt: float) -> Pose:
        layout = self._view.layout
        if isinstance(layout, GridLayout) and layout.geometry.extra_axes:
            return Pose(tilt, _AIRY_PITCH if layout.airy else _STACK_PITCH)
        return Pose(tilt)

    @property
    def astray(self) -> bool:
        return bool(self.pose.tilt) and self.pose != self._usual(1)

    def toggle(self) -> None:
        self._view.pose.to(self._usual(1 - self.pose.tilt), _TILT_SECONDS)

    def orbit(self, by: complex) -> None:
        """With the pointer, which holds the near edge."""
        by *= 1.6 / self._view.frame.radius
        self._view.pose.to(self.pose.orbited(by.real, -by.imag * 0.7), 0)

    def pan(self, by: complex) -> None:
        self._view.pose.to(self.pose.panned(by / self._view.frame.radius), 0)

    def zoom(self, factor: float) -> None:
        self._view.pose.to(self.pose.zoomed(factor), _NUDGE_SECONDS)

    def centre(self, tiles: list[Tile], closeness: float) -> None:
        pose, frame = self.pose._replace(closeness=closeness, pan=0j), self._view.frame
        spots = self._view.goal(pose).spots
        middle = sum(spots[tile].centre for tile in tiles) / len(tiles)
        self._view.pose.to(pose._replace(pan=(frame.centre - middle) / frame.radius))

    def focus(self, tile: Tile) -> None:
        self.centre([tile], max(self.pose.closeness, _CLOSE_UP))

    def keep_in_view(self, tile: Tile) -> None:
        at, view = self._view.goal().spots[tile].centre, self._view.rect.scale_by(0.9)
        if self.pose.closeness > 1 and not view.collidepoint(at.real, at.imag):
            self.centre([tile], self.pose.closeness)

    def command(self, command: Command) -> bool:
        """True if it was used up."""
        if command in _ORBITS:
            self._view.pose.to(self.pose.orbited(*_ORBITS[command]), _NUDGE_SECONDS)
        elif command in _SLIDES:
            self._view.pose.to(self.pose.panned(0.2 * _SLIDES[command]), _NUDGE_SECONDS)
        elif command is Command.RESET_VIEW:
            self._view.pose.to(self._usual(1))
        elif command is Command.FIT_BOARD:
            self._view.pose.to(self.pose._replace(closeness=1, pan=0j))
        return command in _ORBITS
