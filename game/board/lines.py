"""A board's straight lines, seams, rims and shared corners, worked out from its graph."""

from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from game.ui.theme import LINE_LOOKS
from rules.geometry import Geometry, Tile

Neighbours = Mapping[Tile, tuple[Tile | None, ...]]
Step = tuple[Tile, int]  # a tile, and the edge by which it is left


class Line(NamedTuple):
    """What a rook follows: from rim to rim, or round to where it began."""

    steps: tuple[Step, ...]
    is_closed: bool
    style: int  # its place in LINE_LOOKS, and in a theme's colours for lines

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(tile for tile, _ in self.steps)


@lru_cache(maxsize=8)
def seams_of(geometry: Geometry) -> frozenset[Step]:
    """The edges that lead to a tile which is drawn somewhere else."""
    return frozenset(
        (tile, edge)
        for tile in geometry.shades
        for edge, beyond in enumerate(geometry.neighbours[tile])
        if beyond and geometry.is_seam(tile, beyond)
    )


def _standing(geometry: Geometry, holes: frozenset[Tile], cut: Container[Step] = ()) -> Neighbours:
    return {
        tile: tuple(
            None if beyond in holes or (tile, edge) in cut else beyond
            for edge, beyond in enumerate(geometry.neighbours[tile])
        )
        for tile in geometry.shades
        if tile not in holes
    }


def _walk(neighbours: Neighbours, start: Step, turn: int) -> list[Step]:
    """Each tile is left `turn` edges after the one entered, until the rim or the start again."""
    steps, (tile, edge) = [start], start
    while beyond := neighbours[tile][edge]:
        # Two tiles may share two edges. The one that is entered is then the opposite one.
        back = neighbours[beyond]
        tile, edge = beyond, ((edge - 2 if back[edge - 2] == tile else back.index(tile)) + turn) % 4
        if (tile, edge) in steps:
            break
        steps.append((tile, edge))
    return steps


def straight_on(geometry: Geometry, tile: Tile, edge: int) -> list[Tile]:
    """The tiles on the line that leaves a tile by an edge, in order."""
    return [each for each, _ in _walk(geometry.neighbours, (tile, edge), 2)[1:]]


def _runs(neighbours: Neighbours) -> list[tuple[Step, ...]]:
    """The longest first. One tile alone is no line, since nothing can move along it."""
    starts = [(tile, edge) for tile in neighbours for edge in range(4)]
    starts.sort(key=lambda start: bool(neighbours[start[0]][start[1] - 2]))  # the rim's first
    runs, seen = [], set[Step]()
    for tile, edge in starts:
        if (tile, edge % 2) not in seen:
            runs.append(run := tuple(_walk(neighbours, (tile, edge), 2)))
            seen.update((each, way % 2) for each, way in run)
    return sorted((run for run in runs if len(run) > 1), key=len, reverse=True)


@lru_cache(maxsize=8)
def _styles(geometry: Geometry) -> dict[Step, int]:
    """By tile and axis. Lines of one length are alike, unless they meet: those differ in look."""
    runs, count = _runs(_standing(geometry, frozenset())), len(LINE_LOOKS)
    lengths = list(dict.fromkeys(map(len, runs)))
    styles: dict[Step, int] = {}
    for run in runs:
        met = {styles[key] for tile, edge in run if (key := (tile, 1 - edge % 2)) in styles}
        looks, usual = {LINE_LOOKS[style] for style in met}, lengths.index(len(run)) % count
        choices = usual, *reversed(range(count))
        style = min(choices, key=lambda each: (each in met, LINE_LOOKS[each] in looks))
        styles.update({(tile, edge % 2): style for tile, edge in run})
    return styles


@lru_cache(maxsize=16)
def straight_lines(geometry: Geometry, holes: frozenset[Tile] = frozenset()) -> tuple[Line, ...]:
    """The longest first. What holes leave of a line keeps the style of the whole."""
    styles, neighbours, lines = _styles(geometry), _standing(geometry, holes), []
    for run in _runs(neighbours):
        tile, edge = run[-1]
        lines.append(Line(run, bool(neighbours[tile][edge]), styles[tile, edge % 2]))
    return tuple(lines)


@lru_cache(maxsize=16)
def shared_corners(geometry: Geometry, holes: frozenset[Tile]) -> tuple[tuple[Step, ...], ...]:
    """Where three or more tiles meet: each of them, with its edge that starts at that corner."""
    neighbours = _standing(geometry, holes, seams_of(geometry))
    fans = (tuple(_walk(neighbours, (tile, edge), 1)) for tile in neighbours for edge in range(4))
    corners, seen = [], set[Step]()
    for fan in sorted(fans, key=len, reverse=True):
        if len(fan) > 2 and seen.isdisjoint(fan):
            corners.append(fan)
            seen.update(fan)
    return tuple(corners)


@lru_cache(maxsize=16)
def rims(geometry: Geometry, holes: frozenset[Tile]) -> list[list[Step]]:
    """The edges in order round each part that stands, and round each hole in one, as drawn."""
    neighbours = _standing(geometry, holes, seams_of(geometry))
    found, seen = [], set[Step]()
    for tile, edge in product(neighbours, range(4)):
        rim = []
        while not neighbours[tile][edge] and (tile, edge) not in seen:
            seen.add((tile, edge))
            rim.append((tile, edge))
            tile, edge = _walk(neighbours, (tile, (edge + 1) % 4), 1)[-1]
        found.append(rim)
    return [rim for rim in found if rim]
