"""What a piece attacks, as a set of tiles. Each ray is walked once, and then remembered."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.orthodox.cells import KIND
from rules.orthodox.movement import Movement, Rays
from rules.orthodox.tile_sets import TileSet, set_of, tiles_in

# The tiles that could block a piece and, given which of those are occupied, the tiles it reaches.
Reach = tuple[TileSet, Callable[[TileSet], TileSet]]

_MEMORY = 4_000_000  # divided by the square of the tiles, it is the answers kept for each tile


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
        self._movement, count = movement, len(movement.names)
        self.tiles: TileSet = (1 << count) - 1
        self.cache_size = _MEMORY // count**2
        self.reach = cache(self._find_reach)
        self.leaps_to = cache(self._find_leaps_to)
        self._sight = cache(self._find_sight)
        self.way = cache(self._find_way)

    def reach_along(self, rays: Rays) -> Reach:
        blockers = set_of(stop.tile for ray in rays for stop in ray[:-1])
        return blockers, lru_cache(self.cache_size)(partial(_walk, rays))

    def _find_reach(self, cell: int, tile: int) -> Reach:
        kind = cell & KIND
        if kind == PAWN or (cell == kind and kind != QUEEN):
            return self.reach_along(self._movement.attacks[cell][tile])
        if cell != kind:
            return self.reach(kind, tile)
        # A queen can be blocked in too many ways to remember, but a rook and a bishop cannot.
        (straight, rook), (diagonal, bishop) = self.reach(ROOK, tile), self.reach(BISHOP, tile)
        return straight | diagonal, lambda held: rook(held & straight) | bishop(held & diagonal)

    def attacks(self, cell: int, tile: int, occupied: TileSet) -> TileSet:
        blockers, reach = self.reach(cell, tile)
        return reach(occupied & blockers)

    def _find_leaps_to(self, tile: int, colour: int) -> dict[int, TileSet]:
        """By cell, where pawns, knights and kings attack it from. A leap may have no way back."""
        origins = dict.fromkeys((KNIGHT | colour, KING | colour), 0)
        for origin, cell in self._movement.leapers[colour][tile]:
            origins[cell] = origins.get(cell, 0) | 1 << origin
        return origins

    def _find_sight(self, tile: int, colour: int) -> tuple[TileSet, Reach, Reach]:
        """A slide runs the same way back, so a tile's rays lead to the sliders that attack it."""
        leaps = set_of(origin for origin, _ in self._movement.leapers[colour][tile])
        return leaps, self.reach(ROOK, tile), self.reach(BISHOP, tile)

    def attackers(
        self, cells: Sequence[int], tile: int, colour: int, side: TileSet, occupied: TileSet
    ) -> list[int]:
        """Those of `side`, the tiles of one colour's pieces, that attack the tile."""
        leaps, (straight, rook), (diagonal, bishop) = self._sight(tile, colour)
        near = side & (leaps | rook(occupied & straight) | bishop(occupied & diagonal))
        found = []
        for origin in tiles_in(near):
            way = self.way(cells[origin], origin, tile)
            if way & occupied == 1 << origin:
                found.append(origin)
        return found

    def _find_way(self, cell: int, origin: int, target: int) -> TileSet:
        """The origin and the stops before the target, or nothing if the piece cannot attack it."""
        for ray in self._movement.attacks[cell][origin]:
            way = 1 << origin
            for stop in ray:
                if stop.tile == target:
                    return way
                way |= 1 << stop.tile
        return 0

    def checks_and_pins(
        self, cells: bytes, king: int, enemy: int, ours: TileSet, theirs: TileSet
    ) -> tuple[TileSet, Mapping[int, TileSet]]:
        """The tiles that answer every check, and for each pinned piece those where it may stay."""
        leaps, (straight, rook), (diagonal, bishop) = self._sight(king, enemy)
        answers, pins = self.tiles, {}
        for origin in tiles_in(
            theirs & (leaps | rook(theirs & straight) | bishop(theirs & diagonal))
        ):
            way = self.way(cells[origin], origin, king)
            if way & theirs == 1 << origin:
                if not (shields := way & ours):
                    answers &= way
                elif shields.bit_count() == 1:
                    pins[shields.bit_length() - 1] = way
        return answers, pins


attack_table = lru_cache(16)(AttackTable)
