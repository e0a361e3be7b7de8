"""Where the camera should be: following the selection and the cursor, or led by the player."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

from game.board.camera import Camera, Pose, between
from game.board.layout.turning import TurningLayout
from game.board.rotation import Rotation
from game.board.view import BoardView
from game.ui.commands import Command
from rules.geometry import Tile
from rules.hyperbolic import distance

RECENTRING = {"full": 1.0, "gentle": 0.5, "off": 0.0}  # the share of the way that it goes
_CURSOR_RANGE = 1.25  # how far the cursor may be from the middle; a step is 1.06
_PAN_RANGE = 0.9  # how far the middle may be from a tile; a corner is 0.84 from its centre
_NUDGE_SECONDS, _TURN_SECONDS = 0.16, 0.6
_CLOSE_UP = 2
_STEP = math.pi / 12
_PANS = {Command.PAN_RIGHT: 1, Command.PAN_UP: 1j, Command.PAN_LEFT: -1, Command.PAN_DOWN: -1j}
_SLIDES = {
    Command.SLIDE_LEFT: 1,
    Command.SLIDE_RIGHT: -1,
    Command.SLIDE_UP: 1j,
    Command.SLIDE_DOWN: -1j,
}
_ZOOMS = {Command.ZOOM_IN: 1.0, Command.ZOOM_OUT: -1.0}
_TURNS = {Command.TURN_LEFT: _STEP, Command.TURN_RIGHT: -_STEP}


class CameraController:
    def __init__(self, view: BoardView) -> None:
        self.recentring = "full"
        self._view = view
        self._home = Camera()  # where a movable board rests with nothing selected
        self._holding = False  # a piece is selected, so what the player does now is not home

    @property
    def camera(self) -> Camera:
        return self._view.camera.target

    @property
    def pose(self) -> Pose:
        return self._view.pose.target

    @property
    def at_table(self) -> bool:
        return bool(self.pose.tilt * self._view.layout.tilts)

    @property
    def is_moved(self) -> bool:
        """Whether the player has left the board somewhere other than its usual view."""
        panned = self._view.layout.movable and self._home != Camera(facing=self._home.facing)
        return panned or (self.at_table and self.pose != self._usual_pose(1))

    def _usual_pose(self, tilt: float) -> Pose:
        return Pose(tilt, self._view.layout.table_pitch)

    # Following the game

    def recentre_on(self, tile: Tile | None) -> None:
        """Recentre on a selected piece or, with none, glide back."""
        layout, glide = self._view.layout, self._view.camera
        if isinstance(layout, TurningLayout):  # it has no home, and stays as it was turned
            self.turn_to([tile] if tile else ())
            return
        point = layout.point_of(tile) if tile else None
        self._holding = point is not None
        if point is None:
            glide.to(self._home if layout.movable else Camera(facing=self._home.facing))
        elif share := RECENTRING[self.recentring]:
            if self._view.viewport.absent:  # a small patch would leave most of the disk empty
                share = min(share, RECENTRING["gentle"])
            glide.to(self.camera.looking_at(between(self._home.centre, point, share)))

    def turn_to(self, tiles: Sequence[Tile]) -> None:
        """Turn a globe to a tile or a move. A move is shown the way up that the atlas has it."""
        layout, share = self._view.layout, RECENTRING[self.recentring]
        tiles = [tile for tile in tiles if tile in layout.index]
        if isinstance(layout, TurningLayout) and tiles and share:
            start = self.camera._replace(attitude=Rotation()) if len(tiles) > 1 else self.camera
            self._view.camera.to(self.camera.toward(layout.turned_to(start, tiles), share))

    def follow(self, cursor: Tile) -> None:
        """Keep the cursor in view. Going straight out from home leaves its tile unturned."""
        point, share = self._view.layout.point_of(cursor), RECENTRING[self.recentring]
        if point is None:
            at, inner = self._view.final_shape().spots[cursor].centre, self._view.rect.scale_by(0.9)
            if (
                self.at_table
                and self.pose.closeness > 1
                and not inner.collidepoint(at.real, at.imag)
            ):
                self._centre_at_table(cursor, self.pose.closeness)
        elif share and not self._view.scene.cursor_stops:
            allowed = _CURSOR_RANGE / share / self.camera.zoom**1.6
            away = max(distance(self._home.centre, point), allowed)
            centre = between(self._home.centre, point, 1 - allowed / away)
            self._view.camera.to(self.camera.looking_at(centre))

    def bring_into_view(self, tiles: Sequence[Tile]) -> None:
        """Centre one tile, or the middle of a route."""
        layout = self._view.layout
        if isinstance(layout, TurningLayout):
            self._view.camera.to(layout.turned_to(self.camera, tiles))
        start, end = map(layout.point_of, (tiles[0], tiles[-1]))
        if start is not None and end is not None:
            camera = self.camera if start == end else self.camera._replace(zoom=1)
            self._view.camera.to(camera.looking_at(between(start, end, 0.5)))
        if self.at_table and len(tiles) > 1:
            self._view.pose.to(self.pose._replace(closeness=1, pan=0j))
        elif self.at_table:
            self._centre_at_table(tiles[0], max(self.pose.closeness, _CLOSE_UP))

    def _centre_at_table(self, tile: Tile, closeness: float) -> None:
        pose, viewport = self.pose._replace(closeness=closeness, pan=0j), self._view.viewport
        at = self._view.final_shape(pose).spots[tile].centre
        self._view.pose.to(pose._replace(pan=(viewport.centre - at) / viewport.radius))

    def face(self, facing: float) -> None:
        self._home = self._home._replace(facing=facing)
        self._view.camera.to(self.camera._replace(facing=facing), _TURN_SECONDS)

    # Led by the pointer, from one pixel to another

    def drag(self, start: complex, end: complex) -> None:
        """Pan the disk or, at the table, orbit."""
        if self.at_table:
            by = (end - start) * 1.6 / self._view.viewport.radius
            self._view.pose.to(self.pose.orbited(by.real, -by.imag * 0.7), 0)
        else:
            view, ends = self._view, (self._in_disk(start), self._in_disk(end))
            self._move_by_hand(view.layout.dragged(view.camera.current, *ends), 0)

    def twist(self, start: complex, end: complex) -> None:
        swept = cmath.phase(self._in_disk(end) * self._in_disk(start).conjugate())
        self._move_by_hand(self.camera._replace(turn=self.camera.turn + swept), 0)

    def slide(self, start: complex, end: complex) -> None:
        """Pan at the table."""
        self._view.pose.to(self.pose.panned((end - start) / self._view.viewport.radius), 0)

    def _in_disk(self, pixel: complex) -> complex:
        return ((pixel - self._view.viewport.centre) / self._view.viewport.radius).conjugate()

    # Led by the wheel and the keys

    def zoom(self, notches: float) -> None:
        factor = 1.18 ** max(-20, min(notches, 20))
        if self.at_table:
            self._view.pose.to(self.pose.zoomed(factor), _NUDGE_SECONDS)
        else:
            self._move_by_hand(self.camera.zoomed(factor), _NUDGE_SECONDS)

    def command(self, command: Command) -> None:
        camera, view = self.camera, self._view
        if command is Command.TABLE:  # which has a zoom of its own
            self._home = self._home._replace(zoom=1)
            view.camera.to(camera._replace(zoom=1))
            view.pose.to(self._usual_pose(1 - self.pose.tilt), _TURN_SECONDS)
        elif command in _ZOOMS:
            self.zoom(_ZOOMS[command])
        elif command in (Command.RESET_VIEW, Command.FIT_BOARD):
            fit = command is Command.FIT_BOARD
            self._home = Camera(turn=camera.turn * fit, facing=camera.facing)
            view.camera.to(self._home)
            if self.at_table:
                view.pose.to(
                    self.pose._replace(closeness=1, pan=0j) if fit else self._usual_pose(1)
                )
        elif self.at_table:
            way = _PANS.get(command, 0) * -_STEP + _TURNS.get(command, 0)
            pose = self.pose.orbited(way.real, way.imag / 2).panned(0.2 * _SLIDES.get(command, 0))
            view.pose.to(pose, _NUDGE_SECONDS)
        elif command in _PANS:
            self._move_by_hand(
                view.layout.dragged(camera, 0, -0.16 * _PANS[command]), _NUDGE_SECONDS
            )
        elif command in _TURNS:
            self._move_by_hand(camera._replace(turn=camera.turn + _TURNS[command]), _NUDGE_SECONDS)

    def _move_by_hand(self, camera: Camera, seconds: float) -> None:
        layout = self._view.layout
        if not layout.movable:
            return
        points = (
            layout.point_of(tile) or 0j
            for tile in layout.index.keys() - self._view.scene.damage.holes
        )
        nearest = min(points, key=partial(distance, camera.centre))
        if (away := distance(nearest, camera.centre)) > _PAN_RANGE:
            camera = camera.looking_at(between(nearest, camera.centre, _PAN_RANGE / away))
        camera = camera._replace(facing=self._home.facing)
        self._home = self._home._replace(turn=camera.turn) if self._holding else camera
        self._view.camera.to(camera, seconds)
