import pytest

from game.ratings.rating import LOWEST, NEWCOMER, Rating, expected_score, updated


def test_400_points_are_odds_of_ten_to_one():
    assert expected_score(Rating(1400), Rating(1000)) == pytest.approx(10 / 11)
    assert 0.5 < expected_score(Rating(1400, 300), Rating(1000)) < 10 / 11


def test_a_draw_is_halfway_between_a_win_and_a_loss():
    rating = Rating(1000, 100)
    won, drawn, lost = (updated(rating, Rating(1400), score).value for score in (1, 0.5, 0))
    assert lost < 1000 < drawn < won
    assert drawn == pytest.approx((won + lost) / 2)


def test_a_rating_is_provisional_for_about_fifteen_even_games():
    rating, games = NEWCOMER, 0
    assert (str(rating), rating.spoken()) == ("800?", "800, provisional")
    while rating.is_provisional:
        rating, games = updated(rating, Rating(rating.value), games % 2), games + 1
    assert 13 <= games <= 16


def test_a_rating_has_a_floor():
    assert updated(Rating(LOWEST, 200), Rating(400), 0).value == LOWEST
