"""Threats worked out a little in each frame, where all of them at once would hold the window.

On six axes a piece can have 728 destinations, and each needs its exchange played through.
"""

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from game.match import threats
from rules.explainer import Route
from rules.geometry import Grid, Tile
from rules.position import Move, Position, Side
from rules.rule_set import RuleSet

Finding = TypeVar("Finding")
_SECONDS_A_FRAME = 0.012
_SHOWN_EVERY = 0.25  # seconds between showing what has been found, and before the first time


class _Survey:
    """One question, asked of each of some tiles in turn."""

    def __init__(self, tiles: Sequence[Tile], ask: Callable[[Tile], object]) -> None:
        self.tiles, self._ask = tiles, ask
        self.answers: dict[Tile, Any] = {}

    def work(self, deadline: float) -> None:
        for tile in self.tiles[len(self.answers) :]:
            if time.perf_counter() >= deadline:
                return
            self.answers[tile] = self._ask(tile)


class GradualThreats:
    """It gives what is known so far. On a board of two axes, that is always everything."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._wanted: dict[Hashable, _Survey] = {}
        self._earlier: dict[Hashable, _Survey] = {}
        self._deadline = self._waited = self._unshown = 0.0
        self._just_asked = False
        self.unfinished = False  # what was last given lacks something

    def begin(self) -> None:
        """Before the questions for one picture. Work on any that is not asked again is dropped."""
        self._earlier, self._wanted = self._wanted, {}
        self._deadline = time.perf_counter() + _SECONDS_A_FRAME
        self._waited *= self.unfinished
        self._unshown, self._just_asked, self.unfinished = 0, True, False

    def risks(self, position: Position, moves: Mapping[Tile, Move]) -> frozenset[Tile]:
        """The destinations where the piece could be won."""

        def loses(tile: Tile) -> bool:
            return threats.loses_material(self._rules, position, moves[tile])

        if not has_many_axes(position):
            return frozenset(filter(loses, moves))
        return frozenset(self._found((position, *moves.values()), list(moves), loses))

    def hanging(self, position: Position, side: Side) -> tuple[Route, ...]:
        if not has_many_axes(position):
            return threats.hanging(self._rules, position, side)
        own = [tile for tile, piece in position.pieces().items() if piece.side == side]
        found = self._found(
            (position, side), own, lambda tile: threats.threat_to(self._rules, position, tile)
        )
        return tuple(threat.route for threat in found.values())

    def _found(
        self, key: Hashable, tiles: Sequence[Tile], ask: Callable[[Tile], Finding | None]
    ) -> dict[Tile, Finding]:
        survey = self._wanted.setdefault(key, self._earlier.get(key) or _Survey(tiles, ask))
        survey.work(self._deadline)
        self.unfinished |= len(survey.answers) < len(tiles)
        return {tile: answer for tile, answer in survey.answers.items() if answer}

    def advance(self, seconds: float) -> bool:
        """Once a frame. True if it is time to ask again, and show what has been found."""
        if not self.unfinished:
            return False
        self._waited += seconds
        self._unshown += seconds
        if self._just_asked:  # this frame has had its share, and has a picture to draw
            self._just_asked = False
            return False
        if self._unshown > _SHOWN_EVERY or self.share_done == 1:
            return True
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        for survey in self._wanted.values():
            survey.work(deadline)
        return False

    @property
    def is_slow(self) -> bool:
        """Whether the player has waited long enough to be told why."""
        return self.unfinished and self._waited > _SHOWN_EVERY

    @property
    def share_done(self) -> float:
        surveys = self._wanted.values()
        asked = sum(len(survey.tiles) for survey in surveys)
        return sum(len(survey.answers) for survey in surveys) / asked if asked else 1


def has_many_axes(position: Position) -> bool:
    return isinstance(position.geometry, Grid) and bool(position.geometry.extra_axes)
