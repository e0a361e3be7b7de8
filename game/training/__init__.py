"""The ladder's opponents, the lessons and the puzzles, with the player's results in them."""
