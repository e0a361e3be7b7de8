"""From a review to a puzzle, its intervals, the rated stream, and their files."""

import codecs
from dataclasses import replace
from datetime import date, timedelta
from functools import reduce
from pathlib import Path
from statistics import fmean

import pytest

from game.library import saved_games
from game.match.local_match import LocalMatch
from game.match.pgn import match_from_record
from game.modes.coaching import check_mistakes
from game.modes.local import LocalGame
from game.modes.practice import MistakeMode, StreamMode
from game.modes.puzzle import Series
from game.training.attempts import Attempt, Schedule
from game.training.only_move import Proof
from game.training.practice import ATTEMPTS, MISTAKES, practice_of
from game.training.puzzles import GAMES, PuzzleRecord, puzzle_of_the_day, puzzles
from game.training.stream import DAYS_KEPT_BACK, PuzzleRating, next_puzzle
from rules import Game
from tests.mistakes import DAY, HANGS_THE_QUEEN, MISSES_MATE, TWO_ACTIONS, give_mistakes
from tests.modes import choose, moves, play, solve, wait, words, wrong_move
from tests.services import FakeServices
from tests.tools.stream_report import TODAY, simulate
from tests.waiting import until

DATA = Path(__file__).parents[2] / "data"


def finished_game():
    """Each side misses a mate."""
    return (
        Game.start("standard", "6k1/r4ppp/8/8/8/8/1R3PPP/6K1 w - - 0 30")
        .play("Rc2")
        .play("Rb7")
        .agree_draw()
    )


def reviewed(services, tags, source=None):
    mode = LocalGame(services, LocalMatch(finished_game(), tags=tags), source)
    mode.open_review()
    wait(mode, lambda: mode.reviewer.is_done)
    return mode


def finish_background(services):
    while services.background:
        until(services.background[0].poll)
        services.background.pop(0).close()


def answers(services, profile):
    return [each.solution for each in practice_of(profile, services.writer).due(date.today())]


def test_in_hot_seat_each_gets_their_own_mistake_once_even_after_leaving(services):
    ann, bob = (services.profiles.add(name, "star") for name in ("Ann", "Bob"))
    tags = {"White": "Ann", "Black": "Bob", "WhiteProfile": ann.id, "BlackProfile": bob.id}
    mode = reviewed(services, tags)
    assert mode.coach.news() == "Making puzzles from the mistakes…"
    mode.close()
    finish_background(services)
    again = reviewed(services, tags)
    assert not services.background
    assert "1 puzzle for Ann and 1 puzzle for Bob" in again.coach.news()
    assert [answers(services, each) for each in (ann, bob)] == [["b2b8"], ["a7a1 c2c1 a1c1"]]
    assert not answers(services, services.profile)


def test_the_computer_s_mistakes_are_nobody_s_and_quitting_loses_none(services, home):
    reviewed(services, {"Black": "Computer 1", "BlackSeat": "1"}).close()
    services.background.pop().close()
    services.writer.flush()
    later = FakeServices(home)
    check_mistakes(later, practice := practice_of(later.profile, later.writer))
    finish_background(later)
    (puzzle,) = practice.due(date.today())
    assert (puzzle.solution, puzzle.mistake.opponent) == ("b2b8", "Computer 1")
    later.writer.flush()


@pytest.mark.parametrize(
    "tags",
    [
        {},  # two guests
        {"Date": "2026.01.02", "BlackSeat": "1"},  # a file from elsewhere
        {"Date": "2026.01.02", "BlackSeat": "1", "WhiteProfile": "0123456789ab"},
    ],
)
def test_other_people_s_games_make_no_puzzles(services, tags):
    mode = reviewed(services, tags)
    assert mode.reviewer.mistakes("white")
    assert not mode.coach.news()
    assert not services.background
    assert not practice_of(services.profile, services.writer).mistakes.records()


def test_a_game_saved_before_there_were_profiles_is_the_first_player_s(services):
    tags = {"Date": "2026.01.02", "BlackSeat": "1"}
    LocalGame(services, LocalMatch(finished_game(), tags=tags)).autosave.save()
    services.writer.flush()
    saved = saved_games.load(*saved_games.saved_paths(services.games))
    reviewed(services, match_from_record(saved.records[0]).tags, saved)
    (mistake,) = practice_of(services.profile, services.writer).unchecked()
    assert (mistake.played, mistake.date) == ("b2c2", date(2026, 1, 2))


# Intervals


