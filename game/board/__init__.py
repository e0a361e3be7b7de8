"""Boards on screen.

A `layout` turns a geometry and a `camera` into a `Shape`: where each tile lies, in pixels. `render`
draws a scene on a shape. A `BoardView` animates one board, and `Boards` is the big board together
with the small ones beside it.
"""
