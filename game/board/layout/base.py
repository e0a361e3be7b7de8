"""What every layout provides."""

from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np
import pygame

from game.board.arrow_keys import Steps, steps_among
from game.board.camera.mobius import Camera
from game.board.camera.perspective import Fit, Lens, Pose, fitted
from game.board.render.backdrop import Fade
from game.board.render.tiles import TileJob, draw_loose_tiles
from game.board.shape import Frame, Shape, Slab
from game.ui.paint import Lengths, Points
from rules.geometry import Geometry, Tile

_HEADROOM = 3  # above the board, for its pieces, in thicknesses


class Layout(ABC):
    """One way to show a kind of geometry. A new one needs a name, that kind, and `plan`."""

    name: str
    shows: type[Geometry]
    movable = False  # the camera pans, zooms, turns and recentres over it
    table_pitch = Pose().pitch
    slab_colour = "card"
    opacity = 1.0  # of what lies under the tiles

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.index = {tile: number for number, tile in enumerate(geometry.shades)}

    @abstractmethod
    def plan(self, camera: Camera, frame: Frame, tilt: float = 0) -> Shape:
        """The tiles as seen from above. At `tilt` 1 they are arranged for the table view."""

    def shape(self, camera: Camera, pose: Pose, frame: Frame) -> Shape:
        """The tiles as the player sees them."""
        plan = _plan(self, camera, frame, pose.tilt)
        if not pose.tilt:
            return plan
        sink = frame.sink * (1 - plan.bend)
        return plan.through(Lens(pose, frame.centre, frame.radius, self.fit(plan, pose), sink))

    def point_of(self, tile: Tile) -> complex | None:
        """Where the camera must look to centre a tile, if the layout is movable."""
        return None

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        """Where each arrow key takes the cursor from a tile."""
        return steps_among(tile, {each: spot.centre for each, spot in shape.spots.items()})

    # The table view

    def slabs(self, plan: Shape) -> list[Slab]:
        """What the tiles lie on, with corners listed anticlockwise."""
        xs, ys = plan.outlines.real, plan.outlines.imag
        corners = [(xs.min(), ys.max()), (xs.max(), ys.max()), (xs.max(), ys.min())]
        outline = np.array([complex(*each) for each in (*corners, (xs.min(), ys.min()))])
        return [Slab(outline, 0, plan.frame.radius * 0.07, list(self.index))]

    def table_room(self, plan: Shape) -> complex:
        """The width and height that the tilted board may fill."""
        return plan.frame.space * 0.97

    def fit(self, plan: Shape, pose: Pose) -> Fit:
        frame = plan.frame
        return fitted(pose, frame.centre, frame.radius, *_bounds(self, plan), self.table_room(plan))

    # Drawing

    def draw_backdrop(self, surface: pygame.Surface, plan: Shape, fade: Fade) -> None:  # noqa: B027
        """What lies under the tiles, seen from above. A layout may do without."""

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        draw_loose_tiles(surface, shape, job.colours, job.theme.edge)

    def draw_labels(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:  # noqa: B027
        """What is written beside the tiles of a slab."""


# While the player orbits, the board as seen from above does not change, so these are kept.


@lru_cache(maxsize=8)
def _plan(layout: Layout, camera: Camera, frame: Frame, tilt: float) -> Shape:
    return layout.plan(camera, frame, tilt)


@lru_cache(maxsize=8)
def slabs_of(layout: Layout, shape: Shape) -> list[Slab]:
    return slabs_of(layout, shape.plan) if shape.plan else layout.slabs(shape)


@lru_cache(maxsize=4)
def _bounds(layout: Layout, plan: Shape) -> tuple[Points, Lengths]:
    layers = [
        (slab.outline, np.full(len(slab.outline), slab.height + slab.thickness * n))
        for slab in slabs_of(layout, plan)
        for n in (-1, _HEADROOM)
    ]
    outlines, heights = zip(*layers, strict=True)
    return np.concatenate(outlines), np.concatenate(heights)
