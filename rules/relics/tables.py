"""The tables of moves that alterations make. A search meets many, so each entry waits until needed.

Here no slide need run the same way back, so attackers are found from where the pieces stand.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any

from chess import PAWN

from rules.board import Step
from rules.explainer import Route
from rules.geometry import Tile
from rules.orthodox.box_board import BoxBoard
from rules.orthodox.box_movement import LazyTable
from rules.orthodox.cells import BLACK, KIND, TILES_IN, TileSet, set_of, side_of
from rules.orthodox.move_generator import AttackTable, MoveGenerator, PlacedPiece
from rules.orthodox.movement import Movement, Ray, Rays, Stop, cut_at
from rules.orthodox.position import Modifiers
from rules.position import Move
from rules.relics.alteration import Alteration
from rules.relics.ways import SeamStop, Ways
from rules.two_boards.boards import ANCHORS, BOARDS_KEPT, Boards, boards_of

Alterations = tuple[Alteration[Any], ...]


class _Moves:
    """Each side's rays and walls on one board, before any tile has fallen."""

    def __init__(self, ways: Ways, alterations: Alterations) -> None:
        self.ways, self._alterations = ways, alterations
        self.attacks, self.pushes = cache(self._find_attacks), cache(self._find_pushes)
        self.span, self.walls = cache(self._find_span), lru_cache(1024)(self._find_walls)

    def _held(self, cell: int) -> list[Alteration[Any]]:
        return [each for each in self._alterations if each.is_held_by(side_of(cell))]

    def _find_attacks(self, cell: int, tile: int) -> Rays:
        rays = self.ways.plain.attacks[cell][tile]
        for each in self._held(cell):
            if cell & KIND in each.movers:
                rays += tuple(each.attack_rays(self.ways, cell, tile, rays))
        return rays

    def _find_pushes(self, cell: int, tile: int) -> Rays:
        """The rays on which it may only move."""
        rays = self.ways.plain.pushes[cell][tile] if cell & KIND == PAWN else ()
        for each in self._held(cell):
            if cell & KIND in each.movers:
                rays += tuple(each.quiet_rays(self.ways, cell, tile, rays))
        return rays

    def _find_span(self, cell: int, tile: int) -> TileSet:
        return set_of(stop.tile for ray in self.attacks(cell, tile) for stop in ray)

    def _find_walls(self, shadows: bytes, against: int) -> TileSet:
        return set_of(
            self.ways.boards.numbers[square]
            for tile, cell in enumerate(shadows, ANCHORS)
            if cell and cell & BLACK != against
            for each in self._held(cell)
            for square in each.walls(self.ways, tile)
        )


class AlteredMovement(Movement):
    """Any piece may have `pushes`."""

    def __init__(self, moves: _Moves, holes: frozenset[int]) -> None:
        self.plain = plain = moves.ways.plain
        self.geometry, self.descriptions = plain.geometry, plain.descriptions
        self.names, self.numbers = plain.names, plain.numbers

        def table(whole: Callable[[int, int], Rays]) -> dict[int, Sequence[Rays]]:
            def rays(cell: int, tile: int) -> Rays:
                return cut_at(holes, whole(cell, tile))

            return {cell: LazyTable(partial(rays, cell), len(self.names)) for cell in plain.attacks}

        self.attacks, self.pushes = table(moves.attacks), table(moves.pushes)

    def ray_to(self, cell: int, origin: int, target: int, cells: bytes = b"") -> Ray:
        """An open way comes first, then one that can take what is there, then the usual one."""
        usual = self.plain.ray_to(cell, origin, target, cells)
        is_taken = bool(cells and cells[target])
        ways = [
            (is_taken and table is self.pushes, ray[:length])
            for table in (self.pushes, self.attacks)
            for ray in table[cell][origin]
            for length, stop in enumerate(ray, start=1)
            if stop.tile == target
        ]

        def cost(found: tuple[bool, Ray]) -> tuple[int, ...]:
            cannot_take, way = found
            is_blocked = bool(cells) and any(cells[stop.tile] for stop in way[:-1])
            return cannot_take, is_blocked, way != usual, sum(len(at.crossed) + 1 for at in way)

        return min(ways, key=cost, default=(False, ()))[1]

    def _route_along(self, start: int, ray: Ray) -> Route:
        route = super()._route_along(start, ray)
        ends = zip(ray, accumulate(len(stop.crossed) + 1 for stop in ray), strict=True)
        wraps = tuple(end - 1 for stop, end in ends if isinstance(stop, SeamStop))
        return replace(route, wraps=route.wraps + wraps)


