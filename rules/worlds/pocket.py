"""Pocket: Curvature without its outermost ring, and with kings that keep to the anchors."""

from dataclasses import replace

from rules.rule_set import HelpTopic
from rules.worlds import KINGS_ON_ANCHORS, SHADOWS, world
from rules.worlds.curvature import EVEN_MAP, LINES, PIECE_PAGES

_BOARD = EVEN_MAP.without(tile for tile, ring in EVEN_MAP.rings.items() if ring == 4)
_START = "8/2rqkn2/2pppp2/8/8/2PPPP2/2RQKN2/8 w - - 0 1"
_KINGS = "8/1k6/1p6/8/8/6P1/6K1/8 w - - 0 1 curved 0"
_DIAGRAMS = {
    "Rook": ("8/3k4/3p4/8/4R3/6P1/6K1/8 w - - 0 1 curved", "e4"),
    "Bishop": (f"{_KINGS} Bz0", "z0"),
    "Knight": (f"{_KINGS} Nz0", "z0"),
    "Pawn": ("8/1k6/1p6/8/8/4P3/2K5/8 w - - 0 1 curved 0 nz0", "e3"),
}
POCKET = world(
    replace(_BOARD, kings_keep_to_anchors=True),
    HelpTopic(
        "Two boards, one game",
        "The pieces stand on the flat board and on the curved one at once, and one of the two is "
        "live. The game starts flat, where they move as in orthodox chess. The curved board has 45 "
        "tiles, all the same size, with five round every corner. 36 are anchors, which carry the "
        "squares' names. The other 9, in purple, are extra tiles.",
        f"{_START} curved",
    ),
    LINES,
    SHADOWS,
    *(
        replace(page, fen=_DIAGRAMS[page.title][0], tile=_DIAGRAMS[page.title][1])
        for page in PIECE_PAGES
        if page.title in _DIAGRAMS
    ),
    replace(KINGS_ON_ANCHORS, fen="8/1k6/1p6/8/4K3/5P2/8/8 w - - 0 1 curved", tile="e4"),
    id="pocket",
    name="Pocket",
    family="Two geometries",
    summary="The game to start with. Shift between a small flat board and the hyperbolic plane.",
    tagline="Small and quick",
    start=_START,
    cover=f"{_START} curved",
    credit="Pocket is a small form of Curvature chess, which was invented by the authors of Chess "
    "Without Borders (github.com/geoff-jiang/Chess2).",
)
