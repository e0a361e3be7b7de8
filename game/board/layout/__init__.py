"""The ways to lay a geometry out on screen: grids, disks, atlases, the globe and surfaces.

Each is a `Layout` in a file of its own, listed in `registry`. A `Morph` blends two of them, and a
`Roll` leads to a surface.
"""
