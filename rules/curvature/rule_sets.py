"""Curvature's two rule sets, which differ only in their maps."""

from dataclasses import replace
from functools import partial

from rules.curvature.draft import CurvatureDraft
from rules.curvature.explainer import CurvatureExplainer
from rules.curvature.fen import parse_position
from rules.curvature.notation import CurvatureNotation
from rules.curvature.rules_help import HELP
from rules.rule_set import RuleSet

CURVATURE = RuleSet(
    id="curvature",
    name="Curvature",
    family="Two geometries",
    summary="One game on two boards. Spend a turn to shift between the flat grid and the "
    "hyperbolic plane.",
    tagline="The even map",
    cover="4k3/pp3ppp/2b1p3/3qn3/2PBR3/3P1N2/PP3PPP/4K3 w - - 0 20 curved 0 Nz0",
    parse_position=partial(parse_position, "curvature"),
    explainer=CurvatureExplainer,
    notation=CurvatureNotation,
    draft=lambda at: CurvatureDraft.of(at, tiling=at.curved.tiling, lock=at.lock),
    help=HELP,
    credit="Curvature chess was invented by the authors of Chess Without Borders "
    "(github.com/geoff-jiang/Chess2).",
)
CLASSIC = replace(
    CURVATURE,
    id="curvature-classic",
    name="Curvature classic",
    summary="The same rules on the inventors' own map, where the two armies start unlike.",
    tagline="The inventors' map",
    parse_position=partial(parse_position, "curvature-classic"),
)
RULE_SETS = (CURVATURE, CLASSIC)
