"""The joined boards and Pocket, as a player sees, works and hears them."""

import math
from itertools import pairwise

import pytest

from game.board.copies import copied_points, copies_of
from game.board.render.effects import MovingPiece
from game.board.route_lines import as_drawn, lines_into_copies
from game.ui.theme import SEAM_COLOURS

ARMIES = "8/1p3ppp/2nk4/r6b/R7/2B1K3/P4PP1/7N"
POCKET = "8/1r2k1r1/2ppp3/8/4K3/2PP4/1RN5/8"


@pytest.fixture
def enter(launch):
    def start(world, pieces=ARMIES, board="curved", **options):
        player = launch((640, 480), reduced_motion=True, confirmation="none")
        return player.start(rules=world, fen=f"{pieces} w - - 0 1 {board}", **options)

    return start


def beyond(player, tile, right, down):
    """The point that many squares from a tile, on screen."""
    spot = player.board.shape.spots[tile]
    return spot.centre + spot.size * complex(right, down)


def colour_at(player, point):
    return player.picture().get_at((round(point.real), round(point.imag)))[:3]


@pytest.mark.parametrize(
    ("world", "left_of_a3", "below_c1", "off_the_corner_of_a1"),
    [
        ("cylinder", "h3", None, None),
        ("mobius", "h6", None, None),
        ("torus", "h3", "c8", "h8"),
        ("klein", "h6", "c8", "h1"),
    ],
)
def test_a_copy_stands_for_its_tile(enter, world, left_of_a3, below_c1, off_the_corner_of_a1):
    player = enter(world)
    for way in (1, -1):
        places = ("a3", -way, 0), ("c1", 0, way), ("a1", -way, way)
        found = [player.board.tile_at(beyond(player, *place)) for place in places]
        assert found == [left_of_a3, below_c1, off_the_corner_of_a1]
        player.press("x")
        player.settle()


def test_a_piece_is_dragged_from_a_copy_and_dropped_on_one(enter):
    player = enter("mobius")
    player.drag(beyond(player, "h5", 1, 0), beyond(player, "a4", -1, 0))
    assert player.moves == "a4h5"


def test_a_hole_has_no_copy_and_cuts_the_seam(enter):
    player = enter("cylinder", holes="h3")
    assert player.board.tile_at(beyond(player, "a3", -1, 0)) is None
    assert colour_at(player, beyond(player, "a3", -1, 0)) == player.shell.style.theme.void
    seam = [colour_at(player, beyond(player, tile, -0.5, 0)) for tile in ("a1", "a3")]
    assert [math.dist(colour, SEAM_COLOURS[0]) < 30 for colour in seam] == [True, False]


@pytest.mark.parametrize("world", ["cylinder", "mobius", "torus", "klein"])
def test_a_route_runs_into_the_copy_of_the_tile_that_it_enters(enter, world):
    player = enter(world, "8/3ppp2/3pkp2/3p1p2/K7/7N/1B5R/Q7")
    board, explainer = player.board, player.game.rule_set.explainer(player.game.position)
    copies = [spot.centre for copy in copies_of(board.shape) for spot in copy.spots.values()]
    crossing = set()
    for move in (each for each in player.game.legal_moves() if each.origin):
        route = explainer.route(move)
        lines = [points for points, _ in lines_into_copies(board.shape, route)]
        assert all(abs(at[1:] - at[:-1]).max() < board.shape.sizes[0] / 4 for at in lines)
        for out, back in pairwise(lines):
            assert all(min(abs(end - at) for at in copies) < 0.01 for end in (out[-1], back[0]))
            step = board.tile_at(back[0]), board.tile_at(out[-1])
            assert step in pairwise(as_drawn(board.shape, route).tiles)
            crossing.add(move.origin)
    assert crossing == {"a4", "h3", "b2", "h2", "a1"}


def test_a_moving_piece_shows_on_both_sides_of_a_flipped_seam(launch):
    player = launch((640, 480)).start(rules="mobius", fen=f"{ARMIES} w - - 0 1 curved")
    (twin,) = copied_points(player.board.shape, beyond(player, "a3", -0.4, -0.2))
    assert twin == pytest.approx(beyond(player, "h6", 0.6, 0.2))
    player.play("a4h5")
    (moving,) = (each for each in player.board.effects if isinstance(each, MovingPiece))
    middle = colour_at(player, beyond(player, "d4", 0.5, -0.5))
    while moving in player.board.effects:
        player.app.frame(0.04)
        assert colour_at(player, beyond(player, "d4", 0.5, -0.5)) == middle


