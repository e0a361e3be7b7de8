import shutil
from pathlib import Path

import pytest

from game.match.fair_play import is_rated
from game.ratings.levels import fair_level
from game.ratings.odds import fair_odds
from game.ratings.rating import NEWCOMER, Rating
from game.ratings.results import Result, Rival
from rules import Game

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True, speech=True)


@pytest.fixture
def page(player):
    shutil.copy(DATA / "results-v1.jsonl", player.shell.profile.folder / "results.jsonl")
    player.shell.progress.count("record", "won")
    player.open("Your rating")
    return player


def heard(voice):
    said, voice.lines[:] = " ".join(voice.lines), []
    return said


def test_a_newcomer_is_offered_a_fair_match_and_then_has_a_rating(player, voice):
    player.open("Your rating")
    assert "No rated game yet" in heard(voice)
    player.press("return")
    player.settle()
    player.skip_introduction()
    match = player.screen.match
    assert match.name("black") == f"Computer {fair_level(NEWCOMER)}"
    player.play("shift")
    player.until(lambda: len(match.game.moves) >= 2)
    player.click("Menu", "Resign", "Resign")
    player.see(f"Rating {player.shell.profile.results.standing().rating} (\u2212")
    assert ", provisional (down " in heard(voice)


def test_the_page_is_read_aloud_and_its_totals_include_earlier_games(page, voice):
    said = heard(voice)
    assert "3 won, 1 lost, 1 drawn" in said
    assert "A graph of 2 rated games since 28 Dec 2026" in said
    assert "Lost to Host (LAN)" in said
    page.click("By world")
    page.press("down", "down")
    assert "Curvature. 1 won, 0 lost, 0 drawn. Score 100%. 1 of 5" in heard(voice)
    page.press("end")
    assert "Earlier games. 1 won, 0 lost, 0 drawn" in heard(voice)


def test_a_result_is_struck_out_and_put_back(page):
    standing = page.shell.profile.results.standing
    before = standing().rating
    page.press("end", "return")
    page.click("Strike out")
    assert standing().rating.value < before.value
    assert f"{standing().rating} | 2 won, 1 lost, 1 drawn" in page.words()
    page.press("return")
    page.click("Won")
    assert (standing().rating, standing().results[0].correction) == (before, None)


def win_some(profile):
    for game in "abc":
        profile.results.record(Result(game, "pocket", Rival("lan", "Zoe", "", Rating(1200)), "won"))
    return profile.results.standing().rating


def test_a_fair_match_follows_the_rating_until_a_level_is_chosen(player):
    player.choose("New game")
    player.click("Players", "Play the computer", "A fair match")
    assert f"Level {fair_level(NEWCOMER)} (" in player.words()
    player.click("Done", "Start")
    player.shell.go_to(None)
    level = fair_level(win_some(player.shell.profile))
    player.choose("New game")
    assert f"Computer {level}" in player.top.form.find("Players").spoken()
    player.click("Players", "black player")
    assert "A fair match: Off" in player.top.form.find("A fair match").spoken()
    player.click("Done", "Start")
    player.skip_introduction()
    assert player.screen.match.name("black") == f"Computer {level + 1}"


def test_a_fair_match_between_two_players_gives_odds_and_is_rated(player):
    shell = player.shell
    ben = shell.profiles.add("Ben", "moon")
    shell.change(white_profile=shell.profile.id, black_profile=ben.id, rules="standard")
    odds = fair_odds(Game.start("standard"), NEWCOMER, rating := win_some(ben))
    player.choose("New game")
    player.click("Players", "A fair match")
    assert f"Ben ({rating}) plays Player 1 (800?) without {odds.words}" in player.words()
    player.click("Done")
    assert f"Ben plays without {odds.words}" in player.words()
    player.click("Start")
    assert (player.game, is_rated(player.screen.match.tags)) == (odds.game, True)
