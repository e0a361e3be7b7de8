"""What a side stands to lose when the next ring falls, given the turns that it has to get off."""

from functools import cache

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.collapse.position import CollapsePosition
from rules.collapse.stages import Stage
from rules.curvature.tiling import NAMES, NUMBERS
from rules.orthodox.cells import BLACK, KIND
from rules.orthodox.move_generator import AttackTable
from rules.position import Side

_VALUES = {PAWN: 80, KNIGHT: 240, BISHOP: 320, ROOK: 420, QUEEN: 900}
_KING_VALUES = 700, 900, 1500  # by the falls so far: there is ever less room to run to
_KING_LOST = 4000
_ORDER = {kind: place for place, kind in enumerate((KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN))}
# The share of its value that a piece has lost, by the turns to spare once it has been brought in.
_AT_RISK = 0.5, 0.4, 0.32, 0.26, 0.21, 0.17, 0.14, 0.11, 0.09, 0.07, 0.06, 0.05, 0.04, 0.03, 0.02
_STILL_OF_USE = 0.04  # the share that a piece beyond saving keeps, for each turn that it has left
_NO_WAY = 99


class FallingRing:
    """The doomed ring of one stage, on one board."""

    def __init__(self, stage: Stage, table: AttackTable) -> None:
        self._table, self._movement = table, table.movement
        self._king_value = _KING_VALUES[stage.falls]
        self._tiles = sorted(NUMBERS[tile] for tile in stage.doomed)
        self._is_doomed = [name in stage.doomed for name in NAMES]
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

    def losses(self, position: CollapsePosition, side: Side) -> dict[int, float]:
        """By tile. The king is brought in first, and then the rest by value."""
        cells, colour = position.cells, BLACK * (side == "black")
        spare = turns = position.turns_to_fall(side)
        doomed = [at for at in self._tiles if cells[at] and cells[at] & BLACK == colour]
        losses = {}
        for tile in sorted(doomed, key=lambda at: _ORDER[cells[at] & KIND]):
            kind, needed = cells[tile] & KIND, self._moves_needed(cells, tile)
            if needed <= spare:
                spare -= needed
                value = self._king_value if kind == KING else _VALUES[kind]
                losses[tile] = value * _AT_RISK[min(spare, len(_AT_RISK) - 1)] * (3 + needed) / 4
            elif kind == KING:
                losses[tile] = _KING_LOST
            else:
                losses[tile] = _VALUES[kind] * (1 - _STILL_OF_USE * min(turns, 10))
        return losses

    def risk(self, cell: int, tile: int, turns: int) -> float:
        """A quick guess at what one piece loses by standing there, with so many turns left."""
        if not self._is_doomed[tile]:
            return 0
        value = self._king_value if cell & KIND == KING else _VALUES[cell & KIND]
        return value * (_AT_RISK[min(turns, len(_AT_RISK)) - 1] if turns else 1)
