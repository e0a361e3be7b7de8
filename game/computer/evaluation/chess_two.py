"""The Chess Two family, where a shield is a large part of a piece's worth."""

from collections.abc import Sequence
from operator import getitem

from game.computer.evaluation.base import Evaluation
from rules.chess_two.attacks import attackers, pieces_of
from rules.chess_two.board import AROUND, SIDE, SQUARES, beside
from rules.chess_two.life_and_death import Note, crossed
from rules.chess_two.position import ChessTwoPosition
from rules.chess_two.state import (
    BISHOP,
    BLACK,
    DEATH,
    FOOL,
    KIND,
    KING,
    KNIGHT,
    LETTERS,
    LIFE,
    MOVED,
    PASSABLE,
    PAWN,
    PLAIN,
    QUEEN,
    ROOK,
    SHIELD,
    TOAD,
    WHITE,
    Deed,
    State,
    rank_for,
)
from rules.position import PASS, Move

_WORTH = {PAWN: 75, KNIGHT: 210, BISHOP: 250, ROOK: 380, QUEEN: 850, TOAD: 270, FOOL: 220, KING: 0}
_SHIELD_SHARE, _DORMANT_SHARE = 0.45, 0.3  # of the piece's worth
_CENTRAL = {PAWN: 1, KNIGHT: 7, BISHOP: 3, ROOK: 1, QUEEN: 2, TOAD: 8, FOOL: 5, KING: -5}
_PAWN_RANK = (0, 0, 0, 2, 8, 16, 28, 50, 90, 170, 0)
_ON_THE_FRAME = 12  # where a piece cannot attack
_LIFE_OR_DEATH = 60  # to the side whose half it is in
_WINNING = 600
_CELLS = range(2 * MOVED)


def _steps_apart(one: int, other: int) -> int:
    return max(abs(one % SIDE - other % SIDE), abs(one // SIDE - other // SIDE))


class ChessTwoEvaluation(Evaluation[ChessTwoPosition]):
    def __init__(self, position: ChessTwoPosition) -> None:
        self._frame = position.state.rules.frame
        # By square and cell, for White.
        self._table = [[self._worth(square, cell) for cell in _CELLS] for square in SQUARES]

    def _worth(self, square: int, cell: int) -> int:
        if cell in (LIFE, DEATH):
            return _LIFE_OR_DEATH * (1 if square < len(SQUARES) // 2 else -1)
        if (kind := cell & KIND) not in _WORTH:
            return 0
        framed = square in self._frame
        shield = (_DORMANT_SHARE if framed else _SHIELD_SHARE) * bool(cell & SHIELD)
        inward = sum(min(each, SIDE - 1 - each) for each in divmod(square, SIDE))
        worth = _WORTH[kind] * (1 + shield) + _CENTRAL[kind] * inward
        worth += _PAWN_RANK[rank_for(cell & BLACK, square)] * (kind == PAWN)
        worth -= _ON_THE_FRAME * (framed and kind != KING)
        return round(-worth if cell & BLACK else worth)

    def score(self, position: ChessTwoPosition) -> int:
        state = position.state
        lead: int = sum(map(getitem, self._table, state.cells))
        if abs(lead) > _WINNING:
            lead += self._hunt(state, WHITE) if lead > 0 else -self._hunt(state, BLACK)
        return -lead if state.colour else lead

    def _hunt(self, state: State, hunter: int) -> int:
        """Close in on the king, and keep it from the middle, where it has most room."""
        prey = state.find(KING | hunter ^ BLACK)
        kinds = ((square, state.cells[square] & KIND) for square in pieces_of(state, hunter))
        near = sum(
            4 * (SIDE - _steps_apart(square, prey)) for square, kind in kinds if kind != PAWN
        )
        inward = sum(min(each, SIDE - 1 - each) for each in divmod(prey, SIDE))
        return near + 15 * (8 - inward) + 6 * (8 - len(beside(prey, AROUND)))

    def gains(self, position: ChessTwoPosition, moves: Sequence[Move]) -> list[int]:
        state, table, gains = position.state, self._table, []
        cells, notes = state.cells, list[Note]()
        for move in moves:
            _, deed, origin, target, end, path = position.action(move)
            gain = 0
            if deed is not Deed.PASS:
                cell = crossed(state, cells[origin], path, False, notes) if path else cells[origin]
                if cell and move.promotion:
                    cell = LETTERS.index(move.promotion) | cell & BLACK
                gain = (
                    table[end][cell] * (cells[end] != DEATH or end == origin)
                    - table[origin][cells[origin]]
                )
            if deed in (Deed.BLOW, Deed.KILL):
                gain -= table[target][cells[target]]
            elif deed in (Deed.BREAK, Deed.HEAL):
                gain += table[target][cells[target] ^ SHIELD] - table[target][cells[target]]
            gains.append(-gain if state.colour else gain)
        return gains

    def worth_trying(self, position: ChessTwoPosition, *, first: bool = False) -> list[Move]:
        """Steps of Life and Death are weighed only as this turn's second action, or in check."""
        actions = position.actions
        if position.in_check() or (first and not position.state.standard_free):
            return list(actions)
        if PASS in actions:
            return [PASS]
        return [move for move, each in actions.items() if each.deed is not Deed.STEP] or list(
            actions
        )

    def is_rash(self, position: ChessTwoPosition, move: Move) -> bool:
        """A bare piece that lands where it can be struck, for something worth less."""
        state, action = position.state, position.action(move)
        cell, victim = state.cells[action.origin], state.cells[action.target]
        if (
            cell & SHIELD
            or PASSABLE & {cell, victim}
            or _WORTH[cell & KIND] <= _WORTH[victim & KIND]
        ):
            return move.promotion not in ("", "q")
        return bool(attackers(state, action.end, state.colour ^ BLACK))

    def is_ending(self, position: ChessTwoPosition) -> bool:
        return position.state.cells.count(0) > len(SQUARES) - 12

    def is_dead(self, position: ChessTwoPosition) -> bool:
        """Kings, with Life and Death and at most one minor piece, cannot mate."""
        plain = position.state.cells.translate(PLAIN)
        rest = [cell & KIND for cell in plain if cell not in PASSABLE and cell & KIND != KING]
        return position.state.rules.checkmate and rest in ([], [KNIGHT], [BISHOP])
