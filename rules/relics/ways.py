"""Walking either board as it was when the game began, to find a piece's new rays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rules.board import (
    EAST,
    EDGES,
    LEFT,
    NORTH,
    RIGHT,
    SOUTH,
    WEST,
    Board,
    Crossing,
    Step,
    board_on,
)
from rules.geometry import Tile
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import BLACK, HEADING
from rules.orthodox.movement import Ray, Stop
from rules.two_boards.boards import Boards, diagonal

_SQUARES = board_on(FLAT, {}, {}, ())


class SeamStop(Stop):
    """One that is reached by leaving one side of the flat board and entering the other."""


class Leg(NamedTuple):
    """Where a piece sets down, and what it crosses to get there."""

    end: Step
    crossed: tuple[Tile, ...] = ()


Go = Callable[[Step], Leg | None]


class Ways:
    def __init__(self, boards: Boards, *, is_flat: bool, squares: Board = _SQUARES) -> None:
        self.boards, self.is_flat = boards, is_flat
        self.board = squares if is_flat else boards.board
        generators = boards.flat.generator, boards.curved
        self.plain, self.other = (each.movement for each in generators[:: 1 if is_flat else -1])

    @cached_property
    def with_sides_joined(self) -> Ways:
        """The flat board, with its outermost standing files joined."""
        first, *_, last = sorted(tile[0] for tile in FLAT.shades.keys() - self.boards.board.holes)
        seams = {(last + rank, EAST): Crossing(first + rank, WEST) for rank in FLAT.ranks}
        return Ways(self.boards, is_flat=True, squares=_SQUARES.joined(seams))

    def starts(self, tile: int) -> list[Step]:
        name = self.boards.names[tile]
        return [Step(name, edge, turn) for edge in EDGES for turn in (LEFT, RIGHT)]

    def facing(self, pawn: int, tile: int) -> Step:
        forward = SOUTH if pawn & BLACK else NORTH
        return Step(self.boards.names[tile], forward if self.is_flat else pawn // HEADING)

    def straight(self, at: Step) -> Leg | None:
        ahead = self.board.step(at)
        return Leg(ahead) if ahead and ahead.tile not in self.boards.board.holes else None

    def diagonal(self, at: Step) -> Leg | None:
        """On the flat board it crosses nothing."""
        leg = diagonal(self.board, at)
        if not leg or leg[0].tile in self.boards.board.holes:
            return None
        return Leg(leg[0]) if self.is_flat else Leg(*leg)

    def slide(self, go: Go, start: Step) -> Iterator[Leg]:
        """As far as the rim, or until it comes back round."""
        at = start
        while (leg := go(at)) and (at := leg.end).tile != start.tile:
            yield leg

    def ray(self, origin: int, legs: Iterable[Leg]) -> Ray:
        """A way that returns to its origin ends there."""
        numbers, stops, last = self.boards.numbers, [], origin
        for end, crossed in legs:
            if (tile := numbers[end.tile]) == origin:
                break
            kind = SeamStop if self.is_flat and abs(tile % 8 - last % 8) > 1 else Stop
            heading = self.board.heading(end.tile, end.edge)
            stops.append(kind(last := tile, tuple(numbers[each] for each in crossed), heading))
        return tuple(stops)
