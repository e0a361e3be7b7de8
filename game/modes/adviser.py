"""The computer's help in a local game: hints, analysis, and answers to a draw offer."""

from collections.abc import Callable
from functools import partial

from game.computer import jobs
from game.computer.analysis import GameAnalysis
from game.computer.worker import Worker
from game.errors import UserError
from game.match.events import AgreeDraw, MatchEvent
from game.match.selection import Selection
from rules.position import Side

_HINT_SECONDS, _DRAW_SECONDS = 1.0, 0.5


class Adviser:
    def __init__(self, selection: Selection, notify: Callable[[str], None]) -> None:
        self.analysing = False
        self.hinting = False
        self._selection, self._notify = selection, notify
        self._hint_worker, self._draw_worker, self.analysis = Worker(), Worker(), GameAnalysis()
        self._offered: Side | None = None  # a draw, to this side
        selection.match.listeners.append(self._follow)

    def _follow(self, event: MatchEvent) -> None:
        if not event.changes_game:
            return
        self._hint_worker.cancel()
        self.hinting = False
        if self._offered and self._draw_worker.busy:  # it must answer about the game as it is now
            self.offer_draw(self._offered)

    def hint(self) -> None:
        selection, ply = self._selection, self._selection.ply
        game = selection.match.game.rewound(ply)
        if not selection.reviewing and (selection.obstacle() or selection.waiting):
            selection.refuse(selection.obstacle() or "A hint comes on your turn.")
        elif not self.hinting:
            self.hinting = True
            job = partial(jobs.analyse, game, _HINT_SECONDS)
            self._hint_worker.ask(partial(self._show_hint, ply), job)

    def _show_hint(self, ply: int, found: jobs.PositionAnalysis) -> None:
        self.hinting = False
        if found.moves and self._selection.ply == ply:
            self._selection.suggest(found.moves[0])

    def offer_draw(self, to: Side) -> None:
        match = self._selection.match

        def answered(accepts: bool) -> None:
            if match.game.outcome():
                return
            if accepts:
                self._selection.act(AgreeDraw())
            else:
                self._notify(f"{match.name(to)} declines the draw.")

        self._offered = to
        self._draw_worker.ask(answered, partial(jobs.accepts_draw, match.game, to, _DRAW_SECONDS))

    def toggle_analysis(self) -> None:
        self.analysing = not self.analysing
        self.analysis.close()

    def best_arrows(self) -> tuple[tuple[str, str], ...]:
        selection = self._selection
        found = self.analysis.at(selection.match.game, selection.ply)
        shown = self.analysing and not selection.previewing and not selection.selected
        moves = found.moves[:1] if found and shown else ()
        return tuple((move.origin, move.target) for move in moves if move.origin)

    def poll(self) -> bool:
        """Once a frame. True if there is something new to show."""
        selection, was_busy = self._selection, self._hint_worker.busy
        try:
            self._hint_worker.poll()
            self._draw_worker.poll()
            news = self.analysing and self.analysis.poll(selection.match.game, selection.ply)
        except UserError as error:
            self._notify(str(error))
            self.analysing = self.hinting = False
            return True
        return news or was_busy != self._hint_worker.busy

    def close(self) -> None:
        self._hint_worker.close()
        self._draw_worker.close()
        self.analysis.close()
