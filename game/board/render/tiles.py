"""The bare tiles, drawn quickly while they move and finely at rest."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame

import sprites
from game.board.shape import SAMPLES, Shape, Slab, Spot, strides_for
from game.board.tiling import edges_of, rim_points
from game.match.damage import WORST, Damage
from game.ui import paint
from game.ui.paint import HALF_PIXEL, Points, pairs, split, subsampling, xy
from game.ui.theme import Colour, Theme, mix
from rules.geometry import Geometry, Grid, Patch, Tile

_QUICK_TOLERANCE = 0.8  # pixels by which a moving edge may cut its curve short
_RUST = (196, 84, 44)  # what doomed tiles turn toward
_CORNER = np.linspace(0, 1, 5)  # along the curve that rounds one
SUPERSAMPLE_BELOW = 620  # radius in pixels; past it, pixels are small and the copy would be huge


@dataclass(frozen=True)
class TileJob:
    """Which tiles to draw, and how."""

    colours: Sequence[Colour]
    theme: Theme
    quick: bool  # they are moving, so speed matters more than finish
    slab: Slab | None = None  # at the table, only the tiles of this one
    holes: frozenset[Tile] = frozenset()


@lru_cache(maxsize=32)
def tile_colours(
    geometry: Geometry, theme: Theme, damage: Damage, muting: float
) -> tuple[Colour, ...]:
    """Those of a curved board are muted. Extra tiles that share an edge differ in shade."""
    frame = geometry.frame if isinstance(geometry, Grid) else ()
    others = _other_extras(geometry)

    def colour(tile: Tile, shade: str) -> Colour:
        muted = getattr(theme.curved_tiles, "other_extra" if tile in others else shade)
        own = mix(getattr(theme, shade), muted, muting)
        if tile in damage.doomed:
            return mix(own, _RUST, 0.3 + 0.25 * damage.severity / WORST)
        return mix(own, theme.extra, 0.45 * (tile in frame))

    return tuple(colour(tile, shade) for tile, shade in geometry.shades.items())


def _other_extras(geometry: Geometry) -> set[Tile]:
    """Every second tile of each group of extra tiles."""
    is_other: dict[Tile, bool] = {}
    for first in (tile for tile, shade in geometry.shades.items() if shade == "extra"):
        group = [first]
        is_other.setdefault(first, False)
        for tile in group:
            for beyond in filter(None, geometry.neighbours[tile]):
                if geometry.shades[beyond] == "extra" and beyond not in is_other:
                    is_other[beyond] = not is_other[tile]
                    group.append(beyond)
    return {tile for tile, other in is_other.items() if other}


def draw_tint(surface: pygame.Surface, shape: Shape, tile: Tile, colour: Colour) -> None:
    """Colour one tile of the fine drawing anew."""
    if _is_upright_grid(shape):
        surface.fill(colour, _square(shape.spots[tile]))
    elif shape.spots[tile].size > 4:
        numbers = [shape.index[tile]]
        (outline,) = shape.outlines[numbers] if shape.is_flat else faces_of(shape, numbers)
        pygame.draw.polygon(surface, colour, pairs(outline + HALF_PIXEL))
        pygame.draw.aalines(surface, colour, True, pairs(outline))


def draw_loose_tiles(surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
    """Tiles of any shape, which may overlap. The first ends on top, as picking expects."""
    colours, line, shown = job.colours, job.theme.edge, shape.sizes > 1.2
    shown[[shape.index[tile] for tile in job.holes if tile in shape.index]] = False
    numbers = np.flatnonzero(shown)[::-1]
    points = shape.outlines[numbers]
    outlines = paint.subsampled(points, strides_for(points, _QUICK_TOLERANCE))
    lines = {colour: mix(colour, line, shape.look.edges) for colour in set(colours)}
    for number, outline in zip(numbers.tolist(), outlines, strict=True):
        pygame.draw.polygon(surface, colours[number], outline)
        pygame.draw.aalines(surface, lines[colours[number]], True, outline)


# Squares


def draw_squares(
    surface: pygame.Surface,
    grid: Grid,
    shape: Shape,
    colours: Sequence[Colour],
    slices: Sequence[Sequence[Tile]],
    *,
    smooth: bool,
) -> None:
    if _is_upright_grid(shape):
        side, corners = math.floor(shape.sizes[0] + 0.501), shape.centres - shape.sizes * HALF_PIXEL
        for (x, y), colour in zip(pairs(corners), colours, strict=True):
            surface.fill(colour, (math.floor(x + 0.501), math.floor(y + 0.501), side, side))
        return
    files = len(grid.files)
    for tiles in slices:  # each all in its commonest colour, with the other squares on top
        part = slice(shape.index[tiles[0]], shape.index[tiles[-1]] + 1)
        points = shape.corners[4 * part.start : 4 * part.stop]
        own = colours[part]
        base = max(own[:2], key=own.count)
        whole = [points[4 * files - 4], points[-3], points[2 - 4 * files], points[3]]
        squares = [(points[4 * n : 4 * n + 4], each) for n, each in enumerate(own) if each != base]
        for square, colour in ((whole, base), *squares):
            pygame.draw.polygon(surface, colour, square)
            if smooth:
                pygame.draw.aalines(surface, colour, True, square)


def draw_shrunk_grid(
    surface: pygame.Surface, shape: Shape, job: TileJob, pit: Points | None
) -> None:
    """The squares that stand. With a `pit`, the void in the tray, their rim has a wall too."""
    if pit is not None:
        pygame.draw.polygon(surface, job.theme.void, pairs(pit))
    is_upright, inside = _is_upright_grid(shape), inside_rim(shape.geometry, job.holes)
    for (tile, spot), outline, own in zip(
        shape.spots.items(), shape.outlines, job.colours, strict=True
    ):
        if tile not in inside:
            continue
        colour = job.theme.pit if tile in job.holes else own
        if is_upright:
            surface.fill(colour, _square(spot))
        else:
            pygame.draw.polygon(
                surface, colour, corners := pairs(outline[::SAMPLES] + HALF_PIXEL / 2)
            )
            pygame.draw.aalines(surface, colour, True, corners)
    if pit is None:
        walls = _walls_of_holes(shape, inside & job.holes, inside - job.holes)
    else:  # each loop is joined mid-edge, not at a corner
        rims = rim_points(shape, job.holes, SAMPLES // 2)
        walls = [np.concatenate((rim[1:], rim[:2])) for rim in rims]
    for wall in walls:
        paint.stroke(surface, wall, (job.theme.wall, max(2, shape.sizes.mean() / 22)))


def _walls_of_holes(shape: Shape, holes: set[Tile], standing: set[Tile]) -> list[Points]:
    return [
        shape.outlines[shape.index[hole], ::SAMPLES][[edge - 4, edge - 3]]
        for hole in sorted(holes)
        for edge, beyond in enumerate(shape.geometry.neighbours[hole][:4])
        if beyond in standing
    ]


def inside_rim(grid: Geometry, holes: frozenset[Tile]) -> set[Tile]:
    """The squares, less any rings that are wholly gone."""
    assert isinstance(grid, Grid)
    lost = grid.rings_lost(holes)
    files, ranks = (each[lost : len(each) - lost] for each in (grid.files, grid.ranks))
    return {f"{file}{rank}" for file in files for rank in ranks}


def _square(spot: Spot) -> list[int]:
    corner = spot.centre - spot.size * HALF_PIXEL
    return [math.floor(each + 0.501) for each in (*xy(corner), spot.size, spot.size)]


def _is_upright_grid(shape: Shape) -> bool:
    return (
        shape.is_flat
        and not shape.projection
        and abs((shape.centres[1] - shape.centres[0]).imag) < 1e-6
    )


def draw_borders(surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
    """A line round the field inside a frame, and arrows out of the edges that wrap."""
    if not isinstance(grid := shape.geometry, Grid):
        return
    files = len(grid.files)
    if field := [n for tile, n in shape.index.items() if grid.frame and tile not in grid.frame]:
        ends = field[0] + files - 3, field[-1], field[-1] - files + 3, field[0]
        loop = shape.outlines[ends, np.arange(4) * SAMPLES]
        width = max(2, shape.sizes[0] / 22)
        paint.stroke(surface, np.concatenate((loop, loop[:2])), (theme.edge, width))
    for first in range(0, len(shape.sizes), files) if grid.wraps else ():
        for number, edge in ((first, 2), (first + files - 1, 0)):
            centre, size = shape.centres[number], shape.sizes[number]
            side = shape.outlines[number, edge * SAMPLES : (edge + 1) * SAMPLES]
            pygame.draw.line(surface, theme.wall, xy(side[3]), xy(side[-3]), round(size / 20 + 1))
            out = side[SAMPLES // 2] - centre
            arrow = sprites.mark("wrap", size * 0.22, theme.wall, angle=cmath.phase(out))
            paint.stamp(surface, arrow, side[2 if edge else -2] - out * 0.22)


# Curved tiles, which share their edges


def draw_patch_quickly(surface: pygame.Surface, patch: Patch, shape: Shape, job: TileJob) -> None:
    edges, colours, line = edges_of(patch, job.holes), job.colours, job.theme.edge
    numbers = np.flatnonzero((shape.sizes > 1.5) & shape.near_view() & edges.standing)
    strides = strides_for(shape.outlines, _QUICK_TOLERANCE)[numbers]
    rows, places, ends = subsampling(edges.own.shape[1], strides)
    tiles = numbers[rows]
    outlines = split(shape.outlines[tiles, edges.own[tiles, places]] + HALF_PIXEL / 2, ends)
    for number, outline in zip(numbers.tolist(), outlines, strict=True):
        pygame.draw.polygon(surface, colours[number], outline)
    lined = edges.own_counts[numbers] * (shape.sizes[numbers] > 7)
    for count, outline in zip(lined.tolist(), outlines, strict=True):
        if count:
            pygame.draw.aalines(surface, line, False, outline[: len(outline) // 4 * count + 1])


def draw_curved_finely(surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
    """Like a mosaic: each tile is a face with round corners, set in a dark ground."""
    factor = 2 if shape.viewport.radius < SUPERSAMPLE_BELOW else 1
    canvas = pygame.transform.scale_by(surface, factor) if factor > 1 else surface
    standing = np.array([tile not in job.holes for tile in shape.index])
    numbers = np.flatnonzero(standing & shape.near_view() & (shape.sizes > 0.5)).tolist()
    grounds = (shape.outlines[numbers] + HALF_PIXEL) * factor
    for ground in paint.subsampled(grounds, strides_for(grounds)):
        pygame.draw.polygon(canvas, job.theme.edge, ground)
    for number, face in zip(numbers, (faces_of(shape, numbers) + HALF_PIXEL) * factor, strict=True):
        pygame.draw.polygon(canvas, job.colours[number], pairs(face))
    if factor > 1:
        pygame.transform.smoothscale(canvas, surface.size, surface)


def faces_of(shape: Shape, numbers: list[int]) -> Points:
    """The outlines of some curved tiles, drawn in from their edges and rounded at their corners."""
    outlines, sizes = shape.outlines[numbers], shape.sizes[numbers, None, None]
    edges = outlines.reshape(-1, 4, SAMPLES)
    edges = np.concatenate((edges, np.roll(edges[..., :1], -1, axis=1)), axis=-1)
    legs = np.gradient(edges, axis=-1)
    ways = legs / np.maximum(np.abs(legs), 1e-9)
    inset = np.minimum(0.3 + sizes * 0.028, max(0.8, shape.viewport.radius / 220))
    edges = edges - 1j * ways * inset
    leaving, arriving = ways[..., :1], np.roll(ways[..., -1:], 1, axis=1)
    mitre = (leaving + arriving) / np.maximum(1 + (leaving * arriving.conj()).real, 0.2)
    corners = outlines[:, ::SAMPLES, None] - 1j * mitre * inset
    reach = np.minimum(sizes * 0.1, 4 * inset)
    rounded = corners + reach * (leaving * _CORNER**2 - arriving * (1 - _CORNER) ** 2)
    return np.concatenate((rounded, edges[..., 2:-2]), axis=-1).reshape(len(numbers), -1)
