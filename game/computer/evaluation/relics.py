"""A game with relics. The search plays their moves exactly, and the terms say what they are worth.

The plain score goes on judging the pieces as if they had no relics.
"""

from collections.abc import Sequence
from typing import Any

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.evaluator import CAPTURE_GAIN
from game.computer.evaluation.modifiers import ModifiedEvaluator, ModifierTerm
from rules.modifiers.relics import RELICS
from rules.modifiers.relics.relic import Relic
from rules.orthodox.cells import BLACK, COLOURS, KIND, NO_HEADINGS, TILES_IN
from rules.position import Move, Side, opponent
from rules.relics.position import RelicPosition
from rules.two_boards.boards import ANCHORS

# What a relic adds to each piece of its holder's, to each of its shadows, and while it is unspent.
_PIECES: dict[str, dict[int, int]] = {
    "double_vision": {KNIGHT: 90, BISHOP: 90},
    "switchback": {ROOK: 130},
    "ricochet": {BISHOP: 90},
    "seam": {ROOK: 25, BISHOP: 60, QUEEN: 60},
    "vault": {ROOK: 90, BISHOP: 50},
    "sidestep": {PAWN: 15},
    "spears": {PAWN: 35},
    "march": {PAWN: 30},
    "bodyguard": {PAWN: 15},
    "chrysalis": {PAWN: 50},
    "hydra": {PAWN: 150},
}
_SHADOWS: dict[str, dict[int, int]] = {
    "solid_shadows": dict.fromkeys((PAWN, KNIGHT, BISHOP, ROOK, QUEEN), 45),
}
_UNSPENT = {"free_shift": 70, "sinkhole": 150, "afterlife": 200}
_CHANGING_EXCHANGES = "bodyguard", "solid_shadows", "afterlife", "hydra", "tide"
_PAWN_GAIN = 100


class RelicTerm(ModifierTerm):
    def __init__(self, start: Relic) -> None:
        super().__init__(start)
        name = start.option.name
        self._pieces, self._shadows = _PIECES.get(name, {}), _SHADOWS.get(name, {})
        self._unspent, self.changes_exchanges = _UNSPENT.get(name, 0), name in _CHANGING_EXCHANGES

    def score(self, position: RelicPosition, modifier: Relic) -> float:
        cells, mover = position.cells.translate(NO_HEADINGS), position.turn
        return self._worth(cells, modifier, mover) - self._worth(cells, modifier, opponent(mover))

    def _worth(self, cells: bytes, relic: Relic, side: Side) -> int:
        if not relic.is_ready(side):
            return 0
        worth, colour = self._unspent, COLOURS[side]
        for kind, bonus in self._pieces.items():
            worth += bonus * cells.count(kind | colour)
        for kind, bonus in self._shadows.items():
            worth += bonus * cells.count(kind | colour, ANCHORS)
        return worth


class _TideTerm(RelicTerm):
    def is_sharp(self, position: RelicPosition, modifier: Relic) -> bool:
        """Within a move or two any quiet move may come with a shift."""
        return True


RELIC_TERMS = {each.option.name: RelicTerm for each in RELICS} | {"tide": _TideTerm}


class RelicEvaluator(ModifiedEvaluator):
    def gains(self, position: Any, moves: Sequence[Move]) -> list[int]:
        """The plain guess knows neither a relic's checks nor that a drop leaves the king be."""
        gains, cells, numbers = super().gains(position, moves), position.cells, position.numbers
        attacks, occupied = position.generator.table.attacks, position.ours | position.theirs
        king, may_drop = cells.index(KING | position.colour ^ BLACK), bool(position.drops)
        for number, move in enumerate(moves):
            if move.word:
                continue
            origin, target = numbers[move.origin], numbers[move.target]
            if may_drop and position.is_drop(move):
                gains[number] = _PAWN_GAIN if cells[target] else 0
            elif attacks(cells[origin], target, occupied ^ 1 << origin) >> king & 1:
                gains[number] = max(gains[number], CAPTURE_GAIN - 1)
        return gains

    def candidate_moves(self, position: Any, *, at_root: bool = False) -> list[Move]:
        """Deeper in, a tile is dropped only to meet a check, or to harm a pawn or the king."""
        moves = super().candidate_moves(position, at_root=at_root)
        if at_root or not position.drops or position.in_check():
            return moves
        cells, movement, wanted = position.cells, position.movement, 0
        for tile in TILES_IN[position.theirs]:
            if (kind := cells[tile] & KIND) == KING:
                wanted |= position.generator.table.reach(cells[tile], tile).span
            elif kind == PAWN:
                wanted |= 1 << tile
        idle = {move for move in position.drops if not wanted >> movement.numbers[move.target] & 1}
        return [move for move in moves if move not in idle] or moves

    def loses_exchange(self, position: Any, move: Move) -> bool:
        return not position.is_drop(move) and super().loses_exchange(position, move)
