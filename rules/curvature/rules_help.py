"""The rules of Curvature as the in-game help tells them."""

from chess import STARTING_FEN

from rules.rule_set import HelpTopic

_KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"

HELP = (
    HelpTopic(
        "Two boards, one game",
        "The pieces stand on the flat board and on the curved one at once, and one of the two is "
        "live. The game starts flat, where it is orthodox chess. The curved board has 109 tiles, "
        "all the same size, with five round every corner. 64 are anchors, which carry the squares' "
        "names. The other 45, in purple, are extra tiles.",
        STARTING_FEN + " curved",
    ),
    HelpTopic(
        "The shift",
        "Instead of moving you may shift, which makes the other board live. Your king must not be "
        "attacked there, so a shift can answer a check as well as give one. Then the shift is "
        "locked for two moves, and castling is gone for good. You cannot go flat while either king "
        "is on an extra tile, or any pawn is on rank 1 or 8.",
    ),
    HelpTopic(
        "Shadows",
        "While the board is flat, a piece on an extra tile is a shadow. It cannot move, attack, "
        "block or be captured until the board is curved again.",
    ),
    HelpTopic(
        "Rook",
        "It goes straight, leaving each tile by the edge opposite the one it entered, until a "
        "piece or the rim stops it.",
        _KINGS + " curved 0 Rz0",
        "z0",
    ),
    HelpTopic(
        "Bishop",
        "It zig-zags, left and right in turn, along any of eight routes, and lands on every second "
        "tile. Only those can block it, but no route may cut across the rim. The queen moves as a "
        "rook or as a bishop.",
        _KINGS + " curved 0 Bz0",
        "z0",
    ),
    HelpTopic(
        "Knight",
        "It leaps two tiles straight and then one sideways, over anything. One and then two leads "
        "somewhere else here, so a knight cannot always jump back.",
        _KINGS + " curved 0 Nz0",
        "z0",
    ),
    HelpTopic(
        "King",
        "It steps to any tile that shares an edge or a corner with its own: up to twelve. There is "
        "no castling on the curved board.",
        "4k3/8/8/8/8/8/8/8 w - - 0 1 curved 0 Kz0",
        "z0",
    ),
    HelpTopic(
        "Pawn",
        "It steps one tile the way its arrow points, and captures one tile ahead and one aside. "
        "Straight lines diverge, so most pawns meet a dead end at the rim; a capture or a flat "
        "move aims one anew. It promotes on an anchor of the far rank, or on facing the rim in the "
        "opponent's half. There is no double step and no en passant.",
        "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 curved",
        "e2",
    ),
    HelpTopic(
        "The end",
        "With no move and no shift, you are checkmated if in check and stalemated if not. The "
        "third time a position stands, the game is drawn. There is no fifty-move rule, and no draw "
        "for want of pieces.",
    ),
)
