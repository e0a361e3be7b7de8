"""A player's results, and what is worked out from them.

`rating` has the arithmetic, and `levels` the computer's fixed points. `log` keeps the `results` in
a player's folder, and `odds` evens out a game.
"""
