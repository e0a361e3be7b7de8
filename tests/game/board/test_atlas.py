"""The atlas, the small disk beside it, and the flow between the layouts."""

from itertools import pairwise, product

import numpy as np
import pygame
import pytest

import sprites
from game.board.render.tiles import faces_of
from game.board.route_lines import lines_of
from game.board.shape import SAMPLES
from game.ui.paint import HALF_PIXEL, pairs, xy
from tests.screens.playing import MIDDLEGAME

MAPS = ["curvature", "curvature-classic"]
ATLASES = {  # with the rules and the move number that bring each about
    "whole": ("curvature", 1),
    "classic": ("curvature-classic", 1),
    "after one fall": ("collapse", 20),
    "after two falls": ("collapse", 30),
}


@pytest.mark.parametrize("rules", MAPS)
def test_tiles_share_an_edge_exactly_where_they_are_neighbours(player, rules):
    shape = player.start("shift", rules=rules).board.shape
    middles = {
        (tile, edge): shape.edge_middle(tile, edge) for tile in shape.index for edge in range(4)
    }
    for (tile, edge), middle in middles.items():
        touching = {other for (other, _), at in middles.items() if abs(at - middle) < 1} - {tile}
        assert touching == {shape.geometry.neighbours[tile][edge]} - {None}


