"""The 8x8 board and its table of moves."""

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
FLAT_BOX = BoxBoard((8, 8))
FLAT = FLAT_BOX.grid
# In Curvature a pawn keeps its heading on the flat board, so the table needs all four.
FLAT_BOX.generator = FLAT_BOX.make_generator(_DESCRIPTIONS, headings=4)
FLAT_ATTACKS, FLAT_MOVEMENT = FLAT_BOX.generator.table, FLAT_BOX.generator.movement
