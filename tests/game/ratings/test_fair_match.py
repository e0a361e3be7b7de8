import statistics
from random import Random

import pytest

from game.computer.engine import LEVELS
from game.ratings.levels import LEVEL_RATINGS, fair_level
from game.ratings.odds import fair_odds, is_usual, odds_given, offered_odds
from game.ratings.rating import Rating
from rules import Game
from rules.catalogue import RULE_SETS
from tests.tools.simulate_ratings import against_the_levels


def test_each_level_is_above_the_last_and_is_the_fair_match_for_its_own_rating():
    assert list(LEVEL_RATINGS.values()) == sorted(LEVEL_RATINGS.values())
    assert [fair_level(each) for each in LEVEL_RATINGS.values()] == list(LEVELS)
    assert (fair_level(Rating(100)), fair_level(Rating(4000))) == (1, 8)


@pytest.mark.parametrize("strength", [400, 1100, 1800])
def test_a_player_who_takes_fair_matches_settles_near_their_strength(strength):
    rng = Random(strength)
    settled = [list(against_the_levels(strength, 50, rng))[-1] for _ in range(20)]
    assert not any(each.is_provisional for each in settled)
    assert statistics.mean(abs(each.value - strength) for each in settled) < 80


@pytest.mark.parametrize("rules", RULE_SETS)
def test_all_odds_are_playable_and_are_known_again_in_a_game(rules):
    offered = list(offered_odds(Game.start(rules), "black"))
    assert len(offered) >= 5
    for odds in offered:
        assert odds_given(odds.game.play(odds.game.legal_moves()[0])) == odds


def test_the_stronger_player_gives_more_as_the_gap_grows():
    start = Game.start()
    assert fair_odds(start, Rating(1000), Rating(1005)) is None
    pawn = next(offered_odds(start, "black")).worth
    given = [fair_odds(start, Rating(500), Rating(500 + gap)) for gap in (pawn, 300, 3000)]
    assert {each.side for each in given} == {"black"}
    assert given[0].worth < given[1].worth < given[2].worth
    assert (given[0].words, given[2].words) == ("a pawn", "the queen and two rooks")


def test_options_for_both_sides_are_usual_but_holes_are_not():
    assert is_usual(Game.start(options={"hill": "on"}))
    assert not is_usual(Game.start(options={"holes": "d4"}))
