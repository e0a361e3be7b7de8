"""Listing legal moves from a table of routes. This is the hot path, so it works on sets of tiles.

No two routes of one piece may end on the same tile (tests hold this for each map). So no move is
listed twice, and a piece is pinned along one ray at most.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from chess import KING, PAWN

from rules.orthodox.attack_table import AttackTable, Reach
from rules.orthodox.cells import BLACK, KIND, PROMOTIONS
from rules.orthodox.lookup import Lookup
from rules.orthodox.movement import Stop
from rules.orthodox.tile_sets import TILES_IN, TileSet, each_tile, set_of
from rules.position import Move

_ANY = -1  # every tile


@dataclass(frozen=True, slots=True)
class _PlacedPiece:
    origin: int
    span: TileSet  # these three are the `Reach` of its attacks
    blockers: TileSet
    beyond: Mapping[TileSet, TileSet]
    pushes: Reach | None  # only a pawn has them
    promotions: TileSet  # by a push
    moves_to: Mapping[TileSet, tuple[Move, ...]]


class MoveGenerator:
    """Castling and en passant are left to the position."""

    def __init__(self, table: AttackTable, promotes: Callable[[int, Stop], bool]) -> None:
        """`promotes` is asked of a colour and where its pawn arrives."""
        self.table, self.movement, self._promotes = table, table.movement, promotes
        names = self.movement.names
        self.move = cache(lambda at, to, promotion: Move(names[at], names[to], promotion))
        # By cell and tile. Each waits until it is needed, since a large board has so many moves.
        self._placed: dict[int, list[_PlacedPiece | None]] = {
            cell: [None] * len(names) for cell in self.movement.attacks
        }
        self._lister = cache(
            lambda *piece: Lookup(partial(self._moves_to, *piece), table.cache_size // 4)
        )

    def _place(self, cell: int, origin: int) -> _PlacedPiece:
        pushes, promotions = None, 0
        if cell & KIND == PAWN:
            rays = self.movement.pushes[cell][origin]
            stops = (stop for ray in rays + self.movement.attacks[cell][origin] for stop in ray)
            promotions = set_of(stop.tile for stop in stops if self._promotes(cell & BLACK, stop))
            pushes = self.table.reach_along(rays)
        attacks, moves_to = self.table.reach(cell, origin), self._lister(origin, promotions)
        promotions &= pushes.span if pushes else 0
        piece = _PlacedPiece(
            origin, attacks.span, attacks.blockers, attacks.beyond, pushes, promotions, moves_to
        )
        self._placed[cell][origin] = piece
        return piece

    def _moves_to(self, origin: int, promotions: TileSet, targets: TileSet) -> tuple[Move, ...]:
        moves = [
            self.move(origin, target, letter)
            for target in each_tile(targets)
            for letter in (PROMOTIONS if promotions >> target & 1 else ("",))
        ]
        return tuple(moves)

    def piece_moves(self, cells: bytes, colour: int, ours: TileSet, theirs: TileSet) -> list[Move]:
        placed, occupied, found = self._placed, ours | theirs, []
        not_ours, empty = self.table.tiles ^ ours, self.table.tiles ^ occupied
        for origin in TILES_IN[ours]:
            piece = placed[cells[origin]][origin] or self._place(cells[origin], origin)
            if pushes := piece.pushes:
                targets = piece.span & theirs | pushes.beyond[occupied & pushes.blockers] & empty
            else:
                targets = piece.beyond[occupied & piece.blockers] & not_ours
            if targets:
                found.append((piece, targets))
        return self._legal(found, cells, colour, ours, theirs)

    def captures_and_promotions(
        self, cells: bytes, colour: int, ours: TileSet, theirs: TileSet
    ) -> list[Move]:
        placed, occupied, found = self._placed, ours | theirs, []
        for origin in TILES_IN[ours]:
            piece = placed[cells[origin]][origin] or self._place(cells[origin], origin)
            if (targets := piece.span & theirs) and piece.blockers:
                targets &= piece.beyond[occupied & piece.blockers]
            if piece.promotions:
                targets |= piece.promotions & ~occupied
            if targets:
                found.append((piece, targets))
        return self._legal(found, cells, colour, ours, theirs) if found else []

    def _legal(
        self,
        found: list[tuple[_PlacedPiece, TileSet]],
        cells: bytes,
        colour: int,
        ours: TileSet,
        theirs: TileSet,
    ) -> list[Move]:
        """The moves of these pieces to these tiles, less any that leave the king attacked."""
        attackers, enemy = self.table.attackers, colour ^ BLACK
        king = cells.find(KING | colour, 0, len(self.movement.names))
        answers, pins = _ANY, {}  # the tiles that answer every check
        for way in attackers(cells, king, enemy, theirs, theirs).values() if king >= 0 else ():
            if not (shields := way & ours):
                answers &= way
            elif shields.bit_count() == 1:
                pins[shields.bit_length() - 1] = way
        moves: list[Move] = []
        for piece, targets in found:
            if piece.origin == king:
                lifted = (ours | theirs) ^ 1 << king  # or it could hide from a slider behind itself
                for target in TILES_IN[targets]:
                    if attackers(cells, target, enemy, theirs, lifted):
                        targets ^= 1 << target
            elif pins or answers != _ANY:
                targets &= answers & pins.get(piece.origin, _ANY)
            moves += piece.moves_to[targets]
        return moves
