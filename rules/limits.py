"""How large a game or a text may be. docs/files.md lists these for players."""

MAX_CHARACTERS = 50_000_000
MAX_GAMES = 250_000
MAX_PLIES = 10_000  # in one line
MAX_VARIATION_PLIES = 100_000  # in all the variations of one game
MAX_NESTING = 100
