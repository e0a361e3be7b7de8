"""The kinds of play: a local game, a LAN game, a lesson and a puzzle. They need no display.

A `Mode` owns a match and decides what happens in it. It describes what to show as prompts and
choices, which the play screen turns into widgets.
"""
