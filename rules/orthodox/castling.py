"""Castling, on any grid of eight files. White's home rank is the first, and Black's the last."""

from functools import lru_cache
from typing import Literal

from chess import KING, ROOK

from rules.geometry import Geometry, Grid, Tile
from rules.orthodox.cells import BLACK, WHITE
from rules.orthodox.position import ChessPosition
from rules.position import Move, opponent

_KING_FILE = 4
_ROOKS = {"K": (WHITE, 7), "Q": (WHITE, 0), "k": (BLACK, 7), "q": (BLACK, 0)}  # colour and file
Obstacle = tuple[Literal["no right", "blocked", "attacked"], Tile]


def _has_castling(geometry: Geometry) -> bool:
    return isinstance(geometry, Grid) and len(geometry.files) == 8


def _home(geometry: Geometry, colour: int, file: int) -> int:
    return len(geometry.shades) - 8 + file if colour else file


def _home_tile(position: ChessPosition, file: int) -> Tile:
    return position.movement.names[_home(position.geometry, position.colour, file)]


def usable_rights(geometry: Geometry, cells: bytes, rights: str) -> str:
    """Those of `rights` whose king and rook are at home."""
    if not _has_castling(geometry):
        return ""
    last_rank = _home(geometry, BLACK, 0)
    return _rights_at_home(rights, cells[:8], cells[last_rank : last_rank + 8])


@lru_cache(4096)
def _rights_at_home(rights: str, white_rank: bytes, black_rank: bytes) -> str:
    ranks = {WHITE: white_rank, BLACK: black_rank}
    return "".join(
        letter
        for letter, (colour, file) in _ROOKS.items()
        if letter in rights
        and (ranks[colour][_KING_FILE], ranks[colour][file]) == (KING | colour, ROOK | colour)
    )


def king_move(position: ChessPosition, *, kingside: bool) -> Move:
    return Move(_home_tile(position, _KING_FILE), _home_tile(position, 6 if kingside else 2))


def rook_move(position: ChessPosition, castling: Move) -> Move:
    files = (7, 5) if is_kingside(castling) else (0, 3)
    return Move(*(_home_tile(position, file) for file in files))


def is_kingside(castling: Move) -> bool:
    return castling.target > castling.origin


def is_castling(position: ChessPosition, move: Move) -> bool:
    """Whether a move, legal or not, is an attempt to castle."""
    return (
        _has_castling(position.geometry)
        and move == king_move(position, kingside=is_kingside(move))
        and position.cell(move.origin) == KING | position.colour
    )


def obstacle(position: ChessPosition, *, kingside: bool) -> Obstacle | None:
    """What keeps the side to move from castling, if anything."""
    letter = "KQkq"[2 * bool(position.colour) + (not kingside)]
    if letter not in position.castling_rights():
        return "no right", ""
    first, names = _home(position.geometry, position.colour, 0), position.movement.names
    for file in (5, 6) if kingside else (3, 2, 1):
        if position.cells[first + file]:
            return "blocked", names[first + file]
    for file in (4, 5, 6) if kingside else (4, 3, 2):
        if position.attackers(names[first + file], opponent(position.turn)):
            return "attacked", names[first + file]
    return None
