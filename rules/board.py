"""A board as a value: square tiles, how their edges join, and what they mean to a pawn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from chess import SQUARE_NAMES

from rules.geometry import Geometry, Tile
from rules.position import SIDES, Side, opponent

EAST, NORTH, WEST, SOUTH = EDGES = range(4)  # as they lie on a grid, with White in the south
LEFT, RIGHT = 1, -1  # what a turn adds to an edge's number
RANKS = tuple(frozenset(SQUARE_NAMES[first : first + 8]) for first in range(0, 64, 8))


class Crossing(NamedTuple):
    """What lies beyond an edge."""

    tile: Tile
    edge: int  # by which that tile is entered
    mirrored: bool = False  # left and right change places on the way


class Step(NamedTuple):
    """Where a piece is on its way, the edge that it faces, and the turn that it has in mind."""

    tile: Tile
    edge: int
    turn: int = LEFT


@dataclass(frozen=True, eq=False)
class Board:
    """It may have holes, no rim, mirrored edges and lines that close on themselves.

    To be played on, it lists the 64 squares first. They are its anchors, and the rest are extra.
    """

    geometry: Geometry  # how it is drawn, holes included
    crossings: Mapping[Tile, tuple[Crossing | None, ...]]  # by edge; None is the rim
    headings: Mapping[Side, Mapping[Tile, int]]  # the edge that a pawn faces when it is set down
    promotion: Mapping[Side, frozenset[Tile]]  # where that side's pawns promote
    halves: Mapping[Tile, Side]  # a tile on the middle line is in neither
    centre: frozenset[Tile]
    holes: frozenset[Tile] = frozenset()  # nothing lands on one or crosses it
    kings_keep_to_anchors: bool = False  # so that no king ever bars the shift
    whole: Board | None = None  # the world that it is made from, if a player has knocked out tiles

    def __post_init__(self) -> None:
        for tile, crossings in self.crossings.items():
            for edge, to in enumerate(crossings):
                if to and self.crossings[to.tile][to.edge] != (tile, edge, to.mirrored):
                    raise ValueError(f"Edge {edge} of {tile} leads to {to.tile}, but not back.")

    def joined(self, seams: Mapping[tuple[Tile, int], Crossing]) -> Board:
        """With each of these tiles' edges joined to another, both ways."""
        edges = {tile: list(crossings) for tile, crossings in self.crossings.items()}
        for (tile, edge), to in seams.items():
            for old in filter(None, (edges[tile][edge], edges[to.tile][to.edge])):
                edges[old.tile][old.edge] = None  # or it would lead here, and not back
            edges[tile][edge], edges[to.tile][to.edge] = to, Crossing(tile, edge, to.mirrored)
        crossings = {tile: tuple(each) for tile, each in edges.items()}
        beside = {tile: tuple(to and to.tile for to in each) for tile, each in crossings.items()}
        geometry = replace(self.geometry, neighbours=beside)
        return replace(self, geometry=geometry, crossings=crossings)

    def without(self, tiles: Iterable[Tile]) -> Board:
        """With more holes. Pawns with nowhere left to promote do so on the last standing rank."""
        holes = self.holes.union(tiles)
        if unknown := sorted(holes - self.crossings.keys()):
            raise ValueError(f"There is no tile {unknown[0]}.")
        promotion = {
            side: far_rank(side, holes) if goals <= holes else goals
            for side, goals in self.promotion.items()
        }
        return replace(self, promotion=promotion, holes=holes)

    def _cross(self, at: Step) -> Step | None:
        to = self.crossings[at.tile][at.edge]
        return to and Step(to.tile, (to.edge + 2) % 4, -at.turn if to.mirrored else at.turn)

    def step(self, at: Step) -> Step | None:
        """Through the edge that is faced, to face straight on. None at the rim or a hole."""
        ahead = self._cross(at)
        return None if ahead and ahead.tile in self.holes else ahead

    def touching(self, tile: Tile) -> set[Tile]:
        """The others that share an edge or a corner with it, found by going round each corner."""
        found = set()
        for start in (Step(tile, edge, turn) for edge in EDGES for turn in (LEFT, RIGHT)):
            at = start
            while ahead := self._cross(at):
                found.add(ahead.tile)
                if (at := turned(ahead)) == start:
                    break
        return found - self.holes - {tile}

    def heading(self, tile: Tile, edge: int) -> int:
        """An edge as a pawn's heading. All of a tile's rim edges are one heading, as in text."""
        return self.crossings[tile].index(self.crossings[tile][edge])

    def promotes(self, side: Side, at: Step) -> bool:
        """Whether a pawn does so on arriving there."""
        is_abroad = self.halves.get(at.tile) == opponent(side)
        return at.tile in self.promotion[side] or (is_abroad and not self.step(at))

    def pushes(self, side: Side, start: Step) -> tuple[list[Step], bool]:
        """The way of a pawn that only goes straight on, and whether it ends in promotion."""
        steps, faces_hole = [start], self._cross(start) and not self.step(start)
        if faces_hole:  # it did not arrive so, or it would have promoted
            return steps, start.tile in self.promotion[side]
        while not self.promotes(side, steps[-1]):
            if not (ahead := self.step(steps[-1])) or ahead[:2] == start[:2]:
                return steps, False
            steps.append(ahead)
        return steps, True

    @cached_property
    def rings(self) -> Mapping[Tile, int]:
        """From 0 to 4. A square has its ring of the flat board, and an extra tile its distance."""
        steps = self.geometry.steps_from(self.centre)
        return {tile: min(steps.get(tile, 4), 4) for tile in self.crossings} | {
            square: int(max(abs(number % 8 - 3.5), abs(number // 8 - 3.5))) + 1
            for number, square in enumerate(SQUARE_NAMES)
        }


def turned(at: Step) -> Step:
    return Step(at.tile, (at.edge + at.turn) % 4, at.turn)


def far_rank(side: Side, holes: frozenset[Tile] = frozenset()) -> frozenset[Tile]:
    """The last one that stands."""
    ranks = RANKS[::-1] if side == "white" else RANKS
    return next((rank for rank in ranks if not rank <= holes), frozenset())


def board_on(
    geometry: Geometry,
    headings: Mapping[Side, Mapping[Tile, int]],
    halves: Mapping[Tile, Side],
    centre: Iterable[Tile],
) -> Board:
    """With the geometry's own edges, of which no two may join the same pair of tiles."""
    beside = geometry.neighbours
    crossings = {
        tile: tuple(Crossing(to, beside[to].index(tile)) if to else None for to in beside[tile])
        for tile in geometry.shades
    }
    promotion = {side: far_rank(side) for side in SIDES}
    return Board(geometry, crossings, headings, promotion, halves, frozenset(centre))
