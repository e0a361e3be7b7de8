"""The value of the orthodox pieces on the curved board.

On the empty patch a knight averages 2.4 moves, a bishop 6.2 and a rook 6.5.
"""

from collections.abc import Iterator

from chess import KING, PAWN, PIECE_NAMES

from game.computer.evaluation.board_evaluator import (
    BoardEvaluator,
    Term,
    Weights,
    capped,
    load_weights,
)
from rules.curvature.curved_movement import CurvedBoard
from rules.curvature.tiling import NAMES, NUMBERS
from rules.orthodox.cells import BLACK, HEADING, KIND, TileSet


class CurvedBoardEvaluator(BoardEvaluator):
    def __init__(self, board: CurvedBoard, weights: Weights | None = None) -> None:
        super().__init__(board.attack_table, len(NAMES), weights or load_weights("curved"))
        self._tiling = board.tiling

    def placement(self, cell: int, tile: int) -> Iterator[Term]:
        kind, colour, weights = cell & KIND, cell & BLACK, self.weights
        name, steps_out = PIECE_NAMES[kind], self.king_distances(NUMBERS["z0"]).get(tile, 0)
        yield weights[f"{name}, for each step from the centre"][0], steps_out - 2
        yield weights[f"{name} outside its own half"][0], self._tiling.halves[tile] != colour
        if kind != PAWN:
            scope = self.moves_from(kind, tile) - self.mean_moves(kind)
            yield weights[f"{name}, for each move on an empty board"][0], scope
            return
        (_, *steps), promotes = self._tiling.pushes(colour, tile, cell // HEADING)
        if promotes:
            yield capped(weights["pawn, by its steps to promote"], len(steps)), 1
        else:
            yield weights["pawn facing a dead end" if steps else "pawn at the rim"][0], 1

    def king_and_pawns(
        self, colour: int, ours: TileSet, theirs: TileSet, king: int, enemy_king: int
    ) -> Iterator[Term]:
        yield (
            self.weights["own pawn beside the king"][0],
            (self.span(KING, king) & ours).bit_count(),
        )
