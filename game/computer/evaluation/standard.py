"""Orthodox chess."""

from functools import cache

from chess import KNIGHT, SQUARES

from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.network import load_network
from game.computer.evaluation.orthodox import REMEMBERED_SCORES, TEMPO, Army, OrthodoxEvaluator
from game.computer.evaluation.scorer import WeighedBoards
from rules.orthodox.cells import Lookup
from rules.orthodox.position import ChessPosition


@cache
def _flat_board() -> WeighedBoards:
    return WeighedBoards((FlatBoardEvaluator(len(SQUARES)), 1))


class StandardEvaluator(OrthodoxEvaluator[ChessPosition]):
    def __init__(self, _: ChessPosition) -> None:
        self._boards = _flat_board()
        super().__init__(self._boards)

    def boards(self, position: ChessPosition) -> WeighedBoards:
        return self._boards

    def score(self, position: ChessPosition) -> int:
        score = self._score_of_pieces(position)
        if position.halfmoves <= 30:
            return score
        return round(score * (1 - (position.halfmoves - 30) / 140))  # the fiftieth move nears

    def _score_of_pieces(self, position: ChessPosition) -> int:
        return super().score(position)

    def can_mate(self, army: Army, enemy: Army) -> bool:
        two_knights = army.pieces == (KNIGHT, KNIGHT)
        return bool(army.pawns) or (army.force - enemy.force > 3 and not two_knights)

    def is_dead_draw(self, position: ChessPosition) -> bool:
        return super().is_dead_draw(position) and len(position.pieces()) <= 4


class NetworkEvaluator(StandardEvaluator):
    """It judges better than the weights do. They still guess what each move gains."""

    guess_error = 100

    def __init__(self, position: ChessPosition) -> None:
        super().__init__(position)
        network = load_network()
        self._scores: Lookup[tuple[bytes, int], float] = Lookup(
            lambda key: network.score(*key), REMEMBERED_SCORES
        )

    def _score_of_pieces(self, position: ChessPosition) -> int:
        lead = self._scores[position.cells, position.colour] - TEMPO
        white_lead = -lead if position.colour else lead
        return self._prospects(position, self.material(position), white_lead)
