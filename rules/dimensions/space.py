"""A board of any shape, and how the pieces move in it. Cells are numbered with files fastest."""

from functools import cache, cached_property, lru_cache, partial
from itertools import permutations, product
from math import prod
from operator import add, mul

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.geometry import Grid
from rules.orthodox.cells import BLACK
from rules.orthodox.lister import Lister
from rules.orthodox.movement import Line, Lines, Movement, PawnLines, Stop
from rules.position import RulesError

AXES, SIZES, MOST_CELLS = range(2, 7), range(2, 9), 1024
AXIS_NAMES = ("files", "ranks", "levels", "fourth axis", "fifth axis", "sixth axis")
FILE, RANK = 0, 1
Place = tuple[int, ...]  # or a direction

_MANNERS = {
    PAWN: "A pawn steps forward along any one axis but the files. It captures one file aside.",
    KNIGHT: "A knight leaps two along one axis and one along another, over anything.",
    BISHOP: "A bishop slides equally along two or more axes at once.",
    ROOK: "A rook slides along one axis.",
    QUEEN: "A queen slides along one axis, or equally along several.",
    KING: "A king steps to any cell that touches its own, on this slice or the next.",
}


def check_shape(shape: Place) -> None:
    called = f"A board of {'x'.join(map(str, shape[:8]))}"
    if len(shape) not in AXES:
        raise RulesError(f"A board has {AXES[0]} to {AXES[-1]} axes; this has {len(shape)}.")
    if not set(shape) <= set(SIZES):
        raise RulesError(
            f"{called} is past the limits: each axis is {SIZES[0]} to {SIZES[-1]} long."
        )
    if prod(shape) > MOST_CELLS:
        raise RulesError(f"{called} has {prod(shape):,} cells; the most is {MOST_CELLS:,}.")


def _name(place: Place) -> str:
    file, rank, *further = place
    return (
        f"{'abcdefgh'[file]}{rank + 1}" + ":" * bool(further) + "".join(str(n + 1) for n in further)
    )


class Space:
    def __init__(self, shape: Place) -> None:
        check_shape(shape)
        self.shape = shape
        self.places = [place[::-1] for place in product(*map(range, reversed(shape)))]
        self.at = {place: cell for cell, place in enumerate(self.places)}
        self.names = tuple(map(_name, self.places))
        self.numbers = {name: cell for cell, name in enumerate(self.names)}
        self._ray, self._unit = cache(self._find_ray), cache(self._find_unit)
        self._stops = [Stop(cell) for cell in range(len(self.places))]
        edges = [self._unit(axis, by) for by in (1, -1) for axis in (FILE, RANK)]
        self.grid = Grid(
            "flat",
            {_name(place): "light" if sum(place) % 2 else "dark" for place in self.places},
            {
                name: tuple(
                    self.names[ray[0].tile] if (ray := self._ray(cell, way)) else None
                    for way in edges
                )
                for cell, name in enumerate(self.names)
            },
            files=tuple("abcdefgh"[: shape[FILE]]),
            ranks=tuple("12345678"[: shape[RANK]]),
            further=shape[2:],
        )

    def home(self, colour: int, file: int, rank: int = 0) -> int:
        """A cell of that side's home slice, with the rank counted from its own end."""
        cell = file + self.shape[FILE] * rank
        return len(self.places) - self.shape[FILE] * (rank + 1) + file if colour else cell

    def promotes(self, colour: int, cell: int) -> bool:
        return 0 <= cell - self.home(colour ^ BLACK, 0) < self.shape[FILE]

    def _find_unit(self, axis: int, by: int) -> Place:
        return tuple(by * (each == axis) for each in range(len(self.shape)))

    def _step(self, cell: int, way: Place) -> int | None:
        return self.at.get(tuple(map(add, self.places[cell], way)))

    def _find_ray(self, cell: int, way: Place) -> Line:
        ahead = self._step(cell, way)
        return () if ahead is None else (self._stops[ahead], *self._ray(ahead, way))

    def _lines(self, axes: range, reach: int, cell: int) -> Lines:
        """Those that change so many axes at once."""
        room = zip(self.places[cell], self.shape, strict=True)
        ways = product(*(range(-(n > 0), 1 + (n < size - 1)) for n, size in room))
        return tuple(
            self._ray(cell, way)[:reach] for way in ways if sum(map(mul, way, way)) in axes
        )

    def _knight_lines(self, cell: int) -> Lines:
        return tuple(
            (Stop(aside[0].tile, (straight[0].tile, straight[1].tile)),)
            for long, short in permutations(range(len(self.shape)), 2)
            for far, near in product((1, -1), repeat=2)
            if len(straight := self._ray(cell, self._unit(long, far))) > 1
            and (aside := self._ray(straight[1].tile, self._unit(short, near)))
        )

    def _pawn_lines(self, cell: int, colour: int, _heading: int) -> PawnLines:
        starts = self.shape[RANK] == 8 and cell == self.home(colour, self.places[cell][FILE], 1)
        pushes = tuple(
            line[: 2 if starts and axis == RANK else 1]
            for axis in range(RANK, len(self.shape))
            if (line := self._ray(cell, self._unit(axis, -1 if colour else 1)))
        )
        asides = (
            self._ray(push[0].tile, self._unit(FILE, by)) for push in pushes for by in (-1, 1)
        )
        return PawnLines(pushes, tuple(line[:1] for line in asides if line))

    @cached_property
    def lister(self) -> Lister:
        most, far = AXES[-1] + 1, SIZES[-1]
        finders = {
            ROOK: partial(self._lines, range(1, 2), far),
            BISHOP: partial(self._lines, range(2, most), far),
            KING: partial(self._lines, range(1, most), 1),
        }
        movement = Movement(
            self.grid,
            {**finders, KNIGHT: self._knight_lines},
            self._pawn_lines,
            _MANNERS,
            headings=1,
        )
        return Lister(movement, lambda colour, stop: self.promotes(colour, stop.tile))


space_of = lru_cache(maxsize=8)(Space)
