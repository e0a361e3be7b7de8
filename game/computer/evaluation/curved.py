"""The orthodox pieces on the curved board."""

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.terrain import Terrain
from rules.curvature.moves import CurvedBoard
from rules.curvature.tiling import NAMES
from rules.orthodox.cells import BLACK, HEADING, KIND

# On the empty patch a knight averages 2.4 moves, a bishop 6.2 and a rook 6.5.
_WORTH = {KING: 0, PAWN: 77 + 90j, KNIGHT: 188 + 155j, BISHOP: 330 + 342j}
_WORTH |= {ROOK: 354 + 407j, QUEEN: 856 + 897j}
_FREEDOM = {KNIGHT: 6, BISHOP: 4 + 10j, ROOK: 4 + 5j, QUEEN: 7}
# For each tile that a piece could reach from there on an empty board, beyond its average.
_SCOPE = {KNIGHT: 1 + 10j, BISHOP: 2, ROOK: 1 + 6j, QUEEN: 3j, KING: -3 + 5j}
_RUNNER = (0, 88 + 188j, 54 + 127j, 34 + 71j, 14 + 39j, 11 + 27j, 8 + 8j)  # by steps to promote
_DEAD_END, _AT_THE_WALL = -13 - 33j, -22 - 39j
_KING_RING = 3 - 16j  # for each step from the centre
_KING_ABROAD = 36 - 8j  # outside its own half


class CurvedTerrain(Terrain):
    def __init__(self, board: CurvedBoard) -> None:
        super().__init__(board.movement, len(NAMES))
        self._tiling = board.tiling
        self.worth, self.freedom = _WORTH, _FREEDOM
        self._scopes = {
            kind: [sum(map(len, lines)) for lines in self.movement.attacks[kind]] for kind in _SCOPE
        }

    def placement(self, cell: int, tile: int) -> complex:
        kind = cell & KIND
        if kind == PAWN:
            return self._prospects(cell & BLACK, tile, cell // HEADING)
        scopes = self._scopes[kind]
        worth = _SCOPE[kind] * (scopes[tile] - sum(scopes) / len(scopes))
        if kind == KING:
            worth += _KING_RING * self.steps(NAMES.index("z0"))[tile]
            worth -= _KING_ABROAD * (self._tiling.halves[tile] != cell & BLACK)
        return worth

    def _prospects(self, colour: int, tile: int, heading: int) -> complex:
        steps = 0
        while not self._tiling.promotes(colour, tile, heading):
            if not (ahead := self._tiling.step(tile, heading)):
                return _DEAD_END if steps else _AT_THE_WALL
            (tile, heading), steps = ahead, steps + 1
        return _RUNNER[min(steps, len(_RUNNER) - 1)]
