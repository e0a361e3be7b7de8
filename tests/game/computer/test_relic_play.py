"""The computer wins by each relic, and guards against it, as either side."""

import json
import time
from random import Random

import pytest

from game.computer.engine import Engine
from game.computer.search import MATE_THRESHOLD
from game.computer.solver import Solver
from rules import Game
from rules.catalogue import RELICS
from rules.position import SIDES, opponent
from tests.rules.test_relic_properties import SEEDS, WORLDS, random_fight
from tests.rules.test_relics import fight
from tests.tools.relics import THREATS

CASES = json.loads(THREATS.read_text())


def searched(game, depth):
    """By the search alone, with no help from the solver."""
    return Engine(game).search.best(game.positions, time.monotonic() + 600, depth)


def start(name, part):
    case, (relic, side) = CASES[name], name.split("=")
    return Game.start(case["world"], case[part], {relic: side} | case["goal"]), side, case["turns"]


def test_there_is_a_case_for_every_relic_that_can_win_at_once():
    assert set(CASES) == {
        f"{id_}={side}" for id_ in RELICS.keys() - {"chrysalis"} for side in SIDES
    }


@pytest.mark.parametrize("name", CASES)
def test_it_finds_a_win_that_needs_the_relic(name):
    game, side, turns = start(name, "attack")
    plain = Game.start(game.rules, game.fen(), CASES[name]["goal"])
    assert not Solver(side).is_forced(plain.position, turns)
    result = searched(game, 2 * turns)
    after = game.play(result.moves[0])
    assert result.score > MATE_THRESHOLD
    assert Solver(side).is_forced(after.position, turns - (after.turn != side))


@pytest.mark.parametrize("name", CASES)
def test_it_avoids_a_loss_to_the_relic(name):
    game, side, turns = start(name, "defence")
    after = game.play(searched(game, 2 * turns + 1).moves[0])
    assert not Solver(side).is_forced(after.position, turns)


@pytest.mark.parametrize(
    ("side", "pieces"),
    [("white", "Kg2 Pg3 Pd4 kb7 pb6 pg6"), ("black", "Kg2 Pg3 Pb3 kb7 pb6 pe5")],
)
def test_both_sides_see_that_a_step_would_turn_a_pawn_into_a_bishop(side, pieces):
    for turn, sign in ((side, 1), (opponent(side), -1)):
        held, plain = (
            searched(fight(pieces, turn, curved=True, chrysalis=holder), 3)
            for holder in (side, "off")
        )
        assert sign * (held.score - plain.score) > 100


@pytest.mark.parametrize(
    ("side", "pieces"), [("white", "Kb2 Rg2 Pd3 kf6 pe6 nc6"), ("black", "kb7 rg7 pd5 Kf3 Pe3 Nc3")]
)
def test_it_brings_its_king_and_rook_in_to_outlast_a_fall(side, pieces):
    game = fight(pieces, side, number=7, outlast="on")
    while not game.outcome():
        game = game.play(searched(game, 2).moves[0])
    assert (game.outcome().winner, game.outcome().reason) == (side, "outlasted")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_it_plays_a_fight_with_any_relics(seed):
    rng = Random(seed)
    game = random_fight(WORLDS[seed % len(WORLDS)], rng)
    engine = Engine(game, 3, rng)
    while not game.outcome() and len(game.moves) < 16:
        move = engine.think(game, 60).moves[0]
        assert move in game.legal_moves()
        game = game.play(move)
