"""Themes, text, sound, the key map and the widgets. Nothing here knows the board."""
