"""The rule set Three-check."""

from dataclasses import replace

from rules.curvature.rule_sets import CURVATURE
from rules.rule_set import HelpTopic
from rules.three_check.draft import ThreeCheckDraft
from rules.three_check.explainer import ThreeCheckExplainer
from rules.three_check.fen import parse_position

_HELP = (
    HelpTopic(
        "The third check wins",
        "This is Curvature with one more way to win: check the other king three times. Checkmate "
        "still wins at once. A double check counts as one. The red marks by each player's name "
        "are the checks that they have given.",
        "rnbqkbnr/ppp2ppp/8/1B1pp3/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 3 +1+0",
    ),
    HelpTopic(
        "A shift's check counts",
        "A king that is safe on one board may be attacked on the other. If your shift gives check, "
        "that is one of your three, so look at both boards before you move your king.",
        "6k1/8/5Q2/8/8/8/8/4K3 b - - 0 1 curved 2 +1+0",
    ),
)

THREE_CHECK = replace(
    CURVATURE,
    id="three-check",
    name="Three-check",
    family="Short games",
    summary="Curvature, where the third check wins. A shift that gives check counts too.",
    tagline="The third check wins",
    cover=_HELP[0].fen,
    parse_position=parse_position,
    explainer=ThreeCheckExplainer,
    draft=lambda at: ThreeCheckDraft.of(
        at, tiling=at.curved.tiling, lock=at.lock, checks=at.checks
    ),
    help=(*_HELP, *CURVATURE.help),
)
RULE_SETS = (THREE_CHECK,)
