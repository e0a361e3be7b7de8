"""The rule set Three-check."""

from dataclasses import replace

from rules.curvature.rule_sets import CURVATURE
from rules.rule_set import HelpTopic
from rules.three_check.draft import ThreeCheckDraft
from rules.three_check.explainer import ThreeCheckExplainer
from rules.three_check.fen import parse_position

_HELP: tuple[HelpTopic, ...] = ()

THREE_CHECK = replace(
    CURVATURE,
    id="three-check",
    name="Three-check",
    family="Short games",
    summary="Curvature, where the third check wins. A shift that gives check counts too.",
    parse_position=parse_position,
    explainer=ThreeCheckExplainer,
    draft=lambda at: ThreeCheckDraft.of(
        at, tiling=at.curved.tiling, lock=at.lock, checks=at.checks
    ),
    help=(*_HELP, *CURVATURE.help),
)
RULE_SETS = (THREE_CHECK,)
