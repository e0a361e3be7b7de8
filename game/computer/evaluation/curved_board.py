"""The value of the orthodox pieces on the curved board."""

from collections.abc import Iterator

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import BoardEvaluator, Term
from rules.curvature.curved_movement import CurvedBoard
from rules.curvature.tiling import NAMES, NUMBERS
from rules.orthodox.cells import BLACK, HEADING, KIND

# On the empty patch a knight averages 2.4 moves, a bishop 6.2 and a rook 6.5.
_VALUES = {KING: (0, 0), PAWN: (77, 90), KNIGHT: (188, 155), BISHOP: (330, 342)}
_VALUES |= {ROOK: (354, 407), QUEEN: (856, 897)}
_MOBILITY = {KNIGHT: (6, 0), BISHOP: (4, 10), ROOK: (4, 5), QUEEN: (7, 0)}
# For each move that a piece would have from there on an empty board, beyond its average.
_SCOPE = {KNIGHT: (1, 10), BISHOP: (2, 0), ROOK: (1, 6), QUEEN: (0, 3), KING: (-3, 5)}
# By the steps that a pawn needs to promote.
_PROMOTING = (0, 0), (88, 188), (54, 127), (34, 71), (14, 39), (11, 27), (8, 8)
_DEAD_END, _AT_THE_RIM = (-13, -33), (-22, -39)
_KING_RING = 3, -16  # for each step from the centre
_KING_ABROAD = -36, 8  # outside its own half


class CurvedBoardEvaluator(BoardEvaluator):
    values, mobility = _VALUES, _MOBILITY

    def __init__(self, board: CurvedBoard) -> None:
        super().__init__(board.movement, len(NAMES))
        self._tiling = board.tiling

    def placement(self, cell: int, tile: int) -> Iterator[Term]:
        kind, colour = cell & KIND, cell & BLACK
        if kind == PAWN:
            (_, *steps), promotes = self._tiling.pushes(colour, tile, cell // HEADING)
            stuck = _DEAD_END if steps else _AT_THE_RIM
            yield _PROMOTING[min(len(steps), len(_PROMOTING) - 1)] if promotes else stuck, 1
        else:
            yield _SCOPE[kind], self.moves_from(kind, tile) - self.mean_moves(kind)
        if kind == KING:
            yield _KING_RING, self.king_distances(NUMBERS["z0"]).get(tile, 0)
            yield _KING_ABROAD, self._tiling.halves[tile] != colour
