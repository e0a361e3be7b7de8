"""The list of layouts, and the way from one to another."""

from collections import Counter
from functools import lru_cache

from game.board.camera import Camera
from game.board.layout import atlas, disk, grid, sphere, squares, surface
from game.board.layout.base import Layout
from game.board.layout.morph import Morph
from game.board.shape import Viewport
from rules.geometry import Geometry

Flow = Morph | surface.Roll

# A shift flows between the first layouts of two geometries, and then on to the one wanted.
LAYOUTS: tuple[type[Layout], ...] = (
    grid.GridLayout,
    surface.SurfaceLayout,
    squares.SquaresLayout,
    disk.DiskLayout,
    atlas.AtlasLayout,
    sphere.GlobeLayout,
    sphere.SphereAtlasLayout,
)
_KINDS = Counter((each.shows, each.shows_curved) for each in LAYOUTS if each.may_be_big)
# What the `view` setting can be: the layouts that share their kind of geometry with another.
VIEWS = [*{each.name: each for each in LAYOUTS if _KINDS[each.shows, each.shows_curved] > 1}]


@lru_cache(maxsize=32)  # the set-up board can make any number of grids
def layouts_of(geometry: Geometry) -> list[Layout]:
    return [kind(geometry) for kind in LAYOUTS if kind.can_show(geometry)]


def views_of(geometry: Geometry) -> list[Layout]:
    """The layouts that it can be played on."""
    return [each for each in layouts_of(geometry) if each.may_be_big]


def layout_of(geometry: Geometry, view: str = "") -> Layout:
    """The layout of that name, or else the geometry's usual one."""
    return max(views_of(geometry), key=lambda each: (each.name == view, each.name == "atlas"))


def next_on_the_way(start: Layout, goal: Layout) -> Layout:
    if start.geometry is goal.geometry:
        return goal
    first = layouts_of(start.geometry)[0]
    return layouts_of(goal.geometry)[0] if start is first else first


def flow(start: Layout, end: Layout, camera: Camera, viewport: Viewport) -> Flow:
    """The animation from one layout to the next on the way."""
    if any(isinstance(each, surface.SurfaceLayout) for each in (start, end)):
        return surface.Roll(start, end)
    return Morph(start, end, camera, viewport)
