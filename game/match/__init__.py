"""A game being played, and what is kept on disk. Nothing here needs a display."""
