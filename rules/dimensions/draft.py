"""Setting up a position on more axes, where the shape of the board can be changed too."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import Self

from rules.draft import Switch
from rules.geometry import Grid, Tile
from rules.orthodox.box_board import (
    AXES,
    AXIS_NAMES,
    FILE,
    MAX_CELLS,
    RANK,
    SIZES,
    Coordinates,
    box_board,
)
from rules.orthodox.cells import BLACK, COLOURS
from rules.orthodox.draft import ChessDraft

_NONE = "None"


class BoxDraft(ChessDraft):
    geometry: Grid

    @property
    def shape(self) -> Coordinates:
        return len(self.geometry.files), len(self.geometry.ranks), *self.geometry.extra_axes

    def double_steps(self) -> Iterator[tuple[Tile, Tile, Tile]]:
        board, mover = box_board(self.shape), COLOURS[self.turn] ^ BLACK
        for file in range(self.shape[FILE]) if self.shape[RANK] == 8 else ():
            start, crossed, end = (board.names[board.home(mover, file, rank)] for rank in (1, 2, 3))
            yield start, crossed, end

    def own_switches(self) -> list[Switch]:
        """Only shapes within the limits are offered, and axes come and go at the end."""
        (turn, *castling), shape, sizes = super().own_switches(), self.shape, []
        for axis, now in enumerate((*shape, 1)[: AXES[-1]]):
            fitting = tuple(str(size) for size in SIZES if prod(shape) // now * size <= MAX_CELLS)
            optional = (_NONE,) * (axis >= max(AXES[0], len(shape) - 1))
            name = AXIS_NAMES[axis].capitalize()
            sizes.append(Switch(name, optional + fitting, str(now) if now > 1 else _NONE))
        return [turn, *sizes, *castling]

    def own_switched(self, name: str, value: str) -> Self:
        if name.lower() not in AXIS_NAMES:
            return super().own_switched(name, value)
        axis, size = AXIS_NAMES.index(name.lower()), () if value == _NONE else (int(value),)
        return self._reshaped((*self.shape[:axis], *size, *self.shape[axis + 1 :]))

    def _reshaped(self, shape: Coordinates) -> Self:
        """Each piece keeps its distance from its own side's home, if there is room for it."""
        old, new = box_board(self.shape), box_board(shape)
        cells, padding = bytearray(len(new.names)), (0,) * (len(shape) - len(old.shape))
        for place, cell in zip(old.coordinates, self.cells, strict=True):
            own = _from_home(old.shape, place, cell) + padding
            moved = _from_home(shape, own[: len(shape)], cell)
            if cell and moved in new.cell_at and not any(own[len(shape) :]):
                cells[new.cell_at[moved]] = cell
        return replace(self, geometry=new.grid, cells=bytes(cells), en_passant="")


def _from_home(shape: Coordinates, place: Coordinates, cell: int) -> Coordinates:
    mirrored = (size - 1 - n for size, n in zip(shape[1:], place[1:], strict=True))
    return (place[FILE], *mirrored) if cell & BLACK else place