def after(*tries):
    attempts = (Attempt("p", DAY + timedelta(days), is_clean) for days, is_clean in tries)
    schedule = reduce(Schedule.after, attempts, Schedule())
    return "learnt" if schedule.is_learnt else (schedule.due - DAY).days


def test_intervals_grow_until_it_is_learnt_and_a_miss_starts_them_again():
    on_time = [(days, True) for days in (0, 1, 4, 11, 32)]
    assert [after(*on_time[:count]) for count in range(1, 6)] == [1, 4, 11, 32, "learnt"]
    assert after(*on_time[:3], (5, True), (6, True)) == 11  # early solves move nothing
    assert after(*on_time[:3], (11, False)) == 12
    assert after(*on_time[:3], (11, False), (12, True)) == 13
    assert after(*on_time, (40, False)) == 41


def practising(services, mistake):
    (puzzle,) = give_mistakes(services, mistake).scheduled()
    return MistakeMode(services, puzzle, lambda: None, Series([puzzle]))


def test_a_win_is_played_to_its_end_and_says_where_it_came_from(services):
    mode = practising(services, replace(MISSES_MATE, opponent="Ann"))
    assert "against Ann on 14 March. You tried moving the pawn from h2 to h3." in words(mode)
    solve(mode)
    assert "Solved cleanly | It comes back tomorrow." in words(mode)
    assert not answers(services, services.profile)


def test_the_fifth_clean_solve_retires_it(services):
    mode = practising(services, HANGS_THE_QUEEN)
    for days in (32, 31, 28, 21):
        earlier = Attempt(mode.puzzle.id, date.today() - timedelta(days), is_clean=True)
        give_mistakes(services).attempts.add(earlier)
    solve(mode)
    assert "That wins the queen. | You have learnt it" in words(mode)


@pytest.mark.parametrize("slip", ["hint", "move"])
def test_a_slip_outlasts_starting_again(services, slip):
    mode = practising(services, MISSES_MATE)
    if slip == "hint":
        choose(mode, "Hint")
        assert "Look at the rook on e2." in words(mode)
    else:
        play(mode, "h3")
        wait(mode, lambda: "what you played in the game. Now there is no win in 1." in words(mode))
    choose(mode, "Start again")
    mode.close()
    solve(mode.next_mode)
    assert "second try" in words(mode.next_mode)
    assert list(give_mistakes(services).scheduled().values()) == [(0, date.today() + timedelta(1))]


@pytest.mark.parametrize("turn", ["d4c6", "a1b2 d4c6"])
def test_a_turn_s_two_actions_may_come_in_either_order(services, turn):
    play(mode := practising(services, TWO_ACTIONS), turn)
    assert "Solved cleanly" in words(mode)


def test_a_win_may_come_with_the_defender_s_move(services):
    fen, proof = "8/4p3/8/8/8/1k6/7P/K7 b - - 0 15", Proof("win", 2, "e7e5 h2h3")
    mode = practising(
        services, replace(MISSES_MATE, rules="collapse", fen=fen, played="b3a4", proof=proof)
    )
    play(mode, "e7e5")
    wait(mode, lambda: "Solved cleanly" in words(mode))
    assert mode.match.game.outcome().reason == "king-fell"


def test_a_wrong_first_action_is_told_and_taken_back(services):
    play(mode := practising(services, TWO_ACTIONS), "e2e3")
    wait(mode, lambda: "There was more to be won." in words(mode))
    choose(mode, "Try again")
    assert not moves(mode)
    mode.close()


# The stream


def test_the_stream_rates_only_the_first_try_and_cannot_be_skipped(services):
    first = StreamMode.begin(services, lambda: None, "pocket")
    assert StreamMode.begin(services, lambda: None, "pocket").puzzle == first.puzzle
    assert "Next puzzle" not in [each.label for each in first.menu()]
    play(first, wrong_move(first))
    choose(first, "Start again")
    solve(again := first.next_mode)
    player = give_mistakes(services).rating()
    assert [each.is_clean for each in player.attempts] == [False]
    assert (fallen := player.rating.value) < 800
    choose(again, "Next puzzle")
    solve(second := again.next_mode)
    assert second.puzzle != first.puzzle
    risen = give_mistakes(services).rating().rating.value
    assert f"up {round(risen) - round(fallen)}." in words(second)


def test_a_puzzle_tried_in_the_list_or_a_rush_is_not_dealt(services):
    dealt = StreamMode.begin(services, lambda: None, "curvature").puzzle
    PuzzleRecord(services.progress).slip(dealt.id)
    assert StreamMode.begin(services, lambda: None, "curvature").puzzle != dealt


