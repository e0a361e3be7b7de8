"""The letters and numbers round a grid, and the names of its slices."""

from typing import cast

import pygame

from game.board.shape import Shape, Slab
from game.ui import text
from game.ui.paint import xy
from game.ui.text import BOLD, Font
from game.ui.theme import Theme
from rules.geometry import Grid


def draw_files_and_ranks(
    surface: pygame.Surface, shape: Shape, slab: Slab, margin: float, theme: Theme, gap: float
) -> None:
    """Along the two edges nearest the bottom left, in a `margin` beyond a `gap`, in squares."""
    grid, first = cast(Grid, shape.geometry), shape.index[slab.tiles[0]]
    cells = shape.centres[first : first + len(slab.tiles)].reshape(len(grid.ranks), -1)
    if (room := margin * shape.sizes[first]) < 11 or shape.viewport.cropped % 1:
        return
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


def draw_slice_name(
    surface: pygame.Surface, shape: Shape, slab: Slab, margin: float, theme: Theme, *, below: bool
) -> None:
    """At the table it goes beside the slice or, if asked, below it."""
    if (room := margin * shape.spots[slab.tiles[0]].size) < 4:
        return
    font, digits = Font(max(10, round(room * 0.85)), BOLD), slab.tiles[0].partition(":")[2]
    is_3d = len(cast(Grid, shape.geometry).extra_axes) == 1
    name = f"{'Level' if is_3d else 'Slice'} {digits}"
    if shape.projection:
        corners = shape.projection(slab.outline, slab.height)
        front = corners[1] - corners[0]
        if below and abs(front.imag) < 0.25 * abs(front.real):  # turned, piles are in the way
            low = shape.projection(slab.outline, slab.height - slab.thickness).imag.max()
            under = corners.real.mean(), low + font.size * 0.75
            text.draw(surface, name, font, theme.accent, under, 0.5)
            return
        side = 1 if corners.real.mean() > shape.centres.real.mean() + shape.sizes[0] else -1
        at = corners[(corners.real * side).argmax()] + font.size * (0.4 * side - 0.8j)
        text.draw(surface, name, font, theme.accent, xy(at), side < 0)
    else:
        left, right, top = slab.outline.real.min(), slab.outline.real.max(), slab.outline.imag.min()
        name = name if text.width(name, font) <= right - left else digits
        text.draw(surface, name, font, theme.accent, (left + 2, top - font.size * 0.7))
