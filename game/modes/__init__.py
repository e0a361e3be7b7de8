"""The kinds of play: local, ladder and LAN games, fights, lessons and puzzles, with no display.

A `Mode` owns a match and decides what happens in it. It describes what to show as prompts and
choices, which the play screen turns into widgets.
"""
