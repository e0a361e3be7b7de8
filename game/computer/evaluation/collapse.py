"""Collapse: the pieces are judged on what is left of both boards, less what is about to fall."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from chess import KING, PAWN, SQUARES

from game.computer.evaluation.board_evaluator import Posts, Term
from game.computer.evaluation.curvature import BothBoards
from game.computer.evaluation.curved_board import CurvedBoardEvaluator
from game.computer.evaluation.falling_ring import FallingRing
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.orthodox import Army, Material, OrthodoxEvaluator
from game.computer.evaluation.scorer import WeighedBoards
from rules.collapse.position import CollapsePosition
from rules.collapse.stages import FALL_PLIES, RINGS, Stage, stage_after
from rules.curvature.tiling import NAMES
from rules.orthodox.cells import BLACK, KIND, TileSet
from rules.position import Move, opponent

_RING = [next(ring for ring, tiles in enumerate(RINGS) if name in tiles) for name in NAMES]
# By the falls so far, then by the king's ring. One in the centre keeps the other out.
_KING_PLACE = (90, 80, 50, 25, 0), (260, 200, 80, 0, 0), (520, 260, 0, 0, 0)
_PROMOTING = (700, 700), (110, 150), (35, 55), (10, 20), (0, 5), (0, 0)  # by the steps needed
_CAREFUL_PLIES = 4  # so near a fall, quiet moves decide
_OVER = 5000


class _ShrunkFlatEvaluator(FlatBoardEvaluator):
    """With the home ranks gone, kings have no shelter and pawns a shorter way to go."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(len(NAMES), stage.flat_attacks)
        self._stage = stage

    def placement(self, cell: int, tile: int) -> list[Term]:
        if tile >= len(SQUARES) or cell & KIND not in (PAWN, KING):
            return super().placement(cell, tile)
        steps = abs(self._stage.far_ranks[cell & BLACK][0] // 8 - tile // 8)
        return [(_PROMOTING[min(steps, len(_PROMOTING) - 1)], cell & KIND == PAWN)]

    def pawn_structure(self, colour: int, ours: TileSet, theirs: TileSet) -> Iterator[Term]:
        return iter(())

    def king_and_pawns(
        self, colour: int, ours: TileSet, theirs: TileSet, king: int, enemy_king: int
    ) -> Iterator[Term]:
        return iter(())

    def posts(self, colour: int, ours: TileSet, theirs: TileSet) -> Posts:
        return ()


class _StageEvaluators:
    def __init__(self, stage: Stage) -> None:
        flat = _ShrunkFlatEvaluator(stage) if stage.falls else FlatBoardEvaluator(len(NAMES))
        self.both = BothBoards(flat, CurvedBoardEvaluator(stage.curved))
        self.flat_ring = FallingRing(stage, stage.flat_attacks)
        self.curved_ring = FallingRing(stage, stage.curved.attack_table)


_evaluators = cache(_StageEvaluators)  # their tables are slow to make, and the same in every game


class CollapseEvaluator(OrthodoxEvaluator[CollapsePosition]):
    quiet_gain = guess_error = math.inf  # a step can save a queen from the fall

    def __init__(self, _position: CollapsePosition) -> None:
        self._stages = [_evaluators(stage_after(falls)) for falls in range(len(FALL_PLIES))]
        super().__init__(self._stages[0].both.flat)

    def boards(self, position: CollapsePosition) -> WeighedBoards:
        return self._stages[min(position.stage.falls, len(self._stages) - 1)].both.shared(position)

    def _ring(self, position: CollapsePosition) -> FallingRing:
        stage = self._stages[position.stage.falls]
        return stage.flat_ring if position.is_flat else stage.curved_ring

    def score(self, position: CollapsePosition) -> int:
        if outcome := position.outcome_by_rule(1):
            return _OVER if outcome.winner == position.turn else -_OVER
        ring, cells, place = self._ring(position), position.cells, _KING_PLACE[position.stage.falls]
        ours, theirs = (
            place[_RING[cells.index(KING | colour)]] - sum(ring.losses(position, side).values())
            for side, colour in (
                (position.turn, position.colour),
                (opponent(position.turn), position.colour ^ BLACK),
            )
        )
        return super().score(position) + round(ours - theirs)

    def _prospects(self, position: CollapsePosition, material: Material, lead: float) -> int:
        """There is no bonus for trading or for hunting the king, since the falls end the game."""
        return round(-lead if position.colour else lead)

    def gains(self, position: CollapsePosition, moves: Sequence[Move]) -> list[int]:
        gains = super().gains(position, moves)
        ring, numbers = self._ring(position), position.numbers
        turns, cells = position.turns_to_fall(position.turn), position.cells
        for number, move in enumerate(moves):
            if not move.word:
                origin, target = numbers[move.origin], numbers[move.target]
                cell = cells[origin]
                saved = ring.risk(cell, origin, turns - 1) - ring.risk(cell, target, turns - 1)
                gains[number] += round(saved)
        return gains

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Even a pawn more may decide the count."""
        return True

    def is_endgame(self, position: CollapsePosition) -> bool:
        return position.plies_to_fall <= _CAREFUL_PLIES or super().is_endgame(position)
