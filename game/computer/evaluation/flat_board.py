"""The value of the orthodox pieces on the flat board."""

from collections.abc import Iterator
from functools import cache, lru_cache

import chess
from chess import BB_ALL, BB_FILE_A, BB_FILE_H, BISHOP, KNIGHT, PIECE_NAMES, ROOK

from game.computer.evaluation.board_evaluator import (
    ANY_PIECE,
    BoardEvaluator,
    Posts,
    Score,
    Term,
    Weights,
    capped,
    load_weights,
    total,
)
from rules.orthodox.box_board import FLAT_ATTACKS
from rules.orthodox.cells import BLACK, KIND, TILES_IN, TileSet
from rules.orthodox.move_generator import AttackTable

_SQUARES = len(chess.SQUARES)


def _rank(square: int, colour: int) -> int:
    """Counted from the side's own end."""
    return 7 - square // 8 if colour else square // 8


def _forward(squares: TileSet, colour: int, ranks: int = 1) -> TileSet:
    return squares >> 8 * ranks if colour else squares << 8 * ranks & BB_ALL


def _beside(squares: TileSet) -> TileSet:
    return (squares & ~BB_FILE_A) >> 1 | (squares & ~BB_FILE_H) << 1


@lru_cache(4096)
def _ahead(squares: TileSet, colour: int) -> TileSet:
    """Every square in front of them."""
    for ranks in (1, 2, 4):
        squares |= _forward(squares, colour, ranks)
    return _forward(squares, colour)


@lru_cache(4096)
def _files(squares: TileSet) -> TileSet:
    return squares | _ahead(squares, 0) | _ahead(squares, BLACK)


@lru_cache(4096)
def _passed(colour: int, ours: TileSet, theirs: TileSet) -> TileSet:
    barred = _ahead(theirs, colour ^ BLACK)
    return ours & ~(barred | _beside(barred) | _ahead(ours, colour ^ BLACK))


@cache
def _before_king(king: int, colour: int) -> tuple[TileSet, ...]:
    """The three files around it, from its own rank forwards."""
    middle = min(max(king % 8, 1), 6)
    level = (1 << king - king % 8 + file for file in range(middle - 1, middle + 2))
    return tuple(square | _ahead(square, colour) for square in level)


class FlatBoardEvaluator(BoardEvaluator):
    def __init__(
        self, tiles: int, table: AttackTable = FLAT_ATTACKS, weights: Weights | None = None
    ) -> None:
        super().__init__(table, tiles, weights or load_weights("flat"))
        self._shelter = lru_cache(4096)(self._judge_shelter)

    def placement(self, cell: int, tile: int) -> list[Term]:
        name = PIECE_NAMES[cell & KIND]
        if tile >= _SQUARES:
            return [(self.weights[f"{name} as a shadow"][0], 1)]
        # The tables are written as White sees the board, with the eighth rank on top.
        seen = tile if cell & BLACK else chess.square_mirror(tile)
        return [(self.weights[f"{name} squares"][seen], 1)]

    def pawn_structure(self, colour: int, ours: TileSet, theirs: TileSet) -> Iterator[Term]:
        weights, helped = self.weights, _beside(ours | _ahead(ours, colour))
        yield weights["doubled pawn"][0], (ours & _ahead(ours, colour)).bit_count()
        unopposed = ours & ~helped & ~_ahead(theirs, colour ^ BLACK)
        yield weights["weak pawn on a half-open file"][0], unopposed.bit_count()
        for square in TILES_IN[ours & _beside(ours)]:
            yield weights["pawn abreast of another, by rank"][_rank(square, colour)], 1
        for square in TILES_IN[_passed(colour, ours, theirs)]:
            yield weights["passed pawn, by rank"][_rank(square, colour)], 1

    def king_and_pawns(
        self, colour: int, ours: TileSet, theirs: TileSet, king: int, enemy_king: int
    ) -> Iterator[Term]:
        weights = self.weights
        left, middle, right = _before_king(king, colour)
        zone = left | middle | right
        yield self._shelter(king, colour, ours & zone, theirs & zone), 1
        for square in TILES_IN[_passed(colour, ours, theirs)]:
            if 2 < (rank := _rank(square, colour)) < 7:  # the nearer king escorts or stops it
                steps = self.king_distances(square + (-8 if colour else 8))
                yield weights["own king's steps from a passed pawn"][rank - 3], steps[king]
                yield weights["enemy king's steps from a passed pawn"][rank - 3], steps[enemy_king]

    def _judge_shelter(self, king: int, colour: int, ours: TileSet, theirs: TileSet) -> Score:
        """By file: first with no pawn there, and then by how far ahead the nearest is."""
        terms = []
        for file in _before_king(king, colour):
            for name, pawns in (("king's shelter", ours), ("pawn storm", theirs)):
                gaps = (abs(square // 8 - king // 8) + 1 for square in TILES_IN[pawns & file])
                terms.append((capped(self.weights[name], min(gaps, default=0)), 1))
        return total(terms)

    def posts(self, colour: int, ours: TileSet, theirs: TileSet) -> Posts:
        weights, enemy = self.weights, colour ^ BLACK
        outposts = _beside(_forward(ours, colour)) & ~_beside(_ahead(theirs, enemy))
        blockades = _forward(_passed(enemy, theirs, ours), enemy)
        half_open = ~_files(ours)
        return (
            (ROOK, half_open, weights["rook with no own pawn on its file"][0]),
            (ROOK, half_open & ~_files(theirs), weights["rook on an open file"][0]),
            (KNIGHT, outposts, weights["knight on an outpost"][0]),
            (BISHOP, outposts, weights["bishop on an outpost"][0]),
            (ANY_PIECE, blockades, weights["piece that blocks a passed pawn"][0]),
        )
