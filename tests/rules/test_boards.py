"""Boards with holes, no rim, mirrored edges and closed lines, against a plain move generator."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import Search
from rules import Game
from rules.board import EAST, NORTH, SOUTH, WEST, Board, Crossing
from rules.geometry import Geometry
from rules.options import option_values
from rules.orthodox.cells import BLACK, HEADING, WHITE
from rules.position import SHIFT, Move, RulesError
from rules.two_boards.boards import Boards
from rules.two_boards.position import CurvedPosition
from rules.worlds import SQUARES, two_board_game
from tests.rules.brute_force import checks, legal_moves

FILES = {(f"h{rank}", EAST): Crossing(f"a{rank}", WEST) for rank in range(1, 9)}
FLIPPED = {(f"h{rank}", EAST): Crossing(f"a{9 - rank}", WEST, True) for rank in range(1, 9)}
RANKS = {(f"{file}8", NORTH): Crossing(f"{file}1", SOUTH) for file in "abcdefgh"}
WORLDS = {
    "cylinder": SQUARES.joined(FILES),
    "mobius": SQUARES.joined(FLIPPED),
    "torus": SQUARES.joined(FILES | RANKS),
    "klein": SQUARES.joined(FLIPPED | RANKS),
    "carved": SQUARES.joined(FILES).without(["a4", "c5", "e4", "f5", "b1"]),
    "pocket": SQUARES.without(tile for tile, ring in SQUARES.rings.items() if ring == 4),
}


def random_board(rng):
    """Half begin as a grid, and the rest as loose tiles. Free edges are then joined at random."""
    width, height, is_grid = rng.randint(2, 5), rng.randint(2, 5), rng.random() < 0.5
    names = [f"t{x}{y}" for x in range(width) for y in range(height)]
    edges = {name: [None] * 4 for name in names}

    def join(one, other, mirrored):
        edges[one[0]][one[1]] = Crossing(*other, mirrored)
        edges[other[0]][other[1]] = Crossing(*one, mirrored)

    for x, y in product(range(width), range(height)) if is_grid else ():
        for beyond, edge in ((f"t{x + 1}{y}", EAST), (f"t{x}{y + 1}", NORTH)):
            if beyond in edges:
                join((f"t{x}{y}", edge), (beyond, edge + 2), False)
    free = [(name, edge) for name in names for edge in range(4) if not edges[name][edge]]
    rng.shuffle(free)
    rim, flips = rng.choice([0, 0, 0.3]), rng.choice([0, 0.5])
    for one, other in zip(free[::2], free[1::2], strict=True):
        if rng.random() >= rim:
            join(one, other, rng.random() < flips)
    holes = frozenset(rng.sample(names, rng.choice([0, len(names) // 5])))
    standing = [name for name in names if name not in holes]
    return Board(
        Geometry("curved", dict.fromkeys(names, "light"), {}),
        {name: tuple(each) for name, each in edges.items()},
        headings={},
        promotion={side: frozenset(rng.sample(standing, 2)) for side in ("white", "black")},
        halves={name: rng.choice(["white", "black"]) for name in names},
        centre=frozenset(standing[:1]),
        holes=holes,
    )


def test_the_move_generator_agrees_with_brute_force_on_random_boards():
    rng, seen = random.Random(26), Counter()
    for _ in range(120):
        board = random_board(rng)
        boards, standing = Boards(board, frozenset()), sorted(board.crossings.keys() - board.holes)
        crossings = [to for each in board.crossings.values() for to in each]
        seen["holes"] += bool(board.holes)
        seen["no rim"] += all(crossings)
        seen["mirrored"] += any(to.mirrored for to in crossings if to)
        for _ in range(10):
            army = [KING, *([KING | BLACK] if rng.random() < 0.3 else [])]
            for kind in rng.choices([PAWN, PAWN, KNIGHT, BISHOP, ROOK, ROOK, QUEEN], k=5):
                army.append(
                    kind | rng.choice([WHITE, BLACK]) | rng.randrange(4) * HEADING * (kind == PAWN)
                )
            pieces = dict(zip(rng.sample(standing, len(standing)), army, strict=False))
            cells = bytes(pieces.get(name, 0) for name in boards.names)
            position = CurvedPosition(boards.curved, cells, "white", (0, 1))
            moves, checkers = position.legal_moves(), checks(board, pieces, WHITE)
            assert sorted(map(str, moves)) == legal_moves(board, pieces, WHITE)
            assert sorted(position.checkers()) == sorted(set(checkers))
            loud = [move for move in moves if move.promotion or move.target in pieces]
            assert position.captures_and_promotions() == loud
            for move in moves:
                assert not position.after(move).with_turn("white").in_check()
                assert pieces.keys().isdisjoint(
                    position.route(move.origin, move.target).landed[:-1]
                )
            seen["checked twice by one piece"] += len(set(checkers)) < len(checkers)
            seen["not in check"] += not checkers
    assert min(seen.values()) >= 30, seen


def start(world, fen, **options):
    rules = two_board_game(WORLDS[world], id=world, name=world, family=world, summary="")
    return rules, rules.parse_position(fen, option_values(rules.options, options, world))


def test_a_king_that_is_attacked_both_ways_round_cannot_be_saved_by_blocking_one():
    rules, position = start("cylinder", "4k3/8/8/8/r3K3/8/8/2R3R1 w - - 0 1 curved 2")
    assert {move.origin for move in position.legal_moves()} == {"e4"}
    with pytest.raises(RulesError, match="leaves the king in check"):
        rules.parse_move(position, "Rc4")


def test_a_line_that_returns_to_its_start_ends_there_and_two_routes_are_one_move():
    rules, position = start("cylinder", "4k3/8/8/8/R1p5/8/8/4K3 w - - 0 1 curved 2")
    along = [move.target for move in position.legal_moves() if move.target.endswith("4")]
    assert sorted(along) == [f"{file}4" for file in "bcdefgh"]
    route = rules.explainer(position).route(Move("a4", "d4"))
    assert (route.tiles[1], route.wraps) == ("h4", (0,))


def test_a_pawn_whose_line_closes_never_promotes():
    rules, position = start("cylinder", "4k3/8/8/8/P7/8/8/4K3 w - - 0 1 curved 0 - a4>b4")
    assert "comes back round" in rules.explainer(position).describe_piece("a4").sentences[-1]


def test_edges_must_lead_both_ways():
    one_way = (Crossing("d4", WEST), *SQUARES.crossings["h1"][1:])
    with pytest.raises(ValueError, match="not back"):
        replace(SQUARES, crossings={**SQUARES.crossings, "h1": one_way})


@pytest.mark.parametrize("options", [{}, {"fall": "on", "checks": "3", "hill": "on"}], ids=len)
@pytest.mark.parametrize("world", WORLDS)
def test_the_computer_plays_any_board_with_any_modifiers(world, options):
    rules, position = start(world, "8/2rkn3/1ppp1b2/8/8/1PPP1B2/2RKN3/8 w - - 0 14", **options)
    search, positions = Search(evaluator_for(position)), [position]
    while len(positions) < 16 and not position.outcome(1):
        move = search.best(positions, float("inf"), 2).moves[0]
        move = SHIFT if len(positions) % 5 == 1 and position.can_shift() else move
        assert rules.parse_move(position, rules.san(position, move)) == move
        assert rules.explainer(position).describe_move(move).title
        positions.append(position := position.after(move))
        assert start(world, rules.fen(position), **options)[1] == position
        assert position.holes.isdisjoint(position.pieces())
    assert len({each.geometry for each in positions}) == 2


def test_a_knight_is_worth_more_to_the_computer_where_it_has_more_moves():
    def worth(position):
        return evaluator_for(position).boards(position).live.value(KNIGHT)[0]

    fen = "8/8/4k3/8/8/4K3/8/8 w - - 0 1 curved"
    assert worth(start("torus", fen)[1]) > worth(Game.start(fen=fen).position) + 50


def test_joining_inner_edges_leaves_their_old_neighbours_at_the_rim():
    board = SQUARES.joined({("b5", EAST): Crossing("g4", WEST)})
    assert board.crossings["g4"][WEST] == Crossing("b5", EAST)
    assert (board.crossings["c5"][WEST], board.crossings["f4"][EAST]) == (None, None)
