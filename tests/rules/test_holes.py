"""The option `holes`, which every game on two boards has."""

import gc
import pickle
import weakref
from itertools import combinations, islice

import pytest

from game.cli import main
from game.computer.evaluation.catalogue import evaluator_for
from game.library.game_files import named_position, position_text
from rules import Game, RulesError
from rules.catalogue import RULE_SETS
from rules.options import parse_options

KINGS = "8/8/4k3/2r5/5R2/3K4/8/8 w - - 0 1"
WITH_HOLES = [each.id for each in RULE_SETS.values() if "holes" in (o.name for o in each.options)]


def start(holes, fen=None, rules="curvature", **options):
    return Game.start(rules, fen, {"holes": holes, **options})


@pytest.mark.parametrize("text", ["z10+D4+z2+c3", " c3, d4,z2 ,Z10,", "d4 c3  z2\tz10 + c3"])
def test_holes_are_read_as_people_type_them(text):
    assert start(text).options == {"holes": "c3+d4+z2+z10"}
    assert start(text) == start("c3+d4+z2+z10") != start("c3")
    options = parse_options(f"hill=on, holes = {text} fall=on")
    assert Game.start(options=options) == start(text, hill="on", fall="on")


@pytest.mark.parametrize("text", ["", " ", "None", "off", "No", False, "-"])
def test_no_holes_is_the_usual_game(text):
    assert start(text) == Game.start()
    assert start(text).options == start(text).position.options == {}


@pytest.mark.parametrize(
    ("holes", "options", "cause"),
    [
        ("c3+j9", {}, "such as c3\\+d4, not 'j9'"),
        ("a1", {}, "no tile under the white rook on a1"),
        ("c3+" * 400, {}, "at most 1,000 characters"),
        ("d4+e4+d5+e5+z0", {"hill": "on"}, "needs a hill"),
    ],
)
def test_bad_holes_are_refused_with_the_cause(holes, options, cause):
    with pytest.raises(RulesError, match=cause):
        start(holes, **options)


def test_nothing_lands_on_a_hole_or_crosses_it():
    moves = set(map(str, start("e3+d4").legal_moves()))
    assert "d2d3" in moves
    assert not moves & {"e2e3", "e2e4", "d2d4"}


@pytest.mark.parametrize(
    ("fen", "move", "hole"),
    [(None, "e2e4", "e3"), (None, "g1f3", "g3"), (f"{KINGS} curved 0 Rz0", "z0c3", "d4")],
)
def test_a_move_over_a_hole_is_refused_with_the_cause(fen, move, hole):
    with pytest.raises(RulesError, match=f"crosses the hole on {hole}"):
        start(hole, fen).play(move)


def test_the_help_explains_holes_only_where_there_are_some():
    for game, pages in (start("d4"), 1), (start(""), 0):
        titles = [each.title for each in game.rule_set.help_with(game.position.options)]
        assert titles.count("Holes") == pages


def test_pawns_promote_on_the_last_rank_that_stands():
    game = start("a8 b8 c8 d8 e8 f8 g8 h8", "8/8/P3k3/8/8/3K4/8/8 w - - 0 1")
    assert game.play("a7=Q").position.pieces()["a7"].kind == "queen"


@pytest.mark.parametrize("rules", WITH_HOLES)
def test_holes_travel_with_the_game(rules):
    game = start("d4+c4", KINGS, rules)
    assert {"c4", "d4"} <= game.position.holes
    assert named_position(position_text(game.fen(), game.rules, game.options)) == game
    assert pickle.loads(pickle.dumps(game)) == game


def test_rings_fall_around_the_holes():
    game = start("d4+a1", KINGS.replace("0 1", "0 16"), fall="on").play("Rf3")
    assert {"d4", "a1", "h8"} <= game.position.holes
    assert game.options == {"fall": "on", "holes": "a1+d4"}
    assert Game.start(game.rules, game.fen(), game.options).position == game.position


def test_a_board_is_forgotten_after_many_others_unless_a_game_has_it():
    def played(holes):
        game = start(holes, KINGS, fall="on", hill="on")
        evaluator_for(game.position).score(game.position)
        return game

    kept, dropped = played("h3"), weakref.ref(played("h4").position.boards)
    for tiles in islice(combinations(("a1", "a2", "a3", "b1", "b2", "b3"), 2), 9):
        played("+".join(tiles))
    gc.collect()
    assert dropped() is None
    assert played("h3") == kept


def test_a_pawn_that_a_flat_move_leaves_facing_a_hole_is_read_back():
    game = start("z0+z1+z2+z3+z4+d6+c5+e5", "7k/8/8/8/3P4/8/8/K7 w - - 0 1").play("d5")
    assert Game.start(game.rules, game.fen(), game.options).position == game.position


def test_holes_that_are_given_twice_add_up(capsys):
    options = parse_options("holes=c4 hill=off Holes=d4 hill=on")
    assert Game.start(options=options) == start("c4+d4", hill="on")
    assert not main(["moves", "--option", "holes=c4", "--option", "holes=d4"])
    assert {"c2c4", "d2d4", "e2e4"}.intersection(capsys.readouterr().out.split()) == {"e2e4"}


def test_a_copied_position_keeps_its_holes_however_its_rules_are_typed(capsys):
    game = start("c4", rules="pocket")
    copied = position_text(game.fen(), game.rules, game.options)
    assert not main(["moves", "--fen", copied, "--rules", "Pocket"])
    assert set(capsys.readouterr().out.split()) == set(map(str, game.legal_moves()))
