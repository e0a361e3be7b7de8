"""The value of the orthodox pieces on the flat board."""

from collections.abc import Iterator

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import BoardEvaluator, Term
from rules.orthodox.cells import BLACK, KIND, NO_HEADINGS
from rules.orthodox.flat_movement import FLAT_MOVEMENT
from rules.orthodox.movement import Movement

_VALUES = {KING: (0, 0), PAWN: (62, 88), KNIGHT: (303, 286), BISHOP: (321, 294)}
_VALUES |= {ROOK: (420, 492), QUEEN: (934, 936)}
_MOBILITY = {KNIGHT: (6, 0), BISHOP: (5, 2), ROOK: (5, 1), QUEEN: (1, 0)}
# What a piece loses while it is out of play.
_SHADOW = {KING: (0, 0), PAWN: (16, 33), KNIGHT: (76, 89), BISHOP: (74, 83)}
_SHADOW |= {ROOK: (135, 150), QUEEN: (272, 279)}
_INWARD = (0, 1, 2, 3, 3, 2, 1, 0)
# For each step in from the edges.
_CENTRAL = {KNIGHT: (6, 9), BISHOP: (-1, 5), ROOK: (7, 0), QUEEN: (-1, 10), KING: (0, 13)}
_AT_HOME = {KNIGHT: (-4, 0), BISHOP: (-21, 7), ROOK: (8, 0), QUEEN: (-1, -11)}
_SEVENTH, _ROOK_FILE = (20, 0), (2, -2)
# By rank, counted from the piece's own side. _PAWN_CENTRE is for each step beyond the b- or g-file.
_PAWN_RANK = (0, 0), (0, 0), (-3, -6), (-5, -2), (7, 7), (23, 29), (30, 48), (0, 0)
_PAWN_CENTRE = (0, 0), (-6, 8), (-1, 2), (9, -6), (11, -9), (6, -12), (0, 0), (0, 0)
_PASSED = (0, 0), (0, 6), (-5, 18), (-2, 29), (19, 52), (31, 80), (55, 108), (0, 0)
_KING_RANK = (0, 0), (-30, 5), (-45, 0), (-70, 0), (-83, 0), (-92, 0), (-100, 0), (-100, 0)
_KING_FILE = (23, 4), (34, 2), (22, -4), (-20, -6), (3, -4), (-18, 0), (26, 3), (21, 0)
_DOUBLED, _ISOLATED, _CONNECTED = (-5, -15), (-13, -3), (7, 8)
# For a file by the king: with no pawn, or with one this many ranks ahead.
_SHELTER = (-27, 0), (0, 0), (-4, 0), (-10, 0)


def _rank(square: int, colour: int) -> int:
    return 7 - square // 8 if colour else square // 8


class FlatBoardEvaluator(BoardEvaluator):
    values, mobility = _VALUES, _MOBILITY

    def __init__(self, tiles: int, movement: Movement = FLAT_MOVEMENT) -> None:
        super().__init__(movement, tiles)

    def placement(self, cell: int, tile: int) -> list[Term]:
        kind, file, rank = cell & KIND, tile % 8, _rank(tile, cell & BLACK)
        if tile >= len(chess.SQUARES):
            return [(_SHADOW[kind], -1)]
        if kind == PAWN:
            return [(_PAWN_RANK[rank], 1), (_PAWN_CENTRE[rank], max(0, _INWARD[file] - 1))]
        central = _CENTRAL[kind], _INWARD[file] + _INWARD[rank] - 3
        if kind == KING:
            return [central, (_KING_FILE[file], 1), (_KING_RANK[rank], 1)]
        rook = [(_ROOK_FILE, _INWARD[file]), (_SEVENTH, rank == 6)] if kind == ROOK else []
        return [central, *rook, (_AT_HOME[kind], rank == 0)]

    def pawn_structure(self, pawns_and_kings: bytes, colour: int) -> Iterator[Term]:
        squares = pawns_and_kings[: len(chess.SQUARES)].translate(NO_HEADINGS)
        ours, theirs = ([list[int]() for _ in range(10)] for _ in range(2))  # ranks, by file + 1
        pawns = [square for square, cell in enumerate(squares) if cell & KIND == PAWN]
        for square in pawns:
            files = ours if squares[square] & BLACK == colour else theirs
            files[square % 8 + 1].append(_rank(square, colour))
        king, enemy = squares.find(KING | colour), squares.find(KING | colour ^ BLACK)
        for square in pawns:
            if squares[square] & BLACK != colour:
                continue
            file, rank = square % 8 + 1, _rank(square, colour)
            if rank < max(ours[file]):
                yield _DOUBLED, 1
            elif rank >= max(theirs[file - 1] + theirs[file] + theirs[file + 1], default=0):
                yield _PASSED[rank], 1
                if min(king, enemy) >= 0 and 2 < rank < 7:  # the nearer king escorts or stops it
                    ahead = self.king_distances(square + (-8 if colour else 8))
                    yield (0, 5 * ahead[enemy] - 3 * ahead[king]), rank - 2
            if not (beside := ours[file - 1] + ours[file + 1]):
                yield _ISOLATED, 1
            elif rank in beside or rank - 1 in beside:
                yield _CONNECTED, rank / 2
        if king >= 0:
            rank, middle = _rank(king, colour), min(max(king % 8, 1), 6) + 1
            for ranks in ours[middle - 1 : middle + 2]:
                gap = min((max(1, each - rank) for each in ranks if each >= rank), default=0)
                yield _SHELTER[min(gap, 3)], 1
