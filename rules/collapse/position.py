"""A Collapse position: Curvature's, on what is left of the boards."""

from collections.abc import Hashable
from functools import cache
from typing import Self

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.collapse.stages import FALL_PLIES, Stage, plies_played, stage_after
from rules.curvature.curved_position import CurvedPosition
from rules.curvature.position import CurvaturePosition
from rules.geometry import Tile
from rules.orthodox.box_board import FLAT_BOX
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, COLOURS, KIND, PROMOTIONS
from rules.position import SIDES, Indicator, Move, Outcome, Side

POINTS = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 0}


@cache
def _promotions(move: Move) -> tuple[Move, ...]:
    return tuple(Move(move.origin, move.target, letter) for letter in PROMOTIONS)


class CollapsePosition(CurvaturePosition):
    stalemate_loses = True  # on boards so small it is common, and would draw many a won game

    def __init__(self, stage: Stage, live: FlatPosition | CurvedPosition, lock: int) -> None:
        super().__init__(stage.curved, live, lock)
        self.stage, self.holes = stage, stage.holes
        self.ply = plies_played(self.turn, self.move_number)
        self.is_over = stage.is_last or KING not in self.cells or KING | BLACK not in self.cells
        self.doomed = frozenset() if self.is_over else stage.doomed

    def _with(self, live: FlatPosition | CurvedPosition, lock: int) -> Self:
        return type(self)(self.stage, live, lock)

    @property
    def key(self) -> Hashable:
        """The countdown is part of a position, so none stands twice."""
        return self.live.key, self.lock, self.ply

    @property
    def plies_to_fall(self) -> int:
        """0 once the game is over. A null move brings no fall, so it may leave this at 1."""
        return 0 if self.is_over else max(1, FALL_PLIES[self.stage.falls] - self.ply)

    def turns_to_fall(self, side: Side) -> int:
        """How many more turns a side has before the next fall."""
        return (self.plies_to_fall + (side == self.turn)) // 2

    def status(self) -> tuple[Indicator, ...]:
        ring = self.stage.ring + self.is_over  # at the end, the one that has just fallen
        return *super().status(), Indicator("fall", f"Ring {ring}", self.plies_to_fall)

    def _playable(self, moves: list[Move]) -> list[Move]:
        if self.is_over:
            return []
        return super()._playable(self._on_what_stands(moves) if self._is_shrunk_flat else moves)

    def captures_and_promotions(self) -> list[Move]:
        if self.is_over:
            return []
        if self._is_shrunk_flat:
            moves = self._on_what_stands(self.live.quick_moves())
            return [move for move in moves if move.promotion or self.captured_tile(move)]
        return super().captures_and_promotions()

    @property
    def _is_shrunk_flat(self) -> bool:
        return self.is_flat and bool(self.holes)

    def _on_what_stands(self, flat_moves: list[Move]) -> list[Move]:
        """What stands is a smaller square, so no move between two of its squares crosses a hole."""
        far_rank, moves = self.stage.far_ranks[self.colour], list[Move]()
        for move in flat_moves:
            if move.target in self.holes:
                continue
            if self.numbers[move.target] in far_rank and self.cell(move.origin) & KIND == PAWN:
                moves += _promotions(move)
            else:
                moves.append(move)
        return moves

    def in_check(self) -> bool:
        return not self.is_over and super().in_check()

    def checkers(self) -> list[Tile]:
        return [] if self.is_over else super().checkers()

    def can_shift(self) -> bool:
        return not self.is_over and super().can_shift()

    def before_fall(self, move: Move) -> Self:
        """With the move made, and nothing yet fallen or promoted where it stands."""
        return super().after(move)

    def after(self, move: Move) -> Self:
        after = self.before_fall(move)
        if self.plies_to_fall == 1:
            after = after._fallen()
        if after.holes and not after.is_over and (pawns := after.pawns_on_far_rank(self.turn)):
            after = after._with_queens(pawns, self.colour)
        return after

    def pawns_on_far_rank(self, side: Side) -> list[int]:
        """Only a fall leaves one there. It waits for the end of its owner's turn to be a queen,
        since otherwise it could attack the king of a player who has just moved."""
        cells, pawn = self.cells, PAWN | COLOURS[side]
        return [
            at for at in self.stage.far_ranks[pawn & BLACK] if cells[at] & (KIND | BLACK) == pawn
        ]

    def _with_queens(self, squares: list[int], colour: int) -> Self:
        cells = bytes(
            QUEEN | colour if at in squares else cell for at, cell in enumerate(self.cells)
        )
        skipped = self.live.skipped if isinstance(self.live, FlatPosition) else None
        return self.on_stage(self.stage, cells, skipped)

    def _fallen(self) -> Self:
        stage = stage_after(self.stage.falls + 1)
        cells = bytes(0 if at in stage.hole_numbers else cell for at, cell in enumerate(self.cells))
        return self.on_stage(stage, cells)

    def on_stage(self, stage: Stage, cells: bytes, skipped: int | None = None) -> Self:
        """With no castling rights. `skipped` is the square that a double step went over."""
        turn, counters = self.turn, (self.halfmoves, self.move_number)
        if not self.is_flat:
            return type(self)(
                stage, CurvedPosition(stage.curved.generator, cells, turn, counters), self.lock
            )
        flat = FlatPosition(FLAT_BOX, cells, turn, "", skipped, counters)
        return type(self)(stage, flat, self.lock)

    def points(self, side: Side) -> int:
        """Shadows count in full."""
        return sum(
            POINTS[cell & KIND] for cell in self.cells if cell and cell & BLACK == COLOURS[side]
        )

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if not self.is_over:
            return None
        if len(standing := [side for side in SIDES if KING | COLOURS[side] in self.cells]) == 1:
            return Outcome(standing[0], "king-fell")
        if self.points("white") != self.points("black"):
            return Outcome(max(SIDES, key=self.points), "more-material")
        return Outcome(self.turn, "tie-break")
