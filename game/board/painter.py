"""Everything that stands on the bare board: tints, names, pieces, marks and badges."""

import cmath
import math
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
import pygame

import sprites
from game.board.brush import Brush
from game.board.figures import draw_piece
from game.board.ground import draw_borders, tile_colours
from game.board.lines import Lines
from game.board.shape import SAMPLES, Shape, Spot
from game.ui import text
from game.ui.commands import DIRECTIONS, Command
from game.ui.paint import stamp, xy
from game.ui.theme import INK, PAPER, Colour, ink_on, mix
from rules.explainer import PawnPath
from rules.geometry import Tile

FADED = 130  # the opacity of what is not really there
SHADOWED = 185
STRIKES = {"capture": "red", "break": "gold", "heal": "pen", "kill": "red"}  # marks and colours
_LEAST_TEXT = 9
_LEAST_SIZE = 5  # pixels; nothing is drawn on a narrower tile


def piece_size(spot: Spot, shape: Shape) -> float:
    size = spot.size * (0.92 - 0.04 * shape.bend)
    if shape.lens:  # the disk's middle tiles are huge, and a piece to match would hide too much
        return min(
            size * (1 + 0.1 * shape.lens.rise),
            size * (1 - 0.6 * shape.lens.tilt) + shape.frame.radius * 0.16,
            shape.frame.radius,
        )
    return min(size, shape.frame.radius * 0.46 * shape.zoom)


@lru_cache(maxsize=512)
def _plain_badge(side: str, kind: str, ground: Colour, size: int) -> pygame.Surface:
    """Most badges are just this, and in motion one blit is all that there is time for."""
    badge = sprites.mark("badge", size, ground).copy()
    stamp(badge, sprites.piece(side, kind, size * 0.88), complex(*badge.size) / 2)
    return badge


