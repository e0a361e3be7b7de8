"""What a piece attacks and what attacks a tile. Each ray is walked once, and then remembered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.lookup import Lookup
from rules.orthodox.movement import Movement, Rays
from rules.orthodox.tile_sets import OF_COLOUR, TileSet, set_of, tiles_holding

_MEMORY = 2**24  # divided by the square of the tiles, it is the answers kept for each tile


@dataclass(frozen=True, slots=True)
class Reach:
    """Of one piece from one tile."""

    span: TileSet  # on an empty board
    blockers: TileSet  # where another piece would cut that short
    beyond: Mapping[TileSet, TileSet]  # what is left, by the blockers that are occupied


@dataclass(frozen=True, slots=True)
class _Approaches:
    """How one side can attack one tile."""

    leaps: TileSet
    straight: Reach
    diagonal: Reach
    ways: dict[int, dict[int, TileSet]]  # by origin, and by the cell that stands there


def _walk(rays: Rays, occupied: TileSet) -> TileSet:
    reached = 0
    for ray in rays:
        for stop in ray:
            reached |= 1 << stop.tile
            if occupied >> stop.tile & 1:
                break
    return reached


class AttackTable:
    def __init__(self, movement: Movement) -> None:
        self.movement, self._count = movement, len(movement.names)
        self.tiles: TileSet = (1 << self._count) - 1
        self.cache_size = _MEMORY // self._count**2
        self.reach = cache(self._find_reach)
        self.leaps_to = cache(self._find_leaps_to)
        self._approaches: dict[int, list[_Approaches | None]] = {
            colour: [None] * self._count for colour in (WHITE, BLACK)
        }

    def reach_along(self, rays: Rays) -> Reach:
        blockers = set_of(stop.tile for ray in rays for stop in ray[:-1])
        return Reach(_walk(rays, 0), blockers, Lookup(partial(_walk, rays), self.cache_size))

    def _find_reach(self, cell: int, tile: int) -> Reach:
        kind = cell & KIND
        if kind == PAWN or (cell == kind and kind != QUEEN):
            return self.reach_along(self.movement.attacks[cell][tile])
        if cell != kind:
            return self.reach(kind, tile)
        # A queen can be blocked in so many ways that a new one is common. Its halves are known.
        rook, bishop = self.reach(ROOK, tile), self.reach(BISHOP, tile)

        def both(held: TileSet) -> TileSet:
            return rook.beyond[held & rook.blockers] | bishop.beyond[held & bishop.blockers]

        blockers = rook.blockers | bishop.blockers
        return Reach(rook.span | bishop.span, blockers, Lookup(both, self.cache_size // 2))

    def attacks(self, cell: int, tile: int, occupied: TileSet) -> TileSet:
        reach = self.reach(cell, tile)
        return reach.beyond[occupied & reach.blockers]

    def _find_leaps_to(self, tile: int, colour: int) -> dict[int, TileSet]:
        """By cell, where pawns, knights and kings attack it from. A leap may have no way back."""
        origins = dict.fromkeys((KNIGHT | colour, KING | colour), 0)
        for origin, cell in self.movement.leapers[colour][tile]:
            origins[cell] = origins.get(cell, 0) | 1 << origin
        return origins

    def _find_approaches(self, tile: int, colour: int) -> _Approaches:
        ways: dict[int, dict[int, TileSet]] = {}
        for origin, cell in self.movement.leapers[colour][tile]:
            ways.setdefault(origin, {})[cell] = 1 << origin
        leaps = set_of(ways)
        # A slide runs the same way back, so a tile's own rays lead to the sliders that attack it.
        for kind in (ROOK, BISHOP):
            for ray in self.movement.attacks[kind][tile]:
                way = 0
                for stop in ray:
                    way |= 1 << stop.tile
                    ways.setdefault(stop.tile, {}).update({kind | colour: way, QUEEN | colour: way})
        found = _Approaches(leaps, self.reach(ROOK, tile), self.reach(BISHOP, tile), ways)
        self._approaches[colour][tile] = found
        return found

    def attackers(
        self, cells: Sequence[int], tile: int, colour: int, side: TileSet, occupied: TileSet
    ) -> dict[int, TileSet]:
        """Those among `side`, one colour's tiles, that attack the tile if only `occupied` block.

        Each comes with its way there: its own tile, and the stops that it passes.
        """
        to = self._approaches[colour][tile] or self._find_approaches(tile, colour)
        near, straight, diagonal, found = to.leaps, to.straight, to.diagonal, {}
        if side & straight.span:
            near |= straight.beyond[occupied & straight.blockers]
        if side & diagonal.span:
            near |= diagonal.beyond[occupied & diagonal.blockers]
        near &= side
        while near:
            origin = near.bit_length() - 1
            near ^= (bit := 1 << origin)
            if (way := to.ways[origin].get(cells[origin])) and way & occupied == bit:
                found[origin] = way
        return found

    def attackers_in(self, cells: bytes, tile: int, colour: int) -> list[int]:
        """For a caller that has only the cells."""
        side, other = self.held(cells, colour)
        return sorted(self.attackers(cells, tile, colour, side, side | other))

    def held(self, cells: bytes, colour: int) -> tuple[TileSet, TileSet]:
        """The tiles of this board that a side holds, and those that the other side holds."""
        cells, own, other = cells[: self._count], OF_COLOUR[colour], OF_COLOUR[colour ^ BLACK]
        return tiles_holding(cells, own), tiles_holding(cells, other)
