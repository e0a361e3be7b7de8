"""Proving that a position has one right move, and that every other is clearly worse.

A forced win is proved outright. Anything else must pass two tests that fail in different ways: the
solver prunes nothing but only counts points, and the computer's search prunes but sees further.
"""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from game.computer.chances import LEAST_MISTAKE, win_chance
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.reasons.advice import advice_from
from game.computer.reasons.line import settled_line
from game.computer.search import MATE_THRESHOLD, Search, SearchResult
from game.computer.solver import Solver
from game.training.puzzle_judge import best_defence, keeps_lead, lead
from rules import Game, Move
from rules.position import PASS, Position, indicators

Aim = Literal["win", "gain", "defence"]
MOST_TURNS = 3  # of a forced win
LEAST_POINTS = 2  # by which the solver must find every other move worse
LEAST_MARGIN = 150  # the same for the search, in hundredths of a pawn
_GAINS = range(-9, 15)  # in points, that the answer may force
_DEPTHS = range(2, 8)
_ENOUGH_NODES = 15_000  # after which the search begins no further depth
_MOST_SECONDS = 30  # of CPU time, so that a busy or sleeping computer loses no puzzle


@dataclass(frozen=True)
class Proof:
    aim: Aim
    turns: int  # that the player makes
    solution: str  # in coordinates: one whole line of a win, and otherwise only the answer
    gain: int = 0  # the points that the answer forces, if it does not win
    why: str = ""  # follows "It"


class _TooSlowError(Exception):
    pass


def only_move(game: Game) -> Proof | None:
    """For a game with no moves, since a puzzle has no past that could be repeated."""
    with suppress(_TooSlowError):
        return _Prover(game).prove() if len(game.legal_moves()) > 1 else None
    return None


def leaves_open(game: Game, answer: Move) -> bool:
    """Whether the answer can still be the second action of the turn that has just been begun."""
    return game.turn == game.positions[-2].turn and answer in game.legal_moves()


def rivals(game: Game, answer: Move) -> Iterator[tuple[Game, list[Move]]]:
    """Each position of this turn, with the actions there that rule the answer out."""
    others = []
    for move in game.legal_moves():
        if move != answer and leaves_open(after := game.play(move), answer):
            yield from rivals(after, answer)
        elif move != answer:
            others.append(move)
    if others:
        yield game, others


class _Prover:
    def __init__(self, game: Game) -> None:
        self._game, self._search = game, Search(evaluator_for(game.position))
        self._deadline = time.process_time() + _MOST_SECONDS
        # With two actions in every turn, even one turn has about a thousand endings.
        self._most_turns = 1 if indicators(game.position, "slot") else MOST_TURNS

    def prove(self) -> Proof | None:
        """The answer must stand out at each of the search's last two depths."""
        game, answers = self._game, []
        for depth in _DEPTHS:
            best = self._look(game, game.legal_moves(), depth)
            if best.score > MATE_THRESHOLD:
                return self._forced_win()
            answers.append(self._standing_out(best, depth))
            if self._search.nodes > _ENOUGH_NODES or (depth > 3 and not answers[-1]):
                break
        if not (answer := answers[-1]) or set(answers[-2:]) != {answer}:
            return None
        if (gain := self._only_gain(answer)) is None:
            return None
        advice = advice_from(settled_line(game, self._look(game, [answer], depth)))
        why = "" if advice.is_modest else advice.words
        return Proof("gain" if gain >= LEAST_POINTS else "defence", 1, str(answer), gain, why)

    def _check_time(self) -> bool:
        """It raises, since a solver that merely stopped would seem to have refuted a rival."""
        if time.process_time() > self._deadline:
            raise _TooSlowError
        return False

    # The search

    def _look(self, game: Game, moves: Sequence[Move], depth: int) -> SearchResult:
        """To the whole depth. The search goes by the wall clock, so it may have to be resumed."""
        while True:
            self._check_time()
            end = time.monotonic() + self._deadline - time.process_time()
            found = self._search.best(game.positions, end, depth, dict.fromkeys(moves, 0))
            if time.monotonic() < end:
                return found

    def _standing_out(self, best: SearchResult, depth: int) -> Move | None:
        """An action of the best turn, without which the side's chances are clearly worse."""
        game = self._game
        is_open = len(best.moves) > 1 and leaves_open(game.play(best.moves[0]), best.moves[1])
        for answer in best.moves[: 1 + is_open]:
            others = (self._look(*each, depth).score for each in rivals(game, answer))
            if answer != PASS and all(_is_worse(s, best.score) for s in others):
                return answer
        return None

    # The solver

    def _solver(self, goal: Callable[[Position], bool] | None = None) -> Solver:
        return Solver(self._game.turn, goal, self._check_time)

    def _forces(self, solver: Solver, game: Game, move: Move, turns: int) -> bool:
        self._check_time()
        after = game.position.after(move)
        return solver.is_forced(after, turns - (after.turn != game.turn))

    def _has_rival(self, solver: Solver, answer: Move, turns: int) -> bool:
        others = rivals(self._game, answer)
        return any(self._forces(solver, at, move, turns) for at, moves in others for move in moves)

    def _only_gain(self, answer: Move) -> int | None:
        """The points that the answer forces, if every other move falls well short of that."""
        game, turns = self._game, min(2, self._most_turns)

        def gaining(points: int) -> Solver:
            return self._solver(keeps_lead(lead(game.position) + points))

        def is_beyond(points: int) -> bool:
            return not self._forces(gaining(points), game, answer, turns)

        if not (count := bisect_left(_GAINS, True, key=is_beyond)):
            return None
        gain = _GAINS[count - 1]
        return None if self._has_rival(gaining(gain - LEAST_POINTS + 1), answer, turns) else gain

    def _forced_win(self) -> Proof | None:
        solver = self._solver()
        for turns in range(1, self._most_turns + 1):
            if winners := list(solver.winning_moves(self._game.position, turns)):
                only = (each for each in winners if not self._has_rival(solver, each, turns))
                if not (answer := next(only, None)):
                    return None
                game = self._played_out(solver, answer, turns)
                is_won = (outcome := game.outcome()) and outcome.winner  # fifty moves may run out
                return Proof("win", turns, " ".join(map(str, game.moves))) if is_won else None
        return None

    def _played_out(self, solver: Solver, answer: Move, turns: int) -> Game:
        side, game = self._game.turn, self._game.play(answer)
        while not game.outcome():
            turns -= game.positions[-2].turn == side != game.turn
            if game.turn == side:
                game = game.play(next(solver.winning_moves(game.position, turns)))
            else:
                game = game.play(best_defence(solver, game.position, turns))
        return game


def _is_worse(score: int, best: int) -> bool:
    """In a game that is already decided, two pawns make no difference."""
    return best - score >= LEAST_MARGIN and win_chance(best) - win_chance(score) >= LEAST_MISTAKE