class Painter(Brush):
    """One frame of one board."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tints, self._colours = self._tints(), tile_colours(self.geometry, self.theme)
        self.checked = {check.tiles[-1] for check in self.scene.checks}

    def draw(self, lifted: Container[Tile | None], arrows: Sequence[Command]) -> None:
        """`lifted` are the tiles of pieces that are drawn elsewhere: dragged, or on their way."""
        lines = self._lines()
        self._outlines(self.shape.index)
        draw_borders(self.surface, self.geometry, self.shape, self.theme)
        lines.draw_routes()
        self._names(least=24 * max(1, self.unit * 0.7) * (1.5 if self.quick else 1))
        self._occupants(self.shape.index, lifted)
        self._arrows(arrows)
        lines.draw_arrows()

    # For a stack, whose levels are drawn one by one

    def draw_tiles(self, tiles: Container[Tile], lifted: Container[Tile | None]) -> None:
        self._outlines(tiles)
        self._occupants(tiles, lifted)

    def draw_destinations(self, tiles: Container[Tile]) -> None:
        for tile in self.scene.destinations:
            if tile in tiles:
                self._destination(tile, self.shape.spots[tile])

    def draw_lines(self) -> None:
        lines = self._lines()
        lines.draw_routes()
        lines.draw_arrows()

    def _lines(self) -> Lines:
        return Lines(
            self.surface, self.theme, self.geometry, self.shape, self.scene, self.badges, self.quick
        )

    def _occupants(self, tiles: Container[Tile], lifted: Container[Tile | None]) -> None:
        shape, least = self.shape, _LEAST_SIZE * (1 + self.quick)
        shown = [(tile, shape.spots[tile]) for tile in self.scene.shown if tile in tiles]
        if shape.lens:
            shown.sort(key=lambda each: each[1].centre.imag)  # the nearer stand in front
        for tile, spot in shown:
            if spot.size >= least:
                size = piece_size(spot, shape)
                raised = Spot(shape.standing(spot.centre, size), spot.size) if shape.lens else spot
                self._contents(tile, raised, size, tile in lifted)
                if tile in self.scene.destinations:
                    self._destination(tile, spot)

    def draw_badges(self, lifted: Container[Tile | None]) -> None:
        quick = self.quick
        self._leaders()
        marked = {
            *self.scene.emphasised,
            *self.scene.destinations,
            *self.scene.threats,
            self.scene.hover,
        }
        for tile, spot in self.badges.items():
            piece = self.scene.pieces.get(tile)
            if quick and piece and tile not in marked and tile not in lifted:
                plain = _plain_badge(piece.side, piece.kind, self._ground(tile), round(spot.size))
                stamp(self.surface, plain, spot.centre)
            else:
                self._badge(tile, spot, tile in lifted)

    # Tiles

    def _ground(self, tile: Tile) -> Colour:
        return self.tints.get(tile) or self._colours[self.shape.index[tile]]

    def _tints(self) -> dict[Tile, Colour]:
        theme, shades = self.theme, self.geometry.shades
        tints = {
            tile: mix(getattr(theme, shades[tile]), theme.trail, 0.8)
            for tile in self.scene.last_move
            if tile in shades
        }
        if self.scene.selected and self.scene.selected in shades:
            tints[self.scene.selected] = theme.selection
        return tints

    def _outlines(self, tiles: Container[Tile]) -> None:
        for tile, colour, width in (
            *((echo, self.theme.lavender, 2) for echo in self.scene.echoes),
            (self.scene.selected, INK, 1.5),
            (self.scene.hover, PAPER, 2.5),
            (self.scene.cursor, self.theme.cursor, 4.5),
        ):
            if tile and tile in tiles and (spot := self.shape.spots[tile]).size >= _LEAST_SIZE:
                thick = min(width * self.unit, spot.size / 7)
                outline = self.shape.outlines[
                    self.shape.index[tile], :: 2 if self.shape.bend else 8
                ]
                inset = spot.centre + (outline - spot.centre) * (1 - (thick + 2) / spot.size)
                loop = np.concatenate((inset[1:], inset[:2]))  # joined mid-edge, not at a corner
                self._stroke(loop, (INK, thick + 1.6), (colour, thick))

    def _names(self, least: float) -> None:
        if self.shape.bend < 1:
            return
        scene = self.scene
        routes = (scene.route, scene.last_route, scene.pawn_path, *scene.checks)
        squash = self.shape.lens.squash if self.shape.lens else 1
        busy = {*scene.pieces, *scene.goals}
        busy.update(tile for route in routes if route and self.shows_routes for tile in route.tiles)
        large = (self.shape.sizes * squash >= least).tolist()
        for tile, (centre, size) in compress(self.shape.spots.items(), large):
            if tile not in busy:
                height = min(size * 0.2 + 5, 21 * self.unit)
                if tile in scene.destinations:
                    height = min(height, self._ring_size(size) * 0.9 / len(tile))
                if height >= _LEAST_TEXT - 1:
                    self._name(tile, centre, height)
            elif size > 88 * self.unit and not self.shape.lens:
                drop = piece_size(Spot(centre, size), self.shape) * 0.47j
                if tile not in scene.pieces:  # routes cross edges, so a corner is clear of them
                    corners = self.shape.outlines[self.shape.index[tile], ::SAMPLES] - centre
                    drop = corners[corners.imag.argmax()] * 0.58
                self._name(tile, centre + drop, min(size * 0.11, 14 * self.unit))

    def _name(self, tile: Tile, at: complex, height: float) -> None:
        size = max(_LEAST_TEXT, int(height))
        stamp(self.surface, text.tag(tile, size, ink_on(self._ground(tile))), at)

    # What stands on a tile, or on its badge

    def _contents(self, tile: Tile, spot: Spot, size: float, lifted: bool) -> None:
        scene, (centre, _) = self.scene, spot
        if tile in self.checked:
            self._mark("check", centre, size * 1.1, self.theme.red)
        if tile in scene.goals:
            self._mark(
                "star", centre, size * (1.1 if tile in scene.pieces else 0.42), self.theme.cursor
            )
        arriving = scene.route and scene.route.end == tile != scene.route.tiles[0]
        if (piece := scene.pieces.get(tile)) and not lifted:
            opacity = 255 if tile in scene.geometry.shades else SHADOWED
            lens = None if spot is self.badges.get(tile) else self.shape.lens
            draw_piece(self.surface, piece, centre, size, opacity, lens)
            if piece.heading is not None and self.shape.bend == 1 and size >= 20:
                self._heading(tile, spot, piece.heading)
        if arriving and scene.route:
            mover = scene.pieces[scene.route.tiles[0]]
            aside, share = (size * (0.22 + 0.16j), 0.6) if piece else (0, 0.86)
            draw_piece(self.surface, mover, centre - aside, size * share, FADED + 30)
        for threat in scene.threats.get(tile, ()):
            corner, colour = (1, self.theme.red) if threat == "attacked" else (-1, self.theme.gold)
            across = min(size * 0.25 + 6, 30 * self.unit)
            self._mark(threat, centre + size * complex(corner, -1) * 0.33, across, colour)
        if (path := scene.pawn_path) and path.tiles[-1] == tile and self.shape.bend == 1:
            self._path_end(path, spot)

    def _toward(self, tile: Tile, edge: int) -> float:
        """The bearing of an edge on screen, from the middle of the edge opposite."""
        ends = self.shape.edge_middle(tile, edge), self.shape.edge_middle(tile, (edge + 2) % 4)
        return cmath.phase(ends[0] - ends[1])

    def _heading(self, tile: Tile, spot: Spot, edge: int) -> None:
        on_badge = spot is self.badges.get(tile)
        angle = self._toward(tile, edge)
        at = spot.centre + cmath.rect(spot.size * 0.43, angle)
        if not on_badge:
            centre = self.shape.spots[tile].centre
            out = self.shape.edge_middle(tile, edge) - centre
            at, angle = centre + out * 0.86, cmath.phase(out)
        size = min(spot.size * 0.16 + 8, 27 * self.unit)
        if self.geometry.neighbours[tile][edge]:
            self._mark("heading", at, size, self.theme.gold, angle=angle)
        else:
            self._mark("dead-end", at, size * 0.85, PAPER)

    def _path_end(self, path: PawnPath, spot: Spot) -> None:
        tile, size = path.tiles[-1], min(spot.size * 0.3 + 9, 40 * self.unit)
        if path.promotes:
            beside = spot.size * (0.3 - 0.3j) if tile in self.scene.pieces else 0
            self._mark("crown", spot.centre + beside, size, self.theme.gold)
        elif spot is not self.badges.get(tile):
            self._mark(
                "dead-end", self.shape.edge_middle(tile, path.last_heading), size * 0.7, PAPER
            )
        else:
            beside = spot.size * (0.3 - 0.3j) if tile in self.scene.pieces else 0
            self._mark("dead-end", spot.centre + beside, size, PAPER)

    def _ring_size(self, tile_size: float) -> float:
        return min(tile_size * 0.5 + 16 * self.unit, tile_size * 0.94, 96 * self.unit)

    def _destination(self, tile: Tile, spot: Spot) -> None:
        kind, theme = self.scene.destinations.get(tile), self.theme
        opacity = 255 if self.scene.playable else FADED + 30
        traced = self.scene.route and tile in self.scene.route.landed
        across = self._ring_size(spot.size)
        if kind in STRIKES:
            size = piece_size(spot, self.shape) * (1 - 0.04 * self.shape.bend)
            self._mark(
                kind,
                self.shape.standing(spot.centre, size),
                size,
                getattr(theme, STRIKES[kind]),
                opacity,
            )
        if tile in self.scene.perils:
            aside = spot.size * (-0.26 - 0.26j) if tile in self.scene.pieces or traced else 0
            self._mark("fatal", spot.centre + aside, spot.size * 0.48, theme.red, opacity)
        elif kind == "extra" and not traced:
            self._lying("double-ring", spot.centre, across * 1.06, theme.lavender, opacity)
        elif kind == "anchor" and not traced:
            across *= 0.70 + 0.26 * self.shape.bend  # on the disk it goes round the tile's name
            self._lying("ring", spot.centre, across, theme.gold, opacity)

    # Badges

    def _leaders(self) -> None:
        emphasised, horizon = self.scene.emphasised | {self.scene.hover}, self.shape.horizon
        for tile, badge in self.badges.items():
            start = self.shape.spots[tile].centre
            if self.shape.zoom > 1 or self.shape.lens:  # the tile may lie beyond the horizon
                start = horizon.centre + (start - horizon.centre) / max(1, horizon.reach(start))
            if tile in emphasised:
                # Out to the horizon and along it, so that it cannot be taken for a route.
                bearing = horizon.bearing(start)
                sweep = math.remainder(horizon.bearing(badge.centre) - bearing, math.tau)
                angles = bearing + np.linspace(0, sweep, 2 + int(abs(sweep) * 14))
                along = horizon.grown(3 * self.unit).at(angles)
                points = np.concatenate(([start], along, [badge.centre]))
                self._stroke(points, (INK, 4 * self.unit), (self.theme.cursor, 2.2 * self.unit))
                self._mark("dot", start, 7 * self.unit, self.theme.cursor)
            elif abs(badge.centre - start) < 2 * badge.size:  # longer ones would only clutter
                pygame.draw.aaline(self.surface, self.theme.horizon, xy(start), xy(badge.centre))

    def _badge(self, tile: Tile, spot: Spot, lifted: bool) -> None:
        scene, theme, (centre, size) = self.scene, self.theme, spot
        kind = scene.destinations.get(tile)
        stamp(self.surface, sprites.mark("badge", size, self._ground(tile)), centre)
        if kind == "anchor":
            self._mark("ring", centre, size, theme.gold)
        elif kind == "extra":
            self._mark("double-ring", centre, size * 1.04, theme.lavender)
        ends = [route.tiles[-1] for route in (scene.route, scene.pawn_path) if route]
        if tile not in (*scene.pieces, *scene.goals, *ends) and size >= 24:
            self._name(tile, centre, size * (0.3 if kind == "extra" else 0.36))
        self._contents(tile, spot, size * 0.88, lifted)
        if kind == "capture":
            self._mark("capture", centre, size * 1.06, theme.red)
        if tile == scene.cursor:
            self._mark("ring", centre, size * 1.24, theme.cursor)
        elif tile in (scene.hover, scene.selected):
            self._mark("halo", centre, size * 1.16, theme.text)

    def _arrows(self, arrows: Sequence[Command]) -> None:
        """On the cursor's edges, the key that crosses each."""
        tile = self.scene.cursor
        if not tile or not arrows or (size := self.shape.spots[tile].size) < 64 * self.unit:
            return
        for edge, arrow in enumerate(arrows):
            if self.geometry.neighbours[tile][edge]:
                at, angle = self.shape.edge_middle(tile, edge), cmath.phase(DIRECTIONS[arrow])
                across = min(size * 0.15 + 7, 26 * self.unit)
                # Just beyond the edge, which leaves the inside to a pawn's heading.
                at += cmath.rect(across * 0.45, cmath.phase(at - self.shape.spots[tile].centre))
                self._mark("key", at, across, self.theme.cursor, angle=angle)
