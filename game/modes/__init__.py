"""The kinds of play: local, ladder, LAN and event games, fights, lessons and puzzles.

A `Mode` owns a match and decides what happens in it. It needs no display: it describes what to
show as prompts and choices, which the play screen turns into widgets.
"""