def test_the_last_fresh_puzzle_comes_before_any_repeat_unless_it_is_a_coming_day_s():
    coming = {puzzle_of_the_day(TODAY + timedelta(days)) for days in range(DAYS_KEPT_BACK)}
    tried = {each: DAY for rules in GAMES for each in puzzles(rules) if each not in coming}
    del tried[hardest := puzzles("curvature")[-1]]
    assert next_puzzle("pocket", PuzzleRating(), tried.get, TODAY, "") == hardest
    tried |= {hardest: TODAY, (oldest := puzzles("pocket")[9]): DAY - timedelta(1)}
    assert next_puzzle("pocket", PuzzleRating(), tried.get, TODAY, "") == oldest


@pytest.mark.parametrize("strength", [900, 1600])
def test_the_rating_settles_and_most_puzzles_are_solved(strength):
    steps, player = simulate(strength, 0, 80)
    assert len({each.puzzle for each in steps}) == 80
    assert abs(player.rating.value - strength) < 2 * player.rating.deviation < 200
    assert 0.6 < fmean(each.solved for each in steps[20:]) < 0.9
    assert not player.weak_ideas()


def test_a_weak_idea_needs_evidence_and_does_not_blame_its_neighbour():
    def weak(shadows):
        tried = [each for each in puzzles("pocket") if "shadow" in each.ideas][:shadows]
        tried += [each for each in puzzles("pocket") if "shadow" not in each.ideas][:40]
        player = PuzzleRating()
        player.follow(Attempt(it.id, DAY, "shadow" not in it.ideas, is_rated=True) for it in tried)
        return [each for each in player.weak_ideas() if each.idea in ("shadow", "shift")], player

    assert ("shadow", 0, 7) not in weak(7)[0]
    named, player = weak(12)
    assert named == [("shadow", 0, 12)]

    def shadows_dealt(player):
        dealt = (next_puzzle("pocket", player, {}.get, TODAY, str(seed)) for seed in range(40))
        return sum("shadow" in each.ideas for each in dealt)

    unproved = PuzzleRating()
    unproved.rating = player.rating
    assert shadows_dealt(player) >= shadows_dealt(unproved) + 8


# Files


def with_samples(services, change=lambda data: data):
    for name in (MISTAKES, ATTEMPTS):
        sample = DATA / name.replace(".", "-v1.")
        (services.profile.folder / name).write_bytes(change(sample.read_bytes()))
    return give_mistakes(services)


@pytest.mark.parametrize("saved", [bytes, lambda it: codecs.BOM_UTF8 + it.replace(b"\n", b"\r\n")])
def test_version_1_opens_whole(services, saved):
    practice = with_samples(services, saved)
    found = {each.mistake.id: when for each, when in practice.scheduled().items()}
    assert found == {"hangs-queen": (2, date(2026, 3, 18)), "misses-mate": Schedule()}
    assert [each.id for each in practice.unchecked()] == ["two-actions"]
    assert [each.is_clean for each in practice.rating().attempts] == [True, False]
    assert not services.writer.warnings


@pytest.mark.parametrize(
    ("whole", "damaged"),
    [
        (b"f3g5", b"f3f5"),
        (b'"f3g5"', b'""'),
        (b'"curvature"', b'"draughts"'),
        (b"rnbqkbnr/", b"rnbqbnr/"),
        (b'"gain"', b'"lose"'),
    ],
)
def test_a_damaged_mistake_costs_only_itself_and_the_file_is_kept(services, whole, damaged):
    practice = with_samples(services, lambda data: data.replace(whole, damaged))
    assert [each.id for each in practice.scheduled()] == ["misses-mate"]
    services.writer.flush()
    assert "mistakes.damaged-1.jsonl" in services.writer.warnings.pop()
    assert damaged in (services.profile.folder / "mistakes.damaged-1.jsonl").read_bytes()


def test_two_windows_keep_each_other_s_work_and_the_first_proof(services, home):
    other = FakeServices(home)
    unchecked = replace(MISSES_MATE, is_checked=False, proof=None)
    one, two = give_mistakes(services, unchecked), give_mistakes(other, unchecked, HANGS_THE_QUEEN)
    one.keep_checked(MISSES_MATE)
    services.writer.flush()
    two.keep_checked(replace(unchecked, is_checked=True))
    two.attempts.add(Attempt(HANGS_THE_QUEEN.id, DAY, is_clean=True))
    other.writer.flush()
    assert one.scheduled() == two.scheduled()
    assert [each.id for each in one.due(DAY)] == [MISSES_MATE.id]
