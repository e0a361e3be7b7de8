"""The puzzles, and judging a try. Any move that still forces the goal is right."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from game.computer.solver import Solver
from game.match.threats import material_lead
from rules import Game, Move
from rules.position import Position

_MATE = 1000
_LONGEST_EXCHANGE = 8


@dataclass(frozen=True)
class Puzzle:
    id: str  # stored in the settings, so it never changes
    grade: int  # 1 to 3
    theme: str  # "shift", "route" or "shadow"
    fen: str
    turns: int
    gain: int  # the points to be won and kept; 0 where the goal is mate
    solution: str  # one line, in coordinates

    @property
    def goal(self) -> str:
        if not self.gain:
            return f"Mate in {self.turns}"
        promotes = self.solution[-1].isalpha() and not self.solution.endswith("shift")
        return f"Win {'material' if promotes else 'a piece'} in {self.turns}"

    def game(self) -> Game:
        return Game.start("curvature", self.fen)

    def solver(self) -> Solver:
        start = self.game().position
        wanted = material_lead(start, start.turn) + self.gain

        def keeps_it(position: Position) -> bool:
            replies = Solver(position.turn).winning_moves(position, 1)
            return -lead_after_captures(position, -wanted, 1 - wanted) >= wanted and not any(
                replies
            )

        return Solver(start.turn, keeps_it if self.gain else None)


@dataclass(frozen=True)
class Judgement:
    right: bool
    reply: Move | None  # the most stubborn defence or, after a wrong move, what refutes it
    next_move: Move | None = None  # a right one after that reply


@cache
def puzzles() -> tuple[Puzzle, ...]:
    text = files(__package__).joinpath("puzzles.json").read_text(encoding="utf-8")
    return tuple(Puzzle(**each) for each in json.loads(text))


def lead_after_captures(
    position: Position, alpha: int = -_MATE, beta: int = _MATE, ply: int = 0
) -> int:
    """The mover's lead once the captures are played out."""
    must_move = position.in_check() and ply < _LONGEST_EXCHANGE
    best = -_MATE if must_move else material_lead(position, position.turn)
    if best >= beta or ply >= _LONGEST_EXCHANGE:
        return best
    for move in position.legal_moves() if must_move else position.captures_and_promotions():
        best = max(
            best, -lead_after_captures(position.after(move), -beta, -max(alpha, best), ply + 1)
        )
        if best >= beta:
            break
    return best


def judge(puzzle: Puzzle, game: Game) -> Judgement:
    """The game ends with the player's try."""
    solver = puzzle.solver()
    position, left = game.position, puzzle.turns - len(game.moves[::2])
    if not solver.is_forced(position, left):
        return Judgement(False, solver.refutation(position, left) if left else None)
    if not left or game.outcome():
        return Judgement(True, None)
    solution = puzzle.solution.split()
    if list(map(str, game.moves)) == solution[: len(game.moves)]:
        reply = game.parse_move(solution[len(game.moves)])
    else:
        reply = best_defence(solver, position, left)
    return Judgement(True, reply, next(solver.winning_moves(position.after(reply), left)))


def best_defence(solver: Solver, position: Position, turns: int) -> Move:
    """The defence that lasts longest and then loses least."""

    def resistance(move: Move) -> tuple[bool, int]:
        after = position.after(move)
        return turns > 1 and not solver.is_forced(after, turns - 1), -lead_after_captures(after)

    return max(position.legal_moves(), key=resistance)
