"""Three-check: Curvature's score, the checks given, and the check that could be given next."""

import math
from collections.abc import Sequence

from chess import BISHOP, KING, PAWN, QUEEN, ROOK

from game.computer.evaluation.curvature import CurvatureEvaluator
from game.computer.evaluation.orthodox import Army
from rules.curvature.position import CurvaturePosition
from rules.orthodox.cells import BLACK, KIND
from rules.orthodox.tile_sets import TileSet, tiles_in
from rules.position import Move, opponent
from rules.three_check.position import ThreeCheckPosition

_GIVEN = 0, 170, 520, 3000  # by the number of checks
# For the side to move, if it has a check: many cost the piece, but the third wins even so.
_AT_HAND = 40, 110, 1500, 0
_GUESSED = 90, 200, 2000, 0  # what a checking move is taken to gain


class ThreeCheckEvaluator(CurvatureEvaluator[ThreeCheckPosition]):
    quiet_gain = guess_error = math.inf  # a check can win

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
            elif checking.get(position.cell(move.origin), 0) >> numbers[move.target] & 1:
                gains[number] += bonus
        return gains

    def loses_exchange(self, position: ThreeCheckPosition, move: Move) -> bool:
        return super().loses_exchange(position, move) and not position.after(move).is_over

    def _checking_tiles(self, position: ThreeCheckPosition) -> dict[int, TileSet]:
        """For each of the mover's cells, the tiles from which it would give check."""
        table, colour = position.generator.table, position.colour
        king, occupied = (
            position.cells.index(KING | colour ^ BLACK),
            position.ours | position.theirs,
        )
        tiles = {kind | colour: table.attacks(kind, king, occupied) for kind in (ROOK, BISHOP)}
        tiles[QUEEN | colour] = tiles[ROOK | colour] | tiles[BISHOP | colour]
        return table.leaps_to(king, colour) | tiles | {KING | colour: 0}

    def _has_check(self, position: ThreeCheckPosition) -> bool:
        """By a piece or a shift. It takes no account of pins, pawns or discovered checks."""
        table, cells, checking = (
            position.generator.table,
            position.cells,
            self._checking_tiles(position),
        )
        free, occupied = ~position.ours, position.ours | position.theirs
        for origin in tiles_in(position.ours):
            cell = cells[origin]
            if (
                cell & KIND != PAWN
                and table.attacks(cell, origin, occupied) & checking[cell] & free
            ):
                return True
        return _shift_checks(position) and position.can_shift()

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Any piece can give checks."""
        return bool(army.pawns or army.pieces)


def _shift_checks(position: CurvaturePosition) -> bool:
    return position.is_attacked_after_shift(position.colour ^ BLACK)
