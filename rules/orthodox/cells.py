"""Placement in two forms that are quick to copy, scan, compare and hash.

Cells are `bytes`, one a tile: 0 when empty, else kind | colour | heading * HEADING, with
python-chess's kinds. A set of tiles is an int, with bit n for tile n.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

import chess
from chess import PIECE_TYPES

from rules.geometry import Tile
from rules.position import POINTS, Piece, Side

KIND = 7
WHITE, BLACK = 0, 8
HEADING = 16
NO_HEADINGS = bytes(cell % HEADING for cell in range(256))  # for `translate`
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
KINDS_BY_VALUE = ("king", "queen", "rook", "bishop", "knight", "pawn")
PROMOTIONS = {"q": chess.QUEEN, "r": chess.ROOK, "b": chess.BISHOP, "n": chess.KNIGHT}
KIND_POINTS = 0, *(POINTS[name] for name in map(chess.piece_name, chess.PIECE_TYPES))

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


Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Lookup(dict[Key, Answer]):
    """A function's last answers, up to `limit`. A subscript is quicker than `lru_cache`."""

    __slots__ = ("_find", "_limit")

    def __init__(self, find: Callable[[Key], Answer], limit: int) -> None:
        self._find, self._limit = find, limit

    def __missing__(self, key: Key) -> Answer:
        if len(self) >= self._limit:
            self.clear()
        answer = self[key] = self._find(key)
        return answer


TileSet = int


def set_of(tiles: Iterable[int]) -> TileSet:
    return sum(1 << tile for tile in set(tiles))


def each_tile(tiles: TileSet) -> list[int]:
    found = []
    while tiles:
        found.append(tile := tiles.bit_length() - 1)
        tiles ^= 1 << tile
    return found[::-1]


# For sets that come up often, such as where a side's pieces stand. Do not change the list.
TILES_IN = Lookup(each_tile, 16_384)


def _selector(bits: int, value: int) -> bytes:
    return bytes(ord("1" if cell and cell & bits == value else "0") for cell in range(256))


OF_COLOUR = {colour: _selector(BLACK, colour) for colour in (WHITE, BLACK)}
OF_KIND = {kind: _selector(KIND, kind) for kind in PIECE_TYPES}


def tiles_holding(cells: bytes, selector: bytes) -> TileSet:
    """`selector` is from OF_COLOUR or OF_KIND. It turns the cells into binary digits."""
    return int(cells.translate(selector)[::-1], 2)
