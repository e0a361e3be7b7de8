"""An attack that the advice warns of is drawn, once the player points at or selects something."""

import math

import pytest

from rules import Game

# The rook leaves by the h-file, and comes in on the a-file at the other end of the board.
PINNED = "5nr1/4k3/8/8/8/8/4P3/1B2K3 w - - 0 1 curved"
HANGING = "5nr1/4k3/8/8/8/8/4K3/1B6 w - - 0 1 curved"


@pytest.fixture
def enter(launch):
    def start(fen, **settings):
        return launch((640, 480), reduced_motion=True, **settings).start(rules="mobius", fen=fen)

    return start


def drawn(player):
    return [" ".join(route.tiles) for route in player.board.scene.dangers]


def is_red_between(player, one, other):
    spots = player.board.shape.spots
    colour = player.picture().get_at(player.where((spots[one].centre + spots[other].centre) / 2))
    return math.dist(colour[:3], player.shell.style.theme.red) < 70


def test_a_pin_is_drawn_across_the_seam_and_through_to_the_king(enter):
    player = enter(PINNED)
    assert not is_red_between(player, "c1", "d1")
    player.click("b1")
    assert "g8 h8 a1 b1 c1 d1 e1" in drawn(player)
    assert is_red_between(player, "g8", "h8")
    assert is_red_between(player, "c1", "d1")


@pytest.mark.parametrize("pointed", ["b1", "g8", "a5"])
def test_the_attack_on_a_piece_that_can_be_won_waits_for_the_pointer(enter, pointed):
    player = enter(HANGING)
    assert "bishop on b1 can be won by the black rook on g8" in player.words()
    assert not drawn(player)
    player.hover(pointed)
    assert drawn(player) == ["g8 h8 a1 b1"]
    assert is_red_between(player, "g8", "h8")


def test_a_selected_piece_shows_the_attack_on_itself_and_on_no_other(enter):
    player = enter(HANGING)
    player.click("b1")
    assert drawn(player) == ["g8 h8 a1 b1"]
    player.click("e2")
    assert not drawn(player)


def test_a_destination_shows_the_attack_that_would_win_the_piece_there(enter):
    player = enter("5nr1/4k3/8/8/8/8/2B1K3/8 w - - 0 1 curved")
    player.click("c2")
    player.hover("b1")
    assert "can be won there by the black rook on g8" in player.words()
    assert drawn(player) == ["g8 h8 a1 b1"]


@pytest.mark.parametrize("aids", ["moves", "none"])
def test_no_attack_is_drawn_with_the_aids_turned_down(enter, aids):
    player = enter(PINNED, aids=aids)
    player.hover("b1")
    assert not drawn(player)
    player.click("b1")
    assert not drawn(player)


def test_a_pin_on_the_flat_board_has_its_route_and_a_free_piece_has_none():
    game = Game.start("standard", "4k3/8/8/b7/8/8/3N4/4K2R w")
    pins = game.rule_set.explainer(game.position).pins
    assert [route.landed for route in pins("d2")] == [("b4", "c3", "d2", "e1")]
    assert not pins("h1")
    assert not pins("e1")
