"""A game with modifiers: the plain game's score, and a term for each modifier."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from chess import KING

from game.computer.evaluation.evaluator import Evaluator
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator, checking_tiles
from rules.modifiers.checks import TO_WIN, Checks
from rules.modifiers.hill import hill_of
from rules.orthodox.cells import BLACK, KIND, TILES_IN, each_tile
from rules.orthodox.modified_position import ModifiedPosition
from rules.orthodox.move_generator import AttackTable
from rules.position import Move, opponent
from rules.two_boards.boards import BOARDS_KEPT
from rules.two_boards.position import TwoBoardPosition

_WON = 5000


class ModifierTerm:
    """What a modifier adds to the score. Each method is given the modifier in its present state.

    As it stands, it serves for a modifier that has no term: it adds nothing, and if the modifier
    can end the game, it keeps the search from passing over any move on the word of the score.
    """

    values_checks = False  # itself, so that they need no other bonus
    plays_for_mate = True  # so trading when ahead, and hunting the king, are still right
    changes_exchanges = False  # so that playing out the captures on a tile proves nothing

    def __init__(self, start: Any) -> None:
        self._can_end = bool(start.endings)

    def score(self, position: Any, modifier: Any) -> float:
        """In hundredths of a pawn, for the side to move."""
        return 0

    def add_gains(self, position: Any, modifier: Any, moves: Sequence[Move], to: list[int]) -> None:
        """Add a quick guess at how each move changes this term."""

    def may_win_next(self, position: Any, modifier: Any) -> bool:
        """Whether a move might win here though it seems to lose the piece."""
        return self._can_end

    def is_sharp(self, position: Any, modifier: Any) -> bool:
        """Whether a quiet move may change far more than `add_gains` guesses."""
        return self._can_end

    def can_win(self, army: Army) -> bool:
        return self._can_end


class ModifiedEvaluator(Evaluator[ModifiedPosition]):
    """It takes over the plain evaluator. No score is guessed, since any step may win."""

    def __init__(
        self, plain: OrthodoxEvaluator[Any], terms: Sequence[ModifierTerm], start: ModifiedPosition
    ) -> None:
        self._plain, self._terms = plain, tuple(enumerate(terms))
        self._counts_exchanges = not any(term.changes_exchanges for term in terms)
        plain.plays_for_mate = all(term.plays_for_mate for term in terms)
        plain.other_wins = [term.can_win for term in terms]
        plain.check_gain *= not any(term.values_checks for term in terms)

    def score(self, position: ModifiedPosition) -> int:
        if ending := position.ending:
            return 0 if not ending.winner else _WON if ending.winner == position.turn else -_WON
        added = 0.0
        for number, term in self._terms:
            added += term.score(position, position.modifiers[number])
        return self._plain.score(position) + round(added)

    def gains(self, position: ModifiedPosition, moves: Sequence[Move]) -> list[int]:
        gains = self._plain.gains(position, moves)
        for number, term in self._terms:
            term.add_gains(position, position.modifiers[number], moves, gains)
        return gains

    def loses_exchange(self, position: ModifiedPosition, move: Move) -> bool:
        if not (self._counts_exchanges and self._plain.loses_exchange(position, move)):
            return False
        for number, term in self._terms:
            if term.may_win_next(position, position.modifiers[number]):
                return not position.after(move).ending
        return True

    def is_endgame(self, position: ModifiedPosition) -> bool:
        for number, term in self._terms:
            if term.is_sharp(position, position.modifiers[number]):
                return True
        return self._plain.is_endgame(position)

    def is_dead_draw(self, position: ModifiedPosition) -> bool:
        return self._plain.is_dead_draw(position)


_GIVEN = 0, 170, 520, 3000  # by the number of checks
# For the side to move, if it has a check: many cost the piece, but the third wins even so.
_AT_HAND = 40, 110, 1500, 0
_GUESSED = 90, 200, 2000, 0  # what a checking move is taken to gain


class ChecksTerm(ModifierTerm):
    """The checks given, and the check that could be given next."""

    values_checks = True

    def score(self, position: ModifiedPosition, modifier: Checks) -> float:
        ours, theirs = modifier.by(position.turn), modifier.by(opponent(position.turn))
        return _GIVEN[ours] - _GIVEN[theirs] + (_AT_HAND[ours] if _has_check(position) else 0)

    def add_gains(
        self, position: ModifiedPosition, modifier: Checks, moves: Sequence[Move], to: list[int]
    ) -> None:
        bonus, cells = _GUESSED[modifier.by(position.turn)], position.cells
        checking, numbers = checking_tiles(position), position.numbers
        for number, move in enumerate(moves):
            if move.word:
                to[number] += bonus * _shift_checks(position)
            elif checking[cells[numbers[move.origin]] & KIND] >> numbers[move.target] & 1:
                to[number] += bonus

    def may_win_next(self, position: ModifiedPosition, modifier: Checks) -> bool:
        return modifier.by(position.turn) == TO_WIN - 1

    def is_sharp(self, position: ModifiedPosition, modifier: Checks) -> bool:
        return False

    def can_win(self, army: Army) -> bool:
        return bool(army.pawns or army.pieces)


def _has_check(position: ModifiedPosition) -> bool:
    """By a piece or a shift. It takes no account of pins, pawns or discovered checks."""
    table, cells = position.generator.table, position.cells
    checking = checking_tiles(position)
    free, occupied = ~position.ours, position.ours | position.theirs
    for origin in TILES_IN[position.ours]:
        cell = cells[origin]
        if table.attacks(cell, origin, occupied) & checking[cell & KIND] & free:
            return True
    return (
        isinstance(position, TwoBoardPosition) and _shift_checks(position) and position.can_shift()
    )


def _shift_checks(position: ModifiedPosition) -> bool:
    assert isinstance(position, TwoBoardPosition)
    return position.is_attacked_after_shift(position.colour ^ BLACK)


_CLIMB = 2000, 340, 150, 55, 15, 0  # by a king's steps from the hill
_STEP_AT_HAND = 1500


@lru_cache(BOARDS_KEPT)
def _climb(table: AttackTable, hill: tuple[int, ...]) -> dict[int, int]:
    """What a king has for standing on each tile of a board."""
    worth: dict[int, int] = {}
    ring = {tile for tile in hill if table.tiles >> tile & 1}
    for bonus in _CLIMB:
        worth |= dict.fromkeys(ring, bonus)
        ring = {to for tile in ring for to in each_tile(table.reach(KING, tile).span)} - {*worth}
    return worth


class HillTerm(ModifierTerm):
    """How near each king is to the hill on the live board, and whether one can step onto it."""

    def score(self, position: ModifiedPosition, modifier: object) -> float:
        table, cells, enemy = position.generator.table, position.cells, position.colour ^ BLACK
        hill, king = hill_of(position), cells.index(KING | position.colour)
        worth, reach = (
            _climb(table.plain, tuple(hill)),
            table.reach(cells[king], king).span & ~position.ours,
        )
        if any(reach >> to & 1 and not table.attackers_in(cells, to, enemy) for to in hill):
            return _STEP_AT_HAND
        return worth.get(king, 0) - worth.get(cells.index(KING | enemy), 0)

    def add_gains(
        self, position: ModifiedPosition, modifier: object, moves: Sequence[Move], to: list[int]
    ) -> None:
        worth, numbers = (
            _climb(position.generator.table.plain, (*hill_of(position),)),
            position.numbers,
        )
        king = position.cells.index(KING | position.colour)
        for number, move in enumerate(moves):
            if numbers.get(move.origin) == king:
                to[number] += worth.get(numbers[move.target], 0) - worth.get(king, 0)

    def may_win_next(self, position: ModifiedPosition, modifier: object) -> bool:
        return False  # a king's move never loses the piece

    def is_sharp(self, position: ModifiedPosition, modifier: object) -> bool:
        """While the other king is a step away, only a move that keeps it off will do."""
        worth = _climb(position.generator.table.plain, (*hill_of(position),))
        return worth.get(position.cells.index(KING | position.colour ^ BLACK)) == _CLIMB[1]
