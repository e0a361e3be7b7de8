"""One search for every rule set: alpha-beta, deepened until the time is up."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from game.computer.evaluation.evaluator import CAPTURE_GAIN, Evaluator
from rules.position import Move, Position, opponent

MATE = 100_000  # less the plies that it takes
MATE_THRESHOLD = MATE - 1000
MAX_PLY = 60
TABLE_SIZE = 250_000  # entries of about 200 bytes
_FUTILITY_MARGINS = (0, 110, 260)  # by depth: the most a quiet move may add to its guessed gain
_REVERSE_FUTILITY_MARGIN = 110  # for each ply of depth: a lead unlikely to be made up
_LATE_MOVE_LIMITS = (0, 9, 16)  # by depth: how many moves are worth trying
_DELTA_MARGIN = 130  # more than a capture is likely to add to its guessed gain
_EXACT, _AT_LEAST, _AT_MOST = range(3)


@dataclass(frozen=True)
class SearchResult:
    moves: tuple[Move, ...]  # the best, and the likely replies
    score: int  # for the side to move
    depth: int


class _OutOfTimeError(Exception):
    pass


class Search:
    def __init__(self, evaluator: Evaluator[Any]) -> None:
        self.evaluator = evaluator
        self.nodes = 0
        self.table: dict[int, tuple[int, int, int, Move | None]] = {}  # depth, bound, score, move
        self._history: dict[str, int] = defaultdict(int)  # quiet moves' cut-offs
        self._killers = [""] * (MAX_PLY + 1)  # the last quiet move to cut off at each ply
        self._seen: set[int] = set()  # in the game, and on the way here
        self._deadline = 0.0

    def best(
        self,
        positions: Sequence[Position],
        deadline: float,
        max_depth: int = MAX_PLY,
        root_noise: Mapping[Move, int] | None = None,
    ) -> SearchResult:
        """For the last of a game's positions, by `time.monotonic`.

        `root_noise` has the moves to choose from, each with a bonus that sways the choice.
        """
        position = positions[-1]
        root_noise = root_noise or dict.fromkeys(position.legal_moves(), 0)
        self._seen = {hash(each.key) for each in positions}
        self._deadline = deadline
        self._history.clear()
        moves = [move for _, _, _, move in self._ranked(position, list(root_noise), 0)]
        result = SearchResult((moves[0],), self.evaluator.score(position), 0)
        try:
            for depth in range(1, max_depth + 1):
                for move, score in self._search_root(position, moves, root_noise, depth):
                    result = SearchResult((move,), score, depth)
                    moves = [move, *(each for each in moves if each != move)]
                if MATE - abs(result.score) < depth:
                    break
        except _OutOfTimeError:
            pass
        moves_ahead = self._principal_variation(position, result.moves[0], result.depth)
        return replace(result, moves=moves_ahead)

    def _search_root(
        self, position: Position, moves: Sequence[Move], root_noise: Mapping[Move, int], depth: int
    ) -> Iterator[tuple[Move, int]]:
        """Each move that beats those before it, so that an unfinished depth still counts."""
        best = -2 * MATE
        for number, move in enumerate(moves):
            child = position.after(move)
            bar = best - (root_noise[move] if abs(best) < MATE_THRESHOLD else 0)
            if number and self._search_child(position, child, depth, bar, bar + 1, 0) <= bar:
                continue
            if (score := self._search_child(position, child, depth, bar, MATE, 0)) > bar:
                best = score + (root_noise[move] if abs(score) < MATE_THRESHOLD else 0)
                yield move, score

    def _principal_variation(
        self, position: Position, move: Move | None, depth: int
    ) -> tuple[Move, ...]:
        moves: list[Move] = []
        while move and len(moves) <= depth:
            moves.append(move)
            position = position.after(move)
            move = self.table.get(hash(position.key), (None,))[-1]
        return tuple(moves)

    def _search_child(
        self, parent: Position, child: Position, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The child's worth to the parent's side. Depth counts whole turns, not actions."""
        if child.turn == parent.turn:
            return self._search(child, max(depth, 1), alpha, beta, ply + 1)
        return -self._search(child, depth - 1, -beta, -alpha, ply + 1)

    def _search(self, position: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        self.nodes += 1
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        key = hash(position.key)
        if key in self._seen or position.outcome_by_rule(1):  # one repetition counts as a draw
            return _terminal_score(position, ply)
        known_depth, bound, score, hash_move = self.table.get(key, (-1, 0, 0, None))
        if known_depth >= max(depth, 0):
            score = _adjust_mate_score(score, -ply)
            if bound == _EXACT or (score >= beta if bound == _AT_LEAST else score <= alpha):
                return score
        if ply >= MAX_PLY:
            return self.evaluator.score(position)
        in_check = position.in_check()
        if depth <= 0 and not in_check:
            score, hash_move = self._quiescence(position, alpha, beta, ply)
        else:
            self._seen.add(key)
            depth += in_check and depth >= 0
            score, hash_move = self._search_moves(
                position, depth, alpha, beta, ply, hash_move, in_check
            )
            self._seen.remove(key)
        if depth >= known_depth or known_depth == 0:
            if len(self.table) >= TABLE_SIZE:
                self.table.clear()
            bound = _AT_LEAST if score >= beta else _AT_MOST if score <= alpha else _EXACT
            self.table[key] = max(depth, 0), bound, _adjust_mate_score(score, ply), hash_move
        return score

    def _quiescence(
        self, position: Position, alpha: int, beta: int, ply: int
    ) -> tuple[int, Move | None]:
        """The side to move may capture, promote or stand pat."""
        evaluator = self.evaluator
        best = static = evaluator.score(position)
        best_move = None
        if best >= beta:
            return best, best_move
        moves = position.captures_and_promotions()
        ranked = zip(evaluator.gains(position, moves), moves, strict=True)
        for gain, move in sorted(ranked, key=lambda each: -each[0]):
            if static + gain + _DELTA_MARGIN <= alpha:
                return max(best, static + gain + _DELTA_MARGIN), best_move
            if evaluator.is_losing_capture(position, move):
                continue
            score = self._search_child(
                position, position.after(move), 0, max(alpha, best), beta, ply
            )
            if score > best:
                best, best_move = score, move
                if best >= beta:
                    break
        return best, best_move

    def _search_moves(
        self,
        position: Position,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        hash_move: Move | None,
        in_check: bool,
    ) -> tuple[int, Move | None]:
        """Try the moves. Away from the best line, unpromising ones get less depth or none."""
        prunes = not (
            in_check
            or beta - alpha > 1
            or abs(beta) > MATE_THRESHOLD
            or self.evaluator.is_endgame(position)
        )
        static = self.evaluator.score(position) if prunes else 0
        if prunes and static >= beta and self._fails_high_early(position, static, depth, beta, ply):
            return max(beta, static - _REVERSE_FUTILITY_MARGIN * depth), hash_move
        best, best_move = -MATE, hash_move
        for tried, (gain, move) in enumerate(self._ordered_moves(position, hash_move, ply)):
            quiet = tried and gain < CAPTURE_GAIN and not move.word
            if quiet and prunes and depth < len(_FUTILITY_MARGINS) and best > -MATE_THRESHOLD:
                hope = static + gain + _FUTILITY_MARGINS[depth]
                if hope <= alpha or tried > _LATE_MOVE_LIMITS[depth]:
                    best = max(best, min(hope, alpha))
                    continue
            child, bar = position.after(move), max(alpha, best)
            score = bar + 1
            if quiet and depth > 2 and tried > 2 and not in_check and not child.in_check():
                score = self._search_child(
                    position, child, depth - 1 - (tried > 9), bar, bar + 1, ply
                )
            if score > bar and tried and beta > bar + 1:
                score = self._search_child(position, child, depth, bar, bar + 1, ply)
            if score > bar:
                score = self._search_child(position, child, depth, bar, beta, ply)
            if score > best:
                best, best_move = score, move if score > alpha else best_move
            if best >= beta:
                if gain < CAPTURE_GAIN:
                    self._killers[ply] = name = move.origin + move.target
                    self._history[name] += depth * depth
                break
        return (_terminal_score(position, ply) if best == -MATE else best), best_move

    def _fails_high_early(
        self, position: Position, static: int, depth: int, beta: int, ply: int
    ) -> bool:
        """Whether reverse futility or a null move shows that no move need be tried."""
        if depth < 4 and static - _REVERSE_FUTILITY_MARGIN * depth >= beta:
            return True
        if depth < 2:
            return False
        passed = position.with_turn(opponent(position.turn))
        return (
            self._search_child(position, passed, depth - 2 - depth // 4, beta - 1, beta, ply)
            >= beta
        )

    def _ordered_moves(
        self, position: Position, hash_move: Move | None, ply: int
    ) -> Iterator[tuple[int, Move]]:
        """The table's move often settles it, so the rest are not listed until it has failed."""
        if hash_move:
            yield self.evaluator.gains(position, [hash_move])[0], hash_move
        for _, _, gain, move in self._ranked(
            position, self.evaluator.candidate_moves(position), ply
        ):
            if not hash_move or move.target != hash_move.target or move != hash_move:
                yield gain, move

    def _ranked(
        self, position: Position, moves: Sequence[Move], ply: int
    ) -> list[tuple[int, int, int, Move]]:
        """Sound captures, the killer, losing captures, and then quiet moves by history."""
        evaluator, history, killer, ranked = self.evaluator, self._history, self._killers[ply], []
        for number, gain in enumerate(evaluator.gains(position, moves)):
            move = moves[number]
            if gain >= CAPTURE_GAIN:
                rank = gain + (MATE if evaluator.is_losing_capture(position, move) else 3 * MATE)
            else:
                name = move.origin + move.target
                rank = 2 * MATE if name == killer else gain + 4 * history.get(name, 0)
            ranked.append((-rank, number, gain, move))
        ranked.sort()
        return ranked


def _terminal_score(position: Position, ply: int) -> int:
    """The score where the line ends, which is a draw unless the rules name a winner."""
    outcome = position.outcome(1)
    if not outcome or not outcome.winner:
        return 0
    return MATE - ply if outcome.winner == position.turn else ply - MATE


def _adjust_mate_score(score: int, plies: int) -> int:
    """The table counts a mate from its own position, and the search from the root."""
    if abs(score) <= MATE_THRESHOLD:
        return score
    return score + plies if score > 0 else score - plies
