"""Setting up a Collapse position: which ring falls next, and how soon."""

from dataclasses import dataclass, replace
from typing import Self

from rules.collapse.stages import FALL_PLIES, RINGS, Stage, plies_played, stage_at
from rules.curvature.draft import CurvatureDraft
from rules.draft import Switch
from rules.geometry import Tile
from rules.position import Piece

_RING, _COUNTDOWN = "Next ring to fall", "Moves until it falls"
_STARTS = (0, *FALL_PLIES)  # the first ply of each stage


@dataclass(frozen=True, kw_only=True)
class CollapseDraft(CurvatureDraft):
    @property
    def _ply(self) -> int:
        return plies_played(self.turn, self.counters[1])

    @property
    def _stage(self) -> Stage:
        return stage_at(self._ply)

    @property
    def holes(self) -> frozenset[Tile]:
        return self._stage.holes

    @property
    def doomed(self) -> frozenset[Tile]:
        return self._stage.doomed

    def put(self, tile: Tile, piece: Piece | None) -> Self:
        return self if tile in self.holes else super().put(tile, piece)

    def _plies(self, falls: int) -> range:
        """Those of a stage on which the side to move has its turn."""
        first = _STARTS[falls] + (_STARTS[falls] + self._ply) % 2
        return range(first, FALL_PLIES[falls], 2)

    def switches(self) -> list[Switch]:
        falls = min(self._stage.falls, len(FALL_PLIES) - 1)
        rings = tuple(str(len(RINGS) - 1 - each) for each in range(len(FALL_PLIES)))
        counts = tuple(str(FALL_PLIES[falls] - ply) for ply in reversed(self._plies(falls)))
        left = str(FALL_PLIES[falls] - self._ply)
        return [
            Switch(_RING, rings, rings[falls]),
            Switch(_COUNTDOWN, counts, left if left in counts else counts[0]),
            *super().switches(),
        ]

    def switched(self, name: str, value: str) -> Self:
        falls = min(self._stage.falls, len(FALL_PLIES) - 1)
        if name == _RING:
            return self._at(self._plies(len(RINGS) - 1 - int(value))[0])
        if name == _COUNTDOWN:
            return self._at(FALL_PLIES[falls] - int(value))
        draft = super().switched(name, value)  # a change of turn must not cross a fall
        plies = draft._plies(falls)
        return (
            draft if draft._ply in plies else draft._at(min(plies[-1], max(plies[0], draft._ply)))
        )

    def _at(self, ply: int) -> Self:
        holes = stage_at(ply).hole_numbers
        cells = bytes(0 if at in holes else cell for at, cell in enumerate(self.cells))
        return replace(self, cells=cells, en_passant="", counters=(self.counters[0], ply // 2 + 1))
