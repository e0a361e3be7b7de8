"""One search for every rule set: alpha-beta, deepened until the time is up."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from game.computer.evaluation.base import LOUD, Evaluation
from rules.position import Move, Position, opponent

MATE = 100_000  # less the plies that it takes
DECIDED = MATE - 1000
MAX_PLY = 60
_TABLE_SIZE = 250_000  # entries of about 200 bytes
_FUTILE = (0, 110, 260)  # by depth: more than a quiet move is likely to add to its guessed gain
_AMPLE = 110  # for each ply of depth: a lead that the opponent is unlikely to make up
_LATE = (0, 9, 16)  # by depth: how many moves are worth trying
_UNLIKELY = 130  # more than a capture is likely to add to its guessed gain
_EXACT, _AT_LEAST, _AT_MOST = range(3)


class Line(NamedTuple):
    moves: tuple[Move, ...]  # the best, and the likely replies
    score: int  # for the side to move
    depth: int


class _OutOfTimeError(Exception):
    pass


class Search:
    def __init__(self, evaluation: Evaluation[Any]) -> None:
        self.evaluation = evaluation
        self.nodes = 0
        self._table: dict[int, tuple[int, int, int, Move | None]] = {}  # depth, bound, score, move
        self._merit: dict[str, int] = defaultdict(int)  # of quiet moves, by the cut-offs they made
        self._killers = [""] * (MAX_PLY + 1)  # the last quiet move to cut off at each ply
        self._seen: set[int] = set()  # in the game, and on the way here
        self._deadline = 0.0

    def best(
        self,
        positions: Sequence[Position],
        deadline: float,
        deepest: int = MAX_PLY,
        whims: Mapping[Move, int] | None = None,
    ) -> Line:
        """For the last of a game's positions, by `time.monotonic`.

        `whims` are the moves to choose from, each with a bonus that sways the choice.
        """
        position = positions[-1]
        whims = whims or dict.fromkeys(position.legal_moves(), 0)
        self._seen = {hash(each.key) for each in positions}
        self._deadline = deadline
        self._merit.clear()
        moves = [move for _, _, _, move in self._ranked(position, list(whims), 0)]
        line = Line((moves[0],), self.evaluation.score(position), 0)
        try:
            for depth in range(1, deepest + 1):
                for move, score in self._improvements(position, moves, whims, depth):
                    line = Line((move,), score, depth)
                    moves = [move, *(each for each in moves if each != move)]
                if MATE - abs(line.score) < depth:
                    break
        except _OutOfTimeError:
            pass
        return line._replace(moves=self._followed(position, line.moves[0], line.depth))

    def _improvements(
        self, position: Position, moves: Sequence[Move], whims: Mapping[Move, int], depth: int
    ) -> Iterator[tuple[Move, int]]:
        """Each move that beats those before it, so that an unfinished depth still counts."""
        best = -2 * MATE
        for number, move in enumerate(moves):
            child = position.after(move)
            bar = best - (whims[move] if abs(best) < DECIDED else 0)
            if number and self._try(position, child, depth, bar, bar + 1, 0) <= bar:
                continue
            if (score := self._try(position, child, depth, bar, MATE, 0)) > bar:
                best = score + (whims[move] if abs(score) < DECIDED else 0)
                yield move, score

    def _followed(self, position: Position, move: Move | None, depth: int) -> tuple[Move, ...]:
        moves: list[Move] = []
        while move and len(moves) <= depth:
            moves.append(move)
            position = position.after(move)
            move = self._table.get(hash(position.key), (None,))[-1]
        return tuple(moves)

    def _try(
        self, parent: Position, child: Position, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The child's worth to the parent's side. Depth counts whole turns, not actions."""
        if child.turn == parent.turn:
            return self._value(child, max(depth, 1), alpha, beta, ply + 1)
        return -self._value(child, depth - 1, -beta, -alpha, ply + 1)

    def _value(self, position: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        self.nodes += 1
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        key = hash(position.key)
        if key in self._seen or position.ended_by_rule(1):  # what repeats once can repeat again
            return _final(position, ply)
        known, bound, score, first = self._table.get(key, (-1, 0, 0, None))
        if known >= max(depth, 0):
            score = _shifted(score, -ply)
            if bound == _EXACT or (score >= beta if bound == _AT_LEAST else score <= alpha):
                return score
        if ply >= MAX_PLY:
            return self.evaluation.score(position)
        in_check = position.in_check()
        if depth <= 0 and not in_check:
            score, first = self._settle(position, alpha, beta, ply)
        else:
            self._seen.add(key)
            depth += in_check and depth >= 0
            score, first = self._widen(position, depth, alpha, beta, ply, first, in_check)
            self._seen.remove(key)
        if depth >= known or known == 0:
            if len(self._table) >= _TABLE_SIZE:
                self._table.clear()
            bound = _AT_LEAST if score >= beta else _AT_MOST if score <= alpha else _EXACT
            self._table[key] = max(depth, 0), bound, _shifted(score, ply), first
        return score

    def _settle(
        self, position: Position, alpha: int, beta: int, ply: int
    ) -> tuple[int, Move | None]:
        """Quiescence: the side to move may take something, or be content with what it has."""
        evaluation = self.evaluation
        best = standing = evaluation.score(position)
        choice = None
        if best >= beta:
            return best, choice
        moves = position.forcing_moves()
        ranked = zip(evaluation.gains(position, moves), moves, strict=True)
        for gain, move in sorted(ranked, key=lambda each: -each[0]):
            if standing + gain + _UNLIKELY <= alpha:
                return max(best, standing + gain + _UNLIKELY), choice
            if evaluation.is_rash(position, move):
                continue
            score = self._try(position, position.after(move), 0, max(alpha, best), beta, ply)
            if score > best:
                best, choice = score, move
                if best >= beta:
                    break
        return best, choice

    def _widen(
        self,
        position: Position,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        first: Move | None,
        in_check: bool,
    ) -> tuple[int, Move | None]:
        """Try the moves. Away from the best line, unpromising ones get less depth or none."""
        prunes = not (
            in_check
            or beta - alpha > 1
            or abs(beta) > DECIDED
            or self.evaluation.is_ending(position)
        )
        standing = self.evaluation.score(position) if prunes else 0
        if prunes and standing >= beta and self._is_ample(position, standing, depth, beta, ply):
            return max(beta, standing - _AMPLE * depth), first
        best, choice = -MATE, first
        for tried, (gain, move) in enumerate(self._in_order(position, first, ply)):
            quiet = tried and gain < LOUD and not move.word
            if quiet and prunes and depth < len(_FUTILE) and best > -DECIDED:
                hope = standing + gain + _FUTILE[depth]
                if hope <= alpha or tried > _LATE[depth]:
                    best = max(best, min(hope, alpha))
                    continue
            child, bar = position.after(move), max(alpha, best)
            score = bar + 1
            if quiet and depth > 2 and tried > 2 and not in_check and not child.in_check():
                score = self._try(position, child, depth - 1 - (tried > 9), bar, bar + 1, ply)
            if score > bar and tried and beta > bar + 1:
                score = self._try(position, child, depth, bar, bar + 1, ply)
            if score > bar:
                score = self._try(position, child, depth, bar, beta, ply)
            if score > best:
                best, choice = score, move if score > alpha else choice
            if best >= beta:
                if gain < LOUD:
                    self._killers[ply] = name = move.origin + move.target
                    self._merit[name] += depth * depth
                break
        return (_final(position, ply) if best == -MATE else best), choice

    def _is_ample(self, position: Position, standing: int, depth: int, beta: int, ply: int) -> bool:
        """Whether the lead is so large, even after a missed turn, that no move need be tried."""
        if depth < 4 and standing - _AMPLE * depth >= beta:
            return True
        if depth < 2:
            return False
        passed = position.with_turn(opponent(position.turn))
        return self._try(position, passed, depth - 2 - depth // 4, beta - 1, beta, ply) >= beta

    def _in_order(
        self, position: Position, first: Move | None, ply: int
    ) -> Iterator[tuple[int, Move]]:
        """The table's move often settles it, so the rest are not listed until it has failed."""
        if first:
            yield self.evaluation.gains(position, [first])[0], first
        for _, _, gain, move in self._ranked(position, self.evaluation.worth_trying(position), ply):
            if not first or move.target != first.target or move != first:
                yield gain, move

    def _ranked(
        self, position: Position, moves: Sequence[Move], ply: int
    ) -> list[tuple[int, int, int, Move]]:
        """Sound captures, the killer, rash captures, and then quiet moves by merit."""
        evaluation, merit, killer, ranked = self.evaluation, self._merit, self._killers[ply], []
        for number, gain in enumerate(evaluation.gains(position, moves)):
            move = moves[number]
            if gain >= LOUD:
                rank = gain + (MATE if evaluation.is_rash(position, move) else 3 * MATE)
            else:
                name = move.origin + move.target
                rank = 2 * MATE if name == killer else gain + 4 * merit.get(name, 0)
            ranked.append((-rank, number, gain, move))
        ranked.sort()
        return ranked


def _final(position: Position, ply: int) -> int:
    """The score where the line ends, which is a draw unless the rules name a winner."""
    outcome = position.outcome(1)
    if not outcome or not outcome.winner:
        return 0
    return MATE - ply if outcome.winner == position.turn else ply - MATE


def _shifted(score: int, plies: int) -> int:
    """The table counts a mate from its own position, and the search from the root."""
    return score + plies if score > DECIDED else score - plies if score < -DECIDED else score
