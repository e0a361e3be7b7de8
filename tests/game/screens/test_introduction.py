"""What a player is told before their first game of Chess Two."""

from game.screens.dialogs.introduction import Introduction
from game.screens.lan.playing import go_to_board
from game.screens.play.screen import PlayScreen
from rules.catalogue import RULE_SETS
from tests.lan import Table

PAGES = RULE_SETS["chess-two"].introduction


def start_new_game(launch, rules, **settings):
    player = launch((640, 480), reduced_motion=True, rules=rules, **settings)
    player.open("New game")
    player.press("return")
    return player


def test_the_pages_are_shown_and_said_once_and_cost_no_time(launch, clock_time, voice):
    player = start_new_game(launch, "chess-two", clock="1+0", speech=True)
    assert [page.title.split()[0] for page in PAGES] == ["Shields:", "Crossing", "Life"]
    for page in PAGES:
        assert page.text in player.words()
        assert page.text in " ".join(voice.lines)
        clock_time.now += 100
        player.press("return")
    assert player.top.match.clock.times() == {"white": 60, "black": 60}
    player.shell.writer.flush()
    assert isinstance(start_new_game(launch, "toad-fool").top, PlayScreen)


def test_life_and_death_wait_for_a_game_that_has_them(launch):
    player = start_new_game(launch, "frame-chess-without-ld")
    assert PAGES[0].text in player.words()
    assert not player.top.form.find("Skip")
    player.press("escape")
    assert player.game.rules == "frame-chess-without-ld"
    player.shell.writer.flush()
    later = start_new_game(launch, "chess-two")
    assert isinstance(later.top, Introduction)
    assert f"1 of 2 | {PAGES[1].title}" in later.words()


def test_a_lan_game_does_not_wait(launch, tmp_path):
    player = launch((640, 480), reduced_motion=True)
    with Table(tmp_path, "chess-two") as table:
        go_to_board(player.shell, table.call())
        assert isinstance(player.top, PlayScreen)
        assert player.shell.notice.startswith("New to Chess Two?")
