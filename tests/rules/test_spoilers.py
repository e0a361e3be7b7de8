"""A sentence that tells of a check or an attack is tagged, so that a puzzle can keep it back."""

from random import Random

import pytest

from rules import Game
from rules.explainer import Spoiler


@pytest.mark.parametrize("rules", ["standard", "curvature", "three-check", "chess-two"])
def test_exactly_the_sentences_about_checks_and_attacks_are_spoilers(rules):
    game, rng, said = Game.start(rules), Random(1), []
    while not game.outcome() and len(game.moves) < 60:
        explainer = game.rule_set.explainer(game.position)
        moves = [move for move in game.legal_moves() if move.origin]
        cards = [*map(explainer.describe_move, moves)]
        cards += map(explainer.describe_piece, game.position.pieces())
        said += (sentence for card in cards for sentence in card.sentences)
        game = game.play(rng.choice(game.legal_moves()))
    telling = [each for each in said if "check" in each or "is attacked by" in each]
    assert any("check" in each for each in telling)
    assert [each for each in said if isinstance(each, Spoiler)] == telling
