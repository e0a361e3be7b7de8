"""Which games go in a player's log, and which move the rating."""

import shutil
from pathlib import Path

import pytest

from game.library.saved_games import load, saved_paths, unfinished
from game.match import fair_play
from game.match.events import Redo, Resign, Undo
from game.match.pgn import match_from_record
from game.modes.local import LocalGame, new_local_game
from game.modes.record import correct_result, record_game, record_text
from game.profiles.profile import Profile
from game.profiles.seats import PROFILE_TAGS
from game.ratings.levels import LEVEL_RATINGS
from game.ratings.odds import without
from game.ratings.rating import NEWCOMER, updated
from game.ratings.results import Rival
from rules import Game
from tests.services import FakeServices

FOOLS_MATE = "f3 e5 g4 Qh4"
START = Game.start("standard")


@pytest.fixture
def services(home):
    return FakeServices(home)


@pytest.fixture
def ben(services):
    (profile := Profile(services.profiles.folder / ("b" * 12), services.writer)).given_name = "Ben"
    profile.write_card()
    services.profiles.reload()
    return services.profiles.find(profile.id)


def play(mode, moves):
    for move in moves.split():
        mode.match.act(mode.match.game.parse_move(move))
    mode.services.writer.flush()
    return mode


def against(services, who="3", game=START, **tags):
    """The player has Black."""
    return new_local_game(services, game, None, {"white": who}, tags)


def hot_seat(services, black, game=START, **tags):
    tags |= {PROFILE_TAGS["white"]: services.profile.id, PROFILE_TAGS["black"]: black.id}
    return new_local_game(services, game, None, {}, tags)


def continued(services):
    saved = next(unfinished(services.games))
    return LocalGame(services, match_from_record(saved.records[0]), saved)


def results(services):
    return services.profile.results.standing().results


def test_a_clean_game_against_a_level_moves_the_rating(services):
    card = play(against(services), FOOLS_MATE).result()
    after = updated(NEWCOMER, LEVEL_RATINGS[3], 1)
    assert services.profile.results.standing().rating == after
    assert card.rating == f"Rating {after} (+{round(after.value) - 800})"
    assert card.record == "Your record: 1 won, 0 lost, 0 drawn"


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ({"HelpUsed": "hints"}, "Not rated: help was used"),
        ({"game": without(START, "white", ["knight", "knight"])}, "Not rated: a set-up game"),
        ({"game": START.play("a3").play("a6")}, "Not rated: begun elsewhere"),
        ({"WhiteTimeControl": "60", "BlackTimeControl": "600"}, "Not rated: time odds"),
        ({"who": "random"}, ""),
        ({"who": "uci:stockfish"}, ""),
        ({"Ladder": "pip"}, ""),
    ],
)
def test_other_games_count_but_move_no_rating(services, setup, said):
    card = play(against(services, **setup), FOOLS_MATE).result()
    assert (card.rating, card.record) == (said, "Your record: 1 won, 0 lost, 0 drawn")
    assert services.profile.results.standing().rating == NEWCOMER


def test_no_name_can_keep_a_result_from_being_saved(services, home):
    players = {"white": services.profile, "black": Rival("guest", "Zo\udcff\n" * 10_000)}
    record_game("a", "pocket", players, "won")
    services.writer.flush()
    assert len(results(FakeServices(home))[0].rival.name) <= 60


def test_a_take_back_is_remembered_when_the_game_is_continued(services):
    play(against(services), "f3 a6").match.act(Undo())
    services.writer.flush()
    assert play(continued(services), "e5 g4 Qh4").result().rating == "Not rated: help was used"


def test_resigning_before_the_game_has_begun_is_not_rated(services):
    (mode := play(against(services), "e4")).match.act(Resign("black"))
    assert mode.result().rating == "Not rated: too short"


def test_the_first_ending_stands_through_redo_a_copy_and_continuing(services):
    match = play(against(services), "f3 e5 g4").match
    for action in (Resign("black"), Undo(), Redo(), Undo()):
        match.act(action)
    services.writer.flush()
    (loss,) = results(services)
    card = play(continued(services), "Qh4").result()
    assert (card.kind, card.rating) == ("won", "The recorded result stands")
    assert (results(services), loss.verdict, loss.is_rated) == ([loss], "lost", True)


