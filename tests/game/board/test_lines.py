"""The straight lines, the rays along them, and the colours that they are seen against."""

import math
from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pygame
import pytest

from game.board.lines import shared_corners, straight_lines
from game.board.render.tiles import tile_colours
from game.board.route_lines import lines_of
from game.board.shape import ARM
from game.match.damage import Damage
from game.ui.paint import xy
from game.ui.theme import LINE_LOOKS, PAPER, THEMES, contrast
from rules import Game
from rules.geometry import Geometry
from rules.hyperbolic import distance
from tests.screens.playing import MIDDLEGAME

MAPS = ["curvature", "curvature-classic"]
KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1 curved 0 "
COLLAPSED = "8/8/3k4/8/8/4K3/8/8 w - - 0 20 curved"


def patch_of(rules):
    return Game.start(rules).play("shift").position.geometry


def torus(side):
    steps = (1, 0), (0, 1), (-1, 0), (0, -1)
    neighbours = {
        f"{x},{y}": tuple(f"{(x + across) % side},{(y + up) % side}" for across, up in steps)
        for x, y in product(range(side), repeat=2)
    }
    return Geometry("torus", dict.fromkeys(neighbours, "light"), neighbours)


def meetings(lines):
    return [pair for pair in combinations(lines, 2) if set(pair[0].tiles) & set(pair[1].tiles)]


def gap(picture, at, colour):
    """How near the pixels round a point come to a colour."""
    around = product(*(range(round(each) - 1, round(each) + 2) for each in xy(at)))
    return min(math.dist(picture.get_at(pixel)[:3], colour) for pixel in around)


def share_in_full_colour(player):
    """Of the places where a line crosses from one large tile to another."""
    shape, holes, picture = player.board.shape, player.board.scene.damage.holes, player.picture()
    colours = player.shell.style.theme.lines
    shown = [
        gap(picture, shape.arms[shape.index[tile], edge, ARM], colours[line.style]) < 45
        for line in straight_lines(shape.geometry, holes)
        for tile, edge in line.steps[:-1]
        if min(shape.spots[each].size for each in (tile, shape.geometry.neighbours[tile][edge]))
        > 35
    ]
    return np.mean(shown)


@pytest.mark.parametrize("rules", MAPS)
def test_the_patch_is_fifty_lines_and_a_rook_moves_along_those_through_its_tile(rules):
    lines = straight_lines(patch_of(rules))
    assert Counter(len(line.tiles) for line in lines) == {
        9: 2,
        7: 4,
        6: 4,
        5: 4,
        4: 8,
        3: 12,
        2: 16,
    }
    for tile in (f"z{number}" for number in range(45)):
        moves = Game.start(rules, KINGS + f"R{tile}").legal_moves()
        along = {each for line in lines if tile in line.tiles for each in line.tiles}
        if along.isdisjoint({"e1", "e8"}):
            assert {move.target for move in moves if move.origin == tile} == along - {tile}


def test_a_kings_moves_are_the_tiles_round_its_studs_and_across_its_edges():
    patch = patch_of("curvature")
    fans = [{tile for tile, _ in fan} for fan in shared_corners(patch, frozenset())]
    assert Counter(map(len, fans))[5] == 32
    for tile in ("z0", "z1", "z2", *(f"z{number}" for number in range(9, 24))):  # far from a1
        near = set(patch.neighbours[tile]).union(*(fan for fan in fans if tile in fan))
        game = Game.start("curvature", f"8/8/8/8/8/8/8/k7 w - - 0 1 curved 1 K{tile}")
        assert {move.target for move in game.legal_moves()} == near - {tile, None}


def test_lines_close_on_a_board_with_no_rim_and_open_at_a_hole():
    board = torus(4)
    whole, holed = straight_lines(board), straight_lines(board, frozenset({"1,1"}))
    assert [(len(line.tiles), line.is_closed) for line in whole] == [(4, True)] * 8
    assert Counter((len(each.tiles), each.is_closed) for each in holed) == {
        (4, True): 6,
        (3, False): 2,
    }
    for line in holed:
        assert [each.style for each in whole if set(line.tiles) <= set(each.tiles)] == [line.style]
    assert Counter(map(len, shared_corners(board, frozenset({"1,1"})))) == {4: 12, 3: 4}


