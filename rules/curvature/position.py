"""A Curvature position: a flat or a curved position, and the shift from one to the other."""

from collections.abc import Hashable
from typing import Self

from chess import KING, PAWN

from rules.curvature.curved_movement import CurvedBoard
from rules.curvature.curved_position import CurvedPosition
from rules.curvature.tiling import ANCHORS, NAMES, NUMBERS
from rules.geometry import Tile
from rules.orthodox.box_board import FLAT_ATTACKS, FLAT_BOX
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, COLOURS, KIND
from rules.orthodox.position import ChessPosition
from rules.position import SHIFT, Indicator, Move, Side, opponent

LOCK_AFTER_SHIFT = 2
_BACK_RANKS = (*range(8), *range(ANCHORS - 8, ANCHORS))


class CurvaturePosition(ChessPosition):
    has_headings = True

    def __init__(self, curved: CurvedBoard, live: FlatPosition | CurvedPosition, lock: int) -> None:
        """`live` makes the piece moves. `lock` is how many must be made before the next shift."""
        self.generator, self.movement, self.geometry = live.generator, live.movement, live.geometry
        self.cells, self.ours, self.theirs = live.cells, live.ours, live.theirs
        self.turn, self.colour = live.turn, live.colour
        self.halfmoves, self.move_number = live.halfmoves, live.move_number
        self.curved, self.live, self.lock, self.numbers = curved, live, lock, NUMBERS
        self.is_flat = type(live) is FlatPosition

    @property
    def key(self) -> Hashable:
        return self.live.key, self.lock, self.curved.map_id

    def status(self) -> tuple[Indicator, ...]:
        return (Indicator("lock", "Shift", self.lock),)

    def castling_rights(self) -> str:
        return self.live.castling_rights()

    def en_passant_tile(self) -> Tile:
        return self.live.en_passant_tile()

    def legal_moves(self) -> list[Move]:
        return self._playable(self.live.legal_moves())

    def quick_moves(self) -> list[Move]:
        return self._playable(self.live.quick_moves())

    def _playable(self, moves: list[Move]) -> list[Move]:
        """What may be played here, given the live board's moves. A subclass may allow fewer."""
        if self.can_shift():
            moves.append(SHIFT)
        return moves

    def captures_and_promotions(self) -> list[Move]:
        return self.live.captures_and_promotions()

    def captured_tile(self, move: Move) -> Tile | None:
        return self.live.captured_tile(move)

    def can_shift(self) -> bool:
        if self.lock or (not self.is_flat and self.stranded()):
            return False
        return not self.is_attacked_after_shift(self.colour)

    def is_attacked_after_shift(self, colour: int) -> bool:
        """Whether that side's king would be in check on the other board."""
        other = self.curved.attack_table if self.is_flat else FLAT_ATTACKS
        king = self.cells.find(KING | colour, 0, len(other.movement.names))
        return king >= 0 and bool(other.attackers_in(self.cells, king, colour ^ BLACK))

    def stranded(self) -> list[Tile]:
        """The kings and pawns that have no place on the flat board."""
        cells = self.cells
        kings = [at for colour in COLOURS.values() if (at := cells.find(KING | colour)) >= ANCHORS]
        pawns = [at for at in _BACK_RANKS if cells[at] & KIND == PAWN]
        return [NAMES[tile] for tile in kings + pawns]

    def after(self, move: Move) -> Self:
        if move.word == SHIFT.word:
            number = self.move_number + (self.turn == "black")
            return self._shifted(opponent(self.turn), number, LOCK_AFTER_SHIFT)
        live: FlatPosition | CurvedPosition
        if type(self.live) is FlatPosition and move.target:  # a pawn gets its default heading
            headings = self.curved.tiling.default_headings[self.colour]
            live = self.live.after(move, headings.get(NUMBERS[move.target], 0))
        else:
            live = self.live.after(move)
        return self._with(live, self.lock and self.lock - 1)

    def with_turn(self, side: Side) -> Self:
        return self._with(self.live.with_turn(side), self.lock)

    def in_other_geometry(self) -> Self:
        return self._shifted(self.turn, self.move_number, self.lock)

    def _shifted(self, turn: Side, move_number: int, lock: int) -> Self:
        if self.is_flat:
            return self._with(
                CurvedPosition(self.curved.generator, self.cells, turn, (0, move_number)), lock
            )
        return self._with(
            FlatPosition(FLAT_BOX, self.cells, turn, "", None, (0, move_number)), lock
        )

    def _with(self, live: FlatPosition | CurvedPosition, lock: int) -> Self:
        """A subclass that has more state carries it along here."""
        return type(self)(self.curved, live, lock)
