"""Which mistakes have one provable answer."""

from dataclasses import replace
from random import Random

import pytest

from game.training.mistakes import MistakePuzzle, checked, own_mistake
from game.training.only_move import only_move
from rules import Game
from rules.catalogue import RELICS, RULE_SETS
from tests.mistakes import DAY, HANGS_THE_QUEEN, MISSES_MATE, TWO_ACTIONS


def standard(placement, **options):
    return Game.start("standard", f"{placement} w - - 0 30", options)


@pytest.mark.parametrize(
    ("game", "aim", "solution"),
    [
        (standard("r3k3/pp6/8/3N4/8/8/PP6/4K3"), "gain", "d5c7"),
        (standard("6k1/5ppp/8/8/8/3B4/1N3PPP/r5K1"), "defence", "d3f1"),
        (standard("6k1/5ppp/8/8/8/2K5/r5PP/8", hill="on"), "win", "c3d4"),
    ],
)
def test_the_one_answer_is_found(game, aim, solution):
    proof = only_move(game)
    assert (proof.aim, proof.solution) == (aim, solution)


@pytest.mark.parametrize(
    "game",
    [
        standard("6k1/5ppp/8/8/8/8/5PPP/R3R1K1"),  # either rook mates
        standard("4k3/ppp5/8/3r4/2P1P3/8/8/4K3"),  # either pawn takes the rook
        standard("6k1/5ppp/8/8/8/4K3/r5PP/8", hill="on"),  # two steps reach the hill
        standard("4k3/pp3ppp/4n3/3P4/8/8/PP4PP/4R1K1"),  # the pinned knight can be taken later
        standard("7k/8/8/8/8/8/6q1/7K"),  # one move
        Game.start("pocket"),
    ],
)
def test_a_position_with_another_good_move_or_no_choice_is_no_puzzle(game):
    assert only_move(game) is None


@pytest.mark.parametrize("known", [HANGS_THE_QUEEN, MISSES_MATE, TWO_ACTIONS], ids=lambda it: it.id)
def test_a_mistake_becomes_the_move_that_was_missed_or_the_reply_that_it_allowed(known):
    found = checked(replace(known, is_checked=False, proof=None, is_reply=False))
    assert (found.is_reply, found.proof.aim) == (known.is_reply, known.proof.aim)
    assert found.proof.solution == known.proof.solution


def test_a_fair_trade_and_the_answer_itself_make_no_puzzle():
    trade = standard("3r2k1/5pp1/1b5p/8/8/8/1B3PPP/3R1K2").play("Rxd8")
    assert only_move(Game.start("standard", trade.fen())).solution == "b6d8"
    assert not checked(own_mistake(trade, 1, "Ann", DAY)).proof
    assert not checked(own_mistake(MISSES_MATE.game().rewound(0).play("Re8"), 1, "", DAY)).proof


EVERY_KIND = [(rules, {}) for rules in RULE_SETS] + [("pocket", {each: "both"}) for each in RELICS]


@pytest.mark.parametrize(("rules", "options"), EVERY_KIND)
def test_a_saved_mistake_is_the_position_that_was_played(rules, options):
    game, rng = Game.start(rules, None, options), Random(1)
    while len(game.moves) < 9 and not game.outcome():
        game = game.play(rng.choice(game.legal_moves()))
    saved = own_mistake(game, len(game.moves), "Ann", DAY)
    assert [each.key for each in saved.game().positions] == [it.key for it in game.positions[-2:]]


def test_a_reply_is_solved_from_the_other_side():
    puzzle = MistakePuzzle.of(HANGS_THE_QUEEN, HANGS_THE_QUEEN.proof)
    assert (puzzle.game().turn, puzzle.game().moves, puzzle.stars) == ("white", (), 0)
