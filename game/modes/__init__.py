"""The kinds of play: local, ladder and LAN games, lessons and puzzles. They need no display.

A `Mode` owns a match and decides what happens in it. It describes what to show as prompts and
choices, which the play screen turns into widgets.
"""
