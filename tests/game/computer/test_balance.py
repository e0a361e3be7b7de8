"""The summary of a run of games, and the words in which a test of a board reports it."""

import pytest

from game.computer.balance import UNFINISHED, Balance, GameFacts
from game.screens.new_game.trial import balance_words, length_words, shift_words
from tests.vectors import played


def run(white=0, black=0, drawn=0, unfinished=0):
    return Balance(
        [GameFacts("white", "checkmate", 41, 3, 20)] * white
        + [GameFacts("black", "checkmate", 60, 1, 10)] * black
        + [GameFacts(None, "repetition", 80, 0, 0)] * drawn
        + [GameFacts(None, UNFINISHED, 200, 0, 0)] * unfinished
    )


def test_the_facts_of_a_game():
    game = played("Nf3 shift d3 d6 shift e5", "curvature")
    assert GameFacts.of(game) == (None, UNFINISHED, 6, 2, 3)
    assert GameFacts.of(game.resign("white"))[:2] == ("black", "resignation")


def test_the_range_is_wilsons():
    assert run(81, 182).white_range == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert run(20).white_range == pytest.approx((0.8389, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("results", "verdict"),
    [
        ((26, 14), "Neither side is clearly ahead"),
        ((27, 13), "White has the better chances"),
        ((5, 25, 10), "Black has the better chances"),
        ((20, 20), "Neither side is clearly ahead"),
        ((60, 60), "The chances are about even"),
        ((5, 5, 10, 20), "Most games have no winner"),
    ],
)
def test_the_verdict_claims_no_more_than_the_games_show(results, verdict):
    assert balance_words(run(*results))[0] == verdict


def test_the_figures_in_words():
    balance = run(5, 3, 1, 1)
    assert balance_words(balance)[1] == (
        "White won 5, Black won 3 and 1 was drawn. White scored 60%, but with 10 games the true "
        "figure may be anywhere from 31% to 83%."
    )
    assert length_words(balance) == (
        "A game takes about 25 moves",
        "The shortest took 21 moves. 1 had not ended by move 100, and scored half.",
    )
    assert shift_words(balance) == (
        "About 2 shifts a game",
        "20% of the moves were made on the curved board. 2 games had no shift.",
    )
    assert length_words(run(1, unfinished=3))[0] == "Games often last over 100 moves"
    assert shift_words(run(drawn=2))[0] == "The shift was never used"
