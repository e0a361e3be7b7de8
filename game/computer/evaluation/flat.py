"""The orthodox pieces on the flat board."""

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.terrain import Terrain, keeping
from rules.orthodox.cells import BLACK, HEADING, KIND
from rules.orthodox.flat import flat_movement

_WORTH = {KING: 0, PAWN: 62 + 88j, KNIGHT: 303 + 286j, BISHOP: 321 + 294j}
_WORTH |= {ROOK: 420 + 492j, QUEEN: 934 + 936j}
_FREEDOM = {KNIGHT: 6, BISHOP: 5 + 2j, ROOK: 5 + 1j, QUEEN: 1}
# What a piece loses while it is out of play.
_SHADOW = {KING: 0, PAWN: 16 + 33j, KNIGHT: 76 + 89j, BISHOP: 74 + 83j}
_SHADOW |= {ROOK: 135 + 150j, QUEEN: 272 + 279j}
_INWARD = (0, 1, 2, 3, 3, 2, 1, 0)
# For each step in from the edges.
_CENTRAL = {KNIGHT: 6 + 9j, BISHOP: -1 + 5j, ROOK: 7, QUEEN: -1 + 10j, KING: 13j}
_AT_HOME = {KNIGHT: -4, BISHOP: -21 + 7j, ROOK: 8, QUEEN: -1 - 11j}
_SEVENTH, _ROOK_FILE = 20, 2 - 2j
# By rank, counted from the piece's own side.
_PAWN_RANK = (0, 0, -3 - 6j, -5 - 2j, 7 + 7j, 23 + 29j, 30 + 48j, 0)
_PAWN_CENTRE = (0, -6 + 8j, -1 + 2j, 9 - 6j, 11 - 9j, 6 - 12j, 0, 0)  # for a step beyond b or g
_PASSED = (0, 6j, -5 + 18j, -2 + 29j, 19 + 52j, 31 + 80j, 55 + 108j, 0)
_KING_RANK = (0, -30 + 5j, -45, -70, -83, -92, -100, -100)
_KING_FILE = (23 + 4j, 34 + 2j, 22 - 4j, -20 - 6j, 3 - 4j, -18, 26 + 3j, 21)
_DOUBLED, _ISOLATED, _CONNECTED = 5 + 15j, 13 + 3j, 7 + 8j
_SHELTER = (-27, 0, -4, -10)  # for a file by the king: no pawn, or one this many ranks ahead
_PLAIN = bytes(cell % HEADING for cell in keeping(bool))


def _rank(square: int, colour: int) -> int:
    return 7 - square // 8 if colour else square // 8


class FlatTerrain(Terrain):
    def __init__(self, tiles: int) -> None:
        super().__init__(flat_movement(), tiles)
        self.worth, self.freedom = _WORTH, _FREEDOM

    def placement(self, cell: int, tile: int) -> complex:
        kind = cell & KIND
        if tile >= len(chess.SQUARES):
            return -_SHADOW[kind]
        file, rank = tile % 8, _rank(tile, cell & BLACK)
        if kind == PAWN:
            return _PAWN_RANK[rank] + _PAWN_CENTRE[rank] * max(0, _INWARD[file] - 1)
        worth = _CENTRAL[kind] * (_INWARD[file] + _INWARD[rank] - 3)
        if kind == KING:
            return worth + _KING_FILE[file] + _KING_RANK[rank]
        if kind == ROOK:
            worth += _ROOK_FILE * _INWARD[file] + _SEVENTH * (rank == 6)
        return worth + _AT_HOME[kind] * (rank == 0)

    def structure(self, skeleton: bytes, colour: int) -> complex:
        squares = skeleton[: len(chess.SQUARES)].translate(_PLAIN)
        ours, theirs = ([list[int]() for _ in range(10)] for _ in range(2))  # ranks, by file + 1
        pawns = [square for square, cell in enumerate(squares) if cell & KIND == PAWN]
        for square in pawns:
            files = ours if squares[square] & BLACK == colour else theirs
            files[square % 8 + 1].append(_rank(square, colour))
        king, enemy = squares.find(KING | colour), squares.find(KING | colour ^ BLACK)
        worth = 0j
        for square in pawns:
            if squares[square] & BLACK != colour:
                continue
            file, rank = square % 8 + 1, _rank(square, colour)
            if rank < max(ours[file]):
                worth -= _DOUBLED
            elif rank >= max(theirs[file - 1] + theirs[file] + theirs[file + 1], default=0):
                worth += _PASSED[rank]
                if min(king, enemy) >= 0 and 2 < rank < 7:  # the nearer king escorts or stops it
                    ahead = self.steps(square + (-8 if colour else 8))
                    worth += (rank - 2) * (5j * ahead[enemy] - 3j * ahead[king])
            if not (beside := ours[file - 1] + ours[file + 1]):
                worth -= _ISOLATED
            elif rank in beside or rank - 1 in beside:
                worth += _CONNECTED * rank / 2
        if king >= 0:
            rank, middle = _rank(king, colour), min(max(king % 8, 1), 6) + 1
            for ranks in ours[middle - 1 : middle + 2]:
                gap = min((max(1, each - rank) for each in ranks if each >= rank), default=0)
                worth += _SHELTER[min(gap, 3)]
        return worth
