"""The player's folder: reading text, writing without holding up a frame, and progress."""
