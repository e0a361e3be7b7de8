"""A tournament, with no network and no display.

An `Event` is one immutable value, made of the `records`. `rounds` and `arena` pair its players,
and `standings` ranks them by `scores` and `tie_breaks`. `exports` writes its games and its table,
and `files` and `hot_seat_file` keep it on disk.
"""
