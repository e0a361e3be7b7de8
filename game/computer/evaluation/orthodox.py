"""What the evaluators of games with the six usual pieces share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import BoardEvaluator, Score
from game.computer.evaluation.evaluator import Evaluator
from rules.orthodox.cells import BLACK, KIND, NO_HEADINGS, PROMOTIONS, WHITE
from rules.orthodox.explainer import ChessPositionT
from rules.position import Move

_POINTS = {0: 0, PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 0}  # as players count
_FULL_FORCE = 62
_BISHOP_PAIR = 30
_TEMPO = 12
_HOPELESS = 0.06  # what is left of a lead that cannot win
_CLOSING_IN = 22  # for each step that a winning king is nearer the other


@dataclass(frozen=True)
class Army:
    pawns: int
    pieces: tuple[int, ...]  # the kinds of the rest, but for the king
    force: int  # their points


@dataclass(frozen=True)
class _Material:
    armies: dict[int, Army]
    phase: float  # from 1 with all the pieces to 0 with none
    bonus: int  # for White
    scales: dict[int, float]  # how much of a lead each side can turn into a win


class OrthodoxEvaluator(Evaluator[ChessPositionT]):
    def __init__(self, board: BoardEvaluator) -> None:
        self._board, self._counted = board, lru_cache(10_000)(self._count)

    def live_board(self, position: ChessPositionT) -> BoardEvaluator:
        return self._board

    def board_score(self, position: ChessPositionT) -> Score:
        """For White."""
        return self._board.score(position.cells)

    @abstractmethod
    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Whether a lead with this army is likely to be worth anything."""

    def _count(self, kinds: bytes) -> _Material:
        armies = {}
        for colour in (WHITE, BLACK):
            own = [cell & KIND for cell in kinds if cell & BLACK == colour]
            pieces = tuple(kind for kind in own if PAWN < kind < KING)
            armies[colour] = Army(own.count(PAWN), pieces, sum(_POINTS[kind] for kind in pieces))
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

    def _material(self, position: ChessPositionT) -> _Material:
        return self._counted(bytes(sorted(position.cells.translate(NO_HEADINGS, b"\0"))))

    def _lead(self, position: ChessPositionT, material: _Material) -> float:
        """For White."""
        middlegame, endgame = self.board_score(position)
        return middlegame * material.phase + endgame * (1 - material.phase) + material.bonus

    def score(self, position: ChessPositionT) -> int:
        material = self._material(position)
        armies, mover, lead = material.armies, position.colour, self._lead(position, material)
        ahead = WHITE if lead > 0 else BLACK
        lead, behind = abs(lead), armies[ahead ^ BLACK]
        if lead > 300:
            lead += (lead - 300) * (1 - behind.force / _FULL_FORCE * 2) / 4  # so trade pieces
            if behind.force <= _POINTS[ROOK] < armies[ahead].force + 1:
                if ahead != mover and not behind.force and not position.legal_moves():
                    return 0  # stalemate: the search itself sees to checks
                lead += self._mating_bonus(position, ahead)
        lead *= material.scales[ahead]
        return round(lead if ahead == mover else -lead) + _TEMPO

    def _mating_bonus(self, position: ChessPositionT, hunter: int) -> float:
        """Bring the king up, and drive the other to where it has few ways out."""
        board, cells = self.live_board(position), position.cells
        prey = cells.index(KING | hunter ^ BLACK)
        apart = board.king_distances(prey)[cells.index(KING | hunter)]
        return _CLOSING_IN * (8 - apart) - board.table[KING | hunter ^ BLACK][prey][1]

    def gains(self, position: ChessPositionT, moves: Sequence[Move]) -> list[int]:
        cells, numbers, gains = position.cells, position.numbers, []
        guesses = self.live_board(position).averaged_table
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

    def is_losing_capture(self, position: ChessPositionT, move: Move) -> bool:
        if move.promotion or move.word:  # a shift may be ranked with the captures, if it checks
            return move.promotion not in ("q", "")
        cells, values = bytearray(position.cells), self.live_board(position).values
        origin, target = position.numbers[move.origin], position.numbers[move.target]
        cell, victim = cells[origin], cells[target]
        if not victim or values[cell & KIND][0] < values[victim & KIND][0] + 60:
            return False
        cells[origin] = 0
        movement = position.movement
        guards = [cells[tile] & KIND for tile in movement.attackers(cells, target, victim & BLACK)]
        if len(guards) == 1 and movement.is_attacked(cells, target, cell & BLACK):
            regained = values[victim & KIND][0] + values[guards[0]][0]  # if the guard takes back
            return guards != [KING] and values[cell & KIND][0] > regained
        return bool(guards)

    def is_endgame(self, position: ChessPositionT) -> bool:
        return not all(army.force for army in self._material(position).armies.values())

    def is_dead_draw(self, position: ChessPositionT) -> bool:
        return max(self._material(position).scales.values()) < 1
