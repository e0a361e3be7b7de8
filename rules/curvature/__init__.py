"""Curvature chess: one set of pieces on the flat board and on a hyperbolic patch."""
