"""What the orthodox pieces are worth on one board, by where they and the pawns stand.

The weights are stored by name. `tests/tools/fit_weights.py` fits and writes them.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from chess import KING, PIECE_NAMES

from rules.orthodox.cells import BLACK, KIND, WHITE, TileSet, each_tile
from rules.orthodox.move_generator import AttackTable

Score = tuple[float, float]  # in the middlegame, and in the endgame
Term = tuple[Score, float]  # a weight, and how many times it applies
# Some are tables, by rank or count. The rest have one entry.
Weights = Mapping[str, Sequence[Score]]


@cache
def load_weights(board: str) -> Weights:
    stored = json.loads(files(__package__).joinpath(f"{board}_weights.json").read_bytes())
    return {
        name: list(zip(phases["middlegame"], phases["endgame"], strict=True))
        for name, phases in stored.items()
    }


def total(terms: Iterable[Term]) -> Score:
    middlegame = endgame = 0.0
    for (early, late), times in terms:
        if times:
            middlegame += early * times
            endgame += late * times
    return middlegame, endgame


def capped(table: Sequence[Score], index: int) -> Score:
    """The last entry serves for all beyond it."""
    return table[min(index, len(table) - 1)]


Post = tuple[int, TileSet, Score]  # a kind of piece, some tiles, and what it gains on each of them
Posts = tuple[Post, ...]
ANY_PIECE = 0  # in place of a kind

_REMEMBERED_STRUCTURES = 2048


class BoardEvaluator(ABC):
    def __init__(self, attack_table: AttackTable, tiles: int, weights: Weights) -> None:
        """`tiles` counts those of both geometries. Pieces beyond this one's have no moves."""
        self.attack_table, self.tiles, self.weights = attack_table, range(tiles), weights
        self.structure = lru_cache(_REMEMBERED_STRUCTURES)(self._judge_structure)
        self.king_distances = cache(self._find_king_distances)
        self.mean_moves = cache(self._find_mean_moves)
        self.span = cache(self._find_span)

    @abstractmethod
    def placement(self, cell: int, tile: int) -> Iterable[Term]:
        """What the tile adds to the piece's value, for its owner."""

    def pawn_structure(self, colour: int, ours: TileSet, theirs: TileSet) -> Iterable[Term]:
        """What one side's pawns add by how they stand."""
        return ()

    def king_and_pawns(
        self, colour: int, ours: TileSet, theirs: TileSet, king: int, enemy_king: int
    ) -> Iterable[Term]:
        """What one side gains by where the kings stand among the pawns."""
        return ()

    def posts(self, colour: int, ours: TileSet, theirs: TileSet) -> Posts:
        """Where both sides' pawns make one side's pieces better."""
        return ()

    def value(self, kind: int) -> Score:
        return self.weights[f"{PIECE_NAMES[kind]} value"][0] if kind != KING else (0, 0)

    @cached_property
    def table(self) -> dict[int, list[Score]]:
        """By cell and tile, for the owner."""
        table = {}
        for cell in self.attack_table.movement.attacks:
            value = self.value(cell & KIND), 1
            table[cell] = [total([value, *self.placement(cell, tile)]) for tile in self.tiles]
        return table

    def _judge_structure(self, white: TileSet, black: TileSet) -> tuple[Score, Score, Posts, Posts]:
        return (
            total(self.pawn_structure(WHITE, white, black)),
            total(self.pawn_structure(BLACK, black, white)),
            self.posts(WHITE, white, black),
            self.posts(BLACK, black, white),
        )

    def _find_span(self, cell: int, tile: int) -> TileSet:
        """What it attacks on an empty board."""
        is_live = self.attack_table.tiles >> tile & 1
        return self.attack_table.reach(cell, tile).span if is_live else 0

    def moves_from(self, kind: int, tile: int) -> int:
        return self.span(kind, tile).bit_count()

    def _find_mean_moves(self, kind: int) -> float:
        return sum(self.moves_from(kind, tile) for tile in self.tiles) / len(self.tiles)

    def _find_king_distances(self, start: int) -> dict[int, int]:
        frontier, steps, seen = [start], {start: 0}, 1 << start
        for tile in frontier:
            for beside in each_tile(self.span(KING, tile) & ~seen):
                steps[beside], seen = steps[tile] + 1, seen | 1 << beside
                frontier.append(beside)
        return steps
