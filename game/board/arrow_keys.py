"""Which way each arrow key leads, among tiles on screen."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations, pairwise, product
from typing import NamedTuple

from game.board.camera import Pose
from game.ui.commands import DIRECTIONS, Command
from rules.geometry import Geometry, Tile

Steps = dict[Command, Tile]
ARROWS = list(DIRECTIONS)
OPPOSITE = {arrow: ARROWS[number - 2] for number, arrow in enumerate(ARROWS)}
# What lies exactly diagonal takes the arrow anticlockwise of it, however the sums round.
_TIE_BREAK = 1e-6
_WIDEST = math.radians(50)  # between an arrow and its step
_WIDEST_ON_RIM = math.radians(72)
_ACROSS_AN_EDGE = 0.3  # such a step counts as this much shorter, since players expect it
_LONGEST = 0.27  # of a step that pairs up, in half sides
_EDGE = 0.15  # a tile this near the furthest one is at the board's edge, in half sides


class _Step(NamedTuple):
    cost: float
    tile: Tile
    other: Tile
    arrow: Command


def arrows_by_edge(bearing: float, pose: Pose) -> list[Command]:
    """The arrow for each edge of a tile whose edge 0 has that bearing, anticlockwise from right."""
    first = math.floor((bearing + pose.orbit * pose.tilt) / (math.pi / 2) + 0.5 + _TIE_BREAK)
    return [ARROWS[(first + edge) % 4] for edge in range(4)]


def steps_across_edges(geometry: Geometry, tile: Tile, bearing: float, pose: Pose) -> Steps:
    crossings = zip(arrows_by_edge(bearing, pose), geometry.neighbours[tile], strict=True)
    return {arrow: beyond for arrow, beyond in crossings if beyond}


def arrow_toward(offset: complex) -> Command:
    return arrows_by_edge(-cmath.phase(offset), Pose())[0]


def steps_among(tile: Tile, centres: Mapping[Tile, complex]) -> Steps:
    """To the nearest tile in each arrow's quarter of the screen.

    Nearness is the way across plus the way down. By that measure a step toward any tile gets
    nearer to it, so every tile can be reached.
    """
    offsets = {other: at - centres[tile] for other, at in centres.items() if other != tile}
    steps: Steps = {}
    for other in sorted(offsets, key=lambda each: _nearness(offsets[each])):
        steps.setdefault(arrow_toward(offsets[other]), other)
    return steps


def steps_along_lines(
    centres: Mapping[Tile, complex], preferred: Iterable[tuple[Tile, Command, Tile]]
) -> dict[Tile, Steps]:
    """`steps_among` for each tile, with every preferred step that cuts no tile off."""
    table = {tile: steps_among(tile, centres) for tile in centres}
    for tile, arrow, wanted in preferred:
        before, table[tile] = table[tile], table[tile] | {arrow: wanted}
        if arrow in before and not _leads_to(table, tile, before[arrow]):
            table[tile] = before
    return table


def with_diagonals_shared(tile: Tile, steps: Steps, centres: Mapping[Tile, complex]) -> Steps:
    """An idle arrow takes a diagonal step beside it, which frees the other for a straighter one."""

    def angle(stop: Tile, arrow: Command) -> float:
        return abs(cmath.phase((centres[stop] - centres[tile]) / DIRECTIONS[arrow]))

    shared = dict(steps)
    for (arrow, stop), idle in product(steps.items(), ARROWS):
        if idle not in shared and angle(stop, idle) < _WIDEST:
            shared[idle] = stop
            others = {each: at for each, at in centres.items() if each != stop}
            other = steps_among(tile, others).get(arrow, stop)
            shared[arrow] = min(stop, other, key=partial(angle, arrow=arrow))
    return shared


def _leads_to(table: Mapping[Tile, Steps], start: Tile, goal: Tile) -> bool:
    reached = [start]
    for tile in reached:
        reached += set(table[tile].values()).difference(reached)
        if goal in reached:
            return True
    return False


def _nearness(offset: complex) -> tuple[float, float]:
    """The centre tile is as far from a neighbour as the next neighbour is, and must win the tie."""
    return round(abs(offset.real) + abs(offset.imag), 2), abs(offset)


def step_table(geometry: Geometry, centres: Mapping[Tile, complex]) -> dict[Tile, Steps]:
    """Steps for a board from -1 to 1, whose tiles lie in no rows.

    Steps pair up where they can, so that the opposite arrow leads back: first those round the
    rim, and then the shortest. An arrow that is left over takes the shortest step that it can.
    Every step goes the way that its arrow points, and none leads outward from the board's edge.
    """
    edges = {
        arrow: max((centre / way).real for centre in centres.values()) - _EDGE
        for arrow, way in DIRECTIONS.items()
    }

    def is_open(tile: Tile, arrow: Command) -> bool:
        return (centres[tile] / DIRECTIONS[arrow]).real < edges[arrow]

    def steps_within(angle: float, pairs: Iterable[tuple[Tile, Tile]]) -> Iterator[_Step]:
        for tile, other in pairs:
            discount = _ACROSS_AN_EDGE if other in geometry.neighbours[tile] else 1
            for arrow, way in DIRECTIONS.items():
                offset = (centres[other] - centres[tile]) / way
                is_inside = is_open(tile, arrow) and is_open(other, OPPOSITE[arrow])
                if abs(cmath.phase(offset)) < angle and is_inside:
                    cost = round((offset.real + 2 * abs(offset.imag)) * discount, 6)
                    yield _Step(cost, tile, other, arrow)

    outermost = (tile for tile in centres if None in geometry.neighbours[tile])
    rim = sorted(outermost, key=lambda tile: cmath.phase(centres[tile]))
    round_rim = sorted(  # the arrow that runs along the rim comes before the one across it
        steps_within(_WIDEST_ON_RIM, pairwise((*rim, rim[0]))),
        key=lambda step: abs((centres[step.tile] / DIRECTIONS[step.arrow]).real),
    )
    anywhere = sorted(steps_within(_WIDEST, combinations(centres, 2)), key=lambda step: step.cost)
    table: dict[Tile, Steps] = {tile: {} for tile in centres}
    for _, tile, other, arrow in (*round_rim, *(each for each in anywhere if each.cost < _LONGEST)):
        free = arrow not in table[tile] and OPPOSITE[arrow] not in table[other]
        if free and other not in table[tile].values():
            table[tile][arrow], table[other][OPPOSITE[arrow]] = other, tile
    for _, tile, other, arrow in anywhere:
        table[tile].setdefault(arrow, other)
        table[other].setdefault(OPPOSITE[arrow], tile)
    return table