@pytest.mark.parametrize("keys", ["", "x"])
def test_no_tile_is_small_or_overlaps_another(player, keys):
    player.start("shift").press(*keys)
    player.settle()
    shape = player.board.shape
    ring = 16.5 * np.exp(2j * np.pi * np.arange(8) / 8)
    for tile, spot in shape.spots.items():
        assert all(shape.tiles_at(at) == [tile] for at in spot.centre + ring)
        near_edges = (
            shape.outlines[shape.index[tile], 4 :: SAMPLES // 2] * 0.95 + spot.centre * 0.05
        )
        assert all(len(shape.tiles_at(at)) <= 1 for at in near_edges)


def atlas_of(launch, name):
    """The big board, and the tiles that stand on it."""
    rules, move_number = ATLASES[name]
    fen = f"8/8/8/3k4/8/4K3/8/8 w - - 0 {move_number} curved"
    board = launch(reduced_motion=True).start(fen=fen, rules=rules).board
    return board, [tile for tile in board.shape.index if tile not in board.scene.damage.holes]


@pytest.mark.parametrize("name", ATLASES)
def test_every_tile_shows_four_sides(launch, name):
    """Each side is long and nearly straight, and each corner is neither a spike nor flat."""
    board, tiles = atlas_of(launch, name)
    outlines = board.shape.outlines[[board.shape.index[tile] for tile in tiles]]
    legs = np.roll(outlines, -1, axis=1) - outlines
    turns = np.degrees(np.abs(np.angle(legs / np.roll(legs, 1, axis=1)))).reshape(-1, SAMPLES)
    assert turns[:, 0].min() > 50
    assert turns[:, 0].max() < 135
    assert turns[:, 1:].sum(axis=1).max() < 45
    assert np.abs(legs).reshape(-1, SAMPLES).sum(axis=1).min() > board.viewport.outer / 14


@pytest.mark.parametrize("name", ATLASES)
def test_no_piece_covers_another_tile(launch, name):
    board, tiles = atlas_of(launch, name)
    shape, kinds = board.shape, ("pawn", "knight", "bishop", "rook", "queen", "king")
    numbers = pygame.Surface(board.rect.bottomright, 0, 32)
    for number, tile in enumerate(tiles, start=1):
        (face,) = faces_of(shape, [shape.index[tile]])
        pygame.draw.polygon(numbers, number, pairs(face + HALF_PIXEL))
    owners = pygame.surfarray.array2d(numbers)
    for number, tile in enumerate(tiles, start=1):
        centre, size = shape.spots[tile]
        for side, kind in product(("white", "black"), kinds):
            sprite = sprites.edged_piece(side, kind, shape.piece_size(size))
            xs, ys = np.nonzero(pygame.surfarray.array_alpha(sprite) > 128)
            left, top = (round(each - sprite.width / 2) for each in xy(centre))
            assert set(owners[xs + left, ys + top].tolist()) <= {0, number}, (tile, kind)


@pytest.mark.parametrize(("size", "least"), [((1280, 800), 30), ((640, 480), 17)])
def test_every_piece_is_tall_enough_and_has_no_badge(launch, size, least):
    board = launch(size).start("shift").board
    smallest = board.shape.piece_size(board.shape.sizes.min())
    for piece in board.scene.pieces.values():
        ink = sprites.edged_piece(piece.side, piece.kind, smallest).get_bounding_rect(64)
        assert ink.height >= least
    assert (board.layout.name, board.badges.spots) == ("atlas", {})


def test_a_move_is_two_clicks_or_a_drag_and_the_board_stays_still(player):
    before = player.start("shift").board.shape
    places = [player.where(tile) for tile in ("e7", "e6")]
    player.click(*places)
    player.drag("g2", "f3")
    player.press("q", "+", "shift+left", "f")
    player.drag("z0", "z36")
    assert player.moves == "shift e7e6 g2f3"
    assert np.array_equal(player.board.shape.outlines, before.outlines)


def test_a_route_runs_through_the_middle_of_each_edge_that_it_crosses(player):
    shape, position = player.start(MIDDLEGAME).board.shape, player.game.position
    for move in player.game.legal_moves():
        route = player.selection.explainer(position).route(move)
        for tile, following in pairwise(route.tiles):
            if following in (neighbours := shape.geometry.neighbours[tile]):
                ((points, _),) = lines_of(shape, route)
                middle = shape.edge_middle(tile, neighbours.index(following))
                assert np.abs(points - middle).min() < 1e-6


def test_the_small_disk_frames_each_selected_piece_and_takes_clicks(launch):
    player = launch((1280, 800), reduced_motion=True).start(MIDDLEGAME)
    disk = player.screen.boards.small[0]
    view = disk.view
    assert (view.layout.name, 2 * view.viewport.radius >= 300) == ("disk", True)
    for tile in player.game.position.pieces():
        player.click(tile)
        assert view.camera.current.centre == pytest.approx(view.layout.point_of(tile))
        for each in (tile, *player.selection.destinations):
            assert view.tile_at(view.spot(each).centre) == each
        player.press("escape")
    player.click("c4")
    player.click(complex(*disk.rect.topleft) + view.spot("d5").centre)
    assert player.moves.endswith("c4d5")


def test_a_shift_flows_through_the_whole_disk_to_the_atlas_with_no_jump(player):
    board = player.start().board
    player.press("s")
    disk = player.screen.boards.small[0].view.layout.top_view(board.camera.target, board.viewport)
    frames = [board.shape.spots]
    nearest_to_disk = np.inf
    while board.moving:
        board.advance(1 / 60)
        frames.append(board.shape.spots)
        nearest_to_disk = min(nearest_to_disk, np.abs(board.shape.centres - disk.centres).max())
    assert (board.layout.name, nearest_to_disk < 1) == ("atlas", True)
    for before, after in pairwise(frames):
        assert max(abs(after[tile].centre - before[tile].centre) for tile in before) < 12


def test_the_flow_can_be_turned_back_from_anywhere(player):
    for seconds in (0.2, 0.6, 0.9):
        player.start().press("g")
        player.wait(seconds)
        player.press("v", "g")
        player.settle()
        assert (player.board.layout.name, player.board.shape.morphing) == ("grid", False)


def test_swapping_the_views_is_remembered_and_recentres_on_the_selection(launch):
    player = launch().start(MIDDLEGAME)
    player.click("c4")
    player.press("v")
    assert player.board.morphing
    player.settle()
    assert [each.view.layout.name for each in player.screen.boards.small] == ["atlas", "grid"]
    assert abs(player.board.spot("c4").centre - player.board.viewport.centre) < 0.01
    player.shell.writer.flush()
    again = launch().start("shift")
    assert again.board.layout.name == "disk"
    again.click("Menu", "Board", "Swap the two pictures")
    assert again.board.layout.name == "atlas"


def test_a_lesson_on_curvature_uses_the_disk_and_leaves_the_setting_alone(player):
    player.click("More", "Lessons", "corner")
    assert player.board.layout.name == "disk"
    player.press("v", "v")
    assert (player.board.layout.name, player.shell.settings.view) == ("disk", "atlas")


def test_a_game_with_one_board_has_nothing_to_swap(player):
    before = pygame.image.tobytes(player.start(rules="standard").picture(), "RGB")
    player.press("v")
    assert pygame.image.tobytes(player.picture(), "RGB") == before
