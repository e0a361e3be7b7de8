"""Placement as `bytes`, one cell a tile: quick to copy, scan, compare and hash.

A cell is 0 when empty, else kind | colour | heading * HEADING, with python-chess's kinds.
"""

from collections.abc import Iterable
from functools import cache

import chess

from rules.geometry import Tile
from rules.position import Piece, Side

KIND = 7
WHITE, BLACK = 0, 8
HEADING = 16
NO_HEADINGS = bytes(cell % HEADING for cell in range(256))  # for `translate`
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
KINDS_BY_VALUE = ("king", "queen", "rook", "bishop", "knight", "pawn")
PROMOTIONS = {"q": chess.QUEEN, "r": chess.ROOK, "b": chess.BISHOP, "n": chess.KNIGHT}

LETTERS = {
    letter.upper() if colour == WHITE else letter: kind | colour
    for kind, letter in enumerate("pnbrqk", start=chess.PAWN)
    for colour in (WHITE, BLACK)
}
_LETTER_OF = {cell: letter for letter, cell in LETTERS.items()}


def letter_of(cell: int) -> str:
    return _LETTER_OF[cell % HEADING]


def side_of(cell: int) -> Side:
    return "black" if cell & BLACK else "white"


def kind_of(cell: int) -> str:
    return chess.piece_name(cell & KIND)


@cache
def _piece_of(cell: int, headings: bool) -> Piece:
    heading = cell // HEADING if headings and cell & KIND == chess.PAWN else None
    return Piece(side_of(cell), kind_of(cell), heading)


def pieces_of(tiles: Iterable[Tile], cells: bytes, *, headings: bool) -> dict[Tile, Piece]:
    placed = zip(tiles, cells, strict=True)
    return {tile: _piece_of(cell, headings) for tile, cell in placed if cell}
