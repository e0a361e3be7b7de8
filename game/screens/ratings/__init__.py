"""A player's rating and results."""
