"""A set of tiles as an int, with bit n for tile n. On the flat board that is a bitboard."""

from collections.abc import Iterable

from chess import PIECE_TYPES

from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.lookup import Lookup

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
