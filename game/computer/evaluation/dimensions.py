"""Any shape of board. A piece's value follows from how many moves it has there."""

from chess import BISHOP, KING, KNIGHT, PAWN, PIECE_NAMES, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import BoardEvaluator, Score, Term, load_weights
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator
from game.computer.evaluation.scorer import WeighedBoards
from rules.dimensions import DimensionsPosition
from rules.orthodox.box_board import FILE, BoxBoard
from rules.orthodox.cells import BLACK, KIND

# A base, and so much for each move on an empty board. On 8x8 these give the usual values.
_RATES = {KNIGHT: (190, 22), BISHOP: (130, 22), ROOK: (130, 26), QUEEN: (290, 27)}
_CENTRAL = {KNIGHT: (40, 40), BISHOP: (25, 25), ROOK: (0, 0), QUEEN: (10, 30), KING: (-50, 50)}
_PROMOTING = 120, 240  # divided by the steps that a pawn has to go


class BoxBoardEvaluator(BoardEvaluator):
    def __init__(self, board: BoxBoard) -> None:
        moves = range(len(board.names))
        mobility = {
            f"{PIECE_NAMES[kind]} mobility": [(2 * n, 2 * n) for n in moves] for kind in _RATES
        }
        weights = {**load_weights("flat"), **mobility}
        super().__init__(board.generator.table, len(board.names), weights)
        self._board = board

    def value(self, kind: int) -> Score:
        if kind not in _RATES:
            return (70, 80) if kind == PAWN else (0, 0)
        base, rate = _RATES[kind]
        value = base + rate * (self.mean_moves(kind) or 1)
        return value, value

    def placement(self, cell: int, tile: int) -> list[Term]:
        kind, board = cell & KIND, self._board
        if kind != PAWN:
            scope = self.moves_from(kind, tile) / (self.mean_moves(kind) or 1)
            return [(_CENTRAL[kind], scope - 1)]
        here = board.coordinates[tile]
        goal = board.coordinates[board.home(cell & BLACK ^ BLACK, here[FILE])]
        return [(_PROMOTING, 1 / max(1, sum(abs(b - a) for a, b in zip(here, goal, strict=True))))]


class BoxEvaluator(OrthodoxEvaluator[DimensionsPosition]):
    def __init__(self, position: DimensionsPosition) -> None:
        self._boards = WeighedBoards((BoxBoardEvaluator(position.box), 1))
        super().__init__(self._boards)

    def boards(self, position: DimensionsPosition) -> WeighedBoards:
        return self._boards

    def can_mate(self, army: Army, enemy: Army) -> bool:
        return bool(army.pawns) or army.force > 3
