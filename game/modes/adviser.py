"""The computer's help in a local game: hints, analysis, and answers to a draw offer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.computer import jobs
from game.computer.analysis import GameAnalysis
from game.computer.chances import as_played
from game.computer.reasons.advice import Advice
from game.computer.worker import Worker
from game.errors import UserError
from game.interaction.hints_and_arrows import move_hint, piece_hint
from game.interaction.selection import Selection
from game.match.events import AgreeDraw, MatchEvent
from game.match.history import trial_line
from rules import Game, Node, RulesError
from rules.notes import Arrow
from rules.position import Side

_HINT_SECONDS, _DRAW_SECONDS = 1.0, 0.5
LONGEST_LINE = 8  # plies of the best line that are shown


class Adviser:
    def __init__(self, selection: Selection, notify: Callable[[str], None]) -> None:
        self.analysing = False
        self.hinting = False
        self._selection, self._notify = selection, notify
        self._hint_worker, self._draw_worker, self.analysis = Worker(), Worker(), GameAnalysis()
        self._advice: tuple[Node, Advice] | None = None  # once its piece has been named
        self._hint_for: Node | None = None
        self._wants_move = False  # the second press came while the computer was thinking
        self._offered: Side | None = None  # a draw, to this side
        self._trial: list[Node] = []  # the best line, while the player steps through it
        self._wanted: tuple[Node, Callable[[], None]] | None = None  # once that node is analysed
        selection.match.listeners.append(self._follow)

    def _follow(self, event: MatchEvent) -> None:
        if event.after not in self._trial:
            self._trial = []
        if not event.changes_game:
            return
        self._hint_worker.cancel()
        self.hinting, self._advice = False, None
        if self._offered and self._draw_worker.busy:  # it must answer about the game as it is now
            self.offer_draw(self._offered)

    def hint(self) -> None:
        """First the piece, and then the move and what it does."""
        selection, ply = self._selection, self._selection.node.ply
        game = selection.match.history.shown_line  # later moves tell if a draw here was claimed
        if not selection.reviewing and (selection.obstacle() or selection.waiting):
            selection.refuse(selection.obstacle() or "A hint comes on your turn.")
        elif as_played(game, ply).outcome():
            selection.refuse("The game is over here, so there is no hint.")
        elif self._advice and self._advice[0] is selection.node:
            self._show_move(self._advice[1])
        elif self.hinting and self._hint_for is selection.node:
            self._wants_move = True
        else:
            self.hinting, self._hint_for, self._wants_move = True, selection.node, False
            job = partial(jobs.advise_at, game, ply, _HINT_SECONDS)
            self._hint_worker.ask(partial(self._advised, selection.node), job)

    def _advised(self, node: Node, advice: Advice) -> None:
        self.hinting = False
        if self._selection.node is not node:
            return
        self._advice = node, advice
        if self._wants_move:
            self._show_move(advice)
        else:
            hint = piece_hint(node, advice.moves[0], "Ask again to see the move.")
            self._selection.follow_hint(hint)

    def _show_move(self, advice: Advice) -> None:
        detail = f"It {advice.words}." if advice.reasons else "The computer rates it highest."
        detail += " Even so, the computer sees no way to save the game." * advice.is_lost
        node = self._selection.node
        sans = [each.san for each in trial_line(node, advice.moves[: advice.plies])]
        line = " ".join(sans) if sans[1:] else ""
        self._selection.follow_hint(move_hint(node, advice.moves[0], detail, line))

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

    # The best line

    @property
    def analysed(self) -> Game:
        """Its last position is the one shown or, in the best line, the one where that begins."""
        shown = self._selection.match.history.shown
        return shown.rewound(self._trial[0].ply - 1) if self._trial else shown

    @property
    def steps_taken(self) -> int:
        return self._trial.index(self._selection.node) + 1 if self._trial else 0

    def best_line(self) -> jobs.PositionAnalysis | None:
        if not (found := self.analysis.at(self.analysed, -1)):
            return None
        # While the player is in a line, a deeper search must not change it.
        moves = tuple(node.move for node in self._trial if node.move) or found.moves
        sans = tuple(node.san for node in self._trial) or found.sans
        return replace(found, moves=moves[:LONGEST_LINE], sans=sans[:LONGEST_LINE])

    def best_arrows(self) -> tuple[Arrow, ...]:
        selection, found = self._selection, self.analysing and self.best_line()
        shown = found and not selection.previewing and not selection.selected
        moves = found.moves[self.steps_taken :][:1] if found and shown else ()
        return tuple(Arrow(move.origin, move.target, "blue") for move in moves if move.origin)

    def step_along(self, steps: int | None = None) -> None:
        """Show the best line's next position, or another of them, without adding it to the tree."""
        if found := self._line_or_wait(partial(self.step_along, steps), deep=False):
            step = min(self.steps_taken + 1 if steps is None else steps, len(found.moves))
            self._trial = self._trial or trial_line(self._selection.node, found.moves)
            self._selection.show(self._trial[step - 1])

    def add_best_line(self) -> None:
        if found := self._line_or_wait(self.add_best_line, deep=not self._trial):
            try:
                moves = found.moves[self.steps_taken :]
                self._selection.match.editor.add_line(moves, go_to_end=False)
                self._notify(f"The computer's line is in the move list: {' '.join(found.sans)}")
            except RulesError as refusal:
                self._selection.refuse(str(refusal))

    def _line_or_wait(
        self, again: Callable[[], None], *, deep: bool
    ) -> jobs.PositionAnalysis | None:
        """If the line is not known yet, `again` is called when it is."""
        self.analysing, found = True, self.best_line()
        if not found or (deep and not self.analysis.is_deep(self.analysed)):
            self._wanted = self._selection.node, again
            return None
        if not found.moves:
            self._selection.refuse("The game is over here, so there is no line.")
        return found if found.moves else None

    def _poll_analysis(self) -> bool:
        if self._wanted and (self._wanted[0] is not self._selection.node or not self.analysing):
            self._wanted = None
        if not self.analysing:
            return False
        history, wanted = self._selection.match.history, self._wanted
        shown = self.analysed if self._trial else history.shown
        news = self.analysis.poll(history.game, shown, urgent=bool(wanted))
        if news and wanted:
            self._wanted = None
            wanted[1]()
        return news

    def poll(self) -> bool:
        """Once a frame. True if there is something new to show."""
        was_busy = self._hint_worker.busy
        try:
            self._hint_worker.poll()
            self._draw_worker.poll()
            news = self._poll_analysis()
        except UserError as error:
            self._notify(str(error))
            self.analysing = self.hinting = False
            return True
        return news or was_busy != self._hint_worker.busy

    def close(self) -> None:
        self._hint_worker.close()
        self._draw_worker.close()
        self.analysis.close()