def remove_id(services):
    """As version 0.2.0 saved it."""
    (path,) = saved_paths(services.games)
    lines = path.read_text().splitlines(keepends=True)
    path.write_text(
        "".join(each for each in lines if "GameId" not in each and "Profile" not in each)
    )
    return path


@pytest.mark.parametrize("is_old", [False, True])
def test_a_game_continued_in_two_windows_counts_once(services, home, is_old):
    play(against(services), "f3 e5")
    if is_old:
        remove_id(services)
    first, second = continued(services), continued(FakeServices(home))
    play(first, "g4 Qh4")
    play(second, "a3 a6 g4 Qh4")
    assert len(results(FakeServices(home))) == 1


def test_playing_on_from_a_game_that_an_earlier_version_counted_adds_nothing(services, home):
    play(against(services), FOOLS_MATE)
    (services.profile.folder / "results.jsonl").unlink()
    saved, later = load(remove_id(services)), FakeServices(home)
    LocalGame(later, match_from_record(saved.records[0]), saved).match.act(Undo())
    later.writer.flush()
    assert play(continued(later), "Qh4").match.game.outcome()
    assert not results(later)


def test_the_result_is_on_disk_before_the_finished_game_is(services, home, monkeypatch):
    """A kill between the two leaves a game to finish again, and never one that is not counted."""
    mode, written, replace = play(against(services), "f3 e5 g4"), [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda old, new: written.append(replace(old, new).suffix))
    play(mode, "Qh4")
    assert written == [".jsonl", ".pgn"]


def test_the_counts_of_a_released_version_stay_in_the_record(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "data" / "progress-1.json", home / "progress.json")
    services = FakeServices(home)
    assert record_text(services.profile) == "Your record: 2 won, 1 lost, 0 drawn"
    services.progress.count("withdrawn", "lost")
    play(against(services), FOOLS_MATE)
    assert record_text(services.profile) == "Your record: 3 won, 0 lost, 0 drawn"


def test_a_rated_hot_seat_game_moves_both_players_and_is_corrected_for_both(services, ben):
    card = play(hot_seat(services, ben, **{fair_play.RATED: "1"}), FOOLS_MATE).result()
    ours, theirs = (each.results.standing for each in (services.profile, ben))
    gain = round(theirs().rating.value) - 800
    assert gain > 0
    assert card.rating == f"Player 1 {800 - gain}? (\u2212{gain})\nBen {800 + gain}? (+{gain})"
    correct_result(services.profiles, ben, theirs().results[0], "lost")
    assert (ours().record, theirs().record) == ({"won": 1}, {"lost": 1})
    assert round(ours().rating.value) == 800 + gain


def test_a_casual_hot_seat_game_is_only_in_the_records(services, ben):
    assert play(hot_seat(services, ben), FOOLS_MATE).result().rating == "Not rated: a casual game"
    assert (ben.results.standing().record, ben.results.standing().rating) == ({"won": 1}, NEWCOMER)


def test_guests_and_a_game_against_oneself_count_for_nobody(services):
    play(new_local_game(services, START, None, {}), FOOLS_MATE)
    play(hot_seat(services, services.profile), FOOLS_MATE)
    assert not results(services)


def test_a_win_that_was_given_odds_is_worth_less_and_the_rematch_has_fair_ones(services, ben):
    odds = without(START, "white", ["queen"])
    mode = play(hot_seat(services, ben, odds, **{fair_play.RATED: "1"}), "e3 e5")
    mode.match.act(Resign("white"))
    (win,), standing = ben.results.standing().results, ben.results.standing()
    assert (win.odds, results(services)[0].odds) == ("given the queen", "giving the queen")
    assert 800 < standing.rating.value < updated(NEWCOMER, NEWCOMER, 1).value - 20
    mode.rematch()
    pieces = [piece.side for piece in mode.next_mode.match.game.position.pieces().values()]
    assert mode.next_mode.seated()["white"] is ben
    assert pieces.count("white") < pieces.count("black") == 16
