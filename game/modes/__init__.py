"""The kinds of play: local and LAN games, lessons, puzzles and the rush. They need no display.

A `Mode` owns a match and decides what happens in it. It describes what to show as prompts and
choices, which the play screen turns into widgets.
"""
