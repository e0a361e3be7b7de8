import json
import re
from collections import defaultdict

import pytest

from rules import Game
from rules.hyperbolic import CORNERS, point_key
from rules.orthodox.cells import BLACK, WHITE
from rules.position import perft
from rules.worlds.curvature import NAMES
from tests.sampling import sample
from tests.vectors import DATA, SHARED, needs_shared, played, records

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def replay(record):
    game = Game.start(record["rules"], fen=record["fen"], options=record["options"])
    assert game.fen() == record["fen"]
    for step in record["steps"]:
        assert sorted(map(str, game.legal_moves())) == step["legal"].split(), game.fen()
        after = game.play(step["play"])
        san = step.get("san", step["play"])
        assert game.san(after.moves[-1]) == san, game.fen()
        assert game.parse_move(san) == after.moves[-1]
        assert after.fen() == step["fen"]
        game = after
    outcome = game.outcome()
    assert (outcome and {"winner": outcome.winner, "reason": outcome.reason}) == record["outcome"]


@pytest.mark.parametrize("family", ["curvature", "chess-two", "dimensions"])
@pytest.mark.parametrize("folder", [DATA, pytest.param(SHARED / "vectors", marks=needs_shared)])
@pytest.mark.parametrize("part", range(4))  # so that several cores can share them
def test_vectors(folder, family, part):
    games = records(folder, family)
    if folder != DATA:
        games = list(sample(games, 0.08, kind=lambda each: (each["rules"], str(each["outcome"]))))
    for record in games[part::4]:
        replay(record)


@pytest.mark.parametrize(
    ("rules", "fen", "moves", "counts"),
    [
        ("curvature", None, "", [21, 436, 9909]),
        ("curvature", None, "shift", [16, 256, 4588, 82443]),
        ("curvature-classic", None, "", [21, 435, 9906]),
        ("curvature-classic", None, "shift", [15, 255, 4261, 86062]),
        ("standard", None, "", [20, 400, 8902, 197281]),
        ("standard", KIWIPETE, "", [48, 2039, 97862]),
        ("standard", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", "", [14, 191, 2812, 43238]),
        ("chess-two", None, "", [38, 1228, 40970]),
        ("toad-fool", None, "", [78, 5854, 429474]),
        ("toad-fool-classic", None, "", [62, 3137, 153454]),
        ("frame-chess", None, "", [80, 675, 54504]),
        ("frame-chess-without-ld", None, "", [73, 5413, 402268]),
        ("chess-3d", None, "", [80, 6392, 555373]),
        ("chess-4d", None, "", [116, 13432]),
        ("chess-3d", KIWIPETE, "", [48, 2039, 97862]),
        ("chess-4d", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", "", [14, 191, 2812, 43238]),
    ],
)
def test_perft(rules, fen, moves, counts):
    position = played(moves, rules, fen).position
    assert [perft(position, depth + 1) for depth in range(len(counts))] == counts


@needs_shared
def test_perft_suite():
    lines = (SHARED / "samples" / "perftsuite.epd").read_text().splitlines()
    cases = [line for line in lines if ";D2" in line]
    assert len(cases) > 100
    for case in cases:
        position = Game.start("standard", fen=case.split(";")[0]).position
        assert perft(position, 2) == int(re.search(r";D2 (\d+)", case)[1]), case


@pytest.mark.parametrize("map_id", ["curvature", "curvature-classic"])
def test_generated_board_matches_the_reference(map_id):
    reference = json.loads((DATA / f"{map_id}.json").read_text())
    boards = Game.start(map_id).position.boards
    board = boards.board
    assert set(reference) == set(NAMES)
    for tile, name in enumerate(NAMES):
        expected, edges = reference[name], list(board.geometry.neighbours[name])
        assert board.geometry.motions[name](0) == pytest.approx(
            complex(*expected["centre"]), abs=1e-5
        )
        assert expected["edges"] in [edges[first:] + edges[:first] for first in range(4)]
        corners = board.touching(name) - set(edges)
        assert corners == set(expected["corners"])
        assert board.halves.get(name) == expected["half"]
        for side, colour in (("white", WHITE), ("black", BLACK)):
            heading = boards.default_headings[colour].get(tile)
            faced = None if heading is None else edges[heading]
            assert faced == expected.get("heading", {}).get(side), name


@pytest.mark.parametrize("map_id", ["curvature", "curvature-classic"])
def test_five_tiles_meet_at_each_inner_vertex(map_id):
    patch, vertices = Game.start(map_id).position.boards.board.geometry, defaultdict(set)
    for tile, motion in patch.motions.items():
        for corner in CORNERS:
            vertices[point_key(motion(corner))].add(tile)
    inner = [
        around
        for around in vertices.values()
        if all(len(around & set(patch.neighbours[tile])) == 2 for tile in around)
    ]
    assert {len(around) for around in inner} == {5}
    assert len(inner) == 140 - 109 + 1  # Euler: one for each inner edge beyond a spanning tree


@pytest.mark.parametrize("map_id", ["curvature", "curvature-classic"])
def test_no_two_routes_of_a_piece_end_on_one_tile(map_id):
    for table in Game.start(map_id).position.boards.curved.movement.attacks.values():
        for lines in table:
            ends = [stop.tile for line in lines for stop in line]
            assert len(ends) == len(set(ends))
