import shutil
from pathlib import Path

import pytest

from game.ratings.levels import fair_level
from game.ratings.rating import NEWCOMER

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
    match = player.screen.match
    assert match.name("black") == f"Computer {fair_level(NEWCOMER)}"
    player.play("e4")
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
    assert f"2 won, 1 lost, 1 drawn | {standing().rating}" in page.words()
    page.press("return")
    page.click("Won")
    assert (standing().rating, standing().results[0].correction) == (before, None)
