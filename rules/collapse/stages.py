"""When each ring falls, and the two boards as they stand between the falls."""

from bisect import bisect_right
from functools import cache, cached_property

from rules.curvature.curved_movement import CurvedBoard, curved_board
from rules.curvature.maps import MAPS
from rules.curvature.tiling import NUMBERS, Tiling
from rules.orthodox.box_board import FLAT_ATTACKS, FLAT_MOVEMENT
from rules.orthodox.cells import BLACK, WHITE
from rules.orthodox.move_generator import AttackTable
from rules.position import Side

MAP = "curvature"  # on it, each ring of the flat board lies on the same ring of the curved one
FALL_PLIES = 31, 50, 70  # rings 4, 3 and 2 fall as these plies end
RINGS = tuple(frozenset(ring.split()) for ring in MAPS[MAP].rings)


def plies_played(turn: Side, move_number: int) -> int:
    return 2 * (move_number - 1) + (turn == "black")


class _ShrunkTiling(Tiling):
    """The tiles keep their numbers and edges, so a pawn may face a hole."""

    def __init__(self, whole: Tiling, holes: frozenset[int], far_ranks: dict[int, range]) -> None:
        vars(self).update(vars(whole))
        self._holes, self._far_ranks = holes, far_ranks

    def step(self, tile: int, edge: int) -> tuple[int, int] | None:
        return None if self.edges[tile][edge % 4] in self._holes else super().step(tile, edge)

    def promotes(self, colour: int, tile: int, heading: int) -> bool:
        abroad = self.halves[tile] == colour ^ BLACK
        return tile in self._far_ranks[colour] or (abroad and not self.step(tile, heading))

    def pushes(self, colour: int, tile: int, heading: int) -> tuple[list[tuple[int, int]], bool]:
        """A pawn that did not arrive facing the rim, but was left so, is at a dead end."""
        steps, promotes = super().pushes(colour, tile, heading)
        return steps, promotes and (len(steps) > 1 or tile in self._far_ranks[colour])


class Stage:
    """The boards after so many falls."""

    def __init__(self, falls: int) -> None:
        self.falls, self.ring = falls, len(RINGS) - 1 - falls  # the outermost that stands
        self.is_last = falls == len(FALL_PLIES)
        self.holes = frozenset[str]().union(*RINGS[self.ring + 1 :])
        self.doomed = frozenset[str]() if self.is_last else RINGS[self.ring]
        self.hole_numbers = frozenset(NUMBERS[tile] for tile in self.holes)
        self.far_ranks = {  # where each colour promotes
            colour: range(8 * rank, 8 * rank + 8)
            for colour, rank in ((WHITE, 7 - falls), (BLACK, falls))
        }

    @cached_property
    def curved(self) -> CurvedBoard:
        whole = curved_board(MAP)
        if not self.falls:
            return whole
        tiling = _ShrunkTiling(whole.tiling, self.hole_numbers, self.far_ranks)
        return CurvedBoard(MAP, tiling, whole.movement.without(self.hole_numbers))

    @cached_property
    def flat_attacks(self) -> AttackTable:
        return AttackTable(FLAT_MOVEMENT.without(self.hole_numbers)) if self.falls else FLAT_ATTACKS


stage_after = cache(Stage)


def stage_at(ply: int) -> Stage:
    return stage_after(bisect_right(FALL_PLIES, ply))
