"""Proves every puzzle by the game's own rules, with nothing pruned, and prints the counts."""

import gc
import sys
import time
from collections import Counter

from game.training.puzzle_judge import goal_solver
from game.training.puzzles import IDEAS, puzzles
from rules import Outcome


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
    if not puzzle.gain and game.outcome() != Outcome(start.turn, "checkmate"):
        return "the solution does not end in mate"
    return None


def main():
    gc.set_threshold(200_000)
    faults = 0
    for puzzle in puzzles():
        if fault := fault_in(puzzle):
            faults += 1
            print(f"{puzzle.id}: {fault}", flush=True)
    print(f"{len(puzzles()) - faults} of {len(puzzles())} proved in {time.process_time():.0f} s")
    for counts in (
        Counter(each.goal for each in puzzles()),
        Counter(f"{each.stars} stars" for each in puzzles()),
        Counter(IDEAS[idea].name for each in puzzles() for idea in each.ideas),
    ):
        print(", ".join(f"{name}: {count}" for name, count in sorted(counts.items())))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
