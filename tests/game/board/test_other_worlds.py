"""Boards that the client has never heard of, shown and played in the window."""

import math

import numpy as np
import pytest

from game.board.render.fall import Fall
from game.board.route_lines import lines_of
from rules.board import EAST, NORTH, SOUTH, WEST, Crossing, board_on
from rules.catalogue import RULE_SETS
from rules.geometry import Patch
from rules.worlds import SQUARES, two_board_game
from rules.worlds.curvature import CLASSIC_MAP, EVEN_MAP

FILES = {(f"h{rank}", EAST): Crossing(f"a{rank}", WEST) for rank in range(1, 9)}
RANKS = {(f"{file}8", NORTH): Crossing(f"{file}1", SOUTH) for file in "abcdefgh"}
FLIPPED_FILES = {(f"h{n}", EAST): Crossing(f"a{9 - n}", WEST, True) for n in range(1, 9)}
FLIPPED_RANKS = {
    (f"{one}8", NORTH): Crossing(f"{other}1", SOUTH, True)
    for one, other in zip("abcdefgh", "hgfedcba", strict=True)
}
ARMIES = "8/1p5p/2nk1r2/7b/R7/2B1K2N/P5P1/8"
KINGS = "8/8/3k4/8/8/4K3/8/8"


def smaller_patch(count):
    whole = EVEN_MAP.geometry
    shades = dict(list(whole.shades.items())[:count])
    beside = {t: tuple(to if to in shades else None for to in whole.neighbours[t]) for t in shades}
    patch = Patch("curved", shades, beside, {tile: whole.motions[tile] for tile in shades})
    return board_on(patch, EVEN_MAP.headings, EVEN_MAP.halves, EVEN_MAP.centre)


WORLDS = {
    "cylinder": SQUARES.joined(FILES),
    "mobius": SQUARES.joined(FLIPPED_FILES),
    "torus": SQUARES.joined(FILES | RANKS),
    "projective": SQUARES.joined(FLIPPED_FILES | FLIPPED_RANKS),
    "tunnel": SQUARES.joined({("h1", EAST): Crossing("a1", WEST)}),
    "holed-grid": SQUARES.without(["b5", "c5", "d5", "f3", "f4", "e1", "a7", "b8"]),
    "holed-patch": EVEN_MAP.without(["d5", "f4", "z1", "z6", "z20"]),
    "smaller-patch": smaller_patch(73),
    "classic-map": CLASSIC_MAP,  # whose rings are not the flat board's, so a fall leaves islands
}


@pytest.fixture
def enter(launch, monkeypatch):
    """Adds a world to the catalogue, and starts a game on it."""

    def start(world, fields="w - - 0 1 curved", pieces=ARMIES, view="atlas", **options):
        fen = f"{pieces} {fields}"
        names = dict.fromkeys(("id", "name", "family", "summary"), world)
        rule_set = two_board_game(WORLDS[world], start=fen, **names)
        monkeypatch.setitem(RULE_SETS, world, rule_set)
        return launch(view=view, confirmation="none").start(rules=world, **options)

    return start


def colour_at(picture, point):
    return picture.get_at((round(point.real), round(point.imag)))[:3]


@pytest.mark.parametrize("world", WORLDS)
def test_a_shift_flows_there_and_back_and_pieces_move_by_clicks(enter, world):
    player = enter(world, "w - - 0 1")
    player.play("shift")
    bends = []
    while player.board.morphing:
        player.app.frame(0.1)
        bends.append(player.board.shape.bend)
    assert bends == sorted(bends)
    assert 0 < bends[1] < bends[-1] == 1
    for origin in ("f6", "a4"):
        move = [each for each in player.game.legal_moves() if each.origin == origin][-1]
        player.click(origin)
        assert player.board.scene.rays
        player.click(move.target)
        assert player.game.moves[-1] == move
    player.press("g")
    player.settle()
    assert player.board.shape.is_flat


@pytest.mark.parametrize(
    ("world", "shown"),
    [
        ("torus", ["squares", "surface", "grid"]),
        ("projective", ["squares", "grid"]),
        ("holed-patch", ["atlas", "disk", "grid"]),
        ("smaller-patch", ["disk", "grid"]),
    ],
)
def test_only_a_solved_patch_has_an_atlas(enter, world, shown):
    assert [view.layout.name for view in enter(world).screen.boards.views] == shown


