"""The ladder's opponents and drills, the lessons and the puzzles, with the player's results."""
