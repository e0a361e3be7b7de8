"""What a side stands to lose when the next ring falls, given the turns that it has to get off."""

from collections.abc import Sequence
from functools import cache, lru_cache

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.modifiers import ModifierTerm
from rules.modifiers.fall import plies_to_fall, stage_of
from rules.orthodox.cells import BLACK, KIND
from rules.position import Move
from rules.two_boards.boards import BOARDS_KEPT, Boards
from rules.two_boards.position import TwoBoardPosition

_VALUES = {PAWN: 80, KNIGHT: 240, BISHOP: 320, ROOK: 420, QUEEN: 900}
_KING_VALUES = {4: 700, 3: 900, 2: 1500}  # by the outermost ring: there is ever less room to run
# By the outermost ring, then by the king's. One in the centre keeps the other out.
_KING_PLACE = {4: (90, 80, 50, 25, 0), 3: (260, 200, 80, 0, 0), 2: (520, 260, 0, 0, 0)}
_CAREFUL_PLIES = 4  # so near a fall, quiet moves decide
_KING_LOST = 4000
_ORDER = {kind: place for place, kind in enumerate((KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN))}
# The share of its value that a piece has lost, by the turns to spare once it has been brought in.
_AT_RISK = 0.5, 0.4, 0.32, 0.26, 0.21, 0.17, 0.14, 0.11, 0.09, 0.07, 0.06, 0.05, 0.04, 0.03, 0.02
_STILL_OF_USE = 0.04  # the share that a piece beyond saving keeps, for each turn that it has left
_NO_WAY = 99


class _FallingRing:
    """The ring that falls next, on one of the two boards."""

    def __init__(self, boards: Boards, is_flat: bool) -> None:
        ring, doomed = stage_of(boards.board)
        self._table = (boards.flat.generator if is_flat else boards.curved).table
        self._movement, self._king_value = self._table.movement, _KING_VALUES[ring]
        self._tiles = sorted(boards.numbers[tile] for tile in doomed)
        self._is_doomed = [name in doomed for name in boards.names]
        self.king_places = [_KING_PLACE[ring][boards.board.rings[name]] for name in boards.names]
        self._ways_in = cache(self._find_ways_in)

    def _find_ways_in(self, cell: int, tile: int) -> tuple[int, list[tuple[int, ...]]]:
        """The moves that it needs on an empty board, and if one is enough, each route's stops."""
        if tile >= len(self._movement.names):
            return (_NO_WAY if cell & KIND == PAWN else 2), []  # a shadow waits for a shift
        rays = self._movement.pushes if cell & KIND == PAWN else self._movement.attacks
        ways = []
        for ray in rays[cell][tile]:
            stops = tuple(stop.tile for stop in ray)
            if safe := [number for number, at in enumerate(stops) if not self._is_doomed[at]]:
                ways.append(stops[: safe[0] + 1])
        return 1 if ways else _NO_WAY if cell & KIND == PAWN else 2, ways

    def _moves_needed(self, cells: bytes, tile: int) -> int:
        cell = cells[tile]
        least, ways = self._ways_in(cell, tile)
        for *passed, end in ways:
            if cells[end] and (cells[end] & BLACK == cell & BLACK or cell & KIND == PAWN):
                continue
            if any(cells[at] for at in passed):
                continue
            if cell & KIND != KING or not self._table.attackers_in(cells, end, ~cell & BLACK):
                return 1
        return max(least, 2)

    def losses(self, cells: bytes, colour: int, turns: int) -> float:
        """The king is brought in first, and then the rest by value."""
        doomed = [at for at in self._tiles if cells[at] and cells[at] & BLACK == colour]
        losses, spare = 0.0, turns
        for tile in sorted(doomed, key=lambda at: _ORDER[cells[at] & KIND]):
            kind, needed = cells[tile] & KIND, self._moves_needed(cells, tile)
            if needed <= spare:
                spare -= needed
                value = self._king_value if kind == KING else _VALUES[kind]
                losses += value * _AT_RISK[min(spare, len(_AT_RISK) - 1)] * (3 + needed) / 4
            elif kind == KING:
                losses += _KING_LOST
            else:
                losses += _VALUES[kind] * (1 - _STILL_OF_USE * min(turns, 10))
        return losses

    def risk(self, cell: int, tile: int, turns: int) -> float:
        """A quick guess at what one piece loses by standing there, with so many turns left."""
        if not self._is_doomed[tile]:
            return 0
        value = self._king_value if cell & KIND == KING else _VALUES[cell & KIND]
        return value * (_AT_RISK[min(turns, len(_AT_RISK)) - 1] if turns else 1)


_ring = lru_cache(BOARDS_KEPT)(_FallingRing)


class FallTerm(ModifierTerm):
    plays_for_mate = False

    def score(self, position: TwoBoardPosition, modifier: object) -> float:
        ring, cells = _ring(position.boards, position.is_flat), position.cells
        left, us, them = plies_to_fall(position), position.colour, position.colour ^ BLACK
        ours = ring.king_places[cells.index(KING | us)] - ring.losses(cells, us, (left + 1) // 2)
        theirs = ring.king_places[cells.index(KING | them)] - ring.losses(cells, them, left // 2)
        return ours - theirs

    def add_gains(
        self, position: TwoBoardPosition, modifier: object, moves: Sequence[Move], to: list[int]
    ) -> None:
        ring, numbers = _ring(position.boards, position.is_flat), position.numbers
        turns = (plies_to_fall(position) - 1) // 2  # that are left after this one
        for number, move in enumerate(moves):
            if not move.word:
                origin, target = numbers[move.origin], numbers[move.target]
                cell = position.cells[origin]
                to[number] += round(ring.risk(cell, origin, turns) - ring.risk(cell, target, turns))

    def may_win_next(self, position: TwoBoardPosition, modifier: object) -> bool:
        return False  # near a fall the search passes over no move

    def is_sharp(self, position: TwoBoardPosition, modifier: object) -> bool:
        return plies_to_fall(position) <= _CAREFUL_PLIES
