"""The sphere: the surface of a cube, with sixteen tiles on each of its six faces.

The flat board's middle, c3 to f6, is the front face, and its four arms fold over that face's edges.
Its corners fill the rest of the south and north faces, so that each army starts on a face of its
own. The back face and the far halves of the west and east faces are extra tiles.
"""

from collections.abc import Iterator
from dataclasses import replace

from chess import SQUARE_NAMES

from rules.board import NORTH, SOUTH, board_on
from rules.geometry import Cube, Tile, Vector
from rules.orthodox.box_board import FLAT
from rules.position import SIDES
from rules.rule_set import HelpTopic
from rules.worlds import KINGS_ON_ANCHORS, SHADOWS, world

_X, _Y, _Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_HALF_SIDE = 4  # a tile is 2 wide, so that every centre has whole coordinates


def _sum(*terms: tuple[int, Vector]) -> Vector:
    x, y, z = (sum(times * vector[axis] for times, vector in terms) for axis in range(3))
    return x, y, z


def _minus(vector: Vector) -> Vector:
    return _sum((-1, vector))


# Each face as it lies when the cube is unfolded round the front: the way out of the cube, the way
# to the right, the way up, and the tiles from the top row down. The back lies beyond the north.
_FACES = (
    (_Z, _X, _Y, "c6 d6 e6 f6  c5 d5 e5 f5  c4 d4 e4 f4  c3 d3 e3 f3"),
    (_minus(_Y), _X, _Z, "c2 d2 e2 f2  c1 d1 e1 f1  b1 a1 h1 g1  b2 a2 h2 g2"),
    (_Y, _X, _minus(_Z), "b7 a7 h7 g7  b8 a8 h8 g8  c8 d8 e8 f8  c7 d7 e7 f7"),
    (_minus(_X), _Z, _Y, "z6 z7 a6 b6  z4 z5 a5 b5  z2 z3 a4 b4  z0 z1 a3 b3"),
    (_X, _minus(_Z), _Y, "g6 h6 z14 z15  g5 h5 z12 z13  g4 h4 z10 z11  g3 h3 z8 z9"),
    (
        _minus(_Z),
        _X,
        _minus(_Y),
        "z16 z17 z18 z19  z20 z21 z22 z23  z24 z25 z26 z27  z28 z29 z30 z31",
    ),
)
_BY_THE_BACK = {"a2", "b2", "g2", "h2", "a7", "b7", "g7", "h7", *_FACES[-1][-1].split()}


def _tiles() -> Iterator[tuple[Tile, Vector, Vector, tuple[Vector, ...]]]:
    """Each with its centre, the way out of the cube there, and the way to each of its edges."""
    for out, right, up, names in _FACES:
        for place, tile in enumerate(names.split()):
            row, column = divmod(place, 4)
            centre = _sum((_HALF_SIDE, out), (2 * column - 3, right), (3 - 2 * row, up))
            yield tile, centre, out, (right, up, _minus(right), _minus(up))


def _cube() -> Cube:
    at = {centre: tile for tile, centre, _, _ in _tiles()}
    centres, directions, neighbours = {}, {}, {}
    for tile, centre, out, ways in _tiles():
        centres[tile], directions[tile] = centre, ways
        neighbours[tile] = tuple(
            at.get(_sum((1, centre), (2, way))) or at[_sum((1, centre), (1, way), (-1, out))]
            for way in ways
        )
    names = (*SQUARE_NAMES, *(f"z{number}" for number in range(len(at) - len(SQUARE_NAMES))))
    shades = {tile: FLAT.shades.get(tile, "extra") for tile in names}
    return Cube("curved", shades, neighbours, centres, directions)


_CUBE = _cube()
_BOARD = board_on(
    _CUBE,
    {
        side: {tile: back if tile in _BY_THE_BACK else ahead for tile in _CUBE.shades}
        for side, ahead, back in zip(SIDES, (NORTH, SOUTH), (SOUTH, NORTH), strict=True)
    },
    {tile: SIDES[y > 0] for tile, (_, y, _) in _CUBE.centres.items()},
    ("d4", "e4", "d5", "e5"),
)
_START = "2nrkn2/p2pp2p/8/8/8/8/P2PP2P/2NRKN2 w - - 0 1"
SPHERE = world(
    replace(_BOARD, kings_keep_to_anchors=True),
    HelpTopic(
        "Two boards, one game",
        "The game starts on the flat board, where the pieces move as in orthodox chess. The other "
        "board is the surface of a cube, blown up into a globe. Of its 96 tiles, 64 are anchors, "
        "which carry the squares' names. The other 32, in purple, are extra tiles.",
        f"{_START} curved",
    ),
    HelpTopic(
        "Lines come back round",
        "Every straight line goes round the globe in sixteen tiles, and ends where it began. So a "
        "rook attacks both ways round, and blocking one of them is not enough.",
        "4k3/4p3/8/8/3R4/8/4P3/4K3 w - - 0 1 curved",
        "d4",
    ),
    HelpTopic(
        "Three tiles at a corner",
        "At the cube's eight corners three tiles meet, not four. A bishop goes one along and one "
        "across, so at such a corner it lands on a tile right beside its own.",
        "3k4/4p3/8/8/8/2B5/4P3/4K3 w - - 0 1 curved",
        "c3",
    ),
    HelpTopic(
        "Pawn",
        "It goes one tile the way its arrow points, captures one along and one across, and "
        "promotes on an anchor of the far rank. Each army has one face, and its outer pawns "
        "start out round the back. There is no double step and no en passant.",
        "4k3/4p3/8/8/8/8/P7/4K3 w - - 0 1 curved",
        "a2",
    ),
    SHADOWS,
    KINGS_ON_ANCHORS,
    start=_START,
    id="sphere",
    name="Sphere",
    summary="Shift to a globe, where three squares meet at a corner and every line comes back "
    "round.",
    tagline="Lines come round",
)
