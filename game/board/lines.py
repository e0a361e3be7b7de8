"""The lines across a board: routes, checks, a pawn's path and the player's own arrows."""

import cmath

import numpy as np

from game.board.brush import Brush
from game.ui.theme import INK, PAPER, Colour, mix
from rules.explainer import PawnPath, Route


class Lines(Brush):
    def draw_routes(self) -> None:
        if not self.shows_routes:
            return
        scene, theme = self.scene, self.theme
        if scene.last_route and not scene.selected:
            colour, start = mix(theme.gold, INK, 0.45), self.shape.spots[scene.last_route.tiles[0]]
            for points, sizes in self.shape.strokes(scene.last_route):
                self._stroke(points, (colour, np.clip(sizes * 0.035, 1, 3 * self.unit)))
            self._mark("disc", start.centre, min(start.size * 0.14, 12 * self.unit), colour)
        if scene.pawn_path:
            self._pawn_path(scene.pawn_path)
        for check in scene.checks:
            self._line(check, theme.red)
        if scene.route:
            self._line(scene.route, PAPER)
            if scene.route.escort:
                self._line(scene.route.escort, PAPER)

    def draw_arrows(self) -> None:
        spots, colour = self.shape.spots, self.theme.pen
        for start, end in self.scene.arrows:
            if start == end:
                for spot in filter(None, (spots.get(end), self.badges.get(end))):
                    self._mark("halo", spot.centre, min(spot.size * 1.05, 160 * self.unit), colour)
            elif start in spots and end in spots:
                points, sizes = self.shape.path((start, end))
                width = np.clip(sizes * 0.12, 2, 10 * self.unit)
                self._stroke(points, (INK, width + 2), (colour, width))
                angle = cmath.phase(points[-1] - points[-2])
                self._mark("heading", points[-1], width[-1] * 4 + 8, colour, angle=angle)

    def _line(self, route: Route, colour: Colour) -> None:
        for points, sizes in self.shape.strokes(route):
            width = np.clip(sizes * 0.06, 1.5, 5 * self.unit)
            self._stroke(points, (INK, width + 2), (colour, width))
        for tile in route.tiles[1:-1]:
            centre, size = self.shape.spots[tile]
            if tile in route.landed:
                across = min(size * 0.36, 32 * self.unit)
                self._mark(
                    "disc", centre, across * 0.8, getattr(self.theme, self.geometry.shades[tile])
                )
                self._mark("ring", centre, across, colour)
            elif not route.hops:
                self._mark("dot", centre, min(size * 0.24, 17 * self.unit), colour)

    def _pawn_path(self, path: PawnPath) -> None:
        points, sizes = self.shape.path(path.tiles)
        end = self.shape.spots[path.tiles[-1]]
        if not path.promotes:  # on up to the wall, which is what stops it
            wall = self.shape.edge_middle(path.tiles[-1], path.last_heading)
            points = np.concatenate((points, np.linspace(end.centre, wall, 5)[1:]))
            sizes = np.concatenate((sizes, np.full(4, end.size)))
        colour = self.theme.gold if path.promotes else PAPER
        for point, size in zip(points.tolist(), sizes.tolist(), strict=True):
            if size >= 20:
                self._mark("dot", point, min(size * 0.09 + 1, 9 * self.unit), colour)
