"""Going through the mistakes of a finished game, while the computer is still finding more."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from game.computer.review import Mistake, Verdict, accuracy
from game.computer.review_work import ReviewWork
from game.errors import UserError
from game.interaction.scene import LineRoute, Scene
from game.interaction.selection import Selection
from game.match import threats
from game.match.events import MatchEvent
from game.match.history import trial_line
from rules import Game, Node
from rules.position import SHIFT, Side, opponent
from rules.tree import last_attached

View = Literal["refutation", "better"]
_ROUTES_SHOWN = 3
_PENS: dict[View, str] = {"refutation": "red", "better": "green"}  # and the replies are blue


class Reviewer:
    def __init__(self, selection: Selection, notify: Callable[[str], None]) -> None:
        self.is_open = False
        self.game: Game = selection.match.game  # that the verdicts are about
        self.verdicts: list[Verdict] = []
        self.side: Side = "white"  # whose mistakes are being gone through
        self.mistake: Mistake | None = None  # with none, the summary is shown
        self.view: View = "refutation"
        self.line: list[Node] = []  # the view's moves, which are not in the game's tree
        self.is_waiting = False  # to go on to a mistake that has not been found yet
        self._selection, self._match, self._notify = selection, selection.match, notify
        self._first_side: Side = "white"
        self._work: ReviewWork | None = None
        self._match.listeners.append(self._follow)

    def open(self) -> None:
        """It goes on from where it was closed."""
        match = self._match
        if not (outcome := match.game.outcome()) or not match.game.moves:
            self._selection.refuse("A review needs a game that has moves and is over.")
            return
        if self.game != match.game or not self.verdicts:
            self.game, self.verdicts, self.mistake, self.line = match.game, [], None, []
            loser = opponent(outcome.winner or "black")
            is_alone = len(match.local_sides) == 1
            self.side = self._first_side = match.local_sides[0] if is_alone else loser
        self._stop_work()
        self.is_open = True
        self._work = None if self.is_done else ReviewWork(self.game, len(self.verdicts))
        self.show(self.view)

    def resume(self, earlier: "Reviewer") -> None:
        """Open where another match's review of the same game stood."""
        self.game, self.verdicts, self.mistake = earlier.game, earlier.verdicts, earlier.mistake
        self.side, self._first_side = earlier.side, earlier._first_side
        self.open()

    def close(self) -> None:
        self.is_open = self.is_waiting = False
        self._stop_work()

    def leave(self) -> None:
        """Close it, and step out of any line that was only being shown."""
        self.close()
        self._selection.show(last_attached(self._selection.node))

    def _follow(self, event: MatchEvent) -> None:
        if self.is_open and event.changes_game and self._match.game != self.game:
            self.close()  # play goes on, perhaps against somebody at another screen
        elif self.is_open and (node := event.after) is not event.before:
            if not self._match.history.tree.is_on_main_line(node):
                return
            is_judged = 0 < node.ply <= len(self.verdicts)
            found = self.verdicts[node.ply - 1].mistake if is_judged else None
            if found and not (self.line and self.line[0].parent is node):
                self._turn_to(found, "refutation")

    # The computer's work

    @property
    def judged(self) -> int:
        """How many moves. A verdict joins `verdicts` only when all before it have."""
        return self._work.judged if self._work else len(self.verdicts)

    @property
    def is_done(self) -> bool:
        return len(self.verdicts) == len(self.game.moves)

    def _stop_work(self) -> None:
        if self._work:
            self._work.close()
        self._work = None

    def poll(self) -> bool:
        """Once a frame. True if there is something new to show."""
        judged = self.judged
        try:
            found = self._work.poll() if self._work else []
        except UserError as error:
            self._notify(str(error))
            self.close()
            return True
        self.verdicts += found
        if found and self.is_waiting:
            self.next()
        return judged != self.judged

    def mistakes(self, side: Side) -> list[Mistake]:
        return [
            each.mistake for each in self.verdicts if each.mistake and each.mistake.side == side
        ]

    def marks(self) -> dict[int, str]:
        """The name of each mistake, by ply."""
        return {each.mistake.ply: each.mistake.name for each in self.verdicts if each.mistake}

    def accuracy(self, side: Side) -> float | None:
        return accuracy(self.game, self.verdicts, side)

    # Going through them: the summary, one side's mistakes, the other's, and the summary again

    def _in_order(self) -> list[Mistake]:
        return [*self.mistakes(self._first_side), *self.mistakes(opponent(self._first_side))]

    def next(self) -> None:
        order = self._in_order() if self.is_done else self.mistakes(self.side)
        place = order.index(self.mistake) + 1 if self.mistake else 0
        self.is_waiting = place == len(order) and not self.is_done
        if not self.is_waiting:
            self._go_to(order[place] if place < len(order) else None)

    def previous(self) -> None:
        order = self._in_order()
        place = order.index(self.mistake) if self.mistake else len(order)
        self._go_to(order[place - 1] if place else None)

    def begin_with(self, side: Side) -> None:
        self._first_side = side
        self._go_to(next(iter(self.mistakes(side)), None))

    def _go_to(self, mistake: Mistake | None) -> None:
        if not mistake:  # first, since the last move may itself be a mistake
            self._selection.show(self._match.history.latest)
        self.mistake, self.side, self.line, self.is_waiting = mistake, self._first_side, [], False
        self.show("refutation")

    @property
    def played(self) -> Node:
        """The mistake's move."""
        assert self.mistake
        return self._match.history.line[self.mistake.ply]

    def line_of(self, view: View) -> list[Node]:
        assert self.mistake
        mistake, played = self.mistake, self.played
        if view == "better":
            return trial_line(played.parent or played, mistake.better.moves)
        moves = *mistake.rest_of_turn, *(mistake.refutation.moves if mistake.refutation else ())
        return trial_line(played, moves) if moves else []

    def _turn_to(self, mistake: Mistake, view: View) -> None:
        self.mistake, self.side, self.view, self.is_waiting = mistake, mistake.side, view, False
        self.line = self.line_of(view)

    def show(self, view: View) -> None:
        """The position where the line begins or, if that is with a shift, the board after it."""
        if self.mistake:
            self._turn_to(self.mistake, view)
            first = self.line[0] if self.line else None
            self._selection.show(
                (first if first.move == SHIFT else first.parent) if first else self.played
            )

    @property
    def steps_taken(self) -> int | None:
        """Along the line. None if the position that is shown is not on it."""
        nodes = [self.line[0].parent, *self.line] if self.line else []
        return nodes.index(node) if (node := self._selection.node) in nodes else None

    def step_along(self) -> None:
        """Show the line's next position and, after its last, its start again."""
        steps = self.steps_taken
        if steps is not None and steps < len(self.line):
            self._selection.show(self.line[steps])
        elif self.line:
            self._selection.show(self.line[0].parent)

    def decorate(self, scene: Scene) -> Scene:
        """With the line's next moves, as far as they are made on the board that is shown."""
        selection, steps = self._selection, self.steps_taken
        if not self.mistake or steps is None or selection.selected or selection.previewing:
            return scene
        shown, routes = selection.position, []
        leader = self.mistake.side if self.view == "better" else opponent(self.mistake.side)
        for number, node in enumerate(self.line[steps:][:_ROUTES_SHOWN], start=steps + 1):
            assert node.parent
            assert node.move
            before = node.parent.position
            if before.geometry is not shown.geometry or before.holes != shown.holes:
                break
            if node.move.origin:
                pen = _PENS[self.view] if before.turn == leader else "blue"
                routes.append(LineRoute(selection.explainer(before).route(node.move), pen, number))
        if steps and selection.node.move == SHIFT:  # it has no route, but its attacks have
            attacks = threats.hanging(selection.rules, shown, shown.turn)
            scene = replace(scene, aids=replace(scene.aids, threats=attacks))
        return replace(scene, line=tuple(routes))
