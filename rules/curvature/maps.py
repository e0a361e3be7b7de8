"""The maps, which pin the 64 squares to tiles of the patch. A map never changes."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Map:
    first_edge: float  # the bearing of an edge of the centre tile, in radians
    rings: tuple[str, ...]  # each clockwise from straight up, a tile exactly on top first


MAPS = {
    "curvature": Map(
        math.pi / 4,
        (
            "z0",
            "e5 e4 d4 d5",
            "e6 f6 f5 f4 f3 e3 d3 c3 c4 c5 c6 d6",
            "e7 z1 f7 g7 g6 z2 g5 g4 z3 g3 g2 f2 z4 e2 d2 z5 c2 b2 b3 z6 b4 b5 z7 b6 b7 c7 z8 d7",
            "z9 e8 z10 z11 f8 z12 g8 z13 h8 z14 h7 z15 h6 z16 z17 h5 "
            "z18 h4 z19 z20 h3 z21 h2 z22 h1 z23 g1 z24 f1 z25 z26 e1 "
            "z27 d1 z28 z29 c1 z30 b1 z31 a1 z32 a2 z33 a3 z34 z35 a4 "
            "z36 a5 z37 z38 a6 z39 a7 z40 a8 z41 b8 z42 c8 z43 z44 d8",
        ),
    ),
    "curvature-classic": Map(
        0.0,
        (
            "z0",
            "e5 e4 d4 d5",
            "e6 f5 f6 g4 f4 f3 d3 c4 c3 b5 c5 c6",
            "d7 e7 g8 f7 g6 h7 g5 h2 h4 h3 g3 g2 e3 f2 e2 d2 b1 c2 b3 a2 b4 a7 a5 a6 b6 b7 d6 c7",
            "b8 c8 e8 d8 f8 h5 h6 h8 g7 z1 z2 z3 z4 z5 z6 z7 "
            "z8 z9 z10 z11 z12 z13 z14 z15 z16 z17 z18 z19 z20 z21 z22 h1 "
            "g1 f1 d1 e1 c1 a4 a3 a1 b2 z23 z24 z25 z26 z27 z28 z29 "
            "z30 z31 z32 z33 z34 z35 z36 z37 z38 z39 z40 z41 z42 z43 z44 a8",
        ),
    ),
}
