"""Every route of every piece on one geometry, worked out once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.geometry import Geometry
from rules.orthodox.cells import BLACK, HEADING, WHITE
from rules.position import Route


class Stop(NamedTuple):
    """A tile where a piece may set down."""

    tile: int
    crossed: tuple[int, ...] = ()  # since the stop before
    heading: int = 0  # the edge that a pawn then faces


Line = tuple[Stop, ...]  # a piece on any stop ends the line; a leap is a line of one stop
Lines = tuple[Line, ...]


class PawnLines(NamedTuple):
    pushes: Lines
    captures: Lines


class Movement:
    """Tiles are numbered in board order. Tables are indexed by cell value, then by tile."""

    def __init__(
        self,
        geometry: Geometry,
        piece_lines: Mapping[int, Callable[[int], Lines]],
        pawn_lines: Callable[[int, int, int], PawnLines],
        manners: Mapping[int, str],
        headings: int = 4,
    ) -> None:
        self.geometry = geometry
        self.manners = manners  # how each kind moves, in words
        self.names = tuple(geometry.shades)
        self.numbers = {name: tile for tile, name in enumerate(self.names)}
        tiles = range(len(self.names))

        lines = {kind: [find(tile) for tile in tiles] for kind, find in piece_lines.items()}
        lines[QUEEN] = [lines[ROOK][tile] + lines[BISHOP][tile] for tile in tiles]
        self.attacks = {kind | colour: lines[kind] for kind in lines for colour in (WHITE, BLACK)}
        self.pushes: dict[int, list[Lines]] = {}
        for colour in (WHITE, BLACK):
            for heading in range(headings):
                pawn = PAWN | colour | heading * HEADING
                found = [pawn_lines(tile, colour, heading) for tile in tiles]
                self.pushes[pawn] = [each.pushes for each in found]
                self.attacks[pawn] = [each.captures for each in found]

        # A slide runs the same way back, so a tile's own lines lead to the sliders that attack it.
        slide = cache(lambda kind, line: (kind, tuple(stop.tile for stop in line)))
        self.slides: list[tuple[tuple[int, tuple[int, ...]], ...]] = [
            tuple(slide(kind, line) for kind in (ROOK, BISHOP) for line in lines[kind][tile])
            for tile in tiles
        ]
        # A leap need not be reversible, so leapers are looked up by the tile that they attack.
        self.leapers = {colour: self._leapers(colour) for colour in (WHITE, BLACK)}

    def _leapers(self, colour: int) -> list[list[tuple[int, int]]]:
        table: list[list[tuple[int, int]]] = [[] for _ in self.names]
        for cell in (
            KNIGHT | colour,
            KING | colour,
            *(p for p in self.pushes if p & BLACK == colour),
        ):
            for origin, lines in enumerate(self.attacks[cell]):
                leaper = origin, cell
                for (stop,) in lines:
                    table[stop.tile].append(leaper)
        return table

    def attackers(self, cells: Sequence[int], tile: int, colour: int) -> Iterator[int]:
        """The tiles from which `colour` attacks `tile`."""
        for origin, cell in self.leapers[colour][tile]:
            if cells[origin] == cell:
                yield origin
        queen = QUEEN | colour
        for kind, slide in self.slides[tile]:
            for origin in slide:
                if cell := cells[origin]:
                    if cell == queen or cell == kind | colour:
                        yield origin
                    break

    def is_attacked(self, cells: Sequence[int], tile: int, colour: int) -> bool:
        return next(self.attackers(cells, tile, colour), None) is not None

    def line_to(self, cell: int, origin: int, target: int) -> Line:
        """The stops by which a piece would reach `target` on an empty board; none if it cannot."""
        push = self.pushes[cell][origin] if cell in self.pushes else ()
        for line in self.attacks[cell][origin] + push:
            for length, stop in enumerate(line, start=1):
                if stop.tile == target:
                    return line[:length]
        return ()

    def route(self, cell: int, origin: int, target: int) -> Route:
        line = self.line_to(cell, origin, target) or (Stop(target),)
        tiles = (origin, *(tile for stop in line for tile in (*stop.crossed, stop.tile)))
        return Route(
            tuple(self.names[tile] for tile in tiles), tuple(self.names[stop.tile] for stop in line)
        )
