"""A board of two to six axes, and how the pieces move in it. Files vary fastest in its cells."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate, permutations, product
from math import prod
from operator import mul

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.board import far_rank
from rules.geometry import Grid, Tile
from rules.orthodox.box_movement import BoxAttackTable, BoxMovement
from rules.orthodox.cells import BLACK, COLOURS
from rules.orthodox.move_generator import AttackTable, MoveGenerator
from rules.orthodox.movement import Movement, PawnRays, Ray, Rays, Stop
from rules.position import RulesError

AXES, SIZES, MAX_CELLS = range(2, 7), range(2, 9), 1024
AXIS_NAMES = ("files", "ranks", "levels", "fourth axis", "fifth axis", "sixth axis")
FILE, RANK = 0, 1
Coordinates = tuple[int, ...]

_DESCRIPTIONS = {
    PAWN: "A pawn steps forward along any one axis but the files. It captures one file aside.",
    KNIGHT: "A knight leaps two along one axis and one along another, over anything.",
    BISHOP: "A bishop slides equally along two or more axes at once.",
    ROOK: "A rook slides along one axis.",
    QUEEN: "A queen slides along one axis, or equally along several.",
    KING: "A king steps to any cell that touches its own, on this slice or the next.",
}


def check_shape(shape: Coordinates) -> None:
    called = f"A board of {'x'.join(map(str, shape[:8]))}"
    if len(shape) not in AXES:
        raise RulesError(f"A board has {AXES[0]} to {AXES[-1]} axes; this has {len(shape)}.")
    if not set(shape) <= set(SIZES):
        raise RulesError(
            f"{called} is past the limits: each axis is {SIZES[0]} to {SIZES[-1]} long."
        )
    if prod(shape) > MAX_CELLS:
        raise RulesError(f"{called} has {prod(shape):,} cells; the most is {MAX_CELLS:,}.")


def _name(place: Coordinates) -> str:
    file, rank, *further = place
    digits = "".join(str(n + 1) for n in further)
    return f"{'abcdefgh'[file]}{rank + 1}{digits and ':'}{digits}"


class BoxBoard:
    def __init__(self, shape: Coordinates) -> None:
        check_shape(shape)
        self.shape = shape
        self.coordinates = [place[::-1] for place in product(*map(range, reversed(shape)))]
        self.cell_at = {place: cell for cell, place in enumerate(self.coordinates)}
        self.names = tuple(map(_name, self.coordinates))
        self.numbers = {name: cell for cell, name in enumerate(self.names)}
        self._strides = tuple(accumulate((1, *shape[:-1]), mul))  # a step along each axis, in cells
        stops = [Stop(cell) for cell in range(len(self.coordinates))]
        # Six axes give some 150,000 rays, nearly all of one stop, so equal ones are made once.
        self._shared_ray = cache(lambda cells: tuple(stops[cell] for cell in cells))
        self.grid = Grid(
            "flat",
            {
                name: "light" if sum(place) % 2 else "dark"
                for name, place in zip(self.names, self.coordinates, strict=True)
            },
            {name: self._neighbours(cell) for cell, name in enumerate(self.names)},
            files=tuple("abcdefgh"[: shape[FILE]]),
            ranks=tuple("12345678"[: shape[RANK]]),
            extra_axes=shape[2:],
        )

    def _neighbours(self, cell: int) -> tuple[Tile | None, ...]:
        (file, rank, *_), (files, ranks, *_), names = self.coordinates[cell], self.shape, self.names
        return (
            names[cell + 1] if file + 1 < files else None,
            names[cell + files] if rank + 1 < ranks else None,
            names[cell - 1] if file else None,
            names[cell - files] if rank else None,
        )

    def home(self, colour: int, file: int, rank: int = 0) -> int:
        """A cell of that side's home slice, with the rank counted from its own end."""
        cell = file + self.shape[FILE] * rank
        return len(self.coordinates) - self.shape[FILE] * (rank + 1) + file if colour else cell

    def promotes(self, colour: int, cell: int) -> bool:
        return 0 <= cell - self.home(colour ^ BLACK, 0) < self.shape[FILE]

    def _along(self, cell: int, stride: int, steps: int) -> Ray:
        ray: Ray = self._shared_ray(range(cell + stride, cell + stride * (steps + 1), stride))
        return ray

    def _steps_to_edge(self, cell: int, axis: int, by: int) -> int:
        """How many steps there are to the edge."""
        here = self.coordinates[cell][axis]
        return here if by < 0 else self.shape[axis] - 1 - here

    def _ray(self, cell: int, axis: int, by: int) -> Ray:
        return self._along(cell, by * self._strides[axis], self._steps_to_edge(cell, axis, by))

    def _rays(self, axes: range, reach: int, cell: int) -> Rays:
        """Those that change so many axes at once."""
        ways = [(0, reach, 0)]  # each one's stride, its steps, and how many axes it changes
        for axis, step in enumerate(self._strides):
            choices = [
                (by, self._steps_to_edge(cell, axis, by) if by else reach) for by in (-1, 0, 1)
            ]
            ways = [
                (stride + by * step, min(steps, room), changed + abs(by))
                for stride, steps, changed in ways
                for by, room in choices
                if room and changed + abs(by) < axes.stop
            ]
        return tuple(
            self._along(cell, stride, steps) for stride, steps, changed in ways if changed in axes
        )

    def _knight_rays(self, cell: int) -> Rays:
        return tuple(
            (Stop(aside[0].tile, (straight[0].tile, straight[1].tile)),)
            for long, short in permutations(range(len(self.shape)), 2)
            for far, near in product((1, -1), repeat=2)
            if len(straight := self._ray(cell, long, far)) > 1
            and (aside := self._ray(straight[1].tile, short, near))
        )

    def _pawn_rays(self, cell: int, colour: int, _heading: int) -> PawnRays:
        starts = self.shape[RANK] == 8 and cell == self.home(
            colour, self.coordinates[cell][FILE], 1
        )
        pushes = tuple(
            ray[: 2 if starts and axis == RANK else 1]
            for axis in range(RANK, len(self.shape))
            if (ray := self._ray(cell, axis, -1 if colour else 1))
        )
        asides = (self._ray(push[0].tile, FILE, by) for push in pushes for by in (-1, 1))
        return PawnRays(pushes, tuple(ray[:1] for ray in asides if ray))

    def make_generator(self, descriptions: Mapping[int, str], headings: int) -> MoveGenerator:
        most, far = AXES[-1] + 1, SIZES[-1]
        finders: dict[int, Callable[[int], Rays]] = {
            ROOK: partial(self._rays, range(1, 2), far),
            BISHOP: partial(self._rays, range(2, most), far),
            KING: partial(self._rays, range(1, most), 1),
            KNIGHT: self._knight_rays,
        }
        parts = self.grid, finders, self._pawn_rays, descriptions, headings
        table = (
            BoxAttackTable(BoxMovement(*parts), self.coordinates)
            if len(self.shape) > 2
            else AttackTable(Movement(*parts))
        )
        return self._generator_for(table)

    def _generator_for(self, table: AttackTable) -> MoveGenerator:
        return MoveGenerator(table, lambda colour, stop: self.promotes(colour, stop.tile))

    @cached_property
    def generator(self) -> MoveGenerator:
        return self.make_generator(_DESCRIPTIONS, headings=1)


