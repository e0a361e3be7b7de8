"""The letters and numbers round a grid, and the names of its slices."""

import math
from typing import cast

import pygame

from game.board.shape import Shape, Slab
from game.board.slices import Piles
from game.ui import text
from game.ui.paint import xy
from game.ui.text import BOLD, Font
from game.ui.theme import Theme
from rules.geometry import Grid

_MOST_NAMED_BESIDE = 4  # piles
_LEAST_NAMED_CELL = 16  # pixels; among many piles, smaller slices leave no room for names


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
        text.draw(surface, name, font, theme.accent, xy(at), side < 0)