@pytest.mark.parametrize("board", [*map(patch_of, MAPS), torus(5)], ids=[*MAPS, "torus"])
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_lines_which_meet_differ_in_colour_and_without_it(board, theme):
    for one, other in meetings(straight_lines(board)):
        colours = theme.lines[one.style], theme.lines[other.style]
        assert math.dist(*colours) > 80
        doubles = [LINE_LOOKS[line.style] == "double" for line in (one, other)]
        assert doubles[0] != doubles[1] or contrast(*colours) > 1.6


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_both_armies_and_every_line_stand_out_on_every_shade(theme):
    for shade in theme.curved_tiles:
        assert contrast((0, 0, 0), shade) >= 3  # black pieces, and white ones' outlines
        assert contrast(PAPER, shade) >= 1.7
        assert contrast(theme.edge, shade) >= 2.8  # the lines' borders
    assert min(contrast(colour, theme.edge) for colour in theme.lines) >= 4.5


@pytest.mark.parametrize("rules", MAPS)
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_each_extra_tile_differs_from_its_neighbours(rules, theme):
    patch = patch_of(rules)
    colours = dict(zip(patch.shades, tile_colours(patch, theme, Damage(), 1), strict=True))
    for tile in (tile for tile, shade in patch.shades.items() if shade == "extra"):
        for beyond in filter(None, patch.neighbours[tile]):
            assert math.dist(colours[tile], colours[beyond]) > 20


def test_on_the_disk_the_lines_are_geodesics(launch):
    player = launch(view="disk", reduced_motion=True).start(MIDDLEGAME)
    player.click("c4")
    shape = player.board.shape
    arms = (shape.arms - shape.viewport.centre) / shape.viewport.radius
    for line in straight_lines(shape.geometry):
        points = np.concatenate([arms[shape.index[tile], edge] for tile, edge in line.steps])
        length = sum(distance(*pair) for pair in pairwise(points))
        assert length == pytest.approx(distance(points[0], points[-1]))


@pytest.mark.parametrize("rules", MAPS)
def test_on_the_atlas_a_line_has_no_kink_and_crosses_others_plainly(player, rules):
    shape = player.start("shift", rules=rules).board.shape
    for line in straight_lines(shape.geometry):
        rows = [(shape.arms[shape.index[tile]], edge) for tile, edge in line.steps]
        points = np.concatenate([(*arms[edge - 2, :0:-1], *arms[edge, :-1]) for arms, edge in rows])
        legs = np.diff(points)
        assert np.degrees(np.abs(np.angle(legs[1:] / legs[:-1]))).max() < 15
    leaving = shape.arms[:, :, 1] - shape.arms[:, :, 0]
    assert np.abs(np.degrees(np.abs(np.angle(leaving[:, 1] / leaving[:, 0]))) - 90).max() < 45


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("start", "keys"),
    [
        ({"fen": KINGS + "-"}, ""),
        ({"fen": KINGS + "-"}, "v"),
        ({"fen": KINGS + "-", "rules": "curvature-classic"}, "x"),
        ({"fen": COLLAPSED, "rules": "collapse"}, ""),
        ({"fen": KINGS + "-"}, "t"),
    ],
)
def test_the_lines_are_drawn_in_every_view(launch, theme, start, keys):
    player = launch(theme=theme, reduced_motion=True).start(**start)
    player.press(*keys)
    player.settle()
    assert share_in_full_colour(player) > 0.9  # the kings hide a few


def test_the_lines_are_drawn_while_the_board_flows(launch):
    player = launch(theme="dark").start(fen=KINGS + "-")
    player.press("v")
    player.wait(0.2)
    assert (player.board.morphing, share_in_full_colour(player) > 0.9) == (True, True)


