"""Setting up a Three-check position: the checks given so far."""

from dataclasses import dataclass, replace
from typing import Self

from rules.curvature.draft import CurvatureDraft
from rules.draft import Switch
from rules.three_check.fen import write_checks
from rules.three_check.position import CHECKS_TO_WIN, Checks

_NAMES = "Checks by White", "Checks by Black"


@dataclass(frozen=True, kw_only=True)
class ThreeCheckDraft(CurvatureDraft):
    checks: Checks

    def switches(self) -> list[Switch]:
        counts = (
            Switch(name, tuple(map(str, range(max(CHECKS_TO_WIN, given + 1)))), str(given))
            for name, given in zip(_NAMES, self.checks, strict=True)
        )
        return [*counts, *super().switches()]

    def switched(self, name: str, value: str) -> Self:
        if name not in _NAMES:
            return super().switched(name, value)
        white, black = self.checks
        checks = (int(value), black) if name == _NAMES[0] else (white, int(value))
        return replace(self, checks=checks)

    def fen(self) -> str:
        return super().fen() + write_checks(self.checks)
