"""The five variants, each a start position and defaults for the options, and their help pages."""

from collections.abc import Mapping
from dataclasses import replace

from rules.chess_two.draft import ChessTwoDraft
from rules.chess_two.explainer import ChessTwoExplainer, ChessTwoNotation
from rules.chess_two.fen import parse_position
from rules.chess_two.options import OPTIONS
from rules.rule_set import HelpTopic, RuleSet

_PLAIN = "pattern=standard shields=true frame=false wrap=false checkmate=true"


def _middle(ranks: str, fields: str = "") -> str:
    """Ranks 8 to 3, with the kings out of the way."""
    return f"k9/91/{ranks}/91/9K w - - 0 1 {fields}"


_SHIELDS = HelpTopic(
    "Shields: break, then blow",
    "All but the king and queen start with a shield. An attack on a shielded piece is a "
    "break: the shield goes, the piece stays, and the attacker halts just short of it. An "
    "attack on a bare piece is a blow, which captures as usual.",
    _middle("4b5/91/91/1n2RP4/4P5/91", "bare=b5"),
    "e5",
    _PLAIN,
    "e8",
)
_CROSSING = HelpTopic(
    "Crossing Life and Death",
    "Life is the green heart, and Death is the skull. They block no slide or hop. Crossing Life "
    "gives a shield. Crossing Death costs the shield or, with none, the piece, though its attack "
    "still lands. Stopping on Death is always fatal.",
    _middle("91/4L5/91/2D1RP4/4P5/91", "bare=e5"),
    "e5",
    _PLAIN + " pattern=inverted",
    "e9",
)
_LIFE_AND_DEATH = HelpTopic(
    "Life and Death act",
    "Each belongs to the side whose half it is in, and reaches one square diagonally: Life on "
    "light squares, Death on dark. Life heals a bare piece, which is then immune for the "
    "opponent's turn. Death kills any piece but a king that has no friend straight beside it. "
    "Side by side, Life and Death annihilate each other.",
    _middle("91/91/91/3r1np3/4D5/91"),
    "e4",
    _PLAIN,
    "d5",
)
HELP = (
    HelpTopic(
        "Two actions a turn",
        "A turn has two slots, in either order: one for a piece, and one for Life or Death. The "
        "first must be used; the second may be passed. A heal or a kill takes both. The turn "
        "changes hands by itself when nothing is left to do.",
    ),
    _SHIELDS,
    _CROSSING,
    _LIFE_AND_DEATH,
    HelpTopic(
        "Toad",
        "It steps one square, or hops over a neighbour to the square behind, once or twice in any "
        "directions. Each enemy that it hops over loses its shield. It attacks the squares beside "
        "it.",
        _middle("91/91/5n4/4p5/4T5/91"),
        "e4",
        _PLAIN,
        "g6",
    ),
    HelpTopic(
        "Knight",
        "It leaps as usual or, where knights hop, moves by a toad's hops without stripping. It "
        "always attacks by the leap, and for a break you choose which of two squares it halts on. "
        "A leap crosses the two squares at its bend.",
        _middle("91/91/5b4/3P6/4N5/91"),
        "e4",
        _PLAIN + " knights=ramp",
        "f6",
    ),
    HelpTopic(
        "Fool",
        "It moves, attacks and checks as the last enemy piece to act did, and wears that piece as "
        "a badge. So your own move can put your king in check from the enemy fool.",
        _middle("91/91/91/4F5/91/91", "fool=N"),
        "e5",
        _PLAIN + " knights=orthodox",
    ),
    HelpTopic(
        "Pawn",
        "Its first move may be two ranks, or three with that option. An orthodox pawn goes "
        "straight, may go two from rank 3, and can jump Life or Death. A fan pawn may advance on "
        "either file beside its own too. Both attack diagonally. A Fan 2 pawn attacks wherever it "
        "could advance, but loses its own shield. En passant and promotion are as usual.",
        _middle("91/91/91/91/91/4P5"),
        "e3",
        _PLAIN + " pawns=fan pawn_step=2",
        "d5",
    ),
    HelpTopic(
        "The frame, and wrapping edges",
        "Where there is a frame, a piece on it has a dormant shield, and cannot attack unless it "
        "is a king. Where the edges wrap, a quiet move may leave by one side and enter by the "
        "other. Attacks never wrap, and nor does the king.",
        _middle("91/91/91/91/1B8/91"),
        "b4",
        _PLAIN + " frame=true wrap=true",
        "h8",
    ),
    HelpTopic(
        "Check and the end",
        "A piece that gives check is intimidated: its shield does not protect it. Checkmate wins. "
        "A side that cannot act misses its turn; it is a draw if neither can, or if only kings "
        "and Lifes are left. There is no draw by repetition. With check switched off, remove the "
        "king. Castle two squares toward an unmoved rook on the b- or j-file.",
    ),
)
CREDIT = "Chess Two and its variants were invented by ManaBanker (github.com/mnbnkr/chess-two)."


def _variant(
    id: str, name: str, tagline: str, summary: str, placement: str, defaults: Mapping[str, str]
) -> RuleSet:
    options = (replace(each, default=defaults.get(each.name, each.default)) for each in OPTIONS)
    return RuleSet(
        id=id,
        name=name,
        family="Life and Death",
        tagline=tagline,
        summary=summary,
        parse_position=parse_position,
        explainer=ChessTwoExplainer,
        notation=ChessTwoNotation,
        draft=lambda position: ChessTwoDraft(position.state),
        help=HELP,
        introduction=(_SHIELDS, _CROSSING, _LIFE_AND_DEATH) if "L" in placement else (_SHIELDS,),
        credit=CREDIT,
        start=f"{placement} w - - 0 1",
        options=tuple(options),
    )


_FRAMED = {"frame": "true", "wrap": "true"}
RULE_SETS = (
    _variant(
        "chess-two",
        "Chess Two",
        "Hopping knights",
        "Shields take the first hit, knights hop, and Life and Death act on what crosses them.",
        "drnbqkbnrl/pppppppppp/91/91/91/91/91/91/PPPPPPPPPP/LRNBQKBNRD",
        {"pawns": "orthodox", "pawn_step": "3", "knights": "ramp"},
    ),
    _variant(
        "toad-fool",
        "Toad-Fool",
        "Two new pieces",
        "With a Toad that strips shields and a Fool that copies your last move, at close quarters.",
        "l8d/1rbtqkfnr1/pppppppppp/91/91/91/91/PPPPPPPPPP/1RNTQKFBR1/D8L",
        {"pattern": "inverted"},
    ),
    _variant(
        "toad-fool-classic",
        "Toad-Fool classic",
        "Armies far apart",
        "The Toad and the Fool, with both armies on their back ranks.",
        "drbtqkfnrl/pppppppppp/91/91/91/91/91/91/PPPPPPPPPP/LRNTQKFBRD",
        {},
    ),
    _variant(
        "frame-chess",
        "Frame Chess",
        "Edges that wrap",
        "An 8x8 field inside a frame where shields sleep, with side edges that wrap round.",
        "d3qk3l/2rbtfnr2/1pppppppp1/91/91/91/91/1PPPPPPPP1/2RNTFBR2/L3QK3D",
        _FRAMED,
    ),
    _variant(
        "frame-chess-without-ld",
        "Frame Chess without L/D",
        "One action a turn",
        "The frame and the wrapping edges, with no Life or Death: one action a turn.",
        "91/1rbtqkfnr1/1pppppppp1/91/91/91/91/1PPPPPPPP1/1RNTQKFBR1/91",
        _FRAMED | {"pattern": "inverted"},
    ),
)
