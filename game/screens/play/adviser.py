"""The computer's help in a local game: hints, analysis, and answers to a draw offer."""

from collections.abc import Callable
from functools import partial

from game.computer import jobs
from game.computer.analysis import GameAnalysis
from game.computer.worker import Worker
from game.errors import UserError
from game.match.match import Action, AgreeDraw, Pause, ToggleArrow
from game.match.selection import Selection
from game.screens.play.analysis import analysis_card
from game.ui.theme import Theme
from game.ui.widget import Widget
from rules.position import Side

_HINT_SECONDS, _DRAW_SECONDS = 1.0, 0.5


class Adviser:
    def __init__(self, selection: Selection, tell: Callable[[str], None]) -> None:
        self.analysing = False
        self.hinting = False
        self._selection, self._tell = selection, tell
        self._worker, self._umpire, self._review = Worker(), Worker(), GameAnalysis()
        self._offered: Side | None = None  # a draw, to this side
        selection.match.watchers.append(self._follow)

    def _follow(self, action: Action) -> None:
        if isinstance(action, Pause | ToggleArrow):
            return
        self._worker.cancel()
        self.hinting = False
        if self._offered and self._umpire.busy:  # its answer must be about the game as it now is
            self.offer_draw(self._offered)

    def hint(self) -> None:
        selection, ply = self._selection, self._selection.ply
        game = selection.match.game.rewound(ply)
        if not selection.reviewing and (selection.obstacle() or selection.waiting):
            selection.notice = selection.obstacle() or "A hint comes on your turn."
        elif not self.hinting:
            self.hinting = True
            job = partial(jobs.analyse, game, _HINT_SECONDS)
            self._worker.ask(partial(self._show_hint, ply), job)

    def _show_hint(self, ply: int, verdict: jobs.PositionAnalysis) -> None:
        self.hinting = False
        if verdict.moves and self._selection.ply == ply:
            self._selection.suggest(verdict.moves[0])

    def offer_draw(self, to: Side) -> None:
        match = self._selection.match

        def answered(accepts: bool) -> None:
            if match.game.outcome():
                return
            if accepts:
                self._selection.act(AgreeDraw())
            else:
                self._tell(f"{match.name(to)} declines the draw.")

        self._offered = to
        self._umpire.ask(answered, partial(jobs.accepts_draw, match.game, to, _DRAW_SECONDS))

    def toggle_analysis(self) -> None:
        self.analysing = not self.analysing
        self._review.close()

    def card(self, theme: Theme) -> Widget | None:
        return analysis_card(self._selection, self._review, theme) if self.analysing else None

    def best_arrows(self) -> tuple[tuple[str, str], ...]:
        selection = self._selection
        verdict = self._review.at(selection.match.game, selection.ply)
        shown = self.analysing and not selection.previewing and not selection.selected
        moves = verdict.moves[:1] if verdict and shown else ()
        return tuple((move.origin, move.target) for move in moves if move.origin)

    def poll(self) -> bool:
        """Once a frame. True if there is something new to show."""
        selection, was_busy = self._selection, self._worker.busy
        try:
            self._worker.poll()
            self._umpire.poll()
            news = self.analysing and self._review.poll(selection.match.game, selection.ply)
        except UserError as error:
            self._tell(str(error))
            self.analysing = self.hinting = False
            return True
        return news or was_busy != self._worker.busy

    def close(self) -> None:
        self._worker.close()
        self._umpire.close()
        self._review.close()
