"""The 8x8 board and its table of moves, for attacks and routes. python-chess lists its moves."""

import chess

from rules.orthodox.box_board import BoxBoard

_DESCRIPTIONS = {
    chess.PAWN: "A pawn steps forward, two squares from its start, and captures diagonally.",
    chess.KNIGHT: "A knight leaps two squares straight and one sideways, over anything.",
    chess.BISHOP: "A bishop slides along diagonals.",
    chess.ROOK: "A rook slides along ranks and files.",
    chess.QUEEN: "A queen slides along ranks, files and diagonals.",
    chess.KING: "A king steps to any square beside it.",
}
_BOARD = BoxBoard((8, 8))
FLAT = _BOARD.grid
# In Curvature a pawn keeps its heading on the flat board, so the table needs all four.
FLAT_MOVEMENT = _BOARD.make_movement(_DESCRIPTIONS, headings=4)
