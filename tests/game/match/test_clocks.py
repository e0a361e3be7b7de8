import pytest

from game.errors import UserError
from game.match import clock
from game.match.clock import TimeControl
from rules import Outcome


def times(player):
    return tuple(player.screen.match.times(player.selection.node).values())


def think_and_play(player, clock_time, *turns):
    for seconds, move in turns:
        clock_time.now += seconds
        player.play(move)


@pytest.mark.parametrize(
    ("text", "control"),
    [("5+3", (300, 3)), (" 10 ", (600, 0)), ("0,5 + 1.5", (30, 1.5)), ("3|2", (180, 2))],
)
def test_a_time_control_as_people_type_it(text, control):
    assert TimeControl.parse(text) == TimeControl.from_tag(TimeControl(*control).tag()) == control


@pytest.mark.parametrize("text", ["", "0+3", "-1", "nan", "5+", "1441", "5+601", "1e3"])
def test_a_bad_time_control_is_refused(text):
    with pytest.raises(UserError, match="clock"):
        TimeControl.parse(text)


@pytest.mark.parametrize(
    ("seconds", "face"),
    [(5400, "1:30:00"), (600, "10:00"), (299.9, "4:59"), (42, "0:42"), (9.99, "0:09.9")],
)
def test_how_the_time_left_is_written(seconds, face):
    assert clock.format_clock(seconds) == face


def test_presets_and_a_clock_of_your_own(player, clock_time):
    player.click("New game", "Clock", "1+0", "Start")
    assert player.screen.match.clock.control == (60, 0)
    player.shell.go_to(None)
    player.click("New game", "Clock", "Your own")
    player.type("7+x")
    player.press("return")
    assert "like 5+3" in player.words()
    player.press("backspace", "4", "return")
    player.choose("Start")
    assert player.screen.match.clock.control == (420, 4)


def test_increment_undo_redo_and_review(player, clock_time):
    think_and_play(player.start(clock="1+2"), clock_time, (10, "e4"), (5, "shift"))
    clock_time.now += 7
    assert times(player) == (45, 57)
    player.press("ctrl+z")
    assert times(player) == (52, 60)
    player.press("ctrl+y")
    assert times(player) == (45, 57)
    player.press("home")
    assert times(player) == (60, 60)


def test_pausing(player, clock_time):
    player.start(clock="1").press("c")
    clock_time.now += 500
    player.wait(0.05)
    assert (times(player), player.screen.header.banner) == ((60, 60), "CLOCK PAUSED")
    player.click("Resume the clock")
    clock_time.now += 1
    assert times(player) == (59, 60)


@pytest.mark.parametrize(("rules", "winner"), [("curvature", "black"), ("standard", None)])
def test_running_out_warns_and_then_ends_the_game(player, clock_time, monkeypatch, rules, winner):
    heard = []
    monkeypatch.setattr(player.shell.speaker, "play", heard.append)
    player.start(fen="k7/4P3/8/8/8/8/8/4K3 w - - 0 1", rules=rules, clock="1").click("e7", "e8")
    clock_time.now += 55
    player.wait(0.2)
    assert heard.count("low-time") == 1
    clock_time.now += 5
    player.settle()
    assert player.game.outcome() == Outcome(winner, "timeout")
    assert "Rematch" in player.words()


def test_a_move_after_the_flag_does_not_count(player, clock_time):
    player.start(clock="1+30").press("/")
    player.type("e4")
    clock_time.now += 61
    player.press("return")
    assert (player.moves, player.game.outcome()) == ("", Outcome("black", "timeout"))


def test_a_resumed_game_has_the_times_it_had(player, clock_time):
    think_and_play(player.start(clock="5+3"), clock_time, (10.5, "e4"), (20, "e5"))
    clock_time.now += 30
    player.click("Menu", "Main menu")
    clock_time.now += 9999
    player.open("Continue")
    assert (times(player), player.screen.match.paused) == ((262.5, 283), True)
    player.press("ctrl+z")
    assert times(player) == (292.5, 300)
