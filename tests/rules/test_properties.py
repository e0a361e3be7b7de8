import cmath
import pickle
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from rules import Game, Move, RulesError
from rules.catalogue import RULE_SETS
from rules.curvature.curved_movement import curved_board
from rules.curvature.tiling import NAMES
from rules.position import SHIFT, indicators
from tests.vectors import explain, random_game

games = pytest.mark.parametrize(("rules", "seed"), [(r, s) for r in RULE_SETS for s in (1, 2)])


@games
def test_text_forms_round_trip(rules, seed):
    for game in random_game(rules, seed):
        assert Game.start(rules, fen=game.fen()).position == game.position
        for move in game.legal_moves()[::3]:
            assert game.parse_move(str(move)) == game.parse_move(game.san(move)) == move


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_game_survives_pickling(rules):
    game = list(random_game(rules, 3, plies=20))[-1].resign("white")
    assert pickle.loads(pickle.dumps(game)) == game


@games
def test_the_movers_king_is_never_left_attacked(rules, seed):
    for game in random_game(rules, seed):
        for move in game.legal_moves():
            after = game.position.after(move)
            # Where a turn has a second action, the first may uncover a check for it to answer.
            piece_slot = indicators(after, "slot")[:1]
            if after.turn != game.turn or not any(slot.value for slot in piece_slot):
                assert not explain(game, after.with_turn(game.turn)).checks()


@games
def test_routes_join_touching_tiles_and_land_on_empty_ones(rules, seed):
    for game in random_game(rules, seed):
        position, pieces = game.position, game.position.pieces()
        for move in (move for move in game.legal_moves() if move.origin):
            route = explain(game).route(move)
            assert (route.tiles[0], route.tiles[-1]) == (move.origin, move.target)
            assert route.landed[-1] == move.target
            assert not pieces.keys() & set(route.landed[:-1]) - {route.halt}
            if position.geometry.name == "curved" and pieces[move.origin].kind != "king":
                assert all(b in position.geometry.neighbours[a] for a, b in pairwise(route.tiles))


@games
def test_every_view_can_be_described(rules, seed):
    for game in list(random_game(rules, seed))[::3]:
        for view in filter(None, (game.position, game.position.in_other_geometry())):
            for side in ("white", "black"):
                seen = view.with_turn(side)
                describe = explain(game, seen).describe_move
                assert all(describe(move).sentences for move in seen.legal_moves() if move.origin)
            assert all(explain(game, view).describe_piece(tile).sentences for tile in view.pieces())


@games
def test_every_other_move_is_refused_for_a_reason_that_applies(rules, seed):
    for game in list(random_game(rules, seed))[::15]:
        legal = {replace(move, staging="") for move in game.legal_moves()}  # it may be left out
        other = game.position.in_other_geometry()
        tiles = list(game.position.geometry.shades)
        targets = NAMES[::2] if other else ["z1", *tiles[:: len(tiles) // 32]]
        for origin in game.position.pieces():
            for move in (Move(origin, target) for target in targets):
                if move not in legal:
                    with pytest.raises(RulesError) as refusal:
                        game.play(move)
                    assert "does not promote" not in str(refusal.value)  # the last resort
        if other and not game.outcome():
            assert bool(explain(game).why_illegal(SHIFT)) == (SHIFT not in legal)


@pytest.mark.parametrize("seed", range(4))
def test_the_default_map_plays_the_same_with_the_colours_mirrored(seed):
    centres = dict(zip(NAMES, curved_board("curvature").tiling.centres, strict=True))
    opposite = {
        name: other
        for name in NAMES
        for other in NAMES
        if cmath.isclose(centres[name], centres[other].conjugate(), abs_tol=1e-9)
    }

    def mirrored(move):
        return re.sub(r"[a-h][1-8]|z\d+", lambda tile: opposite[tile[0]], str(move))

    twin = Game.start(fen=Game.start().fen().replace(" w ", " b "))
    for game in random_game("curvature", seed, plies=200):
        if game.moves:
            twin = twin.play(mirrored(game.moves[-1]))
        assert set(map(mirrored, game.legal_moves())) == set(map(str, twin.legal_moves()))
