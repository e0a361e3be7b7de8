"""The byte for each square: 0 when empty, else kind | colour | flags.

Life and Death have no colour of their own.
"""

from rules.position import Side

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, TOAD, FOOL, LIFE, DEATH = range(1, 11)
KIND, WHITE, BLACK, SHIELD, MOVED = 15, 0, 16, 32, 64
KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king", "toad", "fool", "life", "death")
KINDS_BY_VALUE = tuple(
    KINDS[kind] for kind in (KING, QUEEN, ROOK, BISHOP, KNIGHT, TOAD, FOOL, PAWN, LIFE, DEATH)
)
LETTERS = " pnbrqktfld"
SIDE_OF: dict[int, Side] = {WHITE: "white", BLACK: "black"}
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
SHIELDED = frozenset({PAWN, KNIGHT, BISHOP, ROOK, TOAD, FOOL})  # the kinds that can own a shield
TRACKS_MOVED = frozenset({PAWN, ROOK, KING, FOOL})
PASSABLE = frozenset({0, LIFE, DEATH})  # the cells that do not end a line
OPEN = frozenset({0, DEATH})  # the cells where a move may end
NOWHERE = -1
NO_FLAGS = bytes(cell & (KIND | BLACK) for cell in range(256))  # for `translate`
