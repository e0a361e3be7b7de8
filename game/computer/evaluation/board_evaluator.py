"""Where the orthodox pieces stand on one board, and what that is worth.

A move changes only one or two of three groups: the pawns and kings, White's pieces and Black's.
So each group is judged apart and remembered, and most of a position's score is already known.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache

from chess import BISHOP, KING, KNIGHT, PAWN, PIECE_NAMES, ROOK

from game.computer.evaluation.activity import Activity, King, Pawns, Pieces, Post
from game.computer.evaluation.weights import Score, Term, Weights, capped, total
from rules.orthodox.attack_table import attack_table
from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.movement import Movement
from rules.orthodox.tile_sets import OF_COLOUR, TileSet, tiles_holding, tiles_in

_REMEMBERED = 600_000  # divided by the tiles, it is how many groups of each kind are kept


def _only(wanted: Callable[[int], bool]) -> bytes:
    """A table for `bytes.translate` that empties the other cells."""
    return bytes(cell if wanted(cell) else 0 for cell in range(256))


_PAWNS_AND_KINGS = _only(lambda cell: cell & KIND in (PAWN, KING))
_WHITE_PIECES = _only(lambda cell: PAWN < cell < KING)
_BLACK_PIECES = _only(lambda cell: PAWN < cell ^ BLACK < KING)
_PAWNS = {
    WHITE: _only(lambda cell: cell & (KIND | BLACK) == PAWN),
    BLACK: _only(lambda cell: cell & (KIND | BLACK) == PAWN | BLACK),
}

Groups = tuple[bytes, bytes, bytes]
Judged = tuple[Score, Pawns, Pawns, Pieces, Pieces]  # the score for White, and White's first


def groups_of(cells: bytes) -> Groups:
    return (
        cells.translate(_PAWNS_AND_KINGS),
        cells.translate(_WHITE_PIECES),
        cells.translate(_BLACK_PIECES),
    )


class BoardEvaluator(ABC):
    def __init__(self, movement: Movement, tiles: int, weights: Weights) -> None:
        """`tiles` counts those of both geometries. Pieces beyond this one's have no moves."""
        self.weights, self.attack_table = weights, attack_table(movement)
        self._movement, self._tiles = movement, range(tiles)
        self._chain = lru_cache(_REMEMBERED // tiles)(self._judge_chain)
        self._pawns_and_kings = lru_cache(_REMEMBERED // tiles)(self._judge_pawns_and_kings)
        self._pieces = lru_cache(_REMEMBERED // tiles)(self._judge_pieces)
        self._structure = lru_cache(_REMEMBERED // tiles)(self._judge_structure)
        self._king = cache(self._place_king)
        self.king_distances = cache(self._find_king_distances)
        self.mean_moves = cache(self._find_mean_moves)
        self.span = cache(self._find_span)

    @abstractmethod
    def placement(self, cell: int, tile: int) -> Iterable[Term]:
        """What the tile adds to the piece's value, for its owner."""

    def pawn_structure(self, colour: int, ours: TileSet, theirs: TileSet) -> Iterable[Term]:
        """What one side's pawns add by how they stand."""
        return ()

    def king_and_pawns(self, colour: int, ours: Pawns, theirs: Pawns) -> Iterable[Term]:
        """What one side gains by where the kings stand among the pawns."""
        return ()

    def posts(self, colour: int, ours: TileSet, theirs: TileSet) -> tuple[Post, ...]:
        """Where both sides' pawns make one side's pieces better or worse."""
        return ()

    def value(self, kind: int) -> Score:
        return self.weights[f"{PIECE_NAMES[kind]} value"][0] if kind != KING else (0, 0)

    @cached_property
    def table(self) -> dict[int, list[Score]]:
        """By cell and tile, for the owner."""
        return {
            cell: [
                total([*self.placement(cell, tile), (self.value(cell & KIND), 1)])
                for tile in self._tiles
            ]
            for cell in self._movement.attacks
        }

    @cached_property
    def activity(self) -> Activity:
        return Activity(self.weights)

    @cached_property
    def _mobility(self) -> dict[int, list[Score]]:
        """By kind, and by the moves that it has."""
        tables = {
            kind: self.weights[f"{PIECE_NAMES[kind]} mobility"] for kind in range(KNIGHT, KING)
        }
        return {kind: [capped(each, n) for n in self._tiles] for kind, each in tables.items()}

    def _find_span(self, cell: int, tile: int) -> TileSet:
        """What it attacks on an empty board."""
        is_live = tile < len(self._movement.names)
        return self.attack_table.attacks(cell, tile, 0) if is_live else 0

    def moves_from(self, kind: int, tile: int) -> int:
        return self.span(kind, tile).bit_count()

    def _find_mean_moves(self, kind: int) -> float:
        return sum(self.moves_from(kind, tile) for tile in self._tiles) / len(self._tiles)

    def _find_king_distances(self, start: int) -> dict[int, int]:
        frontier, steps = [start], {start: 0}
        for tile in frontier:
            for beside in tiles_in(self.span(KING, tile)):
                if beside not in steps:
                    steps[beside] = steps[tile] + 1
                    frontier.append(beside)
        return steps

    def judge(self, groups: Groups) -> Judged:
        (middlegame, endgame), white_pawns, black_pawns = self._pawns_and_kings(groups[0])
        white, black = self._pieces(groups[1], WHITE), self._pieces(groups[2], BLACK)
        middlegame += white.score[0] - black.score[0]
        endgame += white.score[1] - black.score[1]
        return (middlegame, endgame), white_pawns, black_pawns, white, black

    def _judge_pieces(self, cells: bytes, colour: int) -> Pieces:
        tiles, table, attacks = (
            tiles_holding(cells, OF_COLOUR[colour]),
            self.table,
            self.attack_table,
        )
        live, of_kind, movers, terms = tiles & attacks.tiles, [0] * KING, [], list[Term]()
        for tile in tiles_in(tiles):
            terms.append((table[cells[tile]][tile], 1))
            if live >> tile & 1:
                kind = cells[tile] & KIND
                of_kind[kind] |= 1 << tile
                movers.append((kind, *attacks.reach(kind, tile), self._mobility[kind]))
        of_kind[0], kinds = live, bytes(sorted(cells.translate(None, b"\0")))
        terms.append((self.weights["bishop pair"][0], kinds.count(BISHOP | colour) > 1))
        return Pieces(total(terms), kinds, live, of_kind, movers)

    def _judge_chain(self, cells: bytes, colour: int) -> tuple[Score, int, TileSet, TileSet]:
        """One side's pawns: their score and number, the live ones, and what those guard."""
        tiles, guarded = tiles_holding(cells, OF_COLOUR[colour]), 0
        for tile in tiles_in(tiles):
            guarded |= self.span(cells[tile], tile)
        terms = [(self.table[cells[tile]][tile], 1) for tile in tiles_in(tiles)]
        terms.append((self.weights["pawn guarded by a pawn"][0], (tiles & guarded).bit_count()))
        return total(terms), tiles.bit_count(), tiles & self.attack_table.tiles, guarded

    def _judge_structure(
        self, colour: int, ours: TileSet, theirs: TileSet
    ) -> tuple[Score, tuple[Post, ...]]:
        return total(self.pawn_structure(colour, ours, theirs)), self.posts(colour, ours, theirs)

    def _place_king(self, tile: int, colour: int) -> King:
        table, enemy = self.attack_table, colour ^ BLACK
        if not table.tiles >> tile & 1:
            return King(tile, 0, 0, 0, (0, lambda _: 0), (0, lambda _: 0))
        knights = table.leaps_to(tile, enemy)[KNIGHT | enemy]
        lines = table.reach(BISHOP, tile), table.reach(ROOK, tile)
        return King(tile, 1 << tile, self.span(KING, tile), knights, *lines)

    def _judge_pawns_and_kings(self, cells: bytes) -> tuple[Score, Pawns, Pawns]:
        chains = {side: self._chain(cells.translate(_PAWNS[side]), side) for side in _PAWNS}
        sides, terms = [], list[Term]()
        for colour, (score, count, tiles, guarded) in chains.items():
            king, sign = cells.index(KING | colour), -1 if colour else 1
            structure, posts = self._structure(colour, tiles, chains[colour ^ BLACK][2])
            terms += (score, sign), (structure, sign), (self.table[KING | colour][king], sign)
            sides.append(Pawns(count, tiles, guarded, posts, self._king(king, colour)))
        white, black = sides
        terms.append((total(self.king_and_pawns(WHITE, white, black)), 1))
        terms.append((total(self.king_and_pawns(BLACK, black, white)), -1))
        return total(terms), white, black
