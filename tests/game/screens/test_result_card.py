"""The end of a game: its effects and sounds, its card, and the computer's resignation."""

from random import Random

import pytest

from game.computer.built_in_players import player_for
from game.computer.turning_point import turning_point
from rules import Game

BLUNDER = "e4 e5 Qh5 Nc6 Qxe5 Nxe5 Nf3 Nxf3 gxf3"
# Black has lost its queen and both rooks for nothing, and is in no danger of a quick mate.
ROUT = "e4 d5 exd5 Qxd5 Nc3 Qf3 Nxf3 a5 d4 Ra6 Bxa6 h5 Bd3 Rh6 Bxh6 Nc6 Be3"


def resign(player):
    player.press("escape")
    player.choose("Resign")
    player.choose("White resigns")


def test_the_card_names_the_turning_point_and_leads_to_it(player):
    player.start(BLUNDER + " Qh4", rules="standard")
    resign(player)
    player.see("Turning point: 3. Qxe5+")
    assert (player.top.result.kind, player.top.result.record) == ("decided", "")
    player.click("Turning point")
    assert player.selection.node.ply == 5


def test_the_card_says_once_that_help_was_used(player):
    player.start(black="1", rules="standard")
    for plies in (2, 4):
        player.play("a3" if plies == 2 else "h3")
        player.until(lambda plies=plies: len(player.game.moves) == plies)
    player.press("ctrl+z")
    player.click("Menu", "Resign", "Resign")
    player.see("Not rated: help was used")
    assert "Played with" not in player.words()


@pytest.mark.parametrize(
    ("chances", "winner", "ply"),
    [
        ([0.5, 0.9, 0.1, 0.4, 0.7, 0.75], "white", 4),  # the first lead did not last
        ([0.5, 0.45, 0.1, 0.05], "black", 2),
        ([0.5, 0.9, 0.9, 0.5], None, 3),
        ([0.5, 0.52, 0.55], "white", None),
        ([0.5, 0.1], "white", None),  # won on time, from a lost position
    ],
)
def test_which_move_is_the_turning_point(chances, winner, ply):
    assert turning_point(chances, winner) == ply


def test_a_win_against_the_computer_is_counted_once_and_leads_to_the_next_level(player):
    player.start(fen="k7/8/1K6/8/8/8/8/7R w - - 0 1", rules="standard", black="2").play("Rh8")
    player.see("Your record: 1 won")
    player.press("escape", "ctrl+z", "ctrl+y")
    player.click("Menu", "Result")
    player.see("Your record: 1 won")
    player.press("return")
    player.until(lambda: player.screen.match.name("black") == "Computer 3")


def decisions(game, turns):
    black = player_for("2", game, Random(0))
    return [black.choose(game, 10).would_resign for _ in range(turns)]


def test_the_computer_would_resign_after_three_hopeless_moves_but_not_at_odds():
    game = Game.start("standard")
    for move in ROUT.split():
        game = game.play(move)
    assert decisions(game, 3) == [False, False, True]
    assert decisions(Game.start("standard", game.fen()), 3) == [False] * 3


def _risk(position, move):
    return (
        not position.captured_tile(move),
        position.pieces()[move.origin].kind != "pawn",
        str(move),
    )


@pytest.mark.parametrize("allowed", [True, False])
def test_it_resigns_only_if_the_setting_allows(launch, allowed):
    player = launch((640, 480), reduced_motion=True, computer_resigns=allowed)
    player.start(ROUT, rules="standard", black="2")
    for plays in (True, True, False):
        player.until(lambda: player.game.outcome() or not player.selection.waiting)
        if plays:  # not a fixed move, since the computer's reply may have been a check
            position = player.game.position
            player.play(str(min(position.legal_moves(), key=lambda move: _risk(position, move))))
    assert (player.game.outcome() and player.game.outcome().reason) == (
        "resignation" if allowed else None
    )


@pytest.mark.parametrize(
    ("fen", "move", "black", "sound"),
    [
        ("k7/8/8/3p4/4P3/8/8/K7 w - - 0 1", "exd5", "human", "capture"),
        ("8/k3P3/8/8/8/8/8/K7 w - - 0 1", "e8=Q", "human", "promote"),
        ("k7/8/8/8/8/8/8/1K5R w - - 0 1", "Rh8", "human", "check"),
        ("k7/8/8/8/8/8/8/1K5R w - - 0 1", "shift", "human", "shift"),
        ("6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1", "shift", "1", "win"),
    ],
)
def test_each_moment_has_its_sound_and_motion_unless_they_are_off(launch, fen, move, black, sound):
    for on in (True, False):
        player, heard = launch((640, 480), sound=on, reduced_motion=not on), []
        player.shell.speaker.play = heard.append
        player.start(fen=fen, black=black).play(move)
        player.wait(0.1)
        assert heard == [sound] * on
        assert (len(player.board.effects) > 1) == on
