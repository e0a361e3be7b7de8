"""Curvature: the patch of the hyperbolic plane, its two maps, and the games that are played on it.

A map pins the 64 squares to tiles of the patch, and never changes. Floating point is used here to
build the board, and never after.
"""

import cmath
import math
from functools import partial

from chess import SQUARE_NAMES, STARTING_FEN

from rules.board import Board, board_on
from rules.geometry import Patch, Tile
from rules.hyperbolic import ACROSS_EDGE, Motion, distance, point_key, rings
from rules.orthodox.box_board import FLAT
from rules.position import SIDES, Side
from rules.rule_set import HelpTopic
from rules.worlds import SHADOWS, THE_END, THE_SHIFT, two_board_game

NAMES = (*SQUARE_NAMES, *(f"z{number}" for number in range(45)))
_TOLERANCE = 1e-9


def _board(first_edge: float, *named_rings: str) -> Board:
    """`first_edge` is the bearing of an edge of the centre tile.

    Each ring is listed clockwise from straight up, a tile exactly on top first.
    """

    def clockwise_from_top(motion: Motion) -> float:
        return (math.pi / 2 - cmath.phase(motion(0)) + _TOLERANCE) % math.tau

    placed: dict[Tile, Motion] = {}
    found = rings(Motion.turn(first_edge), len(named_rings) - 1)
    for names, ring in zip(named_rings, found, strict=True):
        placed.update(zip(names.split(), sorted(ring, key=clockwise_from_top), strict=True))
    centres = {tile: placed[tile](0) for tile in NAMES}
    at = {point_key(centre): tile for tile, centre in centres.items()}
    beside = {
        tile: tuple(at.get(point_key(placed[tile](across(0)))) for across in ACROSS_EDGE)
        for tile in NAMES
    }

    def toward_far_rank(side: Side, tile: Tile) -> int:
        """The edge toward the far end of a tile's file. An extra tile has none, and takes e."""
        goal = centres[tile[0].replace("z", "e") + ("8" if side == "white" else "1")]
        return min((distance(centres[to], goal), n) for n, to in enumerate(beside[tile]) if to)[1]

    shades = {tile: FLAT.shades.get(tile, "extra") for tile in NAMES}
    return board_on(
        Patch("curved", shades, beside, {tile: placed[tile] for tile in NAMES}),
        {side: {tile: toward_far_rank(side, tile) for tile in NAMES} for side in SIDES},
        {tile: SIDES[z.imag > 0] for tile, z in centres.items() if abs(z.imag) > _TOLERANCE},
        ["z0"],
    )


# On this map, each ring of the flat board lies on the same ring of the patch.
EVEN_MAP = _board(
    math.pi / 4,
    "z0",
    "e5 e4 d4 d5",
    "e6 f6 f5 f4 f3 e3 d3 c3 c4 c5 c6 d6",
    "e7 z1 f7 g7 g6 z2 g5 g4 z3 g3 g2 f2 z4 e2 d2 z5 c2 b2 b3 z6 b4 b5 z7 b6 b7 c7 z8 d7",
    "z9 e8 z10 z11 f8 z12 g8 z13 h8 z14 h7 z15 h6 z16 z17 h5 "
    "z18 h4 z19 z20 h3 z21 h2 z22 h1 z23 g1 z24 f1 z25 z26 e1 "
    "z27 d1 z28 z29 c1 z30 b1 z31 a1 z32 a2 z33 a3 z34 z35 a4 "
    "z36 a5 z37 z38 a6 z39 a7 z40 a8 z41 b8 z42 c8 z43 z44 d8",
)
CLASSIC_MAP = _board(
    0,
    "z0",
    "e5 e4 d4 d5",
    "e6 f5 f6 g4 f4 f3 d3 c4 c3 b5 c5 c6",
    "d7 e7 g8 f7 g6 h7 g5 h2 h4 h3 g3 g2 e3 f2 e2 d2 b1 c2 b3 a2 b4 a7 a5 a6 b6 b7 d6 c7",
    "b8 c8 e8 d8 f8 h5 h6 h8 g7 z1 z2 z3 z4 z5 z6 z7 "
    "z8 z9 z10 z11 z12 z13 z14 z15 z16 z17 z18 z19 z20 z21 z22 h1 "
    "g1 f1 d1 e1 c1 a4 a3 a1 b2 z23 z24 z25 z26 z27 z28 z29 "
    "z30 z31 z32 z33 z34 z35 z36 z37 z38 z39 z40 z41 z42 z43 z44 a8",
)

_KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
LINES = HelpTopic(
    "The lines",
    "The coloured lines are the curved board's ranks and files. Each is straight, however the "
    "picture bends it, and at most two cross on a tile. To go along is to stay on a line. To "
    "go across is to turn onto the line that crosses it, left or right.",
)
PIECE_PAGES = (
    HelpTopic(
        "Rook",
        "It follows a line, either way, until a piece or the rim stops it. It never turns onto "
        "another.",
        "4k3/8/8/8/4R3/8/8/3K4 w - - 0 1 curved",
        "e4",
    ),
    HelpTopic(
        "Bishop",
        "It goes one along and one across, again and again, turning left and right in turn. So it "
        "changes line on every tile, and may land on every second one. Only a piece there blocks "
        "it. The queen moves as a rook or as a bishop.",
        _KINGS + " curved 0 Bz0",
        "z0",
    ),
    HelpTopic(
        "Knight",
        "It leaps two along and then one across, over anything. One along and then two across "
        "leads somewhere else here, so a knight cannot always jump back.",
        _KINGS + " curved 0 Nz0",
        "z0",
    ),
    HelpTopic(
        "King",
        "It steps to any tile that touches its own, even at a corner: up to twelve. There is no "
        "castling on the curved board.",
        "4k3/8/8/8/8/8/8/8 w - - 0 1 curved 0 Kz0",
        "z0",
    ),
    HelpTopic(
        "Pawn",
        "It follows its line, one tile the way its arrow points, and captures one along and one "
        "across. Most pawns' lines lead to a dead end at the rim, but a capture or a flat move can "
        "put it on another. It promotes on an anchor of the far rank, or where its line ends in "
        "the opponent's half. There is no double step and no en passant.",
        "4k3/8/8/8/8/4P3/8/4K3 w - - 0 1 curved 0 nz0",
        "e3",
    ),
)
_HELP = (
    HelpTopic(
        "Two boards, one game",
        "The pieces stand on the flat board and on the curved one at once, and one of the two is "
        "live. The game starts flat, where it is orthodox chess. The curved board has 109 tiles, "
        "all the same size, with five round every corner. 64 are anchors, which carry the squares' "
        "names. The other 45, in purple, are extra tiles.",
        STARTING_FEN + " curved",
    ),
    LINES,
    THE_SHIFT,
    SHADOWS,
    *PIECE_PAGES,
    THE_END,
)
_RIM = HelpTopic(
    "Most of the curved board is rim",
    "A ring falls from both boards at once, with any shadows on it. The first takes 28 of the "
    "64 squares, but 64 of the 109 curved tiles.",
    "r4b1r/pp1kqppp/2npbn2/2p1p3/4P3/2NPBN2/PPPKQPPP/R4B1R w - - 0 14 curved",
)
_SHIFT_CHECKS = HelpTopic(
    "A shift's check counts",
    "A king that is safe on one board may be attacked on the other. If your shift gives check, "
    "that is one of your three, so look at both boards before you move your king.",
    "6k1/8/5Q2/8/8/8/8/4K3 b - - 0 1 curved 2 +1+0",
)

_game = partial(
    two_board_game,
    help=_HELP,
    family="Two geometries",
    cover="4k3/pp3ppp/2b1p3/3qn3/2PBR3/3P1N2/PP3PPP/4K3 w - - 0 20 curved 0 Nz0",
    credit="Curvature chess was invented by the authors of Chess Without Borders "
    "(github.com/geoff-jiang/Chess2).",
)
CURVATURE = _game(
    EVEN_MAP,
    id="curvature",
    name="Curvature",
    summary="One game on two boards. Spend a turn to shift between the flat grid and the "
    "hyperbolic plane.",
    tagline="The even map",
)
CLASSIC = _game(
    CLASSIC_MAP,
    id="curvature-classic",
    name="Curvature classic",
    summary="The same rules on the inventors' own map, where the two armies start unlike.",
    tagline="The inventors' map",
)
COLLAPSE = _game(
    EVEN_MAP,
    fixed={"fall": "on"},
    id="collapse",
    name="Collapse",
    family="Short games",
    summary="The rim falls in, ring by ring, with all that stands on it. Get your king to the "
    "centre, and keep the other one out.",
    tagline="The rim falls in",
    cover="8/8/2n1pb2/3k4/4N3/2KP1R2/8/8 w - - 0 34 curved",
    help=(_RIM, *_HELP),
)
THREE_CHECK = _game(
    EVEN_MAP,
    fixed={"checks": "3"},
    id="three-check",
    name="Three-check",
    family="Short games",
    summary="Curvature, where the third check wins. A shift that gives check counts too.",
    tagline="The third check wins",
    cover="rnbqkbnr/ppp2ppp/8/1B1pp3/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 3 +1+0",
    help=(_SHIFT_CHECKS, *_HELP),
)
RULE_SETS = CURVATURE, CLASSIC, COLLAPSE, THREE_CHECK
