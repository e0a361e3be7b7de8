"""Four worlds that are made of the same 64 squares, by joining their edges."""

from dataclasses import replace

from rules.board import EAST, NORTH, RANKS, SOUTH, WEST, Board, Crossing
from rules.position import SIDES
from rules.rule_set import HelpTopic
from rules.worlds import SQUARES, world

_FILES = {(f"h{rank}", EAST): Crossing(f"a{rank}", WEST) for rank in range(1, 9)}
_FLIPPED = {(f"h{rank}", EAST): Crossing(f"a{9 - rank}", WEST, True) for rank in range(1, 9)}
_RANKS = {(f"{file}8", NORTH): Crossing(f"{file}1", SOUTH) for file in "abcdefgh"}


def _promoting_at_both_ends(board: Board) -> Board:
    """A pawn that captures across a flipped seam heads for its own side's first rank."""
    return replace(board, promotion=dict.fromkeys(SIDES, RANKS[0] | RANKS[-1]))


_SEAMS = HelpTopic(
    "Both ways round",
    "The faded squares beyond a seam are copies of the real ones on the far side. A line that "
    "comes back to its start ends there. A piece may attack along two routes at once, and then "
    "blocking one of them is not enough. There is no castling, double step or en passant on "
    "this board.",
    "8/4k3/4p3/8/2R2p2/4P3/4K3/8 w - - 0 1 curved",
    "c4",
)
_TURNED_PAWNS = HelpTopic(
    "A pawn turns round",
    "A pawn that captures across the flipped seam comes out facing the other way, as its arrow "
    "shows. So pawns of both sides promote on rank 1 as well as on rank 8. A move on the flat "
    "board turns a pawn forward again.",
    "8/4k3/8/n7/8/7P/4K3/8 w - - 0 1 curved",
    "h3",
)


def _joins(how: str, pieces: str, tile: str) -> HelpTopic:
    return HelpTopic(
        "Two boards, one game",
        "The game starts on the flat board, where the pieces move as in orthodox chess. The other "
        f"board has the same 64 squares, but {how}",
        f"8/4k3/4p3/{pieces}/4P3/4K3/8 w - - 0 1 curved",
        tile,
    )


CYLINDER = world(
    SQUARES.joined(_FILES),
    _joins(
        "its a-file and h-file are joined. A piece that leaves by one side comes in at the other.",
        "8/6B1",
        "g4",
    ),
    _SEAMS,
    id="cylinder",
    name="Cylinder",
    summary="Shift to a board whose sides are joined, and attack round the back.",
    tagline="The sides are joined",
    start="2rbqk2/2pppp2/8/8/8/8/2PPPP2/2RBQK2 w - - 0 1",
)
TORUS = world(
    SQUARES.joined(_FILES | _RANKS),
    _joins(
        "its a-file is joined to its h-file, and rank 8 to rank 1. It has no edge and no corner, "
        "so a king can be attacked from behind. Pawns still promote on the far rank.",
        "8/7N",
        "h4",
    ),
    _SEAMS,
    id="torus",
    name="Torus",
    summary="Shift to a board with no edge at all, where a king has no wall behind it.",
    tagline="No edge at all",
    start="8/1nrkb3/1pppp3/8/8/3PPPP1/3BKRN1/8 w - - 0 1",
)
MOBIUS = world(
    _promoting_at_both_ends(SQUARES.joined(_FLIPPED)),
    _joins(
        "its sides are joined with a flip: h1 to a8, h2 to a7, and so on. A piece that leaves "
        "low on one side comes in high on the other.",
        "8/5R2",
        "f4",
    ),
    _SEAMS,
    _TURNED_PAWNS,
    id="mobius",
    name="Möbius strip",
    summary="Shift to a board whose sides are joined with a flip, so your first rank leads to "
    "theirs.",
    tagline="Joined with a flip",
    start="2nqkb2/2pppp2/8/8/8/8/2PPPP2/2NQKB2 w - - 0 1",
)
KLEIN = world(
    _promoting_at_both_ends(SQUARES.joined(_FLIPPED | _RANKS)),
    _joins(
        "its sides are joined with a flip, h1 to a8 and h2 to a7, and rank 8 is joined to rank 1 "
        "with none. It has no edge, and a bishop that crosses the flip changes its colour.",
        "8/B7",
        "a4",
    ),
    _SEAMS,
    _TURNED_PAWNS,
    id="klein",
    name="Klein bottle",
    summary="Shift to a board with no edge and a flip, the strangest of the worlds.",
    tagline="No edge, and a flip",
    start="5n2/4krb1/2pppp2/8/8/2PPPP2/1BRK4/2N5 w - - 0 1",
)
RULE_SETS = CYLINDER, TORUS, MOBIUS, KLEIN
