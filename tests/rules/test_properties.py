import cmath
import pickle
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from operator import itemgetter

import pytest

from rules import Game, GameTree, Move, RulesError, read_pgn, write_tree
from rules.catalogue import RULE_SETS
from rules.position import SHIFT, indicators
from rules.worlds.curvature import EVEN_MAP, NAMES
from tests.sampling import sample
from tests.vectors import explain, random_game

games = pytest.mark.parametrize(("rules", "seed"), [(r, s) for r in RULE_SETS for s in (1, 2)])


@cache
def positions(rules, seed):
    return list(random_game(rules, seed))


def kind_of_position(game):
    position = game.position
    slots = tuple(slot.value for slot in indicators(position, "slot"))
    return position.geometry.name, position.in_check(), slots, bool(game.outcome())


def with_kinds(game, moves):
    """Each move with its game and, last, all that decides which rules it falls under."""
    position, pieces = game.position, game.position.pieces()
    for move in moves:
        mover, met = pieces.get(move.origin), pieces.get(move.target)
        who = mover and (mover.kind, mover.side == game.turn)
        where = move.target in position.geometry.shades, met and met.side == game.turn
        how = move.word, move.promotion, bool(move.staging)
        yield game, move, (position.geometry.name, who, where, how)


@games
def test_text_forms_round_trip(rules, seed):
    moves = []
    for game in positions(rules, seed):
        assert Game.start(rules, fen=game.fen()).position == game.position
        moves += with_kinds(game, game.legal_moves()[::3])
    for game, move, _ in sample(moves, 0.02, kind=itemgetter(-1)):
        assert game.parse_move(str(move)) == game.parse_move(game.san(move)) == move


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_game_survives_pickling(rules):
    game = list(random_game(rules, 3, plies=20))[-1].resign("white")
    assert pickle.loads(pickle.dumps(game)) == game


@games
def test_the_movers_king_is_never_left_attacked(rules, seed):
    for game in sample(positions(rules, seed), 0.15, kind_of_position):
        for move in game.legal_moves():
            after = game.position.after(move)
            # Where a turn has a second action, the first may uncover a check for it to answer.
            piece_slot = indicators(after, "slot")[:1]
            if after.turn != game.turn or not any(slot.value for slot in piece_slot):
                assert not explain(game, after.with_turn(game.turn)).checks()


@games
def test_routes_join_touching_tiles_and_land_on_empty_ones(rules, seed):
    for game in sample(positions(rules, seed), 0.25, kind_of_position):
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
    for game in sample(positions(rules, seed)[::3], 0.1, kind_of_position):
        for view in filter(None, (game.position, game.position.in_other_geometry())):
            for side in ("white", "black"):
                seen = view.with_turn(side)
                describe = explain(game, seen).describe_move
                assert all(describe(move).sentences for move in seen.legal_moves() if move.origin)
            assert all(explain(game, view).describe_piece(tile).sentences for tile in view.pieces())


@games
def test_every_other_move_is_refused_for_a_reason_that_applies(rules, seed):
    illegal = []
    for game in positions(rules, seed)[::15]:
        legal = {replace(move, staging="") for move in game.legal_moves()}  # it may be left out
        other = game.position.in_other_geometry()
        tiles = list(game.position.geometry.shades)
        targets = NAMES[::2] if other else ["z1", *tiles[:: len(tiles) // 32]]
        tried = (Move(origin, target) for origin in game.position.pieces() for target in targets)
        illegal += with_kinds(game, (move for move in tried if move not in legal))
        if other and not game.outcome():
            assert bool(explain(game).why_illegal(SHIFT)) == (SHIFT not in legal)
    for game, move, _ in sample(illegal, 0.015, kind=itemgetter(-1)):
        with pytest.raises(RulesError) as refusal:
            game.play(move)
        assert "does not promote" not in str(refusal.value)  # the last resort


@pytest.mark.parametrize("seed", range(4))
def test_the_default_map_plays_the_same_with_the_colours_mirrored(seed):
    centres = {tile: motion(0) for tile, motion in EVEN_MAP.geometry.motions.items()}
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


@games
def test_every_legal_move_is_read_back_from_a_file(rules, seed):
    tree = GameTree(positions(rules, seed)[-1])
    spelt = set()
    for node in tree.line[:-1:4]:
        for move in node.position.legal_moves()[:60]:
            if (san := node.rule_set.san(node.position, move)) not in spelt:
                spelt.add(san)
                tree.play(node, move)
    (record,) = read_pgn(write_tree(tree))
    assert [node.move for node in record.tree().root.walk()] == [n.move for n in tree.root.walk()]
