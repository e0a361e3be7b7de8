"""The help's page of marks: a sample of each, and what it means."""

from collections.abc import Callable, Set
from functools import partial

import numpy as np
import pygame

import sprites
from game.board.render.pieces import PIECE_MARKS
from game.board.render.seams import COPY_OPACITY, COPY_SIZE, copy_colour
from game.board.render.tiles import tile_colours
from game.interaction.scene import is_curved
from game.interaction.seams import is_regular, surround
from game.match.damage import WORST, Damage
from game.ui import paint
from game.ui.controls import Label
from game.ui.text import BOLD
from game.ui.theme import INK, SEAM_COLOURS, Colour, Theme
from game.ui.widget import Column, Picture, Row, Widget
from rules.geometry import Cube, Grid, Patch
from rules.orthodox.box_board import FLAT
from rules.position import Position

Sample = Callable[[Theme, pygame.Surface, pygame.Rect], None]


def _tile(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    paint.box(surface, rect, rect.width // 6, colour)


def _stroke(surface: pygame.Surface, rect: pygame.Rect, colour: Colour, *points: complex) -> None:
    """The points are in widths of the sample, from its centre."""
    line, width = complex(*rect.center) + np.array(points) * rect.width, rect.width / 11
    paint.stroke(surface, line, (INK, width + 2), (colour, width))


def _mark(name: str, colour: str = "") -> Sample:
    def draw(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
        _tile(surface, rect, getattr(theme.curved_tiles, "extra" if "double" in name else "dark"))
        own = getattr(theme, colour) if colour else PIECE_MARKS[name][0]
        paint.stamp(surface, sprites.mark(name, rect.width * 0.76, own), complex(*rect.center))

    return draw


def _lines(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, theme.curved_tiles.dark)
    _stroke(surface, rect, theme.lines[1], -0.47j, 0.47j)
    _stroke(surface, rect, theme.lines[0], -0.47 + 0j, 0.47 + 0j)


def _extra_tiles(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, theme.curved_tiles.extra)
    _tile(surface, rect.move_to(width=rect.width // 2), theme.curved_tiles.other_extra)


def _stud(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, theme.curved_tiles.dark)
    centre = complex(*rect.center)
    for end in centre + 0.45j * rect.width * np.exp(2j * np.pi * np.arange(5) / 5):
        pygame.draw.aaline(surface, theme.edge, rect.center, paint.xy(end))
    paint.stamp(surface, sprites.mark("dot", rect.width * 0.34, theme.stud), centre)


def _ray(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, theme.curved_tiles.dark)
    _stroke(surface, rect, theme.ray, -0.38 + 0.38j, 0.38 - 0.38j)


def _leap(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, theme.curved_tiles.dark)
    _stroke(surface, rect, theme.leap, -0.3 + 0.4j, -0.3 + 0.1j, 0.1j, -0.22j, 0.25 - 0.22j)
    tip = complex(*rect.center) + (0.28 - 0.22j) * rect.width
    paint.stamp(surface, sprites.mark("arrowhead", rect.width * 0.38, theme.leap), tip)


def _shadow(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    for sprite in (
        sprites.mark("badge", rect.width, theme.extra),
        sprites.mark("halo", rect.width, theme.lavender),
        sprites.piece("white", "rook", rect.width * 0.78),
    ):
        paint.stamp(surface, sprite, complex(*rect.center))


def _seam(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, theme.curved_tiles.dark)
    _stroke(surface, rect, SEAM_COLOURS[0], -0.47j, 0.47j)
    arrow = sprites.mark("arrowhead", rect.width * 0.5, SEAM_COLOURS[0], angle=-np.pi / 2)
    paint.stamp(surface, arrow, complex(*rect.center))


def _copy(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    _tile(surface, rect, copy_colour(theme, theme.light))
    rook = sprites.edged_piece("white", "rook", rect.width * COPY_SIZE, COPY_OPACITY)
    paint.stamp(surface, rook, complex(*rect.center))


def _doomed(theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    damage = Damage(doomed=frozenset(FLAT.shades), severity=WORST)
    _tile(surface, rect, tile_colours(FLAT, theme, damage, 0)[0])


# A sample and its meaning, and then the feature that a board must have for it to be listed.
_SECTIONS: dict[str, tuple[tuple[Sample, str, *tuple[str, ...]], ...]] = {
    "The board": (
        (
            _lines,
            "Two lines cross here. To go along, keep to one. To go across, take the other.",
            "lines",
        ),
        (_stud, "The tiles round this stud all touch, so a king can step between them.", "lines"),
        (_extra_tiles, "Purple tiles are the extra ones, which the flat board lacks.", "extras"),
        (
            _shadow,
            "A shadow. It waits at the flat board's edge until the board is curved again.",
            "extras",
        ),
        (
            _seam,
            "A seam. Sides of one colour are joined, so that their arrows point the same way.",
            "seams",
        ),
        (
            _copy,
            "A faded square is a copy of the one on the far side. Clicking either does the same.",
            "seams",
        ),
        (_mark("heading", "gold"), "The way a pawn faces along its line.", "curved"),
        (_mark("crown", "gold"), "The pawn's line leads to promotion here.", "curved"),
        (_mark("dead-end", "lavender"), "The pawn's line leads to a dead end here.", "curved"),
    ),
    "Where a piece can go": (
        (_ray, "A white ray is a move along a line, or a king's step.", "lines"),
        (
            _leap,
            "A green ray passes over tiles: a zig-zag, a knight's leap or a pawn's capture.",
            "lines",
        ),
        (_ray, "A white ray is a move across a seam.", "seams"),
        (_leap, "A green ray is a knight's leap across a seam.", "seams"),
        (_mark("ring", "gold"), "It can go here."),
        (_mark("double-ring", "lavender"), "It can go to this extra tile.", "extras"),
        (
            _mark("no-king", "red"),
            "The king cannot step here, because kings keep off purple tiles.",
            "anchored kings",
        ),
        (_mark("capture", "red"), "It can capture here."),
        (_mark("risk", "red"), "It can go here, but it could then be won."),
        (_mark("fatal", "red"), "Going here would cost you a piece of your own, so it asks first."),
        (_mark("dot", "lavender"), "The route crosses this tile, whatever stands on it."),
        (_mark("ring", "light"), "The route lands on this tile, so a piece here would block it."),
        (_mark("dot", "gold"), "The piece that you are pointing at could go here."),
        (
            _mark("key", "cursor"),
            "On the big disk, the arrow key that takes the cursor here.",
            "disk",
        ),
        (
            _mark("badge", "light"),
            "On the disk, a badge stands for a tiny destination or a king.",
            "disk",
        ),
        (
            _mark("badge", "light"),
            "Round the globe, a badge stands for a tile on its far side. You can click it.",
            "globe",
        ),
    ),
    "Attacks": (
        (_mark("arrowhead", "red"), "A red arrow is an attack: a check, a pin or a threat."),
        (_mark("arrowhead", "selection"), "A blue arrow is a defence of it."),
        (_mark("arrowhead", "trail"), "A pale yellow arrow is the last move."),
        (_mark("check", "red"), "This king is in check."),
        (
            _mark("attacked", "red"),
            "This piece could be won. On the other board, that is after a shift.",
        ),
        (_mark("attacked", "green"), "With Threats on in the menu: you could win this piece."),
    ),
    "Collapse": (
        (_doomed, "Rust-red tiles fall next. They redden as the fall comes nearer."),
        (_mark("falling", "red"), "This piece stands on a tile that is about to fall."),
    ),
    "Chess Two": (
        (_mark("break", "gold"), "The selected piece can break this one's shield."),
        (_mark("heal", "green"), "Life can heal this piece."),
        (_mark("kill", "red"), "Death can kill this piece."),
        (_mark("shield"), "An active shield, which will take one hit."),
        (_mark("dormant"), "A dormant shield is kept, but is no protection for now."),
        (_mark("immune"), "This piece was just healed, and nothing can harm it."),
        (_mark("intimidated"), "This piece gives check, so it is intimidated."),
    ),
}


def features_of(position: Position) -> set[str]:
    """Those of a game's curved board that have marks or words of their own."""
    curved = position if is_curved(position.geometry) else position.in_other_geometry()
    if not curved:
        return set()
    geometry = curved.geometry
    features = {
        "curved": True,
        "lines": not (isinstance(geometry, Grid) and is_regular(geometry)),
        "extras": "extra" in geometry.shades.values(),
        "seams": bool(surround(geometry)),
        "disk": isinstance(geometry, Patch),
        "globe": isinstance(geometry, Cube),
        "anchored kings": curved.kings_keep_to_anchors,
    }
    return {name for name, is_there in features.items() if is_there}


def legend(theme: Theme, features: Set[str]) -> list[Widget]:
    sections = {
        title: [each for each in marks if features >= {*each[2:]}]
        for title, marks in _SECTIONS.items()
    }
    return [
        Column(
            Label(title, theme.accent, 18, BOLD),
            *(
                Row(Picture(40, partial(sample, theme), 40), Label(meaning), gap=14, tight=True)
                for sample, meaning, *_ in marks
            ),
            pad=14,
            fill=theme.card,
        )
        for title, marks in sections.items()
        if marks
    ]
