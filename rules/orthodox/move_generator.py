"""Listing legal moves from a table of routes. This is the hot path, so it only reads tables.

No two routes of one piece may end on the same tile (tests hold this for each map). So no move is
listed twice, and a piece is pinned along one ray at most.
"""

from collections.abc import Callable
from functools import cache, cached_property

from chess import KING, PAWN, QUEEN

from rules.orthodox.cells import BLACK, KIND, PROMOTIONS, WHITE
from rules.orthodox.movement import Movement, Stop
from rules.position import Move

_EMPTY, _OURS, _THEIRS = range(3)
# For bytes.translate, which sorts all 109 cells into those three in one call.
_OWNERSHIP = {
    colour: bytes(
        [_EMPTY] + [_OURS if cell & BLACK == colour else _THEIRS for cell in range(1, 256)]
    )
    for colour in (WHITE, BLACK)
}

_Rays = tuple[tuple[tuple[int, Move], ...], ...]
# The target, a tile on the way, what must be on both, and the moves.
_PawnSteps = tuple[tuple[int, int, int, tuple[Move, ...]], ...]


class MoveGenerator:
    """Each possible Move is made once. Castling and en passant are left to the position."""

    def __init__(self, movement: Movement, promotes: Callable[[int, Stop], bool]) -> None:
        """`promotes` is asked of a colour and where its pawn arrives."""
        self.movement, self._promotes, names = movement, promotes, movement.names
        self._move = cache(lambda at, to, promotion="": Move(names[at], names[to], promotion))
        self._rays: list[list[_Rays]] = [[()] * len(names) for _ in range(KING + 1)]

    # These two wait until they are first needed, since a large board has so many moves.

    @cached_property
    def _pawn_steps(self) -> dict[int, list[_PawnSteps]]:
        return {
            pawn: [self._steps_of_pawn(pawn, origin) for origin in range(len(self.movement.names))]
            for pawn in self.movement.pushes
        }

    def _find_rays(self, kind: int, origin: int) -> _Rays:
        rays = self._rays[kind][origin] = tuple(
            tuple((stop.tile, self._move(origin, stop.tile)) for stop in ray)
            for ray in self.movement.attacks[kind][origin]
        )
        return rays

    def _steps_of_pawn(self, pawn: int, origin: int) -> _PawnSteps:
        def moves(stop: Stop) -> tuple[Move, ...]:
            if self._promotes(pawn & BLACK, stop):
                return tuple(self._move(origin, stop.tile, letter) for letter in PROMOTIONS)
            return (self._move(origin, stop.tile),)

        pushes, captures = self.movement.pushes[pawn][origin], self.movement.attacks[pawn][origin]
        return (
            *((stop.tile, ray[0].tile, _EMPTY, moves(stop)) for ray in pushes for stop in ray),
            *((stop.tile, stop.tile, _THEIRS, moves(stop)) for (stop,) in captures),
        )

    def piece_moves(self, cells: bytes, colour: int) -> list[Move]:
        owners = cells.translate(_OWNERSHIP[colour])
        king = cells.index(KING | colour)
        answers, pins = self._checks_and_pins(cells, owners, king, colour ^ BLACK)
        moves = self._king_moves(cells, owners, king, colour ^ BLACK)
        origin = -1
        while (origin := owners.find(_OURS, origin + 1)) >= 0:
            if origin == king:
                continue
            first = len(moves)
            cell = cells[origin]
            if cell & KIND == PAWN:
                for target, via, needed, steps in self._pawn_steps[cell][origin]:
                    if owners[target] == needed == owners[via]:
                        moves += steps
            else:
                kind = cell & KIND
                for ray in self._rays[kind][origin] or self._find_rays(kind, origin):
                    for target, move in ray:
                        owner = owners[target]
                        if owner != _OURS:
                            moves.append(move)
                        if owner:
                            break
            if origin in pins:
                moves[first:] = [move for move in moves[first:] if move.target in pins[origin]]
            for answer in answers:
                moves[first:] = [move for move in moves[first:] if move.target in answer]
        return moves

    def captures_and_promotions(self, cells: bytes, colour: int) -> list[Move]:
        numbers, moves = self.movement.numbers, self.piece_moves(cells, colour)
        return [move for move in moves if cells[numbers[move.target]] or move.promotion]

    def _checks_and_pins(
        self, cells: bytes, owners: bytes, king: int, enemy: int
    ) -> tuple[list[set[str]], dict[int, set[str]]]:
        """For each check, the tiles that answer it; for each pinned piece, where it may stay."""
        answers = [
            {self.movement.names[origin]}
            for origin, cell in self.movement.leapers[enemy][king]
            if cells[origin] == cell
        ]
        pins = {}
        for kind, slide in self.movement.slides[king]:
            blocker = None
            for tile in slide:
                if not owners[tile]:
                    continue
                if owners[tile] == _OURS and blocker is None:
                    blocker = tile
                    continue
                if cells[tile] in (kind | enemy, QUEEN | enemy):
                    ray = {self.movement.names[each] for each in slide[: slide.index(tile) + 1]}
                    if blocker is None:
                        answers.append(ray)
                    else:
                        pins[blocker] = ray
                break
        return answers, pins

    def _king_moves(self, cells: bytes, owners: bytes, king: int, enemy: int) -> list[Move]:
        lifted = bytearray(cells)
        lifted[king] = 0  # so that it cannot hide from a slider behind itself
        is_attacked = self.movement.is_attacked
        return [
            move
            for ((target, move),) in self._rays[KING][king] or self._find_rays(KING, king)
            if owners[target] != _OURS and not is_attacked(lifted, target, enemy)
        ]
