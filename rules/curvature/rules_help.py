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
        "The lines",
        "The coloured lines are the curved board's ranks and files. Each is straight, however the "
        "picture bends it, and at most two cross on a tile. To go along is to stay on a line. To "
        "go across is to turn onto the line that crosses it, left or right.",
    ),
    HelpTopic(
        "The shift",
        "Instead of moving you may shift, which makes the other board live. Your king must not be "
        "attacked there, so a shift can answer a check as well as give one. Then the shift is "
        "locked for two moves, and castling is gone for good. You cannot go flat while either king "
        "is on an extra tile, or any pawn is on rank 1 or 8. The Shift button, which also heads "
        "the game's menu, shows the other board at the first press and shifts at the second.",
    ),
    HelpTopic(
        "Shadows",
        "While the board is flat, a piece on an extra tile is a shadow. It cannot move, attack, "
        "block or be captured until the board is curved again. Meanwhile it waits at the flat "
        "board's edge.",
        "4k3/5ppp/8/8/8/8/5PPP/4K3 w - - 0 1 flat 0 Rz6,nz2",
    ),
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
    HelpTopic(
        "The end",
        "With no move and no shift, you are checkmated if in check and stalemated if not. The "
        "third time a position stands, the game is drawn. There is no fifty-move rule, and no draw "
        "for want of pieces.",
    ),
)
