"""The ways to lay a geometry out on screen: the grid, the disk, the atlas and joined squares.

Each is a `Layout` in a file of its own, listed in `registry`. A `Morph` blends any two.
"""
