"""What the evaluators of games with the six usual pieces share."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import BoardEvaluator, Judged, groups_of
from game.computer.evaluation.evaluator import CAPTURE_GAIN, Evaluator
from game.computer.evaluation.exchange import loses_exchange
from rules.orthodox.cells import BLACK, KIND, PROMOTIONS, WHITE
from rules.orthodox.explainer import ChessPositionT
from rules.position import Move

Boards = tuple[
    tuple[BoardEvaluator, float], ...
]  # each with its share of the score, the live first

_POINTS = {0: 0, PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 0}  # as players count
_FULL_FORCE = 62
_ACTIVITY = 150  # it seldom changes a score by more
_FEW_PIECES = 16
_REMEMBERED_SCORES = 50_000
_TEMPO = 12
_HOPELESS = 0.06  # what is left of a lead that cannot win
_CLOSING_IN = 22  # for each step that a winning king is nearer the other


@dataclass(frozen=True)
class Army:
    pawns: int
    pieces: tuple[int, ...]  # the kinds of the rest, but for the king
    force: int  # their points


@dataclass(frozen=True)
class Material:
    armies: dict[int, Army]
    phase: float  # from 1 with all the pieces to 0 with none
    is_endgame: bool
    scales: dict[int, float]  # how much of a lead each side can turn into a win


class OrthodoxEvaluator(Evaluator[ChessPositionT]):
    quiet_gain: float = 40

    def __init__(self) -> None:
        self._counted, self._guesses = lru_cache(10_000)(self._count), cache(_blended_table)
        self._values = cache(_exchange_values)
        self._activity: dict[tuple[bytes, Boards], float] = {}

    @abstractmethod
    def boards(self, position: ChessPositionT) -> Boards: ...

    @abstractmethod
    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Whether a lead with this army is likely to be worth anything."""

    def _count(self, white_pawns: int, black_pawns: int, *pieces: bytes) -> Material:
        armies = {}
        for colour, pawns, cells in zip(
            (WHITE, BLACK), (white_pawns, black_pawns), pieces, strict=True
        ):
            kinds = tuple(cell & KIND for cell in cells)
            armies[colour] = Army(pawns, kinds, sum(_POINTS[kind] for kind in kinds))
        white, black = armies.values()
        return Material(
            armies,
            min(1, (white.force + black.force) / _FULL_FORCE),
            not (white.force and black.force),
            {
                colour: 1 if self.can_mate(armies[colour], armies[colour ^ BLACK]) else _HOPELESS
                for colour in armies
            },
        )

    def material(self, position: ChessPositionT) -> Material:
        return self._material_of(self.boards(position)[0][0].judge(groups_of(position.cells)))

    def _material_of(self, judged: Judged) -> Material:
        _, white_pawns, black_pawns, white, black = judged
        return self._counted(white_pawns.count, black_pawns.count, white.cells, black.cells)

    def score(self, position: ChessPositionT) -> int:
        return self.estimate(position, -math.inf, math.inf)

    def estimate(self, position: ChessPositionT, low: float, high: float) -> int:
        groups, boards = groups_of(position.cells), self.boards(position)
        middlegame, endgame, judged = 0.0, 0.0, []
        for board, share in boards:
            judged.append(each := board.judge(groups))
            middlegame += each[0][0] * share
            endgame += each[0][1] * share
        material = self._material_of(judged[0])
        lead = endgame + (middlegame - endgame) * material.phase
        if (activity := self._activity.get(key := (position.cells, boards))) is None:
            rough = self._prospects(position, material, lead)
            if not low - _ACTIVITY < rough < high + _ACTIVITY:
                return rough
            activity = 0.0
            for (board, share), each in zip(boards, judged, strict=True):
                middlegame, endgame = board.activity.score(*each[1:])
                activity += (endgame + (middlegame - endgame) * material.phase) * share
            if len(self._activity) >= _REMEMBERED_SCORES:
                self._activity.clear()
            self._activity[key] = activity
        return self._prospects(position, material, lead + activity)

    def _prospects(self, position: ChessPositionT, material: Material, lead: float) -> int:
        """What White's lead on the boards means for the side to move."""
        armies, mover = material.armies, position.colour
        ahead = WHITE if lead > 0 else BLACK
        lead, behind = abs(lead), armies[ahead ^ BLACK]
        if lead > 300:
            lead += (lead - 300) * (1 - behind.force / _FULL_FORCE * 2) / 4  # so trade pieces
            if behind.force <= _POINTS[ROOK] < armies[ahead].force + 1:
                if ahead != mover and not behind.force and not position.quick_moves():
                    return 0  # stalemate: the search itself sees to checks
                lead += self._mating_bonus(position, ahead)
        lead *= material.scales[ahead]
        return round(lead if ahead == mover else -lead) + _TEMPO

    def _mating_bonus(self, position: ChessPositionT, hunter: int) -> float:
        """Bring the king up, and drive the other to where it has few ways out."""
        board, cells = self.boards(position)[0][0], position.cells
        prey = cells.index(KING | hunter ^ BLACK)
        apart = board.king_distances(prey)[cells.index(KING | hunter)]
        return _CLOSING_IN * (8 - apart) - board.table[KING | hunter ^ BLACK][prey][1]

    def gains(self, position: ChessPositionT, moves: Sequence[Move]) -> list[int]:
        cells, numbers, gains = position.cells, position.numbers, []
        is_early = (position.ours | position.theirs).bit_count() > _FEW_PIECES
        guesses = self._guesses(self.boards(position), is_early)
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
                gain = max(gain, CAPTURE_GAIN)
            gains.append(gain)
        return gains

    def loses_exchange(self, position: ChessPositionT, move: Move) -> bool:
        if move.promotion or move.word:  # a shift may be ranked with the captures, if it checks
            return move.promotion not in ("q", "")
        numbers, values = position.numbers, self._values(self.boards(position))
        return loses_exchange(position, numbers[move.origin], numbers[move.target], values)

    def is_endgame(self, position: ChessPositionT) -> bool:
        return self.material(position).is_endgame

    def is_dead_draw(self, position: ChessPositionT) -> bool:
        return max(self.material(position).scales.values()) < 1


def _blended_table(boards: Boards, is_early: bool) -> dict[int, list[int]]:
    """One number for each cell and tile, with the boards and the two phases mixed."""
    phase = 0.75 if is_early else 0.25
    return {
        cell: [
            round(
                sum(
                    share
                    * (
                        board.table[cell][tile][0] * phase
                        + board.table[cell][tile][1] * (1 - phase)
                    )
                    for board, share in boards
                )
            )
            for tile in range(len(row))
        ]
        for cell, row in boards[0][0].table.items()
    }


def _exchange_values(boards: Boards) -> list[float]:
    values = [
        sum(share * sum(board.value(kind)) / 2 for board, share in boards)
        for kind in range(PAWN, KING)
    ]
    return [0, *values, 100 * max(values)]
