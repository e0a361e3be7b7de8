"""What is written on a drawn board, so that every tile can be named."""

from collections.abc import Iterator

from game.board.copies import copies_of
from game.board.lines import seams_of
from game.board.render.marks import heading_spot
from game.board.render.tile_names import free_place, station
from game.board.render.tiles import inside_rim
from game.board.shape import Shape
from game.interaction.scene import Scene
from game.interaction.seams import surround
from game.pictures.drawing import Item, Path, Text, box
from game.pictures.inks import Ink
from game.ui.theme import PAPER
from rules.geometry import Grid

_NAME_SIZES = 12.5, 17, 23  # the least, the greatest, and the greatest on a board that has shrunk
_LARGEST_LETTER = 28
_LEAST_NAMED = 22  # a tile's width; only the disk has narrower ones


def lettering(shape: Shape, scene: Scene, ink: Ink) -> Iterator[Item]:
    if isinstance(grid := shape.geometry, Grid) and (shape.is_flat or shape.in_rows):
        yield from _files_and_ranks(shape, grid, scene, ink)
        yield from _names_of_copies(shape, scene, ink)
    else:
        yield from _tile_names(shape, scene, ink)
        yield from _names_beyond_seams(shape, scene, ink)


def _files_and_ranks(shape: Shape, grid: Grid, scene: Scene, ink: Ink) -> Iterator[Item]:
    """Below each slice and to its left, beyond any copies. A slice has its name above it."""
    holes, cell, outside = scene.damage.holes, float(shape.sizes[0]), surround(grid)
    lost = grid.rings_lost(holes) if holes else 0
    kept = inside_rim(grid, holes) if lost else shape.index
    files, ranks = (each[lost : len(each) - lost] for each in (grid.files, grid.ranks))
    size = min(_LARGEST_LETTER, cell * (0.42 if grid.extra_axes else 0.3))
    beside = cell * (0.5 + ((-1, 0) in outside and not lost)) + size * (0.45 + 0.5 * grid.wraps)
    below = cell * (0.5 + ((0, -1) in outside and not lost)) + size * 0.85
    for tiles in grid.slices:
        centres = [shape.spots[tile].centre for tile in tiles if tile in kept]
        left = min(at.real for at in centres)
        top, bottom = (pick(at.imag for at in centres) for pick in (min, max))
        for name, at in zip(files, centres, strict=False):
            yield Text(name, complex(at.real, bottom + below), size, ink.theme.muted, 0.5)
        for name, at in zip(ranks, centres[:: len(files)], strict=True):
            yield Text(name, complex(left - beside, at.imag), size, ink.theme.muted, 1)
        if grid.extra_axes:
            name = f"{'Slice' if grid.extra_axes[1:] else 'Level'} {tiles[0].partition(':')[2]}"
            at = complex(left - cell / 2, top - cell / 2 - size * 0.8)
            yield Text(name, at, size * 1.1, ink.theme.text, is_bold=True)


def _names_of_copies(shape: Shape, scene: Scene, ink: Ink) -> Iterator[Item]:
    for copy in copies_of(shape):
        for tile, (centre, size) in copy.spots.items():
            if tile not in scene.pieces and tile not in scene.damage.holes:
                yield Text(tile, centre, size * 0.27, ink.theme.muted, 0.5)


def _tile_names(shape: Shape, scene: Scene, ink: Ink) -> Iterator[Item]:
    """Each on a plate: at the crossing of an empty tile, and beside what stands on another."""
    least, most = _NAME_SIZES[0], _NAME_SIZES[2 if shape.viewport.cropped else 1]
    for tile, spot in shape.spots.items():
        if tile in scene.damage.holes or spot.size < _LEAST_NAMED:
            continue
        name = Text(tile, 0, max(least, min(6 + spot.size * 0.17, most)), ink.theme.text, 0.5)
        plate = complex(name.width + name.size * 0.3, name.size * 1.1)
        if tile in scene.pieces or tile in scene.goals:
            avoid = heading_spot(shape, scene, tile)
            at = free_place(shape, tile, tile in scene.pieces, avoid, plate / 2)
        else:
            at = station(shape, tile, plate / 2)
        yield Path(box(at, plate, name.size * 0.3), PAPER, ink.theme.outline, 0.6)
        yield name._replace(at=at)


def _names_beyond_seams(shape: Shape, scene: Scene, ink: Ink) -> Iterator[Item]:
    """For a grid that is joined in a way that copies cannot show."""
    for tile, edge in sorted(seams_of(shape.geometry)):
        (centre, size), beyond = shape.spots[tile], shape.geometry.neighbours[tile][edge]
        if beyond and scene.damage.holes.isdisjoint((tile, beyond)):
            at = centre + (shape.edge_middle(tile, edge) - centre) * 1.45
            yield Text(beyond, at, size * 0.21, ink.theme.muted, 0.5)
