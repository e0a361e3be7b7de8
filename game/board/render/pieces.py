"""A piece with all that it wears: a shield, a halo, or the piece that it imitates."""

import pygame

import sprites
from game.board.camera import Projection
from game.board.shape import FOOT
from game.ui.paint import stamp
from game.ui.theme import PAPER
from rules.position import Piece

# Each mark's colour, and its place and size in widths of the piece.
PIECE_MARKS = {
    "immune": ((255, 214, 64), 0, 1.1),
    "shield": ((70, 226, 255), 0.34 + 0.3j, 0.42),
    "dormant": ((226, 228, 240), 0.34 + 0.3j, 0.42),
    "intimidated": ((255, 72, 88), 0.34 - 0.32j, 0.4),
    "moved": ((226, 228, 240), -0.36 - 0.34j, 0.34),
}
_BEHIND = ("immune",)


def draw_piece(
    surface: pygame.Surface,
    piece: Piece,
    at: complex,
    size: float,
    opacity: int = 255,
    projection: Projection | None = None,
    *,
    edged: bool = False,
) -> None:
    """Given a projection, it casts a shadow."""

    def draw_mark(mark: str) -> None:
        colour, place, share = PIECE_MARKS[mark]
        stamp(surface, sprites.mark(mark, size * share, colour, opacity), at + size * place)

    for mark in piece.marks:
        if mark in _BEHIND:
            draw_mark(mark)
    if projection and opacity == 255:
        sprite = sprites.standing(
            piece.side, piece.kind, size, projection.squash, FOOT * projection.rise
        )
    else:
        draw = sprites.edged_piece if edged else sprites.piece
        sprite = draw(piece.side, piece.kind, size, opacity)
    stamp(surface, sprite, at)
    for mark in piece.marks:
        if mark not in _BEHIND:
            draw_mark(mark)
    if piece.imitates:
        corner = at + size * (-0.3 + 0.28j)
        stamp(surface, sprites.mark("badge", size * 0.52, PAPER, opacity), corner)
        stamp(surface, sprites.piece(piece.side, piece.imitates, size * 0.46, opacity), corner)
