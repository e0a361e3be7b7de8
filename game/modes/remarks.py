"""When an opponent speaks. Any mode whose `emblem` names one has its remarks."""

from game.match.events import MatchEvent
from game.match.threats import value
from game.modes.mode import Mode
from game.training.opponent_lines import LINES, Occasion
from rules.position import POINTS, SHIFT, SIDES, Position, Side, opponent

_QUIET_PLIES = 5  # at least, from one remark to the next


def remarks_in(mode: Mode) -> "Remarks | None":
    side = next((side for side in SIDES if mode.emblem(side) in LINES), None)
    return Remarks(mode, side) if side else None


def _material(position: Position, side: Side) -> int:
    return sum(value(piece.kind) for piece in position.pieces().values() if piece.side == side)


class Remarks:
    """A remark stays until the player's next move, and none is made twice in a game."""

    def __init__(self, mode: Mode, side: Side) -> None:
        self.emblem, self._match, self._side = mode.emblem(side), mode.match, side
        self._said: set[str] = set()
        self._quiet_until = 0  # a ply
        game = self._match.game
        self.words = "" if game.moves or game.outcome() else self._line("start")
        self._match.listeners.append(self._on_event)

    def quoted(self, words: str) -> str:
        """For speech, which has no portrait to show who is talking."""
        return f"{self.emblem.title()} says: {words}" if words else ""

    def last_words(self) -> str:
        """On the result of the game, which is over."""
        outcome = self._match.game.outcome()
        if not (outcome and outcome.winner):
            return self._line("drawn")
        return self._line("won" if outcome.winner == self._side else "lost")

    def _line(self, occasion: Occasion) -> str:
        """The game chooses among the lines, so that they vary with no need of chance."""
        game = self._match.game
        lines = [line for line in LINES[self.emblem][occasion] if line not in self._said]
        choice = len(game.moves) // 2 + len(game.position.pieces())
        return lines[choice % len(lines)] if lines else ""

    def _on_event(self, event: MatchEvent) -> None:
        game = self._match.game
        if event.kind == "jumped" or game.outcome():
            self.words, self._quiet_until = "", 0
        elif event.kind == "moved":
            if game.positions[-2].turn != self._side:
                self.words = ""
            is_due = len(game.moves) >= self._quiet_until
            if is_due and (occasion := self._occasion()) and (line := self._line(occasion)):
                self.words, self._quiet_until = line, len(game.moves) + _QUIET_PLIES
                self._said.add(line)

    def _occasion(self) -> Occasion | None:
        """The most striking thing about the last move."""
        game = self._match.game
        before, after = game.positions[-2:]
        is_own, victim = before.turn == self._side, opponent(before.turn)
        if after.holes != before.holes:
            return "fall"
        if _material(before, victim) - _material(after, victim) >= POINTS["knight"]:
            return "takes" if is_own else "loses"
        if after.with_turn(victim).in_check():
            return "checks" if is_own else "is_checked"
        return "shift" if game.moves[-1] == SHIFT else None
