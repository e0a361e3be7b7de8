"""Three-check: Curvature's score, the checks given, and the check that could be given next."""

from collections.abc import Iterator, Sequence

from chess import BISHOP, KING, PAWN, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import occupied_tiles
from game.computer.evaluation.curvature import CurvatureEvaluator
from game.computer.evaluation.orthodox import Army
from rules.curvature.position import CurvaturePosition
from rules.orthodox.cells import BLACK, KIND
from rules.orthodox.flat_movement import FLAT_MOVEMENT
from rules.position import Move, opponent
from rules.three_check.position import ThreeCheckPosition

_GIVEN = 0, 170, 520, 3000  # by the number of checks
# For the side to move, if it has a check: many cost the piece, but the third wins even so.
_AT_HAND = 40, 110, 1500, 0
_GUESSED = 90, 200, 2000, 0  # what a checking move is taken to gain


class ThreeCheckEvaluator(CurvatureEvaluator[ThreeCheckPosition]):
    def score(self, position: ThreeCheckPosition) -> int:
        ours, theirs = (
            position.checks_by(side) for side in (position.turn, opponent(position.turn))
        )
        at_hand = _AT_HAND[ours] if self._has_check(position) else 0
        return super().score(position) + _GIVEN[ours] - _GIVEN[theirs] + at_hand

    def gains(self, position: ThreeCheckPosition, moves: Sequence[Move]) -> list[int]:
        gains, bonus = super().gains(position, moves), _GUESSED[position.checks_by(position.turn)]
        checking, numbers = self._checking_tiles(position), position.numbers
        for number, move in enumerate(moves):
            if move.word:
                gains[number] += bonus * _shift_checks(position)
            elif checking.get(position.cell(move.origin), 0) >> 8 * numbers[move.target] & 1:
                gains[number] += bonus
        return gains

    def is_losing_capture(self, position: ThreeCheckPosition, move: Move) -> bool:
        return super().is_losing_capture(position, move) and not position.after(move).is_over

    def _checking_tiles(self, position: ThreeCheckPosition) -> dict[int, int]:
        """For each of the mover's cells, the set of tiles from which it would give check."""
        board, colour, cells = self.live_board(position), position.colour, position.cells
        king, occupied = cells.index(KING | colour ^ BLACK), occupied_tiles(cells)
        tiles = {kind | colour: board.attacks(kind, king, occupied) for kind in (ROOK, BISHOP)}
        tiles[QUEEN | colour] = tiles[ROOK | colour] | tiles[BISHOP | colour]
        for origin, cell in position.movement.leapers[colour][king]:
            if cell & KIND != KING:
                tiles[cell] = tiles.get(cell, 0) | 1 << 8 * origin
        return tiles

    def _has_check(self, position: ThreeCheckPosition) -> bool:
        """By a piece or a shift. It takes no account of pins, pawns or discovered checks."""
        board, cells, colour = self.live_board(position), position.cells, position.colour
        occupied = occupied_tiles(cells)
        for cell, checking in self._checking_tiles(position).items():
            for origin in _tiles_of(cells, cell) if cell & KIND != PAWN else ():
                targets = board.attacks(cell, origin, occupied) & checking
                while targets:
                    target = targets.bit_length() // 8
                    if not cells[target] or cells[target] & BLACK != colour:
                        return True
                    targets ^= 1 << 8 * target
        return _shift_checks(position) and position.can_shift()

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Any piece can give checks."""
        return bool(army.pawns or army.pieces)


def _tiles_of(cells: bytes, cell: int) -> Iterator[int]:
    tile = -1
    while (tile := cells.find(cell, tile + 1)) >= 0:
        yield tile


def _shift_checks(position: CurvaturePosition) -> bool:
    other = position.curved.movement if position.is_flat else FLAT_MOVEMENT
    king = position.cells.index(KING | position.colour ^ BLACK)
    return king < len(other.names) and other.is_attacked(position.cells, king, position.colour)
