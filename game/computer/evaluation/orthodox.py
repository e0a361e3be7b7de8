"""What the evaluations of games with the six usual pieces share."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.base import Evaluation
from game.computer.evaluation.terrain import CELLS, Terrain
from rules.orthodox.cells import BLACK, COLOURS, HEADING, KIND, PROMOTIONS, WHITE
from rules.orthodox.position import ChessPosition
from rules.position import Move

Kind = TypeVar("Kind", bound=ChessPosition)
POINTS = {0: 0, PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 0}  # as players count
_FULL_FORCE = 62
_BISHOP_PAIR = 30
_TEMPO = 12
_HOPELESS = 0.06  # what is left of a lead that cannot win
_CLOSING_IN = 22  # for each step that a winning king is nearer the other
_PLAIN = bytes(cell % HEADING for cell in range(256))


class Army(NamedTuple):
    pawns: int
    pieces: tuple[int, ...]  # the kinds of the rest, but for the king
    force: int  # their points


class _Material(NamedTuple):
    armies: dict[int, Army]
    middlegame: float  # from 1 with all the pieces to 0 with none
    bonus: int  # for White
    scales: dict[int, float]  # how much of a lead each side can turn into a win


class OrthodoxEvaluation(Evaluation[Kind]):
    def __init__(self) -> None:
        self._counted = lru_cache(10_000)(self._count)
        self._guesses: dict[Terrain, list[list[int]]] = {}

    @abstractmethod
    def terrain(self, position: Kind) -> Terrain:
        """The live one."""

    @abstractmethod
    def assess(self, position: Kind) -> complex:
        """For White."""

    @abstractmethod
    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Whether a lead with this army is likely to be worth anything."""

    def _count(self, kinds: bytes) -> _Material:
        armies = {}
        for colour in (WHITE, BLACK):
            own = [cell & KIND for cell in kinds if cell & BLACK == colour]
            pieces = tuple(kind for kind in own if PAWN < kind < KING)
            armies[colour] = Army(own.count(PAWN), pieces, sum(POINTS[kind] for kind in pieces))
        white, black = armies.values()
        return _Material(
            armies,
            min(1, (white.force + black.force) / _FULL_FORCE),
            _BISHOP_PAIR * ((white.pieces.count(BISHOP) > 1) - (black.pieces.count(BISHOP) > 1)),
            {
                colour: 1 if self.can_mate(armies[colour], armies[colour ^ BLACK]) else _HOPELESS
                for colour in armies
            },
        )

    def _material(self, position: Kind) -> _Material:
        return self._counted(bytes(sorted(position.cells.translate(_PLAIN, b"\0"))))

    def score(self, position: Kind) -> int:
        armies, middlegame, bonus, scales = self._material(position)
        worth, mover = self.assess(position), COLOURS[position.turn]
        lead = worth.real * middlegame + worth.imag * (1 - middlegame) + bonus
        ahead = WHITE if lead > 0 else BLACK
        lead, behind = abs(lead), armies[ahead ^ BLACK]
        if lead > 300:
            lead += (lead - 300) * (1 - behind.force / _FULL_FORCE * 2) / 4  # so trade pieces
            if behind.force <= POINTS[ROOK] < armies[ahead].force + 1:
                if ahead != mover and not behind.force and not position.legal_moves():
                    return 0  # stalemate: the search itself sees to checks
                lead += self._hunt(position, ahead)
        lead *= scales[ahead]
        return round(lead if ahead == mover else -lead) + _TEMPO

    def _hunt(self, position: Kind, hunter: int) -> float:
        """Bring the king up, and drive the other to where it has few ways out."""
        terrain, cells = self.terrain(position), position.cells
        prey = cells.index(KING | hunter ^ BLACK)
        apart = terrain.steps(prey)[cells.index(KING | hunter)]
        return _CLOSING_IN * (8 - apart) - terrain.table[KING | hunter ^ BLACK][prey].imag

    def gains(self, position: Kind, moves: Sequence[Move]) -> list[int]:
        terrain, cells, numbers = self.terrain(position), position.cells, position.numbers
        if terrain not in self._guesses:
            self._guesses[terrain] = [
                [round((worth.real + worth.imag) / 2) for worth in terrain.table[cell]]
                for cell in CELLS
            ]
        guesses, gains = self._guesses[terrain], []
        for move in moves:
            if move.word:
                gains.append(0)
                continue
            origin, target = numbers[move.origin], numbers[move.target]
            cell = cells[origin]
            arrives = PROMOTIONS[move.promotion] | cell & BLACK if move.promotion else cell
            gain = guesses[arrives][target] - guesses[cell][origin]
            if victim := cells[target]:  # with the least attacker first
                gain = max(gain, 0) + guesses[victim][target] + 20 - 3 * (cell & KIND)
            gains.append(gain)
        return gains

    def is_rash(self, position: Kind, move: Move) -> bool:
        if move.promotion:
            return move.promotion != "q"
        cells, worth = bytearray(position.cells), self.terrain(position).worth
        origin, target = position.numbers[move.origin], position.numbers[move.target]
        cell, victim = cells[origin], cells[target]
        if not victim or worth[cell & KIND].real < worth[victim & KIND].real + 60:
            return False
        cells[origin] = 0
        movement = position.movement
        guards = [cells[tile] & KIND for tile in movement.attackers(cells, target, victim & BLACK)]
        if len(guards) == 1 and movement.is_attacked(cells, target, cell & BLACK):
            regained = worth[victim & KIND] + worth[guards[0]]  # if the one guard takes back
            return guards != [KING] and worth[cell & KIND].real > regained.real
        return bool(guards)

    def is_ending(self, position: Kind) -> bool:
        return not all(army.force for army in self._material(position).armies.values())

    def is_dead(self, position: Kind) -> bool:
        return max(self._material(position).scales.values()) < 1
