"""Which sound goes with each event of a match."""

from collections.abc import Callable
from typing import get_args

from game.interaction.selection import Selection
from game.match.events import MatchEvent
from game.modes.result import ResultKind, result_kind
from game.ui.sound_names import Cue
from rules.position import Side, opponent

_ENDINGS: dict[ResultKind, Cue] = {
    "won": "win",
    "decided": "win",
    "lost": "lose",
    "drawn": "finish",
}


class Sounds:
    def __init__(self, selection: Selection, play: Callable[[Cue], None]) -> None:
        self._selection, self._match, self._play = selection, selection.match, play
        self._due: set[Cue] = set()
        self._warned: set[Side] = set()
        selection.listeners.append(self._due.add)
        selection.match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        before = event.before.position
        if event.kind == "ended" and not self._selection.policy.unaided:  # a rush has its own
            self._due.add(_ENDINGS[result_kind(self._match)])
        elif move := event.step:
            harms = self._match.game.rule_set.explainer(before).effects(move)
            self._due.add("promote" if move.promotion else "capture" if harms else "move")
            if event.after.position.with_turn(opponent(before.turn)).in_check():
                self._due.add("check")
            if event.after.position.holes != before.holes:
                self._due.add("fall")

    def poll(self) -> None:
        """Once a frame, play the most important sound that is due."""
        clock = self._match.clock
        if clock and clock.running:
            if clock.times()[clock.running] > clock.controls[clock.running].low:
                self._warned.discard(clock.running)
            elif clock.running not in self._warned:
                self._warned.add(clock.running)
                self._play("low-time")
        if self._due:
            self._play(min(self._due, key=get_args(Cue).index))
            self._due.clear()
