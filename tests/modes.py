"""Playing a mode with no window."""

import json
from pathlib import Path

from game.interaction.typed_input import enter_text
from game.training.puzzles import GAMES, puzzles
from tests.waiting import until

# The ids and positions of the first release's puzzles.
FIRST_PUZZLES = json.loads((Path(__file__).parent / "data" / "first-puzzles.json").read_text())


def puzzle_with(puzzle_id):
    return next(each for rules in GAMES for each in puzzles(rules) if each.id == puzzle_id)


def play(mode, moves):
    for move in moves.split():
        enter_text(mode.selection, move)
        mode.poll(0)


def wait(mode, condition):
    until(condition, meanwhile=lambda: mode.poll(1))


def moves(mode):
    return list(map(str, mode.match.game.moves))


def words(mode):
    return " | ".join(text.words for prompt in mode.prompts() for text in prompt.texts)


def choose(mode, label):
    choices = [choice for prompt in mode.prompts() for choice in prompt.choices] + mode.menu()
    action = next(choice.action for choice in choices if choice.label == label)
    mode.commands.get(action, action)()


def solve(mode):
    """Play a puzzle's solution, letting just enough time pass for each reply."""
    for move in mode.puzzle.solution.split()[len(moves(mode)) :: 2]:
        while mode.selection.waiting:
            mode.poll(0.05)
        enter_text(mode.selection, move)


def wrong_move(mode):
    """At the start of a puzzle."""
    first = mode.puzzle.solution.split()[0]
    return next(str(move) for move in mode.match.game.legal_moves() if str(move) != first)
