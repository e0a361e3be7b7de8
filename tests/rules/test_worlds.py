"""Pocket and the five other worlds: their moves, their starts and their endings."""

import random
from collections import Counter
from itertools import product

import pytest

from game.computer.engine import Engine
from game.computer.solver import Solver
from rules import Game, RulesError
from rules.board import EDGES, Step
from rules.position import SHIFT, SIDES, Move, Outcome
from tests.rules.brute_force import legal_moves

JOINED = "cylinder", "torus", "mobius", "klein"
WORLDS = "pocket", "sphere", *JOINED


def curved_positions(world, games=3):
    """Those that random play comes to, if it shifts away from the flat board whenever it can."""
    rng = random.Random(world)
    for _ in range(games):
        game = Game.start(world)
        while not game.outcome() and len(game.moves) < 70:
            moves, position = game.legal_moves(), game.position
            if not position.is_flat:
                yield position
            game = game.play(SHIFT if position.is_flat and SHIFT in moves else rng.choice(moves))


@pytest.mark.parametrize("world", WORLDS)
def test_the_moves_agree_with_brute_force(world):
    count = 0
    for position in curved_positions(world):
        pieces = {tile: position.cell(tile) for tile in position.pieces()}
        moves = sorted(str(move) for move in position.legal_moves() if move != SHIFT)
        assert moves == legal_moves(position.boards.board, pieces, position.colour)
        count += 1
    assert count > 60


def square_at(world, x, y):
    """On an endless flat board that is paved with copies of the world."""
    if world in ("mobius", "klein") and x // 8 % 2:
        y = 7 - y
    if world in ("torus", "klein") or 0 <= y < 8:
        return "abcdefgh"[x % 8] + str(y % 8 + 1)
    return None


@pytest.mark.parametrize("world", JOINED)
def test_a_joined_board_is_orthodox_chess_on_endless_copies_of_itself(world):
    lengths = {"rook": {1}, "bishop": {2}, "knight": {5}, "queen": {1, 2}, "king": {1, 2}}
    for position in curved_positions(world, games=2):
        pieces, expected = position.pieces(), set()
        for (origin, piece), (dx, dy) in product(pieces.items(), product(range(-2, 3), repeat=2)):
            if dx * dx + dy * dy not in lengths.get(piece.kind, ()):
                continue
            x, y = "abcdefgh".index(origin[0]), int(origin[1]) - 1
            while (tile := square_at(world, x := x + dx, y := y + dy)) not in (None, origin):
                expected.add((origin, tile))
                if tile in pieces or piece.kind in ("king", "knight"):
                    break
        assert expected == {
            (origin, tile)
            for tile, side in product(position.geometry.shades, SIDES)
            for origin in position.attackers(tile, side)
            if pieces[origin].kind != "pawn"
        }


def test_the_sphere_has_eight_corners_of_three_tiles_and_lines_that_close_after_sixteen():
    board = Game.start("sphere").position.boards.board
    assert Counter(len(board.touching(tile)) for tile in board.crossings) == {7: 8 * 3, 8: 72}
    for tile, edge in product(board.crossings, EDGES):
        line = [Step(tile, edge)]
        while (ahead := board.step(line[-1])) != line[0]:
            line.append(ahead)
        assert len({each.tile for each in line}) == len(line) == 16


@pytest.mark.parametrize("world", WORLDS)
def test_the_start_is_quiet_on_both_boards(world):
    flat = Game.start(world).position
    for position, side in product((flat, flat.in_other_geometry()), SIDES):
        at = position.with_turn(side)
        assert not at.captures_and_promotions()
        assert SHIFT in at.legal_moves()
        assert not Solver(side).is_forced(at, 2)


@pytest.mark.parametrize("world", ["pocket", "sphere"])
def test_a_king_keeps_to_the_anchors(world):
    beside_an_extra_tile = 0
    for position in curved_positions(world):
        king = next(at for at, each in position.pieces().items() if str(each) == "white king")
        beside = position.boards.board.touching(king)
        beside_an_extra_tile += any(tile.startswith("z") for tile in beside)
        targets = [move.target for move in position.legal_moves() if move.origin == king]
        assert not any(tile.startswith("z") for tile in targets)
    assert beside_an_extra_tile > 10
    with pytest.raises(RulesError, match="Kings keep to anchors, but the white king on z0"):
        Game.start(world, "8/1k6/1p6/8/8/6P1/8/8 w - - 0 1 curved 0 Kz0")


def test_a_king_that_may_not_step_to_an_extra_tile_is_told_why():
    game = Game.start("pocket", "8/1k6/1p6/8/4K3/6P1/8/8 w - - 0 1 curved")
    with pytest.raises(RulesError, match="never to a purple one"):
        game.play("e4z0")


def test_taking_the_last_piece_wins_and_a_shadow_counts_as_one():
    fen = "8/1k6/4p3/8/4R3/8/6K1/8 w - - 0 1 flat 0"
    assert Game.start("pocket", fen).play("Rxe6").outcome() == Outcome("white", "bare-king")
    assert not Game.start("pocket", f"{fen} nz1").play("Rxe6").outcome()
    assert not Game.start("curvature", fen).play("Rxe6").outcome()


def test_a_player_with_no_move_loses():
    game = Game.start("torus", "k7/8/8/2Q4p/7P/8/8/4K3 w - - 0 1 flat 2").play("Qb6")
    assert game.outcome() == Outcome("white", "trapped")


@pytest.mark.parametrize("level", [2, 4])
def test_the_computer_gives_its_queen_for_the_last_piece(level):
    game = Game.start("cylinder", "8/3k4/3p4/8/8/8/3Q4/4K3 w - - 0 1")
    assert Engine(game, level).think(game, 5).moves[0] == Move("d2", "d6")


@pytest.mark.parametrize("world", ["mobius", "klein"])
def test_a_pawn_that_crosses_the_flip_turns_round_and_promotes_on_its_own_first_rank(world):
    game = Game.start(world, "8/4k3/4p2P/8/8/8/n3K3/8 w - - 0 1 curved")
    game = game.play("h6xa2").play("Kd7").play("a1=Q")
    assert str(game.position.pieces()["a1"]) == "white queen"
    assert not game.position.stranded()


def test_a_pawn_that_a_flat_move_leaves_facing_a_hole_survives_its_fen():
    options = {"holes": "e7"}
    game = Game.start("cylinder", "k7/p7/8/4P3/8/8/8/K7 w - - 0 1", options).play("e6")
    assert Game.start("cylinder", game.fen(), options).position == game.position
