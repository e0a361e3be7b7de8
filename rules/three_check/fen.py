"""Three-check's FEN is Curvature's, and then the checks given: +2+0. It is left out at +0+0."""

import re
from collections.abc import Mapping

from rules.curvature import fen as curvature_fen
from rules.fen import split_fields
from rules.position import RulesError
from rules.three_check.position import CHECKS_TO_WIN, Checks, ThreeCheckPosition
from rules.words import quoted

_COUNTS = re.compile(rf"\+([0-{CHECKS_TO_WIN}])\+([0-{CHECKS_TO_WIN}])")


def write_checks(checks: Checks) -> str:
    return " +{}+{}".format(*checks) if any(checks) else ""


def parse_position(text: str, options: Mapping[str, str]) -> ThreeCheckPosition:
    text, plus, rest = " ".join(split_fields(text)).partition("+")
    field = (plus + rest).replace(" ", "") or "+0+0"
    if not (counts := _COUNTS.fullmatch(field)):
        raise RulesError(
            "The checks that White and Black have given come last, each from 0 to "
            f"{CHECKS_TO_WIN}, as in +2+0. This has {quoted(plus + rest)}."
        )
    plain = curvature_fen.parse_position("curvature", text, options)
    checks = int(counts[1]), int(counts[2])
    position = ThreeCheckPosition(plain.curved, plain.live, plain.lock, checks)
    if position.checks_by(position.turn) == CHECKS_TO_WIN:
        raise RulesError(f"{position.turn.title()} cannot be to move after giving the third check.")
    return position
