"""What every layout provides, and what those of curved boards share."""

from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np
import pygame

from game.board.arrow_keys import Steps, steps_among
from game.board.camera import Camera, Fit, Pose, Projection, fitted
from game.board.render.backdrop import Fade, backdrop_outline, draw_plane
from game.board.render.tiles import (
    TileJob,
    draw_curved_finely,
    draw_loose_tiles,
    draw_patch_quickly,
)
from game.board.shape import Shape, Slab, Viewport
from game.interaction.scene import is_curved
from game.ui.paint import Lengths, Points
from rules.geometry import Geometry, Patch, Tile

_HEADROOM = 3  # above the board, for its pieces, in thicknesses


class Layout(ABC):
    """One way to show a kind of geometry. A new one needs a name, that kind, and `top_view`."""

    name: str
    shows: type[Geometry]
    shows_curved = False  # the board that a game shifts into, and not a flat one
    arrows_cross_edges = False  # each arrow key steps to a neighbour
    movable = False  # the camera pans, zooms, turns and recentres over it
    may_be_big = True  # it can be chosen to play on
    tilts: float = 1  # 0 for a picture of a solid, which the table view leaves as it is
    table_pitch = Pose().pitch
    slab_colour = "card"
    opacity = 1.0  # of what lies under the tiles

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.index = {tile: number for number, tile in enumerate(geometry.shades)}

    @classmethod
    def can_show(cls, geometry: Geometry) -> bool:
        return isinstance(geometry, cls.shows) and is_curved(geometry) == cls.shows_curved

    @abstractmethod
    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        """The tiles as seen from above. At `tilt` 1 they are arranged for the table view."""

    def shape(self, camera: Camera, pose: Pose, viewport: Viewport) -> Shape:
        """The tiles as the player sees them."""
        pose = pose._replace(tilt=pose.tilt * self.tilts)
        top_view = _top_view(self, camera, viewport, pose.tilt)
        if not pose.tilt:
            return top_view
        fit = self.fit(top_view, pose)
        return top_view.through(Projection(pose, viewport.centre, viewport.radius, fit))

    def point_of(self, tile: Tile) -> complex | None:
        """Where the camera must look to centre a tile, if the layout is movable."""
        return None

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        """Where each arrow key takes the cursor from a tile."""
        return steps_among(tile, {each: spot.centre for each, spot in shape.spots.items()})

    def dragged(self, camera: Camera, start: complex, end: complex) -> Camera:
        """The camera after a drag between two points of the unit disk, if the layout is movable."""
        return camera.dragged(start, end)

    # The table view

    @abstractmethod
    def slabs(self, top_view: Shape) -> list[Slab]:
        """What the tiles lie on, with corners listed anticlockwise."""

    def table_room(self, top_view: Shape) -> complex:
        """The width and height that the tilted board may fill."""
        return top_view.viewport.space * 0.97

    def fit(self, top_view: Shape, pose: Pose) -> Fit:
        viewport, room = top_view.viewport, self.table_room(top_view)
        return fitted(pose, viewport.centre, viewport.radius, *_bounds(self, top_view), room)

    # Drawing

    @abstractmethod
    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        """What lies under the tiles, seen from above."""

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        draw_loose_tiles(surface, shape, job)

    def draw_labels(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:  # noqa: B027
        """What is written beside the tiles of a slab."""


# While the player orbits, the board as seen from above does not change, so these are kept.


@lru_cache(maxsize=8)
def _top_view(layout: Layout, camera: Camera, viewport: Viewport, tilt: float) -> Shape:
    return layout.top_view(camera, viewport, tilt)


@lru_cache(maxsize=8)
def slabs_of(layout: Layout, shape: Shape) -> list[Slab]:
    return slabs_of(layout, shape.top_view) if shape.top_view else layout.slabs(shape)


@lru_cache(maxsize=4)
def _bounds(layout: Layout, top_view: Shape) -> tuple[Points, Lengths]:
    layers = [
        (slab.outline, np.full(len(slab.outline), slab.height + slab.thickness * n))
        for slab in slabs_of(layout, top_view)
        for n in (-1, _HEADROOM)
    ]
    outlines, heights = zip(*layers, strict=True)
    return np.concatenate(outlines), np.concatenate(heights)


class CurvedLayout(Layout):
    """Tiles with their straight lines, on a backdrop with round corners."""

    shows_curved = True
    slab_colour = "void"

    def slabs(self, top_view: Shape) -> list[Slab]:
        return [Slab(backdrop_outline(top_view), 0, top_view.radius * 0.07, list(self.index))]

    def table_room(self, top_view: Shape) -> complex:
        return top_view.radius * (2 + 2j)

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        draw_plane(surface, top_view, fade)

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        if not job.quick:
            draw_curved_finely(surface, shape, job)
        elif isinstance(self.geometry, Patch):
            draw_patch_quickly(surface, self.geometry, shape, job)
        else:
            draw_loose_tiles(surface, shape, job)
