"""Attacks and legal moves, from a table of routes.

This is the hot path, so it works on sets of tiles. Each ray is walked once, and then remembered.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.orthodox.cells import (
    BLACK,
    KIND,
    OF_COLOUR,
    PROMOTIONS,
    TILES_IN,
    WHITE,
    Lookup,
    TileSet,
    each_tile,
    set_of,
    tiles_holding,
)
from rules.orthodox.movement import Movement, Rays, Stop
from rules.position import Move

_MEMORY = 2**24  # divided by the square of the tiles, it is the answers kept for each tile


@dataclass(frozen=True, slots=True)
class Reach:
    """Of one piece from one tile."""

    span: TileSet  # on an empty board
    blockers: TileSet  # where another piece would cut that short
    beyond: Mapping[TileSet, TileSet]  # what is left, by the blockers that are occupied


@dataclass(frozen=True, slots=True)
class _Approaches:
    """How one side can attack one tile."""

    leaps: TileSet
    straight: Reach
    diagonal: Reach
    ways: dict[int, dict[int, set[TileSet]]]  # by origin, and by the cell that stands there


def _walk(rays: Rays, occupied: TileSet) -> TileSet:
    reached = 0
    for ray in rays:
        for stop in ray:
            reached |= 1 << stop.tile
            if occupied >> stop.tile & 1:
                break
    return reached


class AttackTable:
    def __init__(self, movement: Movement) -> None:
        self.movement, self._count = movement, len(movement.names)
        self.plain = self  # without relics, for a guess that needs slides to run both ways
        self.tiles: TileSet = (1 << self._count) - 1
        self.cache_size = _MEMORY // self._count**2
        self.reach = cache(self._find_reach)
        self.leaps_to = cache(self._find_leaps_to)
        self._approaches: dict[int, list[_Approaches | None]] = {
            colour: [None] * self._count for colour in (WHITE, BLACK)
        }

    def reach_along(self, rays: Rays) -> Reach:
        blockers = set_of(stop.tile for ray in rays for stop in ray[:-1])
        return Reach(_walk(rays, 0), blockers, Lookup(partial(_walk, rays), self.cache_size))

    def _find_reach(self, cell: int, tile: int) -> Reach:
        kind = cell & KIND
        if kind == PAWN or (cell == kind and kind != QUEEN):
            return self.reach_along(self.movement.attacks[cell][tile])
        if cell != kind:
            return self.reach(kind, tile)
        # A queen can be blocked in so many ways that a new one is common. Its halves are known.
        rook, bishop = self.reach(ROOK, tile), self.reach(BISHOP, tile)

        def both(held: TileSet) -> TileSet:
            return rook.beyond[held & rook.blockers] | bishop.beyond[held & bishop.blockers]

        blockers = rook.blockers | bishop.blockers
        return Reach(rook.span | bishop.span, blockers, Lookup(both, self.cache_size // 2))

    def attacks(self, cell: int, tile: int, occupied: TileSet) -> TileSet:
        reach = self.reach(cell, tile)
        return reach.beyond[occupied & reach.blockers]

    def _find_leaps_to(self, tile: int, colour: int) -> dict[int, TileSet]:
        """By cell, where pawns, knights and kings attack it from. A leap may have no way back."""
        origins = dict.fromkeys((KNIGHT | colour, KING | colour), 0)
        for origin, cell in self.movement.leapers[colour][tile]:
            origins[cell] = origins.get(cell, 0) | 1 << origin
        return origins

    def _find_approaches(self, tile: int, colour: int) -> _Approaches:
        ways: dict[int, dict[int, set[TileSet]]] = {}
        for origin, cell in self.movement.leapers[colour][tile]:
            ways.setdefault(origin, {})[cell] = {1 << origin}
        leaps = set_of(ways)
        # A slide runs the same way back, so a tile's own rays lead to the sliders that attack it.
        for kind in (ROOK, BISHOP):
            for ray in self.movement.attacks[kind][tile]:
                way = 0
                for stop in ray:
                    way |= 1 << stop.tile
                    for cell in (kind | colour, QUEEN | colour):
                        ways.setdefault(stop.tile, {}).setdefault(cell, set()).add(way)
        found = _Approaches(leaps, self.reach(ROOK, tile), self.reach(BISHOP, tile), ways)
        self._approaches[colour][tile] = found
        return found

    def attackers(
        self, cells: Sequence[int], tile: int, colour: int, side: TileSet, occupied: TileSet
    ) -> dict[TileSet, int]:
        """Those among `side`, one colour's tiles, that attack the tile if only `occupied` block.

        They are listed by their ways there: the piece's own tile, and the stops that it passes.
        Where lines close on themselves, one piece may have several.
        """
        to = self._approaches[colour][tile] or self._find_approaches(tile, colour)
        near, straight, diagonal, found = to.leaps, to.straight, to.diagonal, {}
        if side & straight.span:
            near |= straight.beyond[occupied & straight.blockers]
        if side & diagonal.span:
            near |= diagonal.beyond[occupied & diagonal.blockers]
        near &= side
        while near:
            origin = near.bit_length() - 1
            near ^= (bit := 1 << origin)
            for way in to.ways[origin].get(cells[origin], ()):
                if way & occupied == bit:
                    found[way] = origin
        return found

    def attackers_in(self, cells: bytes, tile: int, colour: int) -> list[int]:
        """For a caller that has only the cells."""
        side, other = self.held(cells, colour)
        return sorted({*self.attackers(cells, tile, colour, side, side | other).values()})

    def held(self, cells: bytes, colour: int) -> tuple[TileSet, TileSet]:
        """The tiles of this board that a side holds, and those that the other side holds."""
        cells, own, other = cells[: self._count], OF_COLOUR[colour], OF_COLOUR[colour ^ BLACK]
        return tiles_holding(cells, own), tiles_holding(cells, other)


_ANY = -1  # every tile


@dataclass(frozen=True, slots=True)
class PlacedPiece:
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
        self._placed: dict[int, list[PlacedPiece | None]] = {
            cell: [None] * len(names) for cell in self.movement.attacks
        }
        self._lister = cache(
            lambda *piece: Lookup(partial(self._moves_to, *piece), table.cache_size // 4)
        )

    def _place(self, cell: int, origin: int) -> PlacedPiece:
        pushes, promotions = None, 0
        if cell & KIND == PAWN:
            rays = self.movement.pushes[cell][origin]
            stops = (stop for ray in rays + self.movement.attacks[cell][origin] for stop in ray)
            promotions = set_of(stop.tile for stop in stops if self._promotes(cell & BLACK, stop))
            pushes = self.table.reach_along(rays)
        attacks, moves_to = self.table.reach(cell, origin), self._lister(origin, promotions)
        promotions &= pushes.span if pushes else 0
        piece = PlacedPiece(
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
        found: list[tuple[PlacedPiece, TileSet]],
        cells: bytes,
        colour: int,
        ours: TileSet,
        theirs: TileSet,
    ) -> list[Move]:
        """The moves of these pieces to these tiles, less any that leave the king attacked."""
        attackers, enemy = self.table.attackers, colour ^ BLACK
        king = cells.find(KING | colour, 0, len(self.movement.names))
        answers = _ANY  # the tiles that answer every check
        pins: dict[int, TileSet] = {}
        for way in attackers(cells, king, enemy, theirs, theirs) if king >= 0 else ():
            if not (shields := way & ours):
                answers &= way
            elif shields.bit_count() == 1:
                pinned = shields.bit_length() - 1
                pins[pinned] = pins.get(pinned, _ANY) & way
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
