from collections import Counter
from dataclasses import replace

import pytest

from game.computer.engine import Engine
from game.computer.puzzles import puzzles
from game.computer.search import MATE
from game.computer.solver import Solver
from game.screens.training.puzzle_list import begin
from rules import Outcome
from rules.position import SHIFT


def test_there_are_enough_of_each_kind_and_they_get_harder():
    assert len({each.id for each in puzzles()}) == len(puzzles()) >= 40
    assert set(Counter(each.theme for each in puzzles())) == {"shift", "route", "shadow"}
    assert {(each.turns, bool(each.gain)) for each in puzzles()} >= {
        *((turns, False) for turns in (1, 2, 3)),
        (2, True),
    }
    assert [each.grade for each in puzzles()] == sorted(each.grade for each in puzzles())


@pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.id)
def test_the_solution_holds_against_every_defence_and_needs_the_curvature(puzzle):
    game, solver = puzzle.game(), puzzle.solver()
    start = game.position
    assert puzzle.turns == 1 or not solver.is_forced(start, puzzle.turns - 1)
    for ply, move in enumerate(puzzle.solution.split()):
        game = game.play(move)
        assert solver.is_forced(game.position, puzzle.turns - ply // 2 - 1)
    assert puzzle.gain or game.outcome() == Outcome(start.turn, "checkmate")
    if SHIFT not in game.moves[::2]:
        assert start.geometry.name == "curved"
        assert game.moves[0] not in start.in_other_geometry().legal_moves()


@pytest.mark.parametrize(
    "puzzle", [each for each in puzzles() if each.turns == 2 and not each.gain]
)
def test_level_8_finds_each_mate_in_two(puzzle):
    game = puzzle.game()
    line = Engine(game).think(game, 60)
    assert line.score == MATE - 3
    assert Solver(game.turn).is_forced(game.position.after(line.moves[0]), 1)


def test_a_puzzle_is_solved_with_a_retry_and_a_hint_and_remembered(player, launch):
    puzzle = next(each for each in puzzles() if each.turns == 2 and "shift" not in each.solution)
    first, reply, last = puzzle.solution.split()
    begin(player.shell, puzzle)
    player.play(next(str(move) for move in player.game.legal_moves() if str(move) != first))
    player.see("There is a defence")
    player.until(lambda: len(player.game.moves) == 2)
    player.press("return")
    assert player.moves == ""
    player.play(first)
    player.until(lambda: player.moves == f"{first} {reply}")
    player.press("h", "h")
    assert player.selection.traced_move
    player.play(last)
    player.see("Solved")
    player.shell.writer.flush()
    again = launch()
    again.choose("Puzzles")
    assert f"1 of {len(puzzles())} solved" in again.words()


def test_a_move_that_is_as_good_is_accepted(player):
    puzzle = replace(
        puzzles()[0],
        fen="6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1 flat 2",
        solution="a1a8",
        turns=1,
        gain=0,
    )
    with pytest.MonkeyPatch.context() as patch:
        for module in ("screens.training.puzzle_list", "modes.puzzle"):
            patch.setattr(f"game.{module}.puzzles", lambda: (puzzle,))
        begin(player.shell, puzzle)
        player.play("Rb8")
        player.see("Solved")
