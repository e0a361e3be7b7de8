"""Proves every puzzle by the game's own rules, with nothing pruned, and prints the counts.

Give it a rule set to prove only that one's.
"""

import gc
import sys
import time
from collections import Counter

from game.computer.solver import Solver
from game.training.puzzle_judge import goal_solver
from game.training.puzzles import GAMES, IDEAS, puzzles
from rules import Outcome


class MateSolver(Solver):
    """Pocket has other ways to win, but a puzzle that says "mate" must not depend on them."""

    def _has_won(self, position):
        return position.outcome(1) == Outcome(self._side, "checkmate")


def fault_in(puzzle):
    """Why the puzzle is unsound, if it is."""
    game = puzzle.game()
    start, solution = game.position, puzzle.solution.split()
    solver = goal_solver(start, puzzle.gain)
    if puzzle.turns > 1 and solver.is_forced(start, puzzle.turns - 1):
        return "there is a quicker way"
    if (firsts := list(map(str, solver.winning_moves(start, puzzle.turns)))) != solution[:1]:
        return f"the first moves that force the goal are {firsts}"
    for ply, move in enumerate(solution):
        game = game.play(move)
        if ply > 1 and not solver.is_forced(game.position, puzzle.turns - ply // 2 - 1):
            return f"{move} lets the goal slip"
    if len(solution) != 2 * puzzle.turns - 1:
        return "the solution has the wrong length"
    ending = "bare-king" if "bare" in puzzle.ideas else "checkmate"
    if not puzzle.gain and game.outcome() != Outcome(start.turn, ending):
        return f"the solution does not end in {ending}"
    if not puzzle.gain and ending == "checkmate" and start.stalemate_loses:
        mates = MateSolver(start.turn).is_forced(game.positions[1], puzzle.turns - 1)
        return None if mates else "one defence loses, but not by mate"
    return None


def main():
    gc.set_threshold(200_000)
    faults, every = 0, [each for rules in sys.argv[1:] or GAMES for each in puzzles(rules)]
    for puzzle in every:
        if fault := fault_in(puzzle):
            faults += 1
            print(f"{puzzle.id}: {fault}", flush=True)
    print(f"{len(every) - faults} of {len(every)} proved in {time.process_time():.0f} s")
    for counts in (
        Counter(each.goal for each in every),
        Counter(f"{each.stars} stars" for each in every),
        Counter(IDEAS[idea].name for each in every for idea in each.ideas),
    ):
        print(", ".join(f"{name}: {count}" for name, count in sorted(counts.items())))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