box_board = lru_cache(maxsize=4)(BoxBoard)  # few, since the largest have huge tables


_FLAT_DESCRIPTIONS = {
    chess.PAWN: "A pawn steps one square forward, and captures diagonally.",
    chess.KNIGHT: "A knight leaps two squares straight and one sideways, over any piece.",
    chess.BISHOP: "A bishop slides along diagonals.",
    chess.ROOK: "A rook slides along ranks and files.",
    chess.QUEEN: "A queen slides along ranks, files and diagonals.",
    chess.KING: "A king steps to any square beside it.",
}
FLAT_BOX = BoxBoard((8, 8))
FLAT = FLAT_BOX.grid
# In Curvature a pawn keeps its heading on the flat board, so the table needs all four.
FLAT_BOX.generator = FLAT_BOX.make_generator(_FLAT_DESCRIPTIONS, headings=4)
FLAT_ATTACKS, FLAT_MOVEMENT = FLAT_BOX.generator.table, FLAT_BOX.generator.movement


class HoledBox(BoxBoard):
    """The 8x8 board without some squares. Pawns promote on the last rank that stands."""

    def __init__(self, holes: frozenset[Tile]) -> None:
        super().__init__(FLAT_BOX.shape)
        self.grid = FLAT
        self._far_ranks = {colour: far_rank(side, holes) for side, colour in COLOURS.items()}
        movement = FLAT_MOVEMENT.without({self.numbers[each] for each in holes & {*self.names}})
        self.generator = self._generator_for(AttackTable(movement))

    def promotes(self, colour: int, cell: int) -> bool:
        return self.names[cell] in self._far_ranks[colour]
