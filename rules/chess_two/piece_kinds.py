"""The ten kinds of piece."""

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, TOAD, FOOL, LIFE, DEATH = range(1, 11)
KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king", "toad", "fool", "life", "death")
LETTERS = " pnbrqktfld"
KINDS_BY_VALUE = tuple(KINDS[LETTERS.index(letter)] for letter in "kqrbntfpld")
SHIELDED = frozenset({PAWN, KNIGHT, BISHOP, ROOK, TOAD, FOOL})  # the kinds that can own a shield
TRACKS_MOVED = frozenset({PAWN, ROOK, KING, FOOL})  # those for which having moved matters
