"""New game: its cards, what it remembers, and what can be pasted into it."""

import json

import pygame
import pytest

from game.screens.new_game.dialog import NewGame
from game.ui.picture_card import PictureCard
from rules import Game
from rules.catalogue import RULE_SETS

ARROWS = "up", "down", "left", "right"


def chosen(player):
    cards = (each for each in player.top.form.controls() if isinstance(each, PictureCard))
    return [each.title for each in cards if each.on]


def summaries(player):
    return [player.top.form.find(key).detail for key in ("Players", "Clock", "Position")]


def reached_by_arrows(player):
    """Left and right are left alone where they would change a value."""
    form = player.top.form
    reached = [form.focus]
    for key in reached:
        for arrow in ARROWS[: 2 if key.endswith(" player") else 4]:
            form.focus = key
            player.press(arrow)
            if form.focus not in reached:
                reached.append(form.focus)
    return set(reached)


def test_it_opens_with_one_card_for_each_family_and_no_field(player):
    player.click("New game")
    assert [each.key for each in player.top.form.controls()] == [
        *("Pocket", "Collapse", "Sphere", "Standard", "Chess Two", "3D chess"),
        *("Variants", "Options", "Players", "Clock", "Position", "Start", "Back"),
    ]
    assert chosen(player) == ["Pocket"]
    assert summaries(player) == ["Two players", "No time limit", "The usual start"]


def test_every_rule_set_is_a_card_or_one_of_its_variants(launch):
    player = launch((640, 480), reduced_motion=True)
    for rule_set in RULE_SETS.values():
        first, *others = (each for each in RULE_SETS.values() if each.family == rule_set.family)
        player.click("New game", "Standard", first.name)
        if others:
            player.click(first.name, rule_set.name)  # a second press opens its variants
        assert chosen(player) == [rule_set.name]
        player.click("Start")
        player.skip_introduction()
        assert player.game == Game.start(rule_set.id)
        player.shell.go_to(None)


@pytest.mark.parametrize("size", [(640, 480), (800, 1200)])
@pytest.mark.parametrize("way", ["", "Variants", "Players", "Clock", "Position"])
def test_the_arrows_reach_every_control(launch, size, way):
    player = launch(size, reduced_motion=True, rules="chess-two")
    player.click("New game", *filter(None, [way]))
    assert reached_by_arrows(player) == {each.key for each in player.top.form.controls()}


def test_all_is_remembered_after_a_restart(launch):
    first = launch()
    first.click("New game", "Chess Two", "Variants", "Frame Chess", "Options", "Wrapping edges")
    first.click("Back", "Players", "Play the computer", "black player", "White")
    first.type("Zoë")
    first.click("Done", "Clock", "Your own")
    first.type("7+4")
    first.click("Done", "Start", "Skip")
    first.shell.writer.flush()

    second = launch()
    second.click("New game")
    assert chosen(second) == ["Frame Chess"]
    assert summaries(second) == ["Zoë vs Computer 4", "7 min + 4 s a move", "The usual start"]
    second.press("return")
    match = second.screen.match
    assert (match.game.rules, match.game.options) == ("frame-chess", {"wrap": "false"})
    assert (match.name("white"), match.name("black")) == ("Zoë", "Computer 4")
    assert match.clock.control == (420, 4)


def test_going_back_remembers_nothing(player):
    player.click("New game", "Standard", "Clock", "3+2", "Back", "New game")
    assert (chosen(player), summaries(player)[1]) == (["Pocket"], "No time limit")


@pytest.mark.parametrize(
    ("stored", "rules"),
    [
        ({"rules": "moon-chess", "options": {"craters": 3}}, "pocket"),
        ({"rules": " Toad-Fool", "options": {"craters": 3}}, "toad-fool"),
    ],
)
def test_rules_or_options_of_a_later_version_are_passed_over(launch, home, stored, rules):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 9, **stored}))
    player = launch()
    assert not player.shell.notice
    player.click("New game", "Start")
    player.skip_introduction()
    assert player.game == Game.start(rules)


def test_start_opens_whatever_needs_mending(launch):
    player = launch(black="uci", engine="stockfish")
    player.click("New game")
    assert "A UCI engine can play only the standard rule set." in player.words()
    player.press("return")
    assert player.top.title == "Players"
    player.click("Two players", "Done", "Clock", "Your own", "Done", "Start")
    assert (player.top.title, player.top.form.focus) == ("Clock", "own clock")


@pytest.mark.parametrize("way", [(), ("Position", "fen")], ids=["cards", "field"])
@pytest.mark.parametrize(
    ("rules", "moves", "options"),
    [
        ("standard", "e4", {}),
        ("collapse", "e4 shift", {}),
        ("toad-fool", "", {"pawns": "orthodox"}),
    ],
)
def test_a_copied_position_pastes_as_the_same_game(player, way, rules, moves, options):
    player.start(moves, rules=rules, **options).press("ctrl+c")
    copied = player.game
    player.shell.go_to(None)
    player.click("New game", "3D chess", *way)
    player.press("ctrl+v")
    if way:
        player.press("escape")
    player.click("Start")
    player.skip_introduction()
    assert player.game == Game.start(rules, copied.fen(), options)


def test_a_faulty_paste_leaves_the_position_as_it_was(player):
    player.click("New game")
    for text in ("4k3/8/8/8/8/8/8/R3K3 b", "8/8/8/8/8/8/8/8 w - - 0 1 variant collapse;"):
        pygame.scrap.put_text(text)
        player.press("ctrl+v")
    assert "Not pasted" in player.shell.notice
    assert (chosen(player), summaries(player)[2]) == (["Curvature"], "Your own, Black to move")
    player.click("Position", "The usual start", "Done")
    assert isinstance(player.top, NewGame)
    assert summaries(player)[2] == "The usual start"