def test_a_check_both_ways_round_shows_both_routes(enter):
    checks = enter("cylinder", "8/3k4/8/8/1r2K3/8/P7/8").board.scene.checks
    assert {check.landed for check in checks} == {
        ("c4", "d4", "e4"),
        ("a4", "h4", "g4", "f4", "e4"),
    }


def test_an_arrow_that_is_drawn_from_a_piece_goes_its_way(enter):
    player = enter("cylinder")
    player.drag("h1", "b2", button=3)
    assert player.board.scene.arrow_routes["h1", "b2"].tiles == ("h1", "a1", "b1", "b2")


@pytest.mark.parametrize(
    ("world", "piece", "key", "end"),
    [
        ("cylinder", "a4", "left", "h4"),
        ("mobius", "a4", "left", "h5"),
        ("cylinder", "h1", "right", "b2"),
    ],
)
def test_arrows_cross_a_seam_among_destinations(enter, world, piece, key, end):
    player = enter(world)
    player.click(piece)
    player.press(key)
    assert player.selection.cursor == end


def test_speech_says_when_a_seam_is_crossed(enter, voice):
    player = enter("klein")
    player.press("f2")
    player.steer_to("a3")
    player.press("left")
    assert voice.lines[-1].startswith("h6: empty, across the flipped seam")
    player.play("a4h5")
    said = "White's rook on a4 takes the bishop on h5, across the flipped seam."
    assert any(line.startswith(said) for line in voice.lines)


@pytest.mark.parametrize(
    ("world", "pieces", "options", "question", "answer"),
    [
        (
            "torus",
            ARMIES,
            {},
            "lines e8",
            "through f8, g8, h8, a8, b8, c8 and d8 and back round to e8.",
        ),
        ("cylinder", ARMIES, {}, "lines h2", "to the white pawn on a2, across the seam"),
        ("torus", ARMIES, {"holes": "e5"}, "neighbours e4", "A hole is on one side."),
        ("mobius", ARMIES, {}, "status", "The a-file is joined to the h-file, with a flip."),
        ("pocket", POCKET, {}, "neighbours b2", "The rim is on three sides."),
        ("pocket", POCKET, {}, "moves a1", "The curved board has no tile a1."),
    ],
)
def test_speech_is_true_of_each_world(enter, voice, world, pieces, options, question, answer):
    player = enter(world, pieces, **options)
    player.press("f2", "/")
    player.type(question)
    player.press("return")
    assert any(answer in line for line in voice.lines)


@pytest.mark.parametrize(
    ("world", "pieces", "named", "unnamed"),
    [
        ("torus", ARMIES, ["A seam", "A faded square"], ["urple", "disk", "shadow", "stud"]),
        ("pocket", POCKET, ["kings keep off", "disk", "A shadow"], ["seam"]),
        ("curvature", ARMIES, ["disk", "A shadow"], ["seam", "kings keep off"]),
    ],
)
def test_the_help_lists_the_marks_of_this_world(enter, world, pieces, named, unnamed):
    player = enter(world, pieces)
    player.press("f1", "left")
    assert [each for each in (*named, *unnamed) if each in player.words()] == named


def test_pocket_has_no_wall_where_no_ring_fell(enter):
    player = enter("pocket", POCKET, "flat")
    theme = player.shell.style.theme
    assert math.dist(colour_at(player, beyond(player, "d2", 0.3, 0.5)), theme.wall) > 100
    assert colour_at(player, beyond(player, "g4", 0.6, 0)) == theme.card


def test_a_selected_king_shows_the_purple_tiles_that_it_keeps_off(enter):
    player = enter("pocket", POCKET)
    before = colour_at(player, beyond(player, "z0", 0.12, -0.02))
    player.click("e4")
    assert "z0" in player.board.scene.barred
    assert colour_at(player, beyond(player, "z0", 0.12, -0.02)) != before
    player.click("c3")
    assert not player.board.scene.barred
