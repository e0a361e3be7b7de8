"""The boards of a game, kept in step with the selection."""

import math
from dataclasses import replace

from game.board.boards import Boards
from game.board.layout.registry import layout_of
from game.board.render.choose_effects import effects_of, ending_effects
from game.board.render.fall import Fall
from game.interaction.scene import LineRoute, Scene, is_curved, scene_of
from game.interaction.selection import Selection
from game.match.events import MatchEvent
from game.modes.result import result_kind
from game.screens.play.mouse import PlayMouse
from game.ui.commands import Command
from game.ui.settings import Settings
from rules.geometry import Geometry, Tile
from rules.position import Side, opponent


def _other_geometry(selection: Selection) -> Geometry | None:
    other = selection.shown.in_other_geometry()
    return other.geometry if other else None


class GameBoards(Boards):
    def __init__(self, selection: Selection, view: str) -> None:
        super().__init__(scene_of(selection), _other_geometry(selection), view)
        self._selection = selection
        self.mouse = PlayMouse(self, selection)
        self.flipped = selection.match.local_sides == ("black",)
        self.bottom: Side = "white"
        self._held: Tile | None = None  # what the big board is centred on
        self._line: tuple[LineRoute, ...] = ()
        selection.match.listeners.append(self._on_event)
        self._followed, self._hinted = selection.cursor, selection.hint

    def update(self, scene: Scene, settings: Settings, view: str) -> None:
        selection, pickup_point = self._selection, self.mouse.pickup_point
        hot_seat = len(selection.match.local_sides) > 1
        facing = selection.match.game.turn if settings.face_mover and hot_seat else "white"
        if self.bottom != (bottom := opponent(facing) if self.flipped else facing):
            self.bottom = bottom
            self.camera.face(math.pi * (bottom == "black"))
        self.camera.recentring = settings.recentring
        scene = replace(
            scene, faint_lines=settings.lines == "faint", all_names=settings.tile_names == "all"
        )
        self.show(scene, _other_geometry(selection), view)
        # A board must keep still while a piece is held on it, or that would drop on the wrong tile.
        for board in self.small:
            if not (pickup_point and board.rect.collidepoint(pickup_point)):
                board.recentre(settings.recentring)
        self._aim_camera(scene)
        layout = self.big.layout
        asks = {"all": True, "curved": is_curved(layout.geometry), "disk": layout.movable}
        selection.require_confirmation(always=asks.get(settings.confirmation, False))

    def _aim_camera(self, scene: Scene) -> None:
        selection, camera = self._selection, self.camera
        if self.big.morphing:
            self._held = None
        elif selection.selected != self._held and not self.mouse.pickup_point:
            self._held = selection.selected
            camera.recentre_on(self._held)
        elif scene.cursor and scene.cursor != self._followed:
            camera.follow(scene.cursor)
        if (
            selection.hint not in (None, self._hinted)
            and scene.route
            and camera.recentring != "off"
        ):
            camera.bring_into_view(scene.route.tiles)
        if scene.line and scene.line != self._line and camera.recentring != "off":
            camera.bring_into_view(scene.line[0].route.tiles)
        self._followed, self._hinted, self._line = selection.cursor, selection.hint, scene.line

    def _on_event(self, event: MatchEvent) -> None:
        """One step on is animated, whether it was played, redone or browsed."""
        match = self._selection.match
        if event.kind == "ended" and (outcome := match.game.outcome()):
            won = result_kind(match) in ("won", "decided")
            delay = min(0.5, max((-effect.age for effect in self.big.effects), default=0))
            ends = (each.seconds - 0.6 for each in self.big.effects if isinstance(each, Fall))
            delay = max(ends, default=delay)
            self.big.effects += ending_effects(
                match.game.position, outcome, celebrate=won, delay=delay
            )
        elif event.step:
            rules, before = self._selection.rules, event.before.position
            if origin := event.step.origin:  # or a king that is still rocking would be seen twice
                self.big.effects = [each for each in self.big.effects if each.hides != origin]
            self.big.effects += effects_of(rules, before, event.step, dropped=self.mouse.dropping)
            falls = [effect for effect in self.big.effects if isinstance(effect, Fall)]
            if falls and not is_curved(before.geometry):  # shadows fall on a small board
                chosen = layout_of(self.small[0].view.layout.geometry, self._view)
                view = next(each for each in self.views if each.layout is chosen)
                view.effects = [replace(falls[-1], arriving="", detailed=False)]
        elif event.before is not event.after:
            for view in self.views:
                view.effects = []

    def command(self, command: Command) -> None:
        """The cursor and the camera."""
        selection, scene = self._selection, self.big.scene
        if command in self.cursor_movement.commands:
            selection.move_cursor(self.cursor_movement.move(selection.cursor, command))
        elif command is Command.FLIP:
            self.flipped = not self.flipped
        elif command is Command.FRAME_ROUTE and (way := scene.route or scene.pawn_path):
            self.camera.bring_into_view(way.tiles)
        elif command in (Command.FOCUS_PIECE, Command.FRAME_ROUTE):
            self.camera.bring_into_view([selection.selected or selection.cursor])
        else:
            self.camera.command(command)
