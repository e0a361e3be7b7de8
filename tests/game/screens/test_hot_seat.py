"""Two players at one screen, either of whom may be at the keys."""

import pytest

from game.match.events import Resign
from rules import Outcome


@pytest.mark.parametrize("moves", ["e4", "e4 e5"])
@pytest.mark.parametrize(("who", "winner"), [("White", "black"), ("Black", "white")])
def test_either_side_resigns_whoever_is_to_move(player, moves, who, winner):
    player.start(moves).press("escape")
    player.choose("Resign")
    assert (player.top.title, player.top.form.focus) == ("Who resigns?", "Cancel")
    player.choose(f"{who} resigns")
    assert player.game.outcome() == Outcome(winner, "resignation")


@pytest.mark.parametrize(
    ("answer", "outcome"), [("Accept", Outcome(None, "agreement")), ("Decline", None)]
)
def test_the_side_that_is_not_to_move_offers_a_draw(player, answer, outcome):
    player.start("e4").press("escape")
    player.choose("Offer a draw")
    player.choose("White offers")
    assert "Does Black accept?" in player.words()
    player.choose(answer)
    assert player.game.outcome() == outcome


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ({}, "BLACK WINS | White resigned."),
        ({"White": "Ann", "Black": "Bob"}, "BOB WINS | Bob wins as Black. White resigned."),
        ({"White": "Ann", "Black": "Ann"}, "BLACK WINS | White resigned."),
        ({"Black": "Anne-Marie Dupont"}, "BLACK WINS | Anne-Marie Dupont wins as Black."),
    ],
)
def test_the_result_names_the_winner(player, names, said):
    match = player.start("e4").screen.match
    match.tags |= names
    match.act(Resign("white"))
    player.see(said)
