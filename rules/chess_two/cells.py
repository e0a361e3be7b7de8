"""The ten kinds of piece, and the byte for each square: 0, or kind | colour | flags."""

from rules.position import Side

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, TOAD, FOOL, LIFE, DEATH = range(1, 11)
KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king", "toad", "fool", "life", "death")
LETTERS = " pnbrqktfld"
KINDS_BY_VALUE = tuple(KINDS[LETTERS.index(letter)] for letter in "kqrbntfpld")
SHIELDED = frozenset({PAWN, KNIGHT, BISHOP, ROOK, TOAD, FOOL})  # the kinds that can own a shield
TRACKS_MOVED = frozenset({PAWN, ROOK, KING, FOOL})  # those for which having moved matters


KIND, WHITE, BLACK, SHIELD, MOVED = 15, 0, 16, 32, 64  # Life and Death have no colour or flags
SIDE_OF: dict[int, Side] = {WHITE: "white", BLACK: "black"}
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
PASSABLE = frozenset({0, LIFE, DEATH})  # the cells that do not end a line
OPEN = frozenset({0, DEATH})  # the cells where a move may end
NO_FLAGS = bytes(cell & (KIND | BLACK) for cell in range(256))  # for `translate`