class AlteredTable(AttackTable):
    def __init__(self, moves: _Moves, holes: frozenset[int], plain: AttackTable) -> None:
        super().__init__(AlteredMovement(moves, holes))
        self.plain, self._span, self._walls = plain, moves.span, moves.walls
        self.reach = cache(lambda cell, tile: self.reach_along(self.movement.attacks[cell][tile]))
        self._ways = cache(self._find_ways)

    def walls(self, cells: Sequence[int], against: int) -> TileSet:
        return self._walls(cells[self._count :], against)

    def _find_ways(self, cell: int, origin: int) -> dict[int, set[TileSet]]:
        ways: dict[int, set[TileSet]] = {}
        for ray in self.movement.attacks[cell][origin]:
            way = 1 << origin
            for stop in ray:
                if not way >> stop.tile & 1:  # a bent ray may cross itself
                    ways.setdefault(stop.tile, set()).add(way)
                way |= 1 << stop.tile
        return ways

    def attackers(
        self, cells: Sequence[int], tile: int, colour: int, side: TileSet, occupied: TileSet
    ) -> dict[TileSet, int]:
        found = {}
        for origin in TILES_IN[side]:
            if not self._span(cells[origin], origin) >> tile & 1:
                continue  # the span is shared, and so spares each dropped tile's table most work
            for way in self._ways(cells[origin], origin).get(tile, ()):
                if way & (occupied | self.walls(cells, colour)) == 1 << origin:
                    found[way] = origin
        return found


class AlteredGenerator(MoveGenerator):
    table: AlteredTable

    def _place(self, cell: int, origin: int) -> PlacedPiece:
        attacks = self.table.reach(cell, origin)
        pushes = self.table.reach_along(self.movement.pushes[cell][origin])
        promotions = set_of(
            target
            for target in (TILES_IN[attacks.span | pushes.span] if cell & KIND == PAWN else ())
            if self._promotes(cell & BLACK, self.movement.ray_to(cell, origin, target)[-1])
        )
        moves_to = self._lister(origin, promotions)
        piece = PlacedPiece(
            origin, attacks.span, attacks.blockers, attacks.beyond, pushes, promotions, moves_to
        )
        self._placed[cell][origin] = piece
        return piece

    def _moves(
        self, cells: bytes, colour: int, ours: TileSet, theirs: TileSet, *, quiet: bool
    ) -> list[Move]:
        blocked, found = ours | theirs | self.table.walls(cells, colour), []
        for origin in TILES_IN[ours]:
            piece = self._placed[cells[origin]][origin] or self._place(cells[origin], origin)
            attacked = piece.beyond[blocked & piece.blockers]
            free = 0 if cells[origin] & KIND == PAWN else attacked
            if (pushes := piece.pushes) and pushes.span:
                free |= pushes.beyond[blocked & pushes.blockers]
            free &= ~blocked if quiet else piece.promotions & ~blocked
            if targets := attacked & theirs | free:
                found.append((piece, targets))
        return self._legal(found, cells, colour, ours, theirs) if found else []

    def piece_moves(self, cells: bytes, colour: int, ours: TileSet, theirs: TileSet) -> list[Move]:
        return self._moves(cells, colour, ours, theirs, quiet=True)

    def captures_and_promotions(
        self, cells: bytes, colour: int, ours: TileSet, theirs: TileSet
    ) -> list[Move]:
        return self._moves(cells, colour, ours, theirs, quiet=False)


@lru_cache(BOARDS_KEPT)
def _moves_on(start: Boards, alterations: Alterations, is_flat: bool) -> _Moves:
    return _Moves(Ways(start, is_flat=is_flat), alterations)


class Tables:
    """As `Boards` has them, but altered, and without the tiles that have been dropped."""

    def __init__(self, boards: Boards, alterations: Alterations, dropped: frozenset[Tile]) -> None:
        self._boards, self._alterations = boards, alterations
        self.board = replace(boards.board, holes=boards.board.holes | dropped)

    def _generator(
        self, plain: MoveGenerator, promotes: Callable[[int, Stop], bool], *, is_flat: bool
    ) -> AlteredGenerator:
        moves = _moves_on(boards_of(self._boards.start, frozenset()), self._alterations, is_flat)
        holes = frozenset(self._boards.numbers[tile] for tile in self.board.holes)
        return AlteredGenerator(AlteredTable(moves, holes, plain.table), promotes)

    @cached_property
    def flat(self) -> BoxBoard:
        box = copy(plain := self._boards.flat)
        box.generator = self._generator(
            plain.generator, lambda colour, stop: plain.promotes(colour, stop.tile), is_flat=True
        )
        return box

    @cached_property
    def curved(self) -> MoveGenerator:
        def promotes(colour: int, stop: Stop) -> bool:
            return self.board.promotes(side_of(colour), Step(names[stop.tile], stop.heading))

        names = self._boards.names
        return self._generator(self._boards.curved, promotes, is_flat=False)


# A search fills a few tables well, and one for each tile that may be dropped hardly at all.
_whole, _holed = lru_cache(BOARDS_KEPT)(Tables), lru_cache(96)(Tables)


def alterations_in(modifiers: Iterable[object]) -> Alterations:
    return tuple(each for each in modifiers if isinstance(each, Alteration))


@lru_cache(2 * BOARDS_KEPT)
def tables_of(boards: Boards, modifiers: Modifiers) -> Tables:
    alterations = alterations_in(modifiers)
    dropped = frozenset(tile for each in alterations for tile in each.holes())
    at_start = tuple(type(each)(each.setting) for each in alterations)
    return (_holed if dropped else _whole)(boards, at_start, dropped.intersection(boards.names))
