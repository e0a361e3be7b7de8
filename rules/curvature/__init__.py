"""Curvature chess: one set of pieces on the flat board and on a hyperbolic patch.

`maps`, `tiling` and `curved_movement` build the curved board. A `CurvaturePosition` leaves piece
moves to the position on the live board, and adds the shift.
"""
