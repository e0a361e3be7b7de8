"""The Chess Two family, where a shield is a large part of a piece's value."""

from collections.abc import Sequence
from operator import getitem

from game.computer.evaluation.evaluator import Evaluator
from rules.chess_two.attacks import attackers, pieces_of
from rules.chess_two.board import (
    AROUND,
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
    NO_FLAGS,
    PASSABLE,
    PAWN,
    QUEEN,
    ROOK,
    SHIELD,
    SIZE,
    SQUARES,
    TOAD,
    WHITE,
    beside,
)
from rules.chess_two.life_and_death import Note, after_crossing
from rules.chess_two.position import ChessTwoPosition
from rules.chess_two.state import ActionType, State, relative_rank
from rules.position import PASS, Move

_VALUES = {PAWN: 75, KNIGHT: 210, BISHOP: 250, ROOK: 380, QUEEN: 850, TOAD: 270, FOOL: 220, KING: 0}
_SHIELD_SHARE, _DORMANT_SHARE = 0.45, 0.3  # of the piece's value
_CENTRAL = {PAWN: 1, KNIGHT: 7, BISHOP: 3, ROOK: 1, QUEEN: 2, TOAD: 8, FOOL: 5, KING: -5}
_PAWN_RANK = (0, 0, 0, 2, 8, 16, 28, 50, 90, 170, 0)
_ON_THE_FRAME = 12  # where a piece cannot attack
_LIFE_OR_DEATH = 60  # to the side whose half it is in
_WINNING = 600
_CELLS = range(2 * MOVED)


def _steps_apart(one: int, other: int) -> int:
    return max(abs(one % SIZE - other % SIZE), abs(one // SIZE - other // SIZE))


def _distance_from_edges(square: int) -> int:
    return sum(min(each, SIZE - 1 - each) for each in divmod(square, SIZE))


class ChessTwoEvaluator(Evaluator[ChessTwoPosition]):
    def __init__(self, position: ChessTwoPosition) -> None:
        self._frame = position.state.rules.frame
        # By square and cell, for White.
        self._table = [[self._value(square, cell) for cell in _CELLS] for square in SQUARES]

    def _value(self, square: int, cell: int) -> int:
        if cell in (LIFE, DEATH):
            return _LIFE_OR_DEATH * (1 if square < len(SQUARES) // 2 else -1)
        if (kind := cell & KIND) not in _VALUES:
            return 0
        on_frame = square in self._frame
        shield = (_DORMANT_SHARE if on_frame else _SHIELD_SHARE) * bool(cell & SHIELD)
        value = _VALUES[kind] * (1 + shield) + _CENTRAL[kind] * _distance_from_edges(square)
        value += _PAWN_RANK[relative_rank(cell & BLACK, square)] * (kind == PAWN)
        value -= _ON_THE_FRAME * (on_frame and kind != KING)
        return round(-value if cell & BLACK else value)

    def score(self, position: ChessTwoPosition) -> int:
        state = position.state
        lead: int = sum(map(getitem, self._table, state.cells))
        if abs(lead) > _WINNING:
            lead += (
                self._mating_bonus(state, WHITE) if lead > 0 else -self._mating_bonus(state, BLACK)
            )
        return -lead if state.colour else lead

    def _mating_bonus(self, state: State, hunter: int) -> int:
        """Close in on the king, and keep it from the middle, where it has most room."""
        prey = state.find(KING | hunter ^ BLACK)
        kinds = ((square, state.cells[square] & KIND) for square in pieces_of(state, hunter))
        near = sum(
            4 * (SIZE - _steps_apart(square, prey)) for square, kind in kinds if kind != PAWN
        )
        return near + 15 * (8 - _distance_from_edges(prey)) + 6 * (8 - len(beside(prey, AROUND)))

    def gains(self, position: ChessTwoPosition, moves: Sequence[Move]) -> list[int]:
        state, table, gains = position.state, self._table, []
        cells, notes = state.cells, list[Note]()
        for move in moves:
            action = position.action(move)
            type_, origin, target = action.type, action.origin, action.target
            end, path = action.end, action.path
            gain = 0
            if type_ is not ActionType.PASS:
                cell = (
                    after_crossing(state, cells[origin], path, False, notes)
                    if path
                    else cells[origin]
                )
                if cell and move.promotion:
                    cell = LETTERS.index(move.promotion) | cell & BLACK
                gain = (
                    table[end][cell] * (cells[end] != DEATH or end == origin)
                    - table[origin][cells[origin]]
                )
            if type_ in (ActionType.BLOW, ActionType.KILL):
                gain -= table[target][cells[target]]
            elif type_ in (ActionType.BREAK, ActionType.HEAL):
                gain += table[target][cells[target] ^ SHIELD] - table[target][cells[target]]
            gains.append(-gain if state.colour else gain)
        return gains

    def candidate_moves(self, position: ChessTwoPosition, *, at_root: bool = False) -> list[Move]:
        """Steps of Life and Death are weighed only as this turn's second action, or in check."""
        actions = position.actions
        if position.in_check() or (at_root and not position.state.piece_slot_free):
            return list(actions)
        if PASS in actions:
            return [PASS]
        moves = [move for move, each in actions.items() if each.type is not ActionType.STEP]
        return moves or list(actions)

    def loses_exchange(self, position: ChessTwoPosition, move: Move) -> bool:
        """A bare piece that lands where it can be struck, for something worth less."""
        state, action = position.state, position.action(move)
        cell, victim = state.cells[action.origin], state.cells[action.target]
        if (
            cell & SHIELD
            or PASSABLE & {cell, victim}
            or _VALUES[cell & KIND] <= _VALUES[victim & KIND]
        ):
            return move.promotion not in ("", "q")
        return bool(attackers(state, action.end, state.colour ^ BLACK))

    def is_endgame(self, position: ChessTwoPosition) -> bool:
        return position.state.cells.count(0) > len(SQUARES) - 12

    def is_dead_draw(self, position: ChessTwoPosition) -> bool:
        """Kings, with Life and Death and at most one minor piece, cannot mate."""
        plain = position.state.cells.translate(NO_FLAGS)
        rest = [cell & KIND for cell in plain if cell not in PASSABLE and cell & KIND != KING]
        return position.state.rules.checkmate and rest in ([], [KNIGHT], [BISHOP])
