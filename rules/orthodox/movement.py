"""The table of how every piece moves on one geometry, worked out once."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise, takewhile
from typing import TypeVar

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.explainer import Route
from rules.geometry import Geometry, Tile
from rules.orthodox.cells import BLACK, HEADING, WHITE

EntryT = TypeVar("EntryT")


@dataclass(frozen=True, eq=False, slots=True)
class Stop:
    """A tile where a piece may set down."""

    tile: int
    crossed: tuple[int, ...] = ()  # since the stop before
    heading: int = 0  # the edge that a pawn then faces


Ray = tuple[Stop, ...]  # a piece on any stop ends the ray; a leap is a ray of one stop
Rays = tuple[Ray, ...]


@dataclass(frozen=True)
class PawnRays:
    pushes: Rays
    captures: Rays


def cut_at(holes: Set[int], rays: Rays) -> Rays:
    """Each ends where it would cross or land on a hole."""

    def stands(stop: Stop) -> bool:
        return holes.isdisjoint((stop.tile, *stop.crossed))

    return tuple(short for ray in rays if (short := tuple(takewhile(stands, ray))))


class Movement:
    """Tiles are numbered in board order. Tables are indexed by cell value, then by tile."""

    def __init__(
        self,
        geometry: Geometry,
        piece_rays: Mapping[int, Callable[[int], Rays]],
        pawn_rays: Callable[[int, int, int], PawnRays],
        descriptions: Mapping[int, str],
        headings: int = 4,
    ) -> None:
        self.geometry = geometry
        self.descriptions = descriptions  # how each kind moves, in words
        self.names = tuple(geometry.shades)
        self.numbers = {name: tile for tile, name in enumerate(self.names)}

        rays = {kind: self._table(find) for kind, find in piece_rays.items()}
        rays[QUEEN] = self._table(lambda tile: rays[ROOK][tile] + rays[BISHOP][tile])
        self.attacks = {kind | colour: rays[kind] for kind in rays for colour in (WHITE, BLACK)}
        self.pushes: dict[int, Sequence[Rays]] = {}
        for colour in (WHITE, BLACK):
            for heading in range(headings):
                self._add_pawn(colour, heading, pawn_rays)

        # A leap need not be reversible, so leapers are looked up by the tile that they attack.
        self.leapers = {colour: self._leapers(colour) for colour in (WHITE, BLACK)}

    def _table(self, find: Callable[[int], EntryT]) -> Sequence[EntryT]:
        """An entry for each tile."""
        return [find(tile) for tile in range(len(self.names))]

    def _add_pawn(
        self, colour: int, heading: int, pawn_rays: Callable[[int, int, int], PawnRays]
    ) -> None:
        pawn = PAWN | colour | heading * HEADING
        found = self._table(lambda tile: pawn_rays(tile, colour, heading))
        self.pushes[pawn] = self._table(lambda tile: found[tile].pushes)
        self.attacks[pawn] = self._table(lambda tile: found[tile].captures)

    def without(self, holes: Set[int]) -> Movement:
        """The same moves, on a board with holes."""
        cut = partial(cut_at, holes)

        def piece_rays(kind: int, tile: int) -> Rays:
            return cut(self.attacks[kind][tile])

        def pawn_rays(tile: int, colour: int, heading: int) -> PawnRays:
            pawn = PAWN | colour | heading * HEADING
            return PawnRays(cut(self.pushes[pawn][tile]), cut(self.attacks[pawn][tile]))

        finders = {kind: partial(piece_rays, kind) for kind in (ROOK, BISHOP, KNIGHT, KING)}
        return Movement(self.geometry, finders, pawn_rays, self.descriptions, len(self.pushes) // 2)

    def _leapers(self, colour: int) -> Sequence[list[tuple[int, int]]]:
        table: list[list[tuple[int, int]]] = [[] for _ in self.names]
        for cell in (
            KNIGHT | colour,
            KING | colour,
            *(p for p in self.pushes if p & BLACK == colour),
        ):
            for origin, rays in enumerate(self.attacks[cell]):
                leaper = origin, cell
                for (stop,) in rays:
                    table[stop.tile].append(leaper)
        return table

    @cached_property
    def pawn_after(self) -> Callable[[int, int, int], int]:
        """A pawn's cell once it has moved. A cache in a module would keep old tables alive."""

        def turned(cell: int, origin: int, target: int) -> int:
            return cell % HEADING | self.ray_to(cell, origin, target)[-1].heading * HEADING

        return cache(turned)

    def ray_to(self, cell: int, origin: int, target: int, cells: bytes = b"") -> Ray:
        """The stops by which a piece reaches `target`; none if it cannot even on an empty board.

        Of several ways it is the shortest, but one that is open among `cells` comes first.
        """
        push = self.pushes[cell][origin] if cell in self.pushes else ()
        ways = (
            ray[:length]
            for ray in push + self.attacks[cell][origin]
            for length, stop in enumerate(ray, start=1)
            if stop.tile == target
        )

        def cost(way: Ray) -> tuple[bool, int]:
            return bool(cells) and any(cells[stop.tile] for stop in way[:-1]), len(way)

        return min(ways, key=cost, default=())

    def route(self, cell: int, origin: Tile, target: Tile, cells: bytes = b"") -> Route:
        start, end = self.numbers[origin], self.numbers[target]
        return self._route_along(start, self.ray_to(cell, start, end, cells) or (Stop(end),))

    def open_routes(self, origin: Tile, target: Tile, cells: bytes) -> list[Route]:
        """One for each row of stops by which the piece on `origin` attacks `target`."""
        start, end, routes = self.numbers[origin], self.numbers[target], {}
        for ray in self.attacks[cells[start]][start]:
            length = next((n for n, stop in enumerate(ray, 1) if cells[stop.tile]), 0)
            if length and ray[length - 1].tile == end:
                route = self._route_along(start, ray[:length])
                routes[route.landed] = route
        return list(routes.values())

    def _route_along(self, start: int, ray: Ray) -> Route:
        tiles = (start, *(tile for stop in ray for tile in (*stop.crossed, stop.tile)))
        names = tuple(self.names[tile] for tile in tiles)
        wraps = tuple(
            step for step, ends in enumerate(pairwise(names)) if self.geometry.is_seam(*ends)
        )
        return Route(names, tuple(self.names[stop.tile] for stop in ray), wraps=wraps)
