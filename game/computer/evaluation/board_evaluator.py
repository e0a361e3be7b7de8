"""How the orthodox pieces stand on one board: their places, mobility and attack on the king.

A set of tiles is an int with a byte for each, since `int.from_bytes` makes one from the cells at
once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache

from chess import BISHOP, KING, PAWN, QUEEN, ROOK

from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.movement import Movement

Score = tuple[float, float]  # in the middlegame, and in the endgame
Term = tuple[Score, float]  # a weight, and how many times it applies
# What the pawns and kings mean for one side's pieces: its colour, the tiles that enemy pawns guard,
# the other tiles that its own pawns and king leave free, and the enemy king's zone.
_PawnCover = tuple[int, int, int, int]

_ATTACKED_BY_PAWN = -42, -29  # for each such piece of its own
_MINOR_ATTACKS_MAJOR = 31, 19
_ATTACKS_LOOSE = 3, 20  # for each enemy pawn or piece that it attacks and no pawn guards
_KING_ATTACK = (0, 0, 2, 20, 36, 50, 68, 86, 112, 140, 170, 200)  # by attacks on the king's zone


def total(terms: Iterable[Term]) -> Score:
    middlegame = endgame = 0.0
    for (early, late), times in terms:
        middlegame += early * times
        endgame += late * times
    return middlegame, endgame


def _filter_table(wanted: Callable[[int], object], value: int | None = None) -> bytes:
    """A table for `bytes.translate` that empties the other cells."""
    return bytes((value or cell) if cell and wanted(cell) else 0 for cell in range(256))


def _mask(colour: int, kinds: range) -> bytes:
    return _filter_table(lambda cell: cell & KIND in kinds and cell & BLACK == colour, 1)


_OCCUPIED = _filter_table(bool, 1)
_PAWNS_AND_KINGS = _filter_table(lambda cell: cell & KIND in (PAWN, KING))
_PIECES = {colour: _mask(colour, range(PAWN + 1, KING)) for colour in (WHITE, BLACK)}
_MAJORS = {colour: _mask(colour, range(ROOK, QUEEN + 1)) for colour in (WHITE, BLACK)}


def occupied_tiles(cells: bytes) -> int:
    return int.from_bytes(cells.translate(_OCCUPIED), "little")


class BoardEvaluator(ABC):
    values: Mapping[int, Score]  # by kind
    mobility: Mapping[int, Score]  # by kind, for each tile that it can go to

    def __init__(self, movement: Movement, tiles: int) -> None:
        """`tiles` counts those of both geometries. Pieces beyond this one's have no moves."""
        self._rays = {
            cell: [*rays, *[()] * (tiles - len(rays))] for cell, rays in movement.attacks.items()
        }
        self._spans = {  # by cell and tile: the set of tiles attacked on an empty board
            cell: [sum(1 << 8 * stop.tile for ray in rays for stop in ray) for rays in by_tile]
            for cell, by_tile in self._rays.items()
        }
        self._tiles = range(tiles)
        self._attacks = lru_cache(5_000_000 // tiles)(self._find_attacks)
        self._pawns_and_kings = lru_cache(2_000_000 // tiles)(self._judge_pawns_and_kings)
        self.king_distances = cache(self._find_king_distances)
        self.mean_moves = cache(self._find_mean_moves)

    @abstractmethod
    def placement(self, cell: int, tile: int) -> Iterable[Term]:
        """What the tile adds to the piece's value, for its owner."""

    def pawn_structure(self, pawns_and_kings: bytes, colour: int) -> Iterable[Term]:
        """What one side's pawns and king add by how they stand together."""
        return ()

    @cached_property
    def table(self) -> dict[int, list[Score]]:
        """By cell and tile, for the owner."""
        return {cell: [self._value_on(cell, tile) for tile in self._tiles] for cell in self._rays}

    def _value_on(self, cell: int, tile: int) -> Score:
        return total([*self.placement(cell, tile), (self.values[cell & KIND], 1)])

    @cached_property
    def averaged_table(self) -> dict[int, list[int]]:
        """The table with its two phases averaged."""
        return {cell: [round(sum(each) / 2) for each in row] for cell, row in self.table.items()}

    def moves_from(self, kind: int, tile: int) -> int:
        """On an empty board."""
        return self._spans[kind][tile].bit_count()

    def _find_mean_moves(self, kind: int) -> float:
        return sum(self.moves_from(kind, tile) for tile in self._tiles) / len(self._tiles)

    def _find_king_distances(self, start: int) -> dict[int, int]:
        frontier, steps = [start], {start: 0}
        for tile in frontier:
            for (stop,) in self._rays[KING][tile]:
                if stop.tile not in steps:
                    steps[stop.tile] = steps[tile] + 1
                    frontier.append(stop.tile)
        return steps

    def _find_attacks(self, kind: int, tile: int, blockers: int) -> int:
        attacks = 0
        for ray in self._rays[kind][tile]:
            for stop in ray:
                attacks |= 1 << 8 * stop.tile
                if blockers >> 8 * stop.tile & 1:
                    break
        return attacks

    def attacks(self, cell: int, tile: int, occupied: int) -> int:
        """The set of tiles that a piece would attack from there."""
        return self._attacks(cell, tile, occupied & self._spans[cell][tile])

    def _judge_pawns_and_kings(self, cells: bytes) -> tuple[Score, list[_PawnCover]]:
        white, black = (total(self.pawn_structure(cells, colour)) for colour in (WHITE, BLACK))
        terms = [(white, 1), (black, -1)]
        guards, held, zones = ({WHITE: 0, BLACK: 0} for _ in range(3))
        for tile, cell in enumerate(cells):
            if cell:
                colour = cell & BLACK
                terms.append((self.table[cell][tile], -1 if colour else 1))
                held[colour] |= 1 << 8 * tile
                if cell & KIND == PAWN:
                    guards[colour] |= self._spans[cell][tile]
                else:
                    zones[colour] = self._spans[cell][tile] | 1 << 8 * tile
        return total(terms), [
            (ours, guards[theirs], ~(guards[theirs] | held[ours]), zones[theirs])
            for ours, theirs in ((WHITE, BLACK), (BLACK, WHITE))
        ]

    def score(self, cells: bytes) -> Score:
        """For White. It adds the two phases by hand, since `total` is too slow for every piece."""
        (middlegame, endgame), covers = self._pawns_and_kings(cells.translate(_PAWNS_AND_KINGS))
        occupied = int.from_bytes(cells.translate(_OCCUPIED), "little")
        table, spans, mobility, attacks_of = self.table, self._spans, self.mobility, self._attacks
        for colour, guarded, open_tiles, king_zone in covers:
            pieces = cells.translate(_PIECES[colour])
            own = int.from_bytes(pieces, "little")
            free, early, late = open_tiles & ~own, 0.0, 0.0
            tile, king_attacks, covered, by_minors = -1, 0, 0, 0
            while (tile := pieces.find(1, tile + 1)) >= 0:
                cell = cells[tile]
                kind = cell & KIND
                attacks = attacks_of(kind, tile, occupied & spans[cell][tile])
                value, per_move = table[cell][tile], mobility[kind]
                moves = (attacks & free).bit_count()
                early += value[0] + per_move[0] * moves
                late += value[1] + per_move[1] * moves
                king_attacks += (attacks & king_zone).bit_count()
                covered |= attacks
                if kind <= BISHOP:
                    by_minors |= attacks
            majors = int.from_bytes(cells.translate(_MAJORS[colour ^ BLACK]), "little")
            for weight, tiles in (
                (_ATTACKED_BY_PAWN, own & guarded),
                (_MINOR_ATTACKS_MAJOR, by_minors & majors),
                (_ATTACKS_LOOSE, covered & occupied & free),
            ):
                if tiles:
                    early += weight[0] * tiles.bit_count()
                    late += weight[1] * tiles.bit_count()
            early += _KING_ATTACK[min(king_attacks, len(_KING_ATTACK) - 1)]
            middlegame += -early if colour else early
            endgame += -late if colour else late
        return middlegame, endgame
