"""The rule set Collapse."""

from dataclasses import replace

from rules.collapse.draft import CollapseDraft
from rules.collapse.explainer import CollapseExplainer
from rules.collapse.fen import parse_position
from rules.collapse.rules_help import HELP
from rules.curvature.rule_sets import CURVATURE

COLLAPSE = replace(
    CURVATURE,
    id="collapse",
    name="Collapse",
    family="Short games",
    summary="The rim falls in, ring by ring, with all that stands on it. Get your king to the "
    "centre, and keep the other one out.",
    tagline="The rim falls in",
    cover="8/8/2n1pb2/3k4/4N3/2KP1R2/8/8 w - - 0 34 curved",
    parse_position=parse_position,
    explainer=CollapseExplainer,
    draft=lambda at: CollapseDraft.of(at, tiling=at.curved.tiling, lock=at.lock),
    help=(*HELP, *CURVATURE.help[:-1]),  # its own endings take the place of the last page
)
RULE_SETS = (COLLAPSE,)
