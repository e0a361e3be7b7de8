"""One layout flowing into another."""

from copy import copy
from dataclasses import replace

import numpy as np
import pygame

from game.board.camera import Camera, Fit, Pose
from game.board.layout.base import Layout
from game.board.render.backdrop import Fade
from game.board.render.tiles import TileJob
from game.board.shape import SAMPLES, Shape, Slab, Viewport
from game.interaction.scene import is_curved
from game.ui.paint import Lengths

MORPH_SECONDS = 0.62


class Morph(Layout):
    """Each tile flows into its namesake, and the tiles that one side lacks grow from points."""

    name = "morph"
    seconds = MORPH_SECONDS

    def __init__(self, start: Layout, end: Layout, camera: Camera, viewport: Viewport) -> None:
        self.start, self.end = start, end
        self._fewer, self._more = sorted((start, end), key=lambda each: is_curved(each.geometry))
        self.geometry, self.index = self._more.geometry, self._more.index
        self._same_tiles = start.geometry is end.geometry
        self._share = 0.0  # of the way from the fewer tiles to the more
        shared = [self.index[tile] for tile in self._fewer.index]
        self._extra = np.delete(np.arange(len(self.index)), shared)
        self._rows = np.argsort(np.concatenate((shared, self._extra)))
        self._seeds = self._nearness(shared)[self._extra]

        # Of the four ways to match a tile's corners with its namesake's, take the least turning.
        fewer, more = (layout.top_view(camera, viewport) for layout in (self._fewer, self._more))
        rays = [
            (each.outlines[:, ::SAMPLES] - each.centres[:, None]) * (-1j) ** -np.arange(4)
            for each in (fewer, more)
        ]
        twist = np.angle(rays[1][shared].sum(axis=1) * rays[0].sum(axis=1).conj())
        quarters = np.round(twist / (np.pi / 2)).astype(int) * (not self._same_tiles)
        self._order = (np.arange(4 * SAMPLES) - quarters[:, None] * SAMPLES) % (4 * SAMPLES)

    def _nearness(self, shared: list[int]) -> Lengths:
        """For each tile, weights of the shared tiles that fall off quickly with every step."""
        index, neighbours = self.index, self.geometry.neighbours
        beside = np.array([[index[each or tile] for each in neighbours[tile]] for tile in index])
        pull = np.eye(len(self.index))[:, shared] + 1e-20  # a far tile grows from the middle
        for _ in range(4):
            pull += 0.1 * pull[beside].sum(axis=1)
        return np.asarray(pull / pull.sum(axis=1, keepdims=True))

    def at(self, share: float) -> "Morph":
        """That share of the way from `start` to `end`."""
        moment = copy(self)
        moment._share = share if self._more is self.end else 1 - share
        moment.slab_colour = moment._nearer.slab_colour
        moment.tilts = self.start.tilts + (self.end.tilts - self.start.tilts) * share
        # Between geometries, one backdrop fades out and then the other fades in.
        moment.opacity = 1 if self._same_tiles else abs(2 * share - 1)
        return moment

    @property
    def _nearer(self) -> Layout:
        return self._more if self._share >= 0.5 else self._fewer

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        fewer, more = (
            layout.shape(camera, Pose(), viewport) for layout in (self._fewer, self._more)
        )
        seeds, share = (self._seeds * fewer.centres).sum(axis=1), self._share
        outlines = np.take_along_axis(fewer.outlines, self._order, axis=1)
        outlines = np.concatenate((outlines, seeds[:, None].repeat(4 * SAMPLES, 1)))[self._rows]
        centres = np.concatenate((fewer.centres, seeds))[self._rows]
        sizes = np.concatenate((fewer.sizes, np.zeros(len(seeds))))[self._rows]

        centres += (more.centres - centres) * share
        if self._same_tiles:
            arms = fewer.arms + (more.arms - fewer.arms) * share
        else:  # each tile carries its own part of a line, and the parts join up as the tiles do
            arms = centres[:, None, None] + (more.arms - more.centres[:, None, None]) * share

        def blend(first: float, second: float) -> float:
            return first + (second - first) * share

        limits = (np.minimum(each.piece_sizes, viewport.radius) for each in (fewer, more))
        least, most = map(blend, *limits)
        return replace(
            more,
            outlines=outlines + (more.outlines - outlines) * share,
            centres=centres,
            sizes=sizes + (more.sizes - sizes) * share,
            bend=blend(fewer.bend, more.bend),
            radius=blend(fewer.radius or more.radius, more.radius or fewer.radius),
            zoom=blend(fewer.zoom, more.zoom),
            piece_sizes=(least, most),
            rounding=blend(fewer.rounding, more.rounding) if fewer.radius else more.rounding,
            exact_arms=arms,
            bulge=blend(fewer.bulge, more.bulge),
            morphing=True,
        )

    def _nearer_top_view(self, top_view: Shape) -> Shape:
        own = self._nearer.shape(top_view.camera, Pose(), top_view.viewport)
        return replace(own, radius=top_view.radius, rounding=top_view.rounding, morphing=True)

    def slabs(self, top_view: Shape) -> list[Slab]:
        slabs = self._nearer.slabs(self._nearer_top_view(top_view))
        return [slab._replace(tiles=list(self.index)) for slab in slabs]

    def fit(self, top_view: Shape, pose: Pose) -> Fit:
        fewer, more = (
            layout.fit(layout.shape(top_view.camera, Pose(), top_view.viewport), pose)
            for layout in (self._fewer, self._more)
        )
        return fewer.toward(more, self._share)

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        self._nearer.draw_backdrop(surface, self._nearer_top_view(top_view), fade)

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        # Curved tiles stay joined as they flow, so they can go on sharing their edges.
        joined = self._same_tiles and shape.is_curved
        draw = self._nearer.draw_tiles if joined else super().draw_tiles
        draw(surface, shape, replace(job, quick=True))
