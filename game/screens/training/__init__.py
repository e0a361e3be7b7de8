"""Games that teach and test: the ladder, the lessons and the puzzles."""
