"""The two boards of a game, kept in step with the selection."""

import math

import pygame

from game.board import steering
from game.board.director import Director
from game.board.effects import effects_of
from game.board.view import BoardView
from game.match.scene import Scene, scene_of
from game.match.selection import Selection
from game.screens.play.gestures import Gestures
from game.screens.play.side_board import SideBoard
from game.ui.commands import Command
from game.ui.settings import Settings
from game.ui.theme import Theme
from rules.geometry import Geometry, Tile
from rules.position import Side, opponent


class Table:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        scene = scene_of(selection)
        self.board = BoardView(scene)
        self.side = SideBoard(scene, self._other_geometry())
        self.director = Director(self.board)
        self.gestures = Gestures(selection, self.board, self.director, self.tile_at)
        self.flipped = selection.match.seated_here == ("black",)
        self.bottom: Side = "white"
        self._held: Tile | None = None
        self._ply = selection.ply
        self._followed, self._hinted = selection.cursor, ""

    def _other_geometry(self) -> Geometry:
        view = self._selection.view
        return (view.in_other_geometry() or view).geometry

    @property
    def has_side_board(self) -> bool:
        return self._other_geometry() is not self._selection.view.geometry

    def tile_at(self, at: tuple[int, int]) -> Tile | None:
        if self.board.rect.collidepoint(at):
            return self.board.tile_at(complex(*at))
        return self.side.tile_at(at) if self.side.rect.collidepoint(at) else None

    def show(self, scene: Scene, settings: Settings) -> None:
        selection, director = self._selection, self.director
        director.recentring = settings.recentring
        shifted = scene.geometry is not self.board.layout.geometry
        self.board.show(scene)
        if shifted or selection.ply != self._ply:
            # A morph reads best toward the whole board, so a selection does not recentre it.
            self._held = selection.selected
            director.hold(None)
        elif selection.selected != self._held and not self.gestures.holding_piece:
            self._held = selection.selected
            director.hold(self._held)
        elif scene.cursor and scene.cursor != self._followed:
            director.follow(scene.cursor)
        if selection.hint and not self._hinted and scene.route and settings.recentring != "off":
            director.frame(scene.route.tiles)
        self._followed, self._hinted = selection.cursor, selection.hint
        self._show_move()

        facing = (
            selection.match.game.turn
            if settings.face_mover and len(selection.match.seated_here) > 1
            else "white"
        )
        if self.bottom != (bottom := opponent(facing) if self.flipped else facing):
            self.bottom = bottom
            director.face(math.pi * (bottom == "black"))
        self.side.show(scene, self._other_geometry(), director.camera.facing)

    def _show_move(self) -> None:
        """One step on is animated, whether it was played, redone or reviewed."""
        game, ply = self._selection.match.game, self._selection.ply
        if ply == self._ply + 1:
            before, after = game.positions[ply - 1 : ply + 1]
            dropped = self.gestures.dropped
            self.board.effects += effects_of(
                game.rule_set, before, game.moves[ply - 1], after, dropped=dropped
            )
        elif ply != self._ply:
            self.board.effects = []
        self._ply = ply

    def command(self, command: Command) -> None:
        """The cursor and the camera."""
        selection, board = self._selection, self.board
        if command in steering.steps_on(board.layout.geometry):
            selection.move_cursor(steering.steered(board, selection.cursor, command))
        elif command is Command.FLIP:
            self.flipped = not self.flipped
        elif command is Command.FRAME_ROUTE and (way := board.scene.route or board.scene.pawn_path):
            self.director.frame(way.tiles)
        elif command in (Command.FOCUS_PIECE, Command.FRAME_ROUTE):
            self.director.frame([selection.selected or selection.cursor])
        else:
            self.director.command(command)

    def draw(self, surface: pygame.Surface, theme: Theme) -> None:
        self.board.draw(surface, theme, theme.background, self.gestures.dragged)

    def draw_hand(self, surface: pygame.Surface) -> None:
        if tile := self.gestures.dragged:
            self.board.draw_in_hand(surface, tile, self.gestures.at)
