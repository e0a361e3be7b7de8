"""How the orthodox pieces stand on one geometry: their places, freedom and aim at the king.

A set of tiles is an int with a byte for each, since `int.from_bytes` makes one from the cells at
once. A worth is a complex number: in the middlegame, plus j times in the ending.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from chess import BISHOP, KING, PAWN, QUEEN, ROOK

from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.movement import Movement

CELLS = range(64)  # every value that a cell can have
SIGNS = {WHITE: 1, BLACK: -1}
_CHASED = 42 + 29j  # a piece that a pawn attacks
_HARRIED = 31 + 19j  # one that a lesser piece attacks
_LOOSE = 3 + 20j  # a pawn or piece under attack with no pawn to guard it
_SIEGE = (0, 0, 2, 20, 36, 50, 68, 86, 112, 140, 170, 200)  # by attacks on tiles beside the king


def keeping(wanted: Callable[[int], object], value: int | None = None) -> bytes:
    """A table for `bytes.translate` that empties the other cells."""
    return bytes((value or cell) if cell and wanted(cell) else 0 for cell in range(256))


_OCCUPIED = keeping(bool, 1)
_SKELETON = keeping(lambda cell: cell & KIND in (PAWN, KING))
_OFFICERS = {
    WHITE: keeping(lambda cell: PAWN < cell & KIND < KING and not cell & BLACK, 1),
    BLACK: keeping(lambda cell: PAWN < cell & KIND < KING and cell & BLACK, 1),
}
_MAJORS = {
    WHITE: keeping(lambda cell: cell in (ROOK, QUEEN), 1),
    BLACK: keeping(lambda cell: cell in (ROOK | BLACK, QUEEN | BLACK), 1),
}


def tile_set(tiles: Iterable[int]) -> int:
    return sum(1 << 8 * tile for tile in set(tiles))


class _Camp(NamedTuple):
    """What one side's pieces must reckon with, given the pawns and kings."""

    colour: int
    guarded: int  # by enemy pawns
    open: int  # not guarded, and free of its own pawns and king
    siege: int  # the enemy king and the tiles beside it


class Terrain(ABC):
    worth: Mapping[int, complex]  # by kind
    freedom: Mapping[int, complex]  # by kind, for each tile that it can go to

    def __init__(self, movement: Movement, tiles: int) -> None:
        """`tiles` counts those of both geometries. Pieces beyond this one's have no moves."""
        self.movement = movement
        self._lines = {
            cell: [*lines, *[()] * (tiles - len(lines))] for cell, lines in movement.attacks.items()
        }
        self._spans = {
            cell: [tile_set(stop.tile for line in lines for stop in line) for lines in by_tile]
            for cell, by_tile in self._lines.items()
        }
        self._tiles = range(tiles)
        self._reach = lru_cache(5_000_000 // tiles)(self._find_reach)
        self._skeleton = lru_cache(2_000_000 // tiles)(self._find_skeleton)
        self.steps = cache(self._find_steps)  # the king's moves from a tile to each other

    @abstractmethod
    def placement(self, cell: int, tile: int) -> complex:
        """What the tile adds to the piece's worth, for its owner."""

    def structure(self, skeleton: bytes, colour: int) -> complex:
        """What one side's pawns and king add by how they stand together."""
        return 0

    @cached_property
    def table(self) -> list[list[complex]]:
        """By cell and tile, for the owner."""
        return [
            [self.worth[cell & KIND] + self.placement(cell, tile) for tile in self._tiles]
            if cell in self._lines
            else [0j] * len(self._tiles)
            for cell in CELLS
        ]

    def _find_steps(self, start: int) -> dict[int, int]:
        frontier, steps = [start], {start: 0}
        for tile in frontier:
            for (stop,) in self._lines[KING][tile]:
                if stop.tile not in steps:
                    steps[stop.tile] = steps[tile] + 1
                    frontier.append(stop.tile)
        return steps

    def _find_reach(self, cell: int, tile: int, blockers: int) -> int:
        reach = 0
        for line in self._lines[cell][tile]:
            for stop in line:
                reach |= 1 << 8 * stop.tile
                if blockers >> 8 * stop.tile & 1:
                    break
        return reach

    def _find_skeleton(self, skeleton: bytes) -> tuple[complex, list[_Camp]]:
        worth = self.structure(skeleton, WHITE) - self.structure(skeleton, BLACK)
        guards, held, around = ({WHITE: 0, BLACK: 0} for _ in range(3))
        for tile, cell in enumerate(skeleton):
            if cell:
                colour = cell & BLACK
                worth += SIGNS[colour] * self.table[cell][tile]
                held[colour] |= 1 << 8 * tile
                if cell & KIND == PAWN:
                    guards[colour] |= self._spans[cell][tile]
                else:
                    around[colour] = self._spans[cell][tile] | 1 << 8 * tile
        return worth, [
            _Camp(ours, guards[theirs], ~(guards[theirs] | held[ours]), around[theirs])
            for ours, theirs in ((WHITE, BLACK), (BLACK, WHITE))
        ]

    def assess(self, cells: bytes) -> complex:
        """For White."""
        total, camps = self._skeleton(cells.translate(_SKELETON))
        occupied = int.from_bytes(cells.translate(_OCCUPIED), "little")
        table, spans, freedom, reach_of = self.table, self._spans, self.freedom, self._reach
        for colour, guarded, open_tiles, siege in camps:
            officers = cells.translate(_OFFICERS[colour])
            own = int.from_bytes(officers, "little")
            worth, free = -_CHASED * (own & guarded).bit_count(), open_tiles & ~own
            tile, attacks, covered, by_minors = -1, 0, 0, 0
            while (tile := officers.find(1, tile + 1)) >= 0:
                cell = cells[tile]
                reach = reach_of(cell & KIND, tile, occupied & spans[cell][tile])
                worth += table[cell][tile] + freedom[cell & KIND] * (reach & free).bit_count()
                attacks += (reach & siege).bit_count()
                covered |= reach
                if cell & KIND <= BISHOP:
                    by_minors |= reach
            majors = int.from_bytes(cells.translate(_MAJORS[colour ^ BLACK]), "little")
            worth += _HARRIED * (by_minors & majors).bit_count()
            worth += _LOOSE * (covered & occupied & free).bit_count()
            worth += _SIEGE[min(attacks, len(_SIEGE) - 1)]
            total += -worth if colour else worth
        return total
