"""What the orthodox pieces are worth on one board, by where they and the pawns stand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from chess import KING, PIECE_NAMES

from game.computer.evaluation.weights import Score, Term, Weights, total
from rules.orthodox.attack_table import AttackTable
from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.tile_sets import TileSet, each_tile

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
