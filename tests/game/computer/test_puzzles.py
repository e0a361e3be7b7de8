"""The set of puzzles. `tests/tools/prove_puzzles.py` proves them all, and this a sample."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from game.computer.engine import Engine
from game.computer.search import MATE
from game.computer.solver import Solver
from game.training.puzzle_judge import is_right, refute
from game.training.puzzles import GAMES, IDEAS, MOST_STARS, Puzzle, puzzle_of_the_day, puzzles
from rules.orthodox.cells import HEADING
from tests.modes import FIRST_PUZZLES, puzzle_with
from tests.sampling import sample
from tests.tools.grade_puzzles import solved_game
from tests.tools.prove_puzzles import fault_in
from tests.tools.puzzle_ideas import ideas_of

SHORT = [each for rules in GAMES for each in puzzles(rules) if each.turns < 3]
BACK_RANK = Puzzle("", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1 flat 2", 1, 0, "a1a8")


@pytest.mark.parametrize(("rules", "least"), [("pocket", 200), ("curvature", 600)])
def test_there_are_enough_of_each_kind_and_they_get_harder(rules, least):
    every = puzzles(rules)
    ideas = Counter(idea for each in every for idea in each.ideas)
    stars = Counter(each.stars for each in every)
    assert len({each.id for each in every}) == len(every) >= least
    assert set(ideas) == set(IDEAS) - ({"bare"} if rules == "curvature" else set())
    assert ideas["shadow"] >= len(every) / 10
    assert sum(each.goal == "Mate in 1" for each in every) < len(every) / 5
    assert min(stars[count + 1] for count in range(MOST_STARS)) >= len(every) / 10
    assert all({"shift", "route"} & set(each.ideas) for each in every)
    assert [each.difficulty for each in every] == sorted(each.difficulty for each in every)


def test_the_first_puzzles_keep_their_ids():
    assert FIRST_PUZZLES.items() <= {each.id: each.fen for each in puzzles("curvature")}.items()


@pytest.mark.parametrize("rules", GAMES)
def test_every_position_opens_and_no_new_one_is_like_another(rules):
    cells = np.array([list(each.game().position.cells) for each in puzzles(rules)]) % HEADING
    for puzzle, own in zip(puzzles(rules), cells, strict=True):
        alike = ((cells != own).sum(axis=1) < 12).sum()
        assert alike == 1 or puzzle.id in FIRST_PUZZLES, puzzle.id


@pytest.mark.parametrize(
    "puzzle",
    [
        *sample(SHORT, 0.01, lambda each: (each.rules, each.goal, "shadow" in each.ideas)),
        puzzle_with("ef9d051a"),  # a mate in three
    ],
    ids=lambda puzzle: puzzle.id,
)
def test_only_the_solution_holds_against_every_defence_and_it_has_its_ideas(puzzle):
    assert fault_in(puzzle) is None
    assert set(ideas_of(solved_game(puzzle), puzzle.gain)) == set(puzzle.ideas)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"solution": "a1a7"}, "first moves"),
        ({"fen": "6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1 flat 2"}, "first moves"),
        ({"turns": 2}, "quicker"),
    ],
)
def test_the_proof_finds_an_unsound_puzzle(changes, fault):
    assert fault_in(BACK_RANK) is None
    assert fault in fault_in(replace(BACK_RANK, **changes))


@pytest.mark.parametrize(
    "puzzle", list(sample([each for each in SHORT if each.goal == "Mate in 2"], 0.02))
)
def test_level_8_finds_a_mate_in_two(puzzle):
    game = puzzle.game()
    line = Engine(game).think(game, 60)
    assert line.score == MATE - 3
    assert Solver(game.turn).is_forced(game.position.after(line.moves[0]), 1)


def test_a_later_move_is_judged_by_the_goal_and_not_by_the_stored_line():
    puzzle = Puzzle("", "6k1/5ppp/8/n7/8/8/8/1RR2K2 w - - 0 1 flat 2", 2, 3, "b1b5 g7g6 b5a5")
    game = puzzle.game().play("Rb5").play("Nc4")
    assert [is_right(puzzle, game.play(move)) for move in ("Rxc4", "Rc3")] == [True, False]


@pytest.mark.parametrize(
    ("fen", "gain", "wrong", "story"),
    [
        (
            "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1 flat 2",
            0,
            "Ra2",
            "Black takes your rook on a2 with the rook. You needed mate on that move.",
        ),
        (
            "6k1/5ppp/8/8/8/8/r7/1r1R3K w - - 0 1 flat 2",
            0,
            "Re1",
            "Black takes your rook on e1 with the rook, giving check.",
        ),
        (
            "6k1/5pp1/7p/8/8/8/8/R3K3 w - - 0 1 flat 2",
            0,
            "Ra8",
            "Black moves the king to h7, and is out of check. You needed mate on that move.",
        ),
        (
            "6k1/5pp1/7p/n7/8/8/8/R3K2R w - - 0 1 flat 2",
            3,
            "Rxh6",
            "Black takes your rook on h6 with the pawn. "
            "When the captures are over, you have lost 1 point.",
        ),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1 flat 2", 0, "Qf7", "Black has no move and is not in"),
    ],
)
def test_the_defence_to_a_wrong_last_move_is_put_in_words(fen, gain, wrong, story):
    puzzle = Puzzle("", fen, 1, gain, "a1a5")
    assert refute(puzzle, puzzle.game().play(wrong)).story.startswith(story)


def test_a_wrong_move_that_loses_the_last_piece_says_so():
    puzzle = Puzzle("", "8/1r2k3/8/8/8/8/2R1K3/8 w - - 0 1 flat 2", 1, 3, "c2c7", rules="pocket")
    assert refute(puzzle, puzzle.game().play("Rb2")).story == (
        "Black takes your rook on b2 with the rook, and your bare king loses."
    )


def test_the_puzzle_of_the_day_follows_from_the_date_and_does_not_repeat_within_a_year():
    days = [date(2027, 1, 1) + timedelta(count) for count in range(365)]
    assert len({puzzle_of_the_day(day).id for day in days}) == len(days)
    assert [puzzle_of_the_day(day).id for day in days[:2]] == ["072543ad", "0778595e"]
