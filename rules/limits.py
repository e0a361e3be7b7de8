"""How large a game or a text may be. docs/files.md lists these for players."""

MAX_CHARACTERS = 50_000_000
MAX_GAMES = 250_000
MAX_GAME_CHARACTERS = 5_000_000  # in one game's tags, and in its movetext
MAX_TOKENS = 600_000  # the moves, numbers, comments, NAGs and brackets of one game
MAX_TAGS = 1_000  # of one game
MAX_PROSE_LINES = 20_000  # in a row, outside any game
MAX_PLIES = 10_000  # in one line
MAX_VARIATION_PLIES = 100_000  # in all the variations of one game
MAX_NESTING = 100
MAX_ARMY = 32  # the pieces of one side, in a game on two boards
