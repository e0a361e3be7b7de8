"""One search for every rule set: alpha-beta, deepened until the time is up."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from game.computer.evaluation.evaluator import CAPTURE_GAIN, Evaluator
from rules.position import SIDES, Move, Position, opponent

_MOST_HISTORY = 400  # in the units of a gain, to which it is added
_CAPTURE, _KILLER = 3000, 1000  # ranks, above any quiet move's
_FIRST = itemgetter(0)
MATE = 100_000  # less the plies that it takes
MATE_THRESHOLD = MATE - 1000
MAX_PLY = 60
TABLE_SIZE = 170_000  # entries of about 180 bytes; a few more, and a dict would double its slots
# However little time there is, the first ply may take so many nodes, and so many seconds more.
_LEAST_NODES, _MOST_OVERTIME = 400, 1.0
_ASPIRATION = 45  # how far a score is expected to move from one depth to the next
_LOSS = 120  # a fall of so much from one depth to the next means that the move loses something
_RESERVE = 0.2  # of the time, kept for choosing another move while the best so far loses
_FUTILITY_MARGINS = (0, 70, 170, 290, 420)  # by depth: the most a quiet move adds to its gain
_REVERSE_FUTILITY_MARGIN = 75  # for each ply of depth: a lead unlikely to be made up
_LATE_MOVE_LIMITS = (0, 9, 16, 24, 34)  # by depth: how many quiet moves are worth trying
_DELTA_MARGIN = 130  # more than a capture is likely to add to its guessed gain
_EXACT, _AT_LEAST, _AT_MOST = range(3)
_UNBOUNDED = 10 * MATE
_UNKNOWN = -1, _EXACT, 0, None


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


@dataclass(frozen=True)
class SearchResult:
    moves: tuple[Move, ...]  # the best, and the likely replies
    score: int  # for the side to move
    depth: int


class _Root(NamedTuple):
    position: Position
    noise: Mapping[Move, int]
    ceilings: Mapping[Move, int]  # the moves in order, each with the most that it can score


class _OutOfTimeError(Exception):
    pass


class Search:
    def __init__(self, evaluator: Evaluator[Any]) -> None:
        self.evaluator = evaluator
        self.nodes = 0
        self.table: dict[int, tuple[int, int, int, Move | None]] = {}  # depth, bound, score, move
        self._order = MoveOrder(evaluator)
        self._seen: set[int] = set()  # in the game, and on the way here
        self._deadline, self._least_nodes = 0.0, 0

    def now(self) -> float:
        """The clock that deadlines are set by."""
        return time.monotonic()

    def best(
        self,
        positions: Sequence[Position],
        deadline: float,
        max_depth: int = MAX_PLY,
        root_noise: Mapping[Move, int] | None = None,
    ) -> SearchResult:
        """For the last of a game's positions.

        `root_noise` has the moves to choose from, each with a bonus that sways the choice.
        """
        position = positions[-1]
        root_noise = root_noise or dict.fromkeys(position.legal_moves(), 0)
        self._seen = {hash(each.key) for each in positions}
        self._order.next_move()
        moves = [move for _, _, move in self._order.ranked(position, list(root_noise), 0)]
        root = _Root(position, root_noise, dict.fromkeys(moves, MATE))
        result = self._deepen(root, max(deadline, self.now()), max_depth)
        moves_ahead = self._principal_variation(position, result.moves[0], result.depth)
        return replace(result, moves=moves_ahead)

    def _deepen(self, root: _Root, deadline: float, max_depth: int) -> SearchResult:
        """If time ends when the best move so far has proved to lose, the rest get a new search."""
        self._deadline, self._least_nodes = deadline, self.nodes + _LEAST_NODES
        early = deadline - _RESERVE * max(0, deadline - self.now())
        moves, latest = list(root.ceilings), dict(root.ceilings)
        result, loses = SearchResult((moves[0],), self.evaluator.score(root.position), 0), False
        try:
            for depth in range(1, max_depth + 1):
                expected = result.score
                guess = expected if depth > 3 else None
                for move, score in self._search_root(root, moves, depth, guess, latest):
                    result, loses = SearchResult((move,), score, depth), score <= expected - _LOSS
                    moves = [move, *(each for each in moves if each is not move)]
                    self._deadline = early if loses else deadline
                if MATE - abs(result.score) < depth:
                    break
                self._deadline, self._least_nodes, loses = deadline, 0, False
        except _OutOfTimeError:
            bar = result.score + _ASPIRATION  # a shallower search must be clearly better
            rest = {move: latest[move] for move in moves[1:] if latest[move] > bar}
            if loses and rest:
                other = self._deepen(root._replace(ceilings=rest), deadline, max_depth)
                if other.score > bar and (other.depth or result.score < -MATE_THRESHOLD):
                    return other
        return result

    def _search_root(
        self,
        root: _Root,
        moves: Sequence[Move],
        depth: int,
        guess: int | None,
        latest: dict[Move, int],
    ) -> Iterator[tuple[Move, int]]:
        """The best move and its score, whenever either changes, so an unfinished depth counts.

        `latest` is given the most that each move is now known to score.
        """
        position, noise, ceilings = root
        leader = moves[0]
        for score in self._search_near(position, position.after(leader), depth, guess):
            latest[leader] = min(score, ceilings[leader])
            yield leader, latest[leader]
        for number, move in enumerate(moves[1:], 1):
            child, bar = position.after(move), latest[leader]
            if abs(bar) < MATE_THRESHOLD:
                bar += noise[leader] - noise[move]
            if ceilings[move] <= bar:
                continue
            is_quiet = not (move.promotion or child.in_check() or position.captured_tile(move))
            reduction = _reduction(depth, number) - 1 if is_quiet else 0
            score = self._search_later_move(position, child, depth, reduction, bar, bar + 1, 0)
            if score > bar:
                yield move, min(score, ceilings[move])  # it is better, however much that may be
                score = self._search_child(position, child, depth, bar, MATE, 0)
                latest[move] = min(score, ceilings[move])
                leader = move if score > bar else leader
                yield leader, latest[leader]
            else:
                latest[move] = score

    def _search_near(
        self, parent: Position, child: Position, depth: int, guess: int | None
    ) -> Iterator[int]:
        """Bounds from windows around the guess, which are quicker, and last the exact score."""
        if guess is not None:
            for margin in (_ASPIRATION, _LOSS):
                low, high = guess - margin, guess + margin
                yield (score := self._search_child(parent, child, depth, low, high, 0))
                if low < score < high:
                    return
        yield self._search_child(parent, child, depth, -MATE, MATE, 0)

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
        self,
        parent: Position,
        child: Position,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        guess: int | None = None,
    ) -> int:
        """The child's worth to the parent's side. Depth counts whole turns, not actions.

        `guess` is what the child should score as it stands, which can save working that out.
        """
        if child.turn == parent.turn:
            return self._search(child, max(depth, 1), alpha, beta, ply + 1, guess)
        return -self._search(child, depth - 1, -beta, -alpha, ply + 1, guess and -guess)

    def _search_later_move(
        self,
        parent: Position,
        child: Position,
        depth: int,
        reduction: int,
        alpha: int,
        beta: int,
        ply: int,
        guess: int | None = None,
    ) -> int:
        """It probably fails, so that is tested first: with less depth, and then with no window."""
        score = alpha + 1
        if reduction > 0:
            score = self._search_child(
                parent, child, depth - reduction, alpha, alpha + 1, ply, guess
            )
        if score > alpha and beta > alpha + 1:
            score = self._search_child(parent, child, depth, alpha, alpha + 1, ply, guess)
        if score > alpha:
            score = self._search_child(parent, child, depth, alpha, beta, ply, guess)
        return score

    def _search(
        self, position: Position, depth: int, alpha: int, beta: int, ply: int, guess: int | None
    ) -> int:
        self.nodes += 1
        if (now := self.now()) > self._deadline and (
            self.nodes > self._least_nodes or now > self._deadline + _MOST_OVERTIME
        ):
            raise _OutOfTimeError
        key = hash(position.key)
        if key in self._seen or position.outcome_by_rule(1):  # one repetition counts as a draw
            return _terminal_score(position, ply)
        known_depth, bound, score, hash_move = self.table.get(key, _UNKNOWN)
        # On the best line it searches afresh, so that the line is whole.
        if known_depth >= depth and known_depth >= 0 and (beta - alpha == 1 or depth <= 0):
            score = _adjust_mate_score(score, -ply)
            if bound == _EXACT or (score >= beta if bound == _AT_LEAST else score <= alpha):
                return score
        if ply >= MAX_PLY:
            return self.evaluator.score(position)
        in_check = position.in_check()
        if depth <= 0 and not in_check:
            score, hash_move = self._quiescence(position, alpha, beta, ply, guess)
        else:
            self._seen.add(key)
            depth += in_check and depth >= 0
            score, hash_move = self._search_moves(
                position, depth, alpha, beta, ply, hash_move, in_check, guess
            )
            self._seen.remove(key)
        if (hash_move or depth > 0) and (depth >= known_depth or known_depth == 0):
            if len(self.table) >= TABLE_SIZE:
                self.table.clear()
            bound = _AT_LEAST if score >= beta else _AT_MOST if score <= alpha else _EXACT
            self.table[key] = max(depth, 0), bound, _adjust_mate_score(score, ply), hash_move
        return score

    def _quiescence(
        self, position: Position, alpha: int, beta: int, ply: int, guess: int | None
    ) -> tuple[int, Move | None]:
        """The side to move may capture, promote or stand pat."""
        evaluator = self.evaluator
        best = static = evaluator.estimate(position, guess, alpha, beta)
        best_move = None
        if best >= beta:
            return best, best_move
        for gain, move in self._order.captures(position):
            if static + gain + _DELTA_MARGIN <= alpha:
                return max(best, static + gain + _DELTA_MARGIN), best_move
            if evaluator.loses_exchange(position, move):
                continue
            child, bar = position.after(move), alpha if alpha > best else best
            score = self._search_child(position, child, 0, bar, beta, ply, static + gain)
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
        guess: int | None,
    ) -> tuple[int, Move | None]:
        """Try the moves. Away from the best line, unpromising ones get less depth or none."""
        evaluator = self.evaluator
        may_prune = not (in_check or evaluator.is_endgame(position))
        prunes = may_prune and beta - alpha == 1 and abs(beta) <= MATE_THRESHOLD
        hope = _UNBOUNDED  # the most that a quiet move can score, before its own gain
        static = guess if in_check else None  # the score as it stands, to guess the next ones from
        if may_prune and not prunes:
            static = evaluator.score(position)
        if prunes:
            margin = _REVERSE_FUTILITY_MARGIN * depth
            static = evaluator.estimate(position, guess, alpha - 2 * margin, beta + margin)
            if depth < 6 and static - margin >= beta:
                return static - margin, hash_move
            if depth > 1 and static >= beta and self._can_pass(position, static, depth, beta, ply):
                return beta, hash_move
            depth -= depth > 3 and not hash_move  # with no known move, its order will be poor
            if depth < len(_FUTILITY_MARGINS):
                hope = static + _FUTILITY_MARGINS[depth]
        lists_quiet = hope + evaluator.quiet_gain > alpha
        best, best_move = -MATE if lists_quiet else round(hope + evaluator.quiet_gain), hash_move
        quiet_moves: list[Move] = []
        moves = self._order.moves(position, hash_move, ply, quiet=lists_quiet)
        for tried, (gain, move) in enumerate(moves):
            is_quiet = gain < CAPTURE_GAIN
            if is_quiet and hope < _UNBOUNDED and best > -MATE_THRESHOLD and not move.word:
                if len(quiet_moves) >= _LATE_MOVE_LIMITS[depth]:
                    break
                if hope + gain <= alpha or evaluator.loses_exchange(position, move):
                    if hope + gain > best < alpha:
                        best = min(hope + gain, alpha)
                    continue
            child, bar = position.after(move), alpha if alpha > best else best
            guess = None if static is None or move.word else static + gain
            if tried and (depth > 2 or beta > bar + 1):
                reduces = is_quiet and depth > 2 and not in_check and not child.in_check()
                reduction = _reduction(depth, tried) - (not prunes) if reduces else 0
                score = self._search_later_move(
                    position, child, depth, reduction, bar, beta, ply, guess
                )
            else:
                score = self._search_child(position, child, depth, bar, beta, ply, guess)
            if is_quiet:
                quiet_moves.append(move)
            if score > best:
                best, best_move = score, move if score > alpha else best_move
                if best >= beta:
                    if is_quiet and depth > 0:
                        self._order.reward(position, quiet_moves, depth, ply)
                    break
        return (_terminal_score(position, ply) if best == -MATE else best), best_move

    def _can_pass(self, position: Position, static: int, depth: int, beta: int, ply: int) -> bool:
        """Whether a short search reaches beta even after a null move."""
        passed = position.with_turn(opponent(position.turn))
        depth -= 2 + depth // 4 + (static - beta > 150)
        return self._search_child(position, passed, depth, beta - 1, beta, ply) >= beta


@cache
def _reduction(depth: int, tried: int) -> int:
    """The plies to take from a quiet move's search, when so many have been tried before it."""
    return min(depth - 2, int(0.7 + math.log(depth) * math.log(tried) / 2))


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
