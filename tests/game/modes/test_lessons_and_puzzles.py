"""Lessons and puzzles, played through their modes with no window."""

from contextlib import closing

import pytest

from game.computer.puzzles import puzzles
from game.match.lessons import LESSONS
from game.modes.lesson import LessonMode
from game.modes.puzzle import PuzzleMode
from game.ui.commands import Command
from tests.waiting import until


def done(services, section):
    return tuple(services.progress.section(section))


def lesson_mode(services, lesson_id, show_list=None):
    return LessonMode(services, next(each for each in LESSONS if each.id == lesson_id), show_list)


@pytest.fixture
def puzzle_mode(services):
    puzzle = next(each for each in puzzles() if each.turns == 2 and "shift" not in each.solution)
    with closing(PuzzleMode(services, puzzle, None)) as mode:
        yield mode


def play(mode, moves):
    for move in moves.split():
        mode.selection.enter(move)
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


def test_a_lesson_is_solved_remembered_and_leads_to_the_next(services):
    mode = lesson_mode(services, "corner")
    play(mode, "Re4 Re3 Rd3 Rd4")
    assert len(moves(mode)) == 8  # Black has answered each
    assert "1 move left" in words(mode)
    assert (done(services, "lessons"), services.sounds) == ((), [])
    play(mode, "Rz0")
    assert "Solved" in words(mode)
    assert (done(services, "lessons"), services.sounds) == (("corner",), ["finish"])
    assert (len(moves(mode)), mode.selection.can_act) == (9, False)
    choose(mode, "Next lesson")
    assert mode.next_mode.lesson.id == "rook"


def test_a_lesson_solved_twice_is_remembered_once(services):
    mode = lesson_mode(services, "rook")
    play(mode, "Rxa4")
    choose(mode, "Again")
    play(mode.next_mode, "Rxa4")
    assert (done(services, "lessons"), services.sounds) == (("rook",), ["finish"] * 2)


def test_a_missed_lesson_gives_its_hint_and_starts_afresh(services):
    mode = lesson_mode(services, "rook")
    play(mode, "Rd3")
    assert f"Not this time | {mode.lesson.hint}" in words(mode)
    choose(mode, "Try again")
    assert (mode.next_mode.lesson, moves(mode.next_mode)) == (mode.lesson, [])
    assert done(services, "lessons") == ()


def test_the_collapse_lesson_is_missed_if_the_black_king_gets_in(services):
    mode = lesson_mode(services, "collapse")
    play(mode, "Ke2 Rb7")
    assert (len(moves(mode)), mode.match.game.outcome()) == (4, None)
    assert "Not this time" in words(mode)


def test_undo_in_a_lesson_returns_to_the_players_turn(services):
    mode = lesson_mode(services, "corner")
    play(mode, "Re4 Re3")
    mode.commands[Command.UNDO]()
    assert (len(moves(mode)), mode.match.game.turn) == (2, "white")


def test_the_last_lesson_leads_back_to_the_list(services):
    shown = []
    mode = lesson_mode(services, LESSONS[-1].id, lambda: shown.append("list"))
    play(mode, "shift Qg8")
    (prompt,) = mode.prompts()
    prompt.choices[0].action()
    assert (shown, mode.next_mode) == (["list"], None)


def test_a_puzzle_is_solved_remembered_and_leads_to_the_next(services, puzzle_mode):
    mode, (first, reply, last) = puzzle_mode, puzzle_mode.puzzle.solution.split()
    play(mode, first)
    assert (mode.awaited_side(), mode.selection.can_act) == (mode.match.game.turn, False)
    wait(mode, lambda: moves(mode) == [first, reply])
    assert "Right. 1 move left." in words(mode)
    choose(mode, "Hint")
    assert "It turns on" in words(mode)
    assert not mode.selection.traced_move
    choose(mode, "Show the move")
    assert mode.selection.traced_move
    play(mode, last)
    wait(mode, lambda: "Solved" in words(mode))
    assert (done(services, "puzzles"), services.sounds) == ((mode.puzzle.id,), ["finish"])
    choose(mode, "Next puzzle")
    assert mode.next_mode.puzzle == puzzles()[puzzles().index(mode.puzzle) + 1]


def test_a_wrong_try_is_refuted_and_taken_back(services, puzzle_mode):
    mode, first = puzzle_mode, puzzle_mode.puzzle.solution.split()[0]
    play(mode, next(str(move) for move in mode.match.game.legal_moves() if str(move) != first))
    wait(mode, lambda: len(moves(mode)) == 2)
    assert "There is a defence" in words(mode)
    assert (done(services, "puzzles"), services.sounds) == ((), ["refuse"])
    choose(mode, "Try again")
    mode.commands[Command.REDO]()  # it would skip the judging
    assert (moves(mode), mode.selection.can_act) == ([], True)
