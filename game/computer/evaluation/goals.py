"""Where a promotion wins, a pawn is worth more the fewer moves it needs."""

from functools import lru_cache

from chess import PAWN

from game.computer.evaluation.modifiers import ModifierTerm
from game.computer.evaluation.orthodox import Army
from rules.board import Step, far_rank
from rules.modifiers.home import Home
from rules.orthodox.cells import BLACK, HEADING, KIND, TILES_IN, side_of
from rules.two_boards.boards import BOARDS_KEPT, Boards
from rules.two_boards.position import TwoBoardPosition

_NEARNESS = 0, 420, 210, 110, 60, 35, 20  # by the steps that are left
_OTHER_BOARD = 0.6  # how much its way counts on the board that is not live
_AT_HAND = 1500


class _Nearness(dict[tuple[int, int], tuple[int, int]]):
    """By a pawn's cell and tile, its bonus on the curved board and on the flat one."""

    def __init__(self, boards: Boards) -> None:
        self._boards = boards

    def __missing__(self, pawn: tuple[int, int]) -> tuple[int, int]:
        board, side, tile = self._boards.board, side_of(pawn[0]), self._boards.names[pawn[1]]
        (_, *steps), promotes = board.pushes(side, Step(tile, pawn[0] // HEADING))
        ranks = abs(int(min(far_rank(side, board.holes))[1]) - int(tile[1])) * (tile[0] != "z")
        curved, flat = (min(left, len(_NEARNESS) - 1) for left in (len(steps) * promotes, ranks))
        self[pawn] = _NEARNESS[curved], _NEARNESS[flat]
        return self[pawn]


_nearness = lru_cache(BOARDS_KEPT)(_Nearness)


class HomeTerm(ModifierTerm):
    def score(self, position: TwoBoardPosition, modifier: Home) -> float:
        sides, cells, is_flat = modifier.sides, position.cells, position.is_flat
        if position.turn in sides and any(
            it.promotion for it in position.captures_and_promotions()
        ):
            return _AT_HAND
        nearness, score = _nearness(position.boards), 0.0
        for tile in TILES_IN[position.ours | position.theirs]:
            if (cell := cells[tile]) & KIND == PAWN and side_of(cell) in sides:
                bonuses = nearness[cell, tile]
                bonus = max(bonuses[is_flat], _OTHER_BOARD * bonuses[not is_flat])
                score += bonus if cell & BLACK == position.colour else -bonus
        return score

    def can_win(self, army: Army) -> bool:
        return bool(army.pawns)
