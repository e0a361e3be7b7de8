"""Which sound goes with what has just changed."""

from collections.abc import Callable

from game.match.selection import Selection
from game.ui.sound import Cue
from rules.position import Side, opponent


class Sounds:
    def __init__(self, selection: Selection, play: Callable[[Cue], None]) -> None:
        self._selection, self._play = selection, play
        self._ply, self._view, self._selected, self._notice = selection.ply, selection.view, "", ""
        self._over = bool(selection.match.game.outcome())
        self._warned: set[Side] = set()

    def tick(self) -> None:
        """Warn once, when the running clock becomes low."""
        clock = self._selection.match.clock
        if clock and clock.running:
            if clock.times()[clock.running] > clock.control.low:
                self._warned.discard(clock.running)
            elif clock.running not in self._warned:
                self._warned.add(clock.running)
                self._play("low-time")

    def listen(self) -> None:
        selection = self._selection
        over = bool(selection.match.game.outcome())
        if cue := "finish" if over and not self._over else self._cue():
            self._play(cue)
        self._ply, self._view, self._over = selection.ply, selection.view, over
        self._selected, self._notice = selection.selected or "", selection.notice

    def _cue(self) -> Cue | None:
        selection = self._selection
        if selection.view.geometry is not self._view.geometry:
            return "shift"
        if selection.ply == self._ply + 1:
            game, position = selection.match.game, selection.position
            if game.rule_set.explainer(
                position.with_turn(opponent(game.positions[self._ply].turn))
            ).checks():
                return "check"
            happenings = game.rule_set.explainer(game.positions[self._ply]).effects(
                game.moves[self._ply]
            )
            return "capture" if happenings else "move"
        if selection.notice and selection.notice != self._notice:
            return "refuse"
        return "select" if selection.selected and selection.selected != self._selected else None
