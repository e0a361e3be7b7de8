"""Proof, with nothing pruned, that a side can force a goal in so many turns."""

from collections.abc import Callable, Iterator

from rules.position import Move, Position, Side


class Proof:
    """`reached` judges the position after the side's last turn; winning outright always counts."""

    def __init__(
        self,
        side: Side,
        reached: Callable[[Position], bool] | None = None,
        hurry: Callable[[], bool] = lambda: False,
    ) -> None:
        """Once `hurry` says so, nothing more is proved."""
        self._side, self._reached, self._hurry = side, reached, hurry
        self._telling: dict[tuple[Side, int], Move] = {}  # what worked last time, to try first

    def moves(self, position: Position, turns: int) -> Iterator[Move]:
        """Each move of the side's that forces the goal."""
        for move in self._ordered(position, turns):
            if self._hurry():
                return
            child = position.after(move)
            if self.holds(child, turns - (child.turn != self._side)):
                self._telling[position.turn, turns] = move
                yield move

    def holds(self, position: Position, turns: int) -> bool:
        if position.turn == self._side:
            return any(self.moves(position, turns)) or self._has_won(position)
        if not turns:
            return (position.in_check() and self._has_won(position)) or bool(
                self._reached and self._reached(position)
            )
        if outcome := position.outcome(1):
            return outcome.winner == self._side
        return not self.escape(position, turns)

    def escape(self, position: Position, turns: int) -> Move | None:
        """A move of the opponent's after which the goal cannot be forced."""
        for move in self._ordered(position, turns):
            if not self.holds(position.after(move), turns):
                self._telling[position.turn, turns] = move
                return move
        return None

    def _has_won(self, position: Position) -> bool:
        outcome = position.outcome(1)
        return bool(outcome and outcome.winner == self._side)

    def _ordered(self, position: Position, turns: int) -> list[Move]:
        moves, telling = position.legal_moves(), self._telling.get((position.turn, turns))
        if telling and telling in moves:
            moves.insert(0, moves.pop(moves.index(telling)))
        return moves
