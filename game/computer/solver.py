"""A search with nothing pruned, which proves that a side can force a goal in so many turns."""

from collections.abc import Callable, Iterator

from rules.position import Move, Position, Side


def is_turn_missed(position: Position, later: Position) -> bool:
    """Whether the same side begins another turn, as in Chess Two if its opponent cannot act."""
    return later.turn == position.turn and later.move_number != position.move_number


class Solver:
    """`goal` judges the position after the side's last turn; winning outright always counts.

    Nothing is proved through a missed turn, since one side could then go on moving for ever.
    """

    def __init__(
        self,
        side: Side,
        goal: Callable[[Position], bool] | None = None,
        out_of_time: Callable[[], bool] = lambda: False,
    ) -> None:
        """Once `out_of_time` says so, nothing more is proved."""
        self._side, self._goal, self._out_of_time = side, goal, out_of_time
        self._killers: dict[tuple[Side, int], Move] = {}  # what worked last time, to try first

    def winning_moves(self, position: Position, turns: int) -> Iterator[Move]:
        """Each move of the side's that forces the goal."""
        for move in self._ordered(position, turns):
            if self._out_of_time():
                return
            child = position.after(move)
            left = turns - (child.turn != self._side)
            if not is_turn_missed(position, child) and self.is_forced(child, left):
                self._killers[position.turn, turns] = move
                yield move

    def is_forced(self, position: Position, turns: int) -> bool:
        if position.turn == self._side:
            return any(self.winning_moves(position, turns)) or self._has_won(position)
        if not turns:
            may_be_over = (
                position.in_check() or position.stalemate_loses or position.outcome_by_rule(1)
            )
            return bool(
                (may_be_over and self._has_won(position)) or (self._goal and self._goal(position))
            )
        if outcome := position.outcome(1):
            return outcome.winner == self._side
        return not self.refutation(position, turns)

    def refutation(self, position: Position, turns: int) -> Move | None:
        """A move of the opponent's after which the goal cannot be forced."""
        for move in self._ordered(position, turns):
            child = position.after(move)
            if is_turn_missed(position, child) or not self.is_forced(child, turns):
                self._killers[position.turn, turns] = move
                return move
        return None

    def _has_won(self, position: Position) -> bool:
        outcome = position.outcome(1)
        return bool(outcome and outcome.winner == self._side)

    def _ordered(self, position: Position, turns: int) -> list[Move]:
        moves, killer = position.quick_moves(), self._killers.get((position.turn, turns))
        if killer and killer in moves:
            moves.insert(0, moves.pop(moves.index(killer)))
        return moves
