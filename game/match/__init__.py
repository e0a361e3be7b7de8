"""A game in progress, with no display: its history, clock and events, and its files.

`Selection` is what the player is pointing at and about to do, and a `Scene` is what the boards
should show of that.
"""