@pytest.mark.parametrize("world", ["cylinder", "mobius", "torus", "projective"])
def test_a_route_leaves_by_one_side_and_enters_by_the_other(enter, world):
    player = enter(world, pieces="8/3ppp2/3pkp2/3p1p2/K7/7N/1B5R/Q7")
    shape, explainer = player.board.shape, player.game.rule_set.explainer(player.game.position)
    side, cut = shape.sizes[0], set()
    for move in (each for each in player.game.legal_moves() if each.origin):
        lines = [points for points, _ in lines_of(shape, explainer.route(move))]
        assert lines[0][0] == pytest.approx(shape.spots[move.origin].centre)
        assert lines[-1][-1] == pytest.approx(shape.spots[move.target].centre)
        assert all(np.abs(np.diff(points)).max() < side / 4 for points in lines)
        for end in (*(each[-1] for each in lines[:-1]), *(each[0] for each in lines[1:])):
            away = (end - shape.viewport.centre) / side
            assert max(abs(away.real), abs(away.imag)) == pytest.approx(4)
            cut.add(move.origin)
    assert cut == {"a4", "h3", "b2", "h2", "a1"}


def test_on_a_partly_joined_grid_lines_run_up_to_a_seam_and_stop_short_of_the_rim(enter):
    player = enter("tunnel", pieces=KINGS)
    shape, picture = player.board.shape, player.picture()

    def has_line(tile, edge):
        near_edge = shape.arms[shape.index[tile], edge, -2]
        beside = near_edge + (near_edge - shape.spots[tile].centre) * 0.4j
        return colour_at(picture, near_edge) != colour_at(picture, beside)

    assert [has_line("a1", edge) for edge in range(4)] == [True, True, True, False]


def test_plain_squares_have_no_lines(enter):
    player = enter("cylinder", pieces=KINGS)
    shape, picture = player.board.shape, player.picture()
    arms = shape.arms[shape.index["c3"], :, :-2].ravel()
    assert len({colour_at(picture, point) for point in arms}) == 1


@pytest.mark.parametrize(
    ("world", "board", "start", "key", "end"),
    [
        ("cylinder", "curved", "a3", "left", "h3"),
        ("cylinder", "curved", "a8", "up", "a8"),
        ("cylinder", "flat", "a3", "left", "a3"),
        ("mobius", "curved", "a3", "left", "h6"),
        ("torus", "curved", "c8", "up", "c1"),
        ("holed-grid", "flat", "a5", "right", "e5"),
        ("holed-grid", "curved", "f2", "up", "f5"),
    ],
)
def test_arrows_go_across_seams_and_over_holes(enter, world, board, start, key, end):
    player = enter(world, f"w - - 0 1 {board}")
    player.steer_to(start)
    player.press(key)
    assert player.selection.cursor == end


@pytest.mark.parametrize("view", ["atlas", "disk"])
@pytest.mark.parametrize("world", ["torus", "holed-grid", "holed-patch"])
def test_arrows_reach_every_tile_that_stands(enter, world, view):
    player = enter(world, view=view)
    found = [player.selection.cursor]
    for tile in found:
        found += set(player.screen.boards.cursor_movement.steps(tile).values()) - set(found)
    assert set(found) == WORLDS[world].crossings.keys() - WORLDS[world].holes


@pytest.mark.parametrize("board", ["flat", "curved"])
@pytest.mark.parametrize("world", ["torus", "holed-grid", "smaller-patch", "classic-map"])
def test_a_ring_falls_and_what_stands_can_still_be_clicked(enter, world, board):
    player = enter(world, f"w - - 0 16 {board}", fall="on")
    move = next(each for each in player.game.legal_moves() if each.origin == "c3")
    player.play(str(move))
    assert any(isinstance(effect, Fall) for effect in player.board.effects)
    while player.board.effects or player.board.moving:
        player.app.frame(0.3)
    player.settle()
    holes = player.game.position.holes
    assert holes > WORLDS[world].holes
    for tile, spot in player.board.shape.spots.items():
        if tile not in holes:
            assert player.board.tile_at(spot.centre) == tile


def test_every_hole_in_the_flat_board_has_a_wall(enter):
    player = enter("holed-grid", "w - - 0 1")
    shape, picture, theme = player.board.shape, player.picture(), player.shell.style.theme
    for hole in ("c5", "f4"):
        assert colour_at(picture, shape.spots[hole].centre) == theme.void
        assert math.dist(colour_at(picture, shape.edge_middle(hole, NORTH)), theme.wall) < 45
