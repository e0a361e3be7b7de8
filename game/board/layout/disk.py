"""The Poincaré disk: angles are true, and tiles shrink toward the horizon."""

import cmath

import pygame

from game.board.arrow_keys import Steps, arrows_by_edge
from game.board.camera.mobius import Camera, seen_from
from game.board.camera.perspective import Pose
from game.board.layout.curved import CurvedLayout
from game.board.render.outer_tiling import draw_outer_tiling
from game.board.render.tiles import TileJob
from game.board.shape import Shape, Viewport
from game.board.tiling import arms_of, incircles, outlines_of
from rules.geometry import Patch, Tile


class DiskLayout(CurvedLayout):
    name = "disk"
    movable = True

    def __init__(self, patch: Patch) -> None:
        super().__init__(patch)
        outlines, self._centres = outlines_of(patch.motions.values())
        self._outlines, self._arms = outlines.conj(), arms_of(patch.motions.values()).conj()

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        centres, sizes = incircles(seen_from(camera.centre, self._centres))
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            camera.on_screen(self._outlines, viewport.centre, viewport.radius),
            viewport.centre + viewport.radius * camera.magnify(centres).conj(),
            viewport.radius * camera.zoom * sizes,
            bend=1,
            radius=viewport.radius,
            zoom=camera.zoom,
            piece_sizes=(0, viewport.radius * 0.46 * camera.zoom),
            exact_arms=camera.on_screen(self._arms, viewport.centre, viewport.radius),
        )

    def point_of(self, tile: Tile) -> complex:
        return self.geometry.motions[tile](0)

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        """By how the tile lies when the whole disk is in view, so recentring changes nothing."""
        bearing = cmath.phase(shape.camera.spin * self.geometry.motions[tile].a ** 2)
        crossings = zip(arrows_by_edge(bearing, pose), self.geometry.neighbours[tile], strict=True)
        return {arrow: beyond for arrow, beyond in crossings if beyond}

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        if not shape.morphing:
            draw_outer_tiling(surface, self.geometry, shape, job)
        super().draw_tiles(surface, shape, job)