def test_a_setting_fades_the_lines_and_a_selection_dims_them(launch):
    player = launch(theme="dark", lines="faint").start(fen=KINGS + "-")
    assert share_in_full_colour(player) == 0
    player.shell.change(lines="bold")
    player.settle()
    assert share_in_full_colour(player) > 0.9
    player.click("e1")
    assert share_in_full_colour(player) < 0.1


def test_a_selected_queen_shows_every_route_and_her_zigzags_apart_from_her_lines(launch):
    player = launch(theme="dark", aids="none").start(fen=KINGS + "Qz0")
    player.click("z0")
    board, picture, theme = player.board, player.picture(), THEMES["dark"]
    assert {ray.end for ray in board.scene.rays} == set(player.selection.destinations)
    for ray in board.scene.rays:
        ((points, _),) = lines_of(board.shape, ray)
        if board.shape.spots[ray.end].size > 70:  # on smaller tiles, the marks cover that place
            assert gap(picture, points[-1 - ARM], theme.leap if ray.crossed else theme.ray) < 45


def test_tiles_are_named_where_needed_or_all_by_a_setting(launch):
    player = launch(theme="dark", aids="none", lines="faint").start(fen=KINGS + "Rz0")
    theme = THEMES["dark"]

    def named():
        """The large tiles with a dark plate at their centre."""
        player.settle()
        shape, picture = player.board.shape, player.picture()
        plates = pygame.mask.from_threshold(picture, theme.edge, (1, 1, 1))
        reach = pygame.Mask((18, 12), fill=True)
        return {
            tile
            for tile, spot in shape.spots.items()
            if spot.size > 70
            and tile != "z0"
            and plates.overlap_area(reach, xy(spot.centre - (9 + 6j))) > 40
        }

    assert named() == set()
    player.hover("e4")
    assert named() == {"e4"}
    player.click("z0")
    large = {tile for tile, spot in player.board.shape.spots.items() if spot.size > 70} - {"z0"}
    assert named() == large & set(player.selection.destinations) != set()
    player.press("escape")
    player.shell.change(tile_names="all")
    assert named() == large


@pytest.mark.parametrize("keys", ["", "x", "t"])
def test_shadows_wait_at_the_flat_boards_edge_and_take_clicks(launch, keys):
    shadows = "Nz0,Bz4,qz9,nz10,rz11,Qz25,Rz26"
    player = launch(reduced_motion=True).start(
        fen=f"4k3/8/8/8/8/8/8/4K3 w - - 0 1 flat 0 {shadows}"
    )
    player.press(*keys)
    player.settle()
    board = player.board
    assert list(board.shadows) == [each[1:] for each in shadows.split(",")]
    for (at, size), (other, _) in combinations(board.shadows.values(), 2):
        assert abs(at - other) > size
    for square in board.shape.index:
        assert board.tile_at(board.shape.spots[square].centre) == square
    for tile, (at, size) in board.shadows.items():
        assert board.rect.contains(pygame.Rect(0, 0, size, size).move_to(center=xy(at)))
        player.click(tile)
        assert player.selection.selected == tile
        player.press("escape")


def test_the_small_disk_recentres_on_a_selection_while_the_board_is_flat(launch):
    player = launch(reduced_motion=True).start()
    disk = next(each.view for each in player.screen.boards.small if each.view.layout.movable)
    for tile in ("g1", "b2"):
        player.click(tile)
        assert disk.camera.current.centre == pytest.approx(disk.layout.point_of(tile))


def test_a_doomed_ring_turns_further_to_rust_as_its_fall_nears(launch):
    player, distances = launch(theme="dark", reduced_motion=True), []
    for move_number in (1, 10, 15):
        fen = f"8/8/3k4/8/8/4K3/8/8 w - - 0 {move_number}"
        player.start(fen=fen, rules="collapse")
        doomed, safe = (player.picture().get_at(player.where(each))[:3] for each in ("a1", "b2"))
        assert safe == THEMES["dark"].dark
        distances.append(math.dist(doomed, safe))
    assert distances == sorted(set(distances))
