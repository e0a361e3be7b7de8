"""Where a grid's slices lie, in cells with y upward, and what is written round each."""

import math
import operator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, cast

import numpy as np
import pygame

from game.board.shape import Shape, Slab
from game.ui import text
from game.ui.paint import Points, xy
from game.ui.text import BOLD, Font
from game.ui.theme import Theme
from rules.geometry import Grid

SLICE_MARGIN = 0.42  # round each slice, for its coordinates
_GAP = 0.3 + 0.7j  # between slices; the upper one is for their names
_LEAST_STACK = 0.6  # levels go in a stack if their cells keep this share of the largest size
# From one level to the next, as a share of a slice's depth, and the pitch that sees between them.
_CLOSE_LEVELS, _SPACED_LEVELS = (0.62, math.radians(61)), (1.25, math.radians(44))
_ROW_OF_PILES, _TABLE = 4 + 1j, 1.2 + 1j  # the proportions of the space that each may fill
_MOST_NAMED_BESIDE = 4  # piles
_LEAST_NAMED_CELL = 16  # pixels; among many piles, smaller slices leave no room for names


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


def draw_files_and_ranks(
    surface: pygame.Surface, shape: Shape, slab: Slab, margin: float, theme: Theme, gap: float
) -> None:
    """Along the two edges nearest the bottom left, in a `margin` beyond a `gap`, in squares."""
    grid, first = cast(Grid, shape.geometry), shape.index[slab.tiles[0]]
    if (room := margin * shape.sizes[first]) < 11 or shape.viewport.cropped % 1:
        return
    cells = shape.centres[first : first + len(slab.tiles)].reshape(len(grid.ranks), -1)
    kept = slice(rings := int(shape.viewport.cropped), -rings or None)
    cells = cells[kept, kept]
    for names, lines in ((grid.files[kept], cells), (grid.ranks[kept], cells.T)):
        edge, inner = max(
            (lines[0], lines[1]),
            (lines[-1], lines[-2]),
            key=lambda pair: (pair[0].mean() * (-1 - 1j)).real,
        )
        for name, at in zip(
            names, edge + (edge - inner) * (0.5 + gap + margin * 0.46), strict=True
        ):
            size = min(max(10, round(room * 0.58)), round(room * 1.3 / len(name)))
            sunk = (
                0.45j * size * shape.projection.rise if shape.projection and grid.extra_axes else 0
            )
            raised = 0.14j * size * name.isalpha()  # or the tail of the g would cross the rim
            text.draw(surface, name, Font(size, BOLD), theme.muted, xy(at + sunk - raised), 0.5)


def _name_of(shape: Shape, slab: Slab, margin: float, width: float) -> tuple[str, Font]:
    """The longest form that fits in a width, which may be none."""
    room = margin * shape.sizes.item(shape.index[slab.tiles[0]])
    font, digits = Font(max(10, round(room * 0.85)), BOLD), slab.tiles[0].partition(":")[2]
    word = {1: "Level ", 2: "Slice "}.get(len(cast(Grid, shape.geometry).extra_axes), "")
    names = (word + digits, digits) if room >= 4 else ()
    return next((name for name in names if text.width(name, font) <= width), ""), font


def draw_slice_name(
    surface: pygame.Surface, shape: Shape, slab: Slab, margin: float, theme: Theme, *, beside: bool
) -> None:
    """From above, it goes over the slice or, if asked, to its left."""
    if margin * shape.sizes[0] < 4:
        return
    xs, ys = slab.outline.real.tolist(), slab.outline.imag.tolist()
    name, font = _name_of(shape, slab, margin, math.inf if beside else max(xs) - min(xs) + 4)
    if beside:
        at = min(xs) - font.size * 0.6, (min(ys) + max(ys)) / 2
        text.draw(surface, name, font._replace(size=font.size + 2), theme.accent, at, 1)
    else:
        text.draw(surface, name, font, theme.accent, (min(xs) + 2, min(ys) - font.size * 0.7))


def draw_name_at_table(
    surface: pygame.Surface, shape: Shape, slab: Slab, margin: float, theme: Theme, piles: Piles
) -> None:
    """Below the slice or, where that is taken, beside it. Among many piles neither may be free."""
    assert shape.projection
    if shape.sizes[0] < (_LEAST_NAMED_CELL if len(piles.middles) > _MOST_NAMED_BESIDE else 0):
        return
    corners = shape.projection(
        slab.outline, slab.height - slab.thickness * piles.is_spaced
    ).tolist()
    front, middle = corners[1] - corners[0], sum(corners).real / 4
    if piles.is_spaced and abs(front.imag) < 0.25 * abs(front.real):  # turned, piles are in the way
        name, font = _name_of(shape, slab, margin, abs(front))
        under = middle, max(corner.imag for corner in corners) + font.size * 0.75
        text.draw(surface, name, font, theme.accent, under, 0.5)
    elif len(piles.middles) <= _MOST_NAMED_BESIDE:
        name, font = _name_of(shape, slab, margin, math.inf)
        side = 1 if middle > shape.centres.real.mean() + shape.sizes[0] else -1
        at = max(corners, key=lambda corner: corner.real * side) + font.size * (0.4 * side - 0.8j)
        if 0 <= at.real + side * text.width(name, font) <= surface.width:  # a cover has no room
            text.draw(surface, name, font, theme.accent, xy(at), side < 0)
