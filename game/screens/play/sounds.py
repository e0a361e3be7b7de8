"""Which sound goes with what has just changed."""

from collections.abc import Callable

from game.match.selection import Selection
from game.ui.sound import Cue


class Sounds:
    def __init__(self, selection: Selection, play: Callable[[Cue], None]) -> None:
        self._selection, self._play = selection, play
        self._ply, self._view, self._selected, self._notice = selection.ply, selection.view, "", ""
        self._over = bool(selection.match.game.outcome())

    def listen(self) -> None:
        selection = self._selection
        over = bool(selection.match.game.outcome())
        if cue := "finish" if over and not self._over else self._cue():
            self._play(cue)
        self._ply, self._view, self._over = selection.ply, selection.view, over
        self._selected, self._notice = selection.selected or "", selection.notice

    def _cue(self) -> Cue | None:
        selection, captured = self._selection, self._selection.match.captured
        if selection.view.geometry is not self._view.geometry:
            return "shift"
        if selection.ply == self._ply + 1:
            if selection.position.checks():
                return "check"
            return "capture" if captured(selection.ply) != captured(self._ply) else "move"
        if selection.notice and selection.notice != self._notice:
            return "refuse"
        return "select" if selection.selected and selection.selected != self._selected else None
