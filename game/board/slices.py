"""Where the slices of a board of three or more axes lie. Lengths are in cells, with y upward."""

import math
import operator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from game.ui.paint import Points

SLICE_MARGIN = 0.42  # round each slice, for its coordinates
_GAP = 0.3 + 0.7j  # between slices; the upper one is for their names
_LEAST_STACK = 0.6  # levels go in a stack if their cells keep this share of the largest size
# From one level to the next, as a share of a slice's depth, and the pitch that sees between them.
_CLOSE_LEVELS, _SPACED_LEVELS = (0.62, math.radians(61)), (1.25, math.radians(44))
_ROW_OF_PILES, _TABLE = 4 + 1j, 1.2 + 1j  # the proportions of the space that each may fill


class Spread(NamedTuple):
    """The slices as seen from above."""

    middles: Points
    cell: float  # its side, in pixels
    is_stack: bool = False  # each level lies higher on the screen than the one below it
    is_column: bool = False  # and straight above it


class Piles(NamedTuple):
    """The slices at the table, where the levels of the third axis lie one above another."""

    middles: Points
    level_gap: float
    pitch: float
    is_spaced: bool  # at that pitch no level overlaps another, and each has its name below it


def _stride(size: complex) -> complex:
    return size + 2 * SLICE_MARGIN * (1 + 1j) + _GAP


def _in_rows(count: int, columns: int, stride: complex, room: complex) -> Spread:
    """From the bottom left."""
    rows, (row, column) = math.ceil(count / columns), np.divmod(np.arange(count), columns)
    across = column - (np.minimum(columns, count - row * columns) - 1) / 2
    middles = across * stride.real + 1j * (row - (rows - 1) / 2) * stride.imag
    return Spread(middles, min(room.real / columns / stride.real, room.imag / rows / stride.imag))


def _in_a_grid(axes: tuple[int, ...], stride: complex, room: complex) -> Spread:
    """As large as fits. With several axes, a row holds whole ones, so that the grid is true."""
    count = math.prod(axes)
    widths = range(1, count + 1) if len(axes) == 1 else accumulate((1, *axes), operator.mul)
    options = (_in_rows(count, columns, stride, room) for columns in widths)
    return max(options, key=lambda option: option.cell)


def _in_a_stack(count: int, stride: complex, room: complex) -> Spread:
    """Straight up or, if that makes the cells larger, up and to the right like a stair."""
    column, row = (_in_rows(count, columns, stride, room) for columns in (1, count))
    if column.cell >= row.cell:
        return column._replace(is_stack=True, is_column=True)
    rise = min(stride.imag, (room.imag / row.cell - stride.imag) / (count - 1))
    return Spread(row.middles * complex(1, rise / stride.real), row.cell, is_stack=True)


@lru_cache(maxsize=16)
def spread_out(size: complex, axes: tuple[int, ...], room: complex) -> Spread:
    """`size` is one slice's files and ranks, `axes` are the further ones, and `room` is pixels."""
    grid = _in_a_grid(axes, _stride(size), room)
    if len(axes) > 1:
        return grid
    stack = _in_a_stack(axes[0], _stride(size), room)
    return stack if stack.cell >= _LEAST_STACK * grid.cell else grid


def piles_of(size: complex, axes: tuple[int, ...]) -> Piles:
    (levels, *others), stride, depth = axes, _stride(size), size.imag + 2
    middles = _in_a_grid((*others,) or (1,), stride, _ROW_OF_PILES).middles
    in_one_row = not middles.imag.any()
    # One row of low piles leaves height to spare, so their levels need not overlap.
    if in_one_row and len(middles) < max(2, levels):
        return Piles(middles, _CLOSE_LEVELS[0] * depth, _CLOSE_LEVELS[1], is_spaced=False)
    gap, pitch = _SPACED_LEVELS[0] * depth, _SPACED_LEVELS[1]
    if not in_one_row:  # each row stands far enough back to show above the one before it
        stride = complex(stride.real, (levels + 0.35) * gap * math.tan(pitch))
        room = complex(_TABLE.real, _TABLE.imag / math.cos(pitch))
        middles = _in_a_grid((*others,), stride, room).middles
    return Piles(middles, gap, pitch, is_spaced=True)
