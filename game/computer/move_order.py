"""The order in which a search tries moves, and what it learns from those that succeed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from game.computer.evaluation.evaluator import CAPTURE_GAIN, Evaluator
from rules.position import SIDES, Move, Position

_MOST_HISTORY = 400  # in the units of a gain, to which it is added
_CAPTURE, _KILLER = 3000, 1000  # ranks, above any quiet move's
_FIRST = itemgetter(0)


class MoveOrder:
    def __init__(self, evaluator: Evaluator[Any]) -> None:
        self._evaluator = evaluator
        # By side, and by origin and target: how well a quiet move has done.
        self._history: dict[str, dict[str, int]] = {side: defaultdict(int) for side in SIDES}
        self._killers: dict[int, tuple[str, ...]] = {}  # the last two to cut off at each ply

    def next_move(self) -> None:
        """The game has gone on, so what was learnt counts for less."""
        self._killers.clear()
        for history in self._history.values():
            for name in history:
                history[name] //= 2

    def captures(self, position: Position) -> list[tuple[int, Move]]:
        """With promotions, each after its guessed gain, the greatest first."""
        if not (moves := position.captures_and_promotions()):
            return []
        gains = self._evaluator.gains(position, moves)
        if len(moves) == 1:
            return [(gains[0], moves[0])]
        return sorted(zip(gains, moves, strict=True), key=_FIRST, reverse=True)

    def ranked(
        self, position: Position, moves: Sequence[Move], ply: int
    ) -> list[tuple[int, int, Move]]:
        """Each move's rank and gain: captures first, then killers, then the rest by history."""
        history, killers, ranked = self._history[position.turn], self._killers.get(ply, ()), []
        for gain, move in zip(self._evaluator.gains(position, moves), moves, strict=True):
            if gain < CAPTURE_GAIN:
                name = move.word or move.origin + move.target
                rank = gain + (_KILLER if name in killers else history[name])
            else:
                rank = gain + _CAPTURE
            ranked.append((rank, gain, move))
        ranked.sort(key=_FIRST, reverse=True)
        return ranked

    def moves(
        self, position: Position, first: Move | None, ply: int, *, quiet: bool
    ) -> Iterator[tuple[int, Move]]:
        """Each after its gain. An early one often settles it, so they are listed in stages.

        Captures that lose the exchange come after the killers, as if they gained nothing.
        """
        evaluator = self._evaluator
        tried: list[Move] = []
        losing: list[Move] = []
        if first:
            tried.append(first)
            yield evaluator.gains(position, tried)[0], first
        for gain, move in self.captures(position):
            if gain >= CAPTURE_GAIN and not (
                first and move.target == first.target and move == first
            ):
                tried.append(move)
                if evaluator.loses_exchange(position, move):
                    losing.append(move)
                else:
                    yield gain, move
        if not quiet:
            return
        targets = {move.target for move in tried}
        for rank, gain, move in self.ranked(position, evaluator.candidate_moves(position), ply):
            while losing and rank < _MOST_HISTORY + CAPTURE_GAIN:
                yield 0, losing.pop(0)
            if move.target not in targets or move not in tried:
                yield gain, move
        yield from ((0, move) for move in losing)

    def reward(self, position: Position, quiet_moves: Sequence[Move], depth: int, ply: int) -> None:
        """The last of the moves cut off the search, after the others had failed to."""
        *failed, name = (move.word or move.origin + move.target for move in quiet_moves)
        history, step = self._history[position.turn], min(6 * depth * depth, _MOST_HISTORY // 2)
        history[name] += step - history[name] * step // _MOST_HISTORY
        for other in failed:
            history[other] -= step + history[other] * step // _MOST_HISTORY
        if name not in (killers := self._killers.get(ply, ())):
            self._killers[ply] = (name, *killers[:1])
