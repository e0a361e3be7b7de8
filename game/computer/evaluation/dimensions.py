"""Any shape of board. A piece's worth follows from how many moves it has there."""

from statistics import mean

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.orthodox import Army, OrthodoxEvaluation
from game.computer.evaluation.terrain import Terrain
from rules.dimensions.position import SpacePosition
from rules.dimensions.space import FILE, Space
from rules.orthodox.cells import BLACK, KIND

# A base, and so much for each move on an empty board. On 8x8 these give the usual values.
_RATES = {KNIGHT: (190, 22), BISHOP: (130, 22), ROOK: (130, 26), QUEEN: (290, 27)}
_CENTRAL = {KNIGHT: 40 + 40j, BISHOP: 25 + 25j, ROOK: 0, QUEEN: 10 + 30j, KING: -50 + 50j}
_RUNNER = 120 + 240j  # divided by the steps that a pawn has to go


class SpaceTerrain(Terrain):
    def __init__(self, space: Space) -> None:
        super().__init__(space.lister.movement, len(space.places))
        self._space = space
        self._scopes = {
            kind: [sum(map(len, lines)) for lines in self.movement.attacks[kind]]
            for kind in _CENTRAL
        }
        self._usual = {kind: mean(scopes) or 1 for kind, scopes in self._scopes.items()}
        self.worth = {KING: 0, PAWN: 70 + 80j} | {
            kind: (base + rate * self._usual[kind]) * (1 + 1j)
            for kind, (base, rate) in _RATES.items()
        }
        self.freedom = dict.fromkeys(_RATES, 2 + 2j)

    def placement(self, cell: int, tile: int) -> complex:
        kind, space = cell & KIND, self._space
        if kind != PAWN:
            return _CENTRAL[kind] * (self._scopes[kind][tile] / self._usual[kind] - 1)
        here = space.places[tile]
        goal = space.places[space.home(cell & BLACK ^ BLACK, here[FILE])]
        return _RUNNER / max(1, sum(abs(to - at) for at, to in zip(here, goal, strict=True)))


class SpaceEvaluation(OrthodoxEvaluation[SpacePosition]):
    def __init__(self, position: SpacePosition) -> None:
        super().__init__()
        self._terrain = SpaceTerrain(position.space)

    def terrain(self, position: SpacePosition) -> Terrain:
        return self._terrain

    def assess(self, position: SpacePosition) -> complex:
        return self._terrain.assess(position.cells)

    def can_mate(self, army: Army, enemy: Army) -> bool:
        return bool(army.pawns) or army.force > 3
