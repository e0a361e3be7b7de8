"""Listing legal moves from a table of routes. This is the hot path, so it works on sets of tiles.

No two routes of one piece may end on the same tile (tests hold this for each map). So no move is
listed twice, and a piece is pinned along one ray at most.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from chess import KING, PAWN

from rules.orthodox.attack_table import Reach, attack_table
from rules.orthodox.cells import BLACK, KIND, PROMOTIONS
from rules.orthodox.movement import Movement, Stop
from rules.orthodox.tile_sets import TileSet, set_of, tiles_in
from rules.position import Move


class _PlacedPiece(NamedTuple):
    attacks: Reach
    pushes: Reach | None  # only a pawn has them
    promotions: TileSet
    moves_to: Callable[[TileSet], tuple[Move, ...]]


class MoveGenerator:
    """Castling and en passant are left to the position."""

    def __init__(self, movement: Movement, promotes: Callable[[int, Stop], bool]) -> None:
        """`promotes` is asked of a colour and where its pawn arrives."""
        self.movement, self._promotes, names = movement, promotes, movement.names
        self.table = attack_table(movement)
        self.move = cache(lambda at, to, promotion: Move(names[at], names[to], promotion))
        # Each is worked out when first needed, since a large board has so many moves.
        self._placed = cache(self._place)
        self._lister = cache(
            lambda *piece: lru_cache(self.table.cache_size // 4)(partial(self._moves_to, *piece))
        )

    def _place(self, cell: int, origin: int) -> _PlacedPiece:
        attacks = self.table.reach(cell, origin)
        if cell & KIND != PAWN:
            return _PlacedPiece(attacks, None, 0, self._lister(origin, 0))
        pushes = self.movement.pushes[cell][origin]
        stops = (stop for ray in pushes + self.movement.attacks[cell][origin] for stop in ray)
        promotions = set_of(stop.tile for stop in stops if self._promotes(cell & BLACK, stop))
        lister = self._lister(origin, promotions)
        return _PlacedPiece(attacks, self.table.reach_along(pushes), promotions, lister)

    def _moves_to(self, origin: int, promotions: TileSet, targets: TileSet) -> tuple[Move, ...]:
        return tuple(
            [
                self.move(origin, target, letter)
                for target in tiles_in(targets)
                for letter in (PROMOTIONS if promotions >> target & 1 else ("",))
            ]
        )

    def piece_moves(
        self, cells: bytes, colour: int, ours: TileSet, theirs: TileSet, *, quiet: bool = True
    ) -> list[Move]:
        """Without the quiet ones, they are the captures and promotions."""
        table, occupied, enemy = self.table, ours | theirs, colour ^ BLACK
        king = cells.find(KING | colour, 0, len(self.movement.names))
        allowed, pins = (
            table.checks_and_pins(cells, king, enemy, ours, theirs) if king >= 0 else (-1, {})
        )
        wanted, moves = ~ours if quiet else theirs, list[Move]()
        for origin in tiles_in(ours):
            (blockers, reach), pushes, promotions, moves_to = self._placed(cells[origin], origin)
            targets = reach(occupied & blockers) & wanted
            if pushes:
                targets &= theirs
                if quiet or promotions:
                    blockers, reach = pushes
                    targets |= reach(occupied & blockers) & ~occupied & (wanted | promotions)
            if not targets:
                continue
            if origin == king:
                lifted = occupied ^ 1 << king  # so that it cannot hide from a slider behind itself
                for target in tiles_in(targets):
                    if table.attackers(cells, target, enemy, theirs, lifted):
                        targets ^= 1 << target
            else:
                targets &= allowed & pins[origin] if origin in pins else allowed
            moves += moves_to(targets)
        return moves
