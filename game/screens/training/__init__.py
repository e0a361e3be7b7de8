"""The lists of lessons and puzzles."""
