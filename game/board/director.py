"""Where the camera should be: following the selection and the cursor, or led by the player."""

import math
from collections.abc import Sequence
from functools import partial

from game.board.camera import GLIDE_SECONDS, Camera, between
from game.board.layouts import DiskLayout
from game.board.view import BoardView
from game.board.walker import Walker
from game.ui.commands import Command
from rules.geometry import Tile
from rules.hyperbolic import distance

_RECENTRING = {"full": 1.0, "gentle": 0.5, "off": 0.0}  # the share of the way that it goes
_LEASH = 1.25  # how far the cursor may stray from the middle; a step is 1.06
_STRAY = 0.9  # how far the middle may be from a tile; a corner is 0.84 from its centre
_NUDGE_SECONDS = 0.16
_PANS = {Command.PAN_RIGHT: 1, Command.PAN_UP: 1j, Command.PAN_LEFT: -1, Command.PAN_DOWN: -1j}
_ZOOMS = {Command.ZOOM_IN: 1.0, Command.ZOOM_OUT: -1.0}
_TURNS = {Command.TURN_LEFT: math.pi / 12, Command.TURN_RIGHT: -math.pi / 12}


class Director:
    def __init__(self, view: BoardView) -> None:
        self.recentring = "full"
        self.walker = Walker(view)
        self._view = view
        self._home = Camera()  # where the view rests with nothing selected
        self._holding = False  # a piece is selected, so what the player does now is not home

    @property
    def camera(self) -> Camera:
        return self._view.glide.target

    @property
    def at_table(self) -> bool:
        return bool(self.walker.pose.tilt)

    @property
    def displaced(self) -> bool:
        """Whether the player has left the board somewhere other than its usual view."""
        on_disk = isinstance(self._view.layout, DiskLayout)
        return self.walker.astray or (on_disk and self._home != Camera(facing=self._home.facing))

    def _point(self, tile: Tile) -> complex | None:
        layout = self._view.layout
        return layout.centre_of(tile) if isinstance(layout, DiskLayout) else None

    def hold(self, tile: Tile | None) -> None:
        """Recentre on a selected piece or, with none, glide back."""
        point = self._point(tile) if tile else None
        self._holding = point is not None
        if point is None:
            self._view.glide.to(self._home)
        elif share := _RECENTRING[self.recentring]:
            self._view.glide.to(self.camera.looking_at(between(self._home.centre, point, share)))

    def follow(self, cursor: Tile) -> None:
        point, share = self._point(cursor), _RECENTRING[self.recentring]
        if self.at_table and point is None:
            self.walker.keep_in_view(cursor)
        if point is None or not share:
            return
        leash = _LEASH / share * (1.6 if self._holding else 1) / self.camera.zoom**1.6
        if (away := distance(self.camera.centre, point)) > leash:
            self._view.glide.to(
                self.camera.looking_at(between(point, self.camera.centre, leash / away))
            )

    def frame(self, tiles: Sequence[Tile]) -> None:
        """Centre one tile, or the middle of a route."""
        start, end = self._point(tiles[0]), self._point(tiles[-1])
        if start is not None and end is not None:
            camera = self.camera if start == end else self.camera._replace(zoom=1)
            self._view.glide.to(camera.looking_at(between(start, end, 0.5)))
        if self.at_table and len(tiles) > 1:
            self.walker.command(Command.FIT_BOARD)
        elif self.at_table:
            self.walker.focus(tiles[0])

    def face(self, facing: float) -> None:
        self._home = self._home._replace(facing=facing)
        self._view.glide.to(self.camera._replace(facing=facing), 0.6)

    def drag(self, start: complex, end: complex) -> None:
        """Pan or orbit with the pointer, from one pixel to another."""
        if self.at_table:
            self.walker.orbit(end - start)
            return
        ends = (self._in_disk(start), self._in_disk(end))
        self._lead(self._view.glide.current.dragged(*ends), 0)

    def twist(self, start: complex, end: complex) -> None:
        swept = self._in_disk(end) * self._in_disk(start).conjugate()
        self._lead(
            self.camera._replace(turn=self.camera.turn + math.atan2(swept.imag, swept.real)), 0
        )

    def _in_disk(self, pixel: complex) -> complex:
        return ((pixel - self._view.frame.centre) / self._view.frame.radius).conjugate()

    def zoom(self, notches: float) -> None:
        factor = 1.18 ** max(-20, min(notches, 20))
        if self.at_table:
            self.walker.zoom(factor)
        else:
            self._lead(self.camera.zoomed(factor), _NUDGE_SECONDS)

    def command(self, command: Command) -> None:
        camera = self.camera
        if self.at_table and self.walker.command(command):
            return
        if command is Command.TABLE:  # which has a zoom of its own
            self._home = self._home._replace(zoom=1)
            self._view.glide.to(camera._replace(zoom=1))
            self.walker.toggle()
        elif command in _PANS:
            self._lead(camera.dragged(0, -0.16 * _PANS[command]), _NUDGE_SECONDS)
        elif command in _ZOOMS:
            self.zoom(_ZOOMS[command])
        elif command in _TURNS:
            self._lead(camera._replace(turn=camera.turn + _TURNS[command]), _NUDGE_SECONDS)
        elif command in (Command.RESET_VIEW, Command.FIT_BOARD):
            turn = camera.turn if command is Command.FIT_BOARD else 0
            self._home = Camera(turn=turn, facing=camera.facing)
            self._view.glide.to(self._home, GLIDE_SECONDS)

    def _lead(self, camera: Camera, seconds: float) -> None:
        if not isinstance(self._view.layout, DiskLayout):
            return
        nearest = min(self._view.layout.centres.tolist(), key=partial(distance, camera.centre))
        if (away := distance(nearest, camera.centre)) > _STRAY:
            camera = camera.looking_at(between(nearest, camera.centre, _STRAY / away))
        camera = camera._replace(facing=self._home.facing)
        self._home = self._home._replace(turn=camera.turn) if self._holding else camera
        self._view.glide.to(camera, seconds)
