"""Three-check: Curvature's score, the checks given, and the check that could be given next."""

import math
from collections.abc import Sequence

from game.computer.evaluation.curvature import CurvatureEvaluator
from game.computer.evaluation.orthodox import Army, checking_tiles
from rules.curvature.position import CurvaturePosition
from rules.orthodox.cells import BLACK, KIND, TILES_IN
from rules.position import Move, opponent
from rules.three_check.position import ThreeCheckPosition

_GIVEN = 0, 170, 520, 3000  # by the number of checks
# For the side to move, if it has a check: many cost the piece, but the third wins even so.
_AT_HAND = 40, 110, 1500, 0
_GUESSED = 90, 200, 2000, 0  # what a checking move is taken to gain


class ThreeCheckEvaluator(CurvatureEvaluator[ThreeCheckPosition]):
    quiet_gain = guess_error = math.inf  # a check can win
    check_gain = 0  # it has a bonus of its own

    def score(self, position: ThreeCheckPosition) -> int:
        ours, theirs = (
            position.checks_by(side) for side in (position.turn, opponent(position.turn))
        )
        at_hand = _AT_HAND[ours] if self._has_check(position) else 0
        return super().score(position) + _GIVEN[ours] - _GIVEN[theirs] + at_hand

    def gains(self, position: ThreeCheckPosition, moves: Sequence[Move]) -> list[int]:
        gains, bonus = super().gains(position, moves), _GUESSED[position.checks_by(position.turn)]
        checking, numbers = checking_tiles(position), position.numbers
        for number, move in enumerate(moves):
            if move.word:
                gains[number] += bonus * _shift_checks(position)
            elif checking[position.cell(move.origin) & KIND] >> numbers[move.target] & 1:
                gains[number] += bonus
        return gains

    def loses_exchange(self, position: ThreeCheckPosition, move: Move) -> bool:
        return super().loses_exchange(position, move) and not position.after(move).is_over

    def _has_check(self, position: ThreeCheckPosition) -> bool:
        """By a piece or a shift. It takes no account of pins, pawns or discovered checks."""
        table, cells = position.generator.table, position.cells
        checking = checking_tiles(position)
        free, occupied = ~position.ours, position.ours | position.theirs
        for origin in TILES_IN[position.ours]:
            cell = cells[origin]
            if table.attacks(cell, origin, occupied) & checking[cell & KIND] & free:
                return True
        return _shift_checks(position) and position.can_shift()

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Any piece can give checks."""
        return bool(army.pawns or army.pieces)


def _shift_checks(position: CurvaturePosition) -> bool:
    return position.is_attacked_after_shift(position.colour ^ BLACK)
