"""Movement on three or more axes, where whole tables would take seconds to make.

A tile there has up to 728 rays, and a game looks at few tiles. So each entry waits until it is
asked for, and attackers are found from where the pieces stand, without any rays.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from operator import mul, sub
from typing import Any, NamedTuple

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.orthodox.cells import BLACK, TILES_IN, WHITE, TileSet, set_of
from rules.orthodox.move_generator import AttackTable
from rules.orthodox.movement import EntryT, Movement


class LazyTable(Sequence[EntryT]):
    def __init__(self, find: Callable[[int], EntryT], length: int) -> None:
        self._find, self._tiles = cache(find), range(length)

    def __len__(self) -> int:
        return len(self._tiles)

    def __getitem__(self, tile: Any) -> Any:
        return self._find(self._tiles[tile])


class _Line(NamedTuple):
    """What follows from the offset between two tiles."""

    pieces: frozenset[int]  # the cell values that attack along it
    steps: int  # 1 for a leap


@cache
def _attacking(kinds: tuple[int, ...], pawn: int, steps: int) -> _Line:
    pieces = {kind | colour for kind in kinds for colour in (WHITE, BLACK)}
    return _Line(frozenset(pieces | {pawn} - {0}), steps)


def _line_along(offset: Sequence[int]) -> _Line:
    lengths = sorted(abs(each) for each in offset if each)
    if not lengths or lengths[0] != lengths[-1]:
        return _attacking((KNIGHT,) * (lengths == [1, 2]), 0, 1)
    steps, pawn = lengths[0], 0
    if lengths == [1, 1] and offset[0]:  # one file aside, and one step forward or back
        pawn = PAWN | (WHITE if sum(offset[1:]) > 0 else BLACK)
    slider = ROOK if len(lengths) == 1 else BISHOP
    return _attacking((slider, QUEEN, *(KING,) * (steps == 1)), pawn, steps)


class BoxMovement(Movement):
    def _table(self, find: Callable[[int], EntryT]) -> Sequence[EntryT]:
        return LazyTable(find, len(self.names))

    def _leapers(self, colour: int) -> Sequence[list[tuple[int, int]]]:
        """In a box, a leap is the reverse of one that the other side's piece could make."""
        return self._table(
            lambda tile: [
                (stop.tile, kind | colour)
                for kind in (KNIGHT, KING, PAWN)
                for (stop,) in self.attacks[kind | colour ^ BLACK][tile]
            ]
        )


class BoxAttackTable(AttackTable):
    def __init__(self, movement: Movement, coordinates: Sequence[tuple[int, ...]]) -> None:
        super().__init__(movement)
        self._coordinates = coordinates
        # Numbered as on a board twice as long, so that each offset has a difference of its own.
        strides = tuple(accumulate((1, *(2 * last + 1 for last in coordinates[-1])), mul))
        self._spaced = [sum(map(mul, place, strides)) for place in coordinates]
        self._lines: dict[int, _Line] = {}

    def attackers(
        self, cells: Sequence[int], tile: int, colour: int, side: TileSet, occupied: TileSet
    ) -> dict[TileSet, int]:
        spaced, lines, end, found = self._spaced, self._lines, self._spaced[tile], {}
        for origin in TILES_IN[side]:
            pieces, steps = lines.get(end - spaced[origin]) or self._find_line(origin, tile)
            if cells[origin] in pieces:
                way = set_of(range(origin, tile, (tile - origin) // steps))
                if way & occupied == 1 << origin:
                    found[way] = origin
        return found

    def _find_line(self, origin: int, target: int) -> _Line:
        line = _line_along(tuple(map(sub, self._coordinates[target], self._coordinates[origin])))
        self._lines[self._spaced[target] - self._spaced[origin]] = line
        return line
