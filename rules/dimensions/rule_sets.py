"""The 3D and 4D rule sets: their start positions, and their rules as the help tells them."""

from dataclasses import replace

from rules.dimensions.draft import BoxDraft
from rules.dimensions.explainer import BoxExplainer, BoxNotation
from rules.dimensions.position import parse_position
from rules.rule_set import HelpTopic, RuleSet

_WHITE, _BLACK = "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR", "rnbqkbnr/pppppppp/8/8/8/8/8/8"
_EMPTY = "8/8/8/8/8/8/8/8"
START_3D = f"{_WHITE}|{_EMPTY}|{_BLACK} w KQkq - 0 1"
START_4D = f"{_WHITE}|{_EMPTY}||{_EMPTY}|{_BLACK} w KQkq - 0 1"


def _fen_with(letter: str) -> str:
    return f"5/5/5/5/1K3|5/5/2{letter}2/5/5|3k1/5/5/5/5 w - - 0 1"


_HELP = (
    HelpTopic(
        "Slices",
        "The board is a pile of slices, laid out side by side. A cell is its square, a colon and "
        "its slice: e2:1, or e2:12 with a fourth axis. White's home is the first slice and "
        "Black's the last. The table view stacks the levels.",
        START_3D,
    ),
    HelpTopic(
        "Rook",
        "It slides along one axis: a rank, a file, or through the slices.",
        _fen_with("R"),
        "c3:2",
    ),
    HelpTopic(
        "Bishop",
        "It slides by equal amounts along two or more axes at once: 20 ways in three dimensions. "
        "The queen moves as a rook or a bishop, and the king one step as a queen.",
        _fen_with("B"),
        "c3:2",
    ),
    HelpTopic(
        "Knight", "It leaps two along one axis and one along another.", _fen_with("N"), "c3:2"
    ),
    HelpTopic(
        "Pawn",
        "It steps toward the opponent's home along one axis, any but the files, and captures by "
        "such a step plus one file. The double step and en passant start from its home slice. It "
        "promotes on the opponent's first rank in the opponent's home slice.",
        "5/5/5/5/1K3|5/3n1/2P2/5/5|3k1/5/1n3/5/5 w - - 0 1",
        "c3:2",
    ),
    HelpTopic(
        "The end",
        "Checkmate wins. Stalemate, bare kings, a third repetition and fifty moves with no "
        "capture or pawn move draw. Castling is as usual, in the home slice.",
    ),
)
CHESS_3D = RuleSet(
    id="chess-3d",
    name="3D chess",
    family="More dimensions",
    summary="Three levels of 8x8, with White on the lowest and Black on the highest.",
    tagline="Three levels",
    parse_position=parse_position,
    explainer=BoxExplainer,
    notation=BoxNotation,
    draft=BoxDraft.of,
    help=_HELP,
    credit="The piece moves are those of nchess, by 000alen (github.com/000alen/nchess).",
    start=START_3D,
)
CHESS_4D = replace(
    CHESS_3D,
    id="chess-4d",
    name="4D chess",
    summary="Four 8x8 slices, two by two. The set-up board can make any shape of up to six axes.",
    tagline="Four slices",
    start=START_4D,
)
RULE_SETS = (CHESS_3D, CHESS_4D)
