"""The table view on every kind of board, and the slices from above."""

import gc
import math
import random
import weakref
from itertools import product

import numpy as np
import pygame
import pytest

import sprites
from game.board.camera import Pose
from game.ui import text
from game.ui.commands import DIRECTIONS
from rules.position import Piece
from tests.screens.playing import MIDDLEGAME

BOARDS = {
    "flat": ("e4 e5 Nf3", "standard"),
    "disk": (MIDDLEGAME, "curvature"),
    "atlas": (MIDDLEGAME, "curvature"),
    "ten": ("e3e5 pass", "frame-chess"),
    "3d": ("e2:1e4:1", "chess-3d"),
    "4d": ("", "chess-4d"),
}


@pytest.fixture(params=BOARDS)
def table_player(launch, request):
    moves, rules = BOARDS[request.param]
    player = launch((1280, 800), theme="dark", reduced_motion=True, view=request.param)
    player.start(moves, rules=rules)
    player.press("t")
    player.settle()
    return player


def poses(player, number):
    rng = random.Random(1)
    for _ in range(number):
        pitch, orbit = math.radians(rng.uniform(10, 75)), rng.uniform(-math.pi, math.pi)
        player.board.pose.to(Pose(1, pitch, orbit), 0)
        player.board.finish()
        yield rng


def test_a_click_picks_the_piece_that_is_drawn_there(table_player, monkeypatch):
    """Each piece is painted a colour of its own, so the picture itself says what is on top."""
    board, real = table_player.board, sprites.piece
    scene = board.scene
    tiles = list(scene.pieces)
    pieces = {
        tile: Piece("white", f"{each.kind} {n}")
        for n, (tile, each) in enumerate(scene.pieces.items())
    }

    def dyed(side, kind, size, opacity=255):
        kind, _, number = kind.partition(" ")
        mask = pygame.mask.from_surface(real(side, kind, size))
        return mask.to_surface(setcolor=(250, 1, 4 * int(number or 0)), unsetcolor=(0, 0, 0, 0))

    monkeypatch.setattr(sprites, "piece", dyed)
    picture, checked = pygame.Surface((1280, 800), 0, 32), 0
    for rng in poses(table_player, 8):
        board.show(type(scene)(scene.geometry, pieces, focus=scene.focus), board.layout)
        board.draw(picture, table_player.shell.style.theme, (0, 0, 0))
        pixels = pygame.surfarray.array2d(picture)  # 0xRRGGBB
        dyed_at = pixels >> 8 & 0xFFFF == 250 << 8 | 1
        for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):  # not the very edge, which is blended
            dyed_at &= np.roll(pixels, shift, (0, 1)) == pixels
        solid = np.argwhere(dyed_at)  # none, where every piece is behind a veil
        for x, y in solid[rng.sample(range(len(solid)), min(len(solid), 60))]:
            assert board.tile_at(complex(x, y)) == tiles[picture.get_at((x, y)).b // 4]
            checked += 1
    assert checked > 300


def test_a_click_picks_the_tile_that_shows_there(table_player):
    board = table_player.board
    for _ in poses(table_player, 4):
        board.show(type(board.scene)(board.scene.geometry, focus=board.scene.focus), board.layout)
        board.finish()
        nearest = next(level for level in reversed(board.stack) if not level.translucent)
        focused = next(level for level in board.stack if board.scene.focus in level.slab.tiles)
        for tile in {*nearest.slab.tiles, *focused.slab.tiles}:
            assert board.tile_at(board.shape.spots[tile].centre) == tile


def test_the_board_fits_and_the_arrows_go_the_way_they_point(table_player):
    board = table_player.board
    for rng in poses(table_player, 6):
        spots, neighbours = board.shape.spots, board.layout.geometry.neighbours
        assert all(board.rect.collidepoint(at.real, at.imag) for at, _ in spots.values())
        inner = [tile for tile, edges in neighbours.items() if all(edges) and spots[tile].size > 20]
        for tile in rng.sample(inner, min(len(inner), 5)):
            for arrow, beyond in table_player.screen.boards.cursor_movement.steps(tile).items():
                way = spots[beyond].centre - spots[tile].centre
                if board.layout.name != "atlas":
                    edge = neighbours[tile].index(beyond)
                    way = board.shape.edge_middle(tile, edge) - board.shape.edge_middle(
                        tile, edge - 2
                    )
                assert (way / DIRECTIONS[arrow]).real > 0


def test_orbit_pan_zoom_fit_focus_and_reset(table_player):
    player, glide = table_player, table_player.board.pose
    usual, corner = glide.target, complex(*player.board.rect.bottomleft) + 30 - 30j
    player.drag(corner, corner + 100 - 40j)
    assert (glide.target.orbit > 0, glide.target.pitch > usual.pitch) == (True, True)
    player.drag(corner, corner + 60, button=3)
    assert glide.target.pan.real > 0
    player.hover(corner)
    player.send(pygame.MOUSEWHEEL, precise_y=2.0)
    before = glide.target
    assert before.closeness > 1
    player.press("shift+left", "shift+up", "ctrl+up", "+")
    after = glide.target
    assert (after.orbit > before.orbit, after.pitch < before.pitch) == (True, True)
    assert (after.pan.imag > before.pan.imag, after.closeness > before.closeness) == (True, True)
    player.press("w")
    assert glide.target == Pose(1, after.pitch, after.orbit)
    player.press("]", "return", "f")
    player.settle()
    centre = player.board.shape.spots[player.selection.selected].centre
    assert abs(centre - player.board.viewport.centre) < 2
    player.press("r")
    assert glide.target == usual
    player.press("t")
    player.settle()
    assert player.board.shape.projection is None


def test_a_move_by_mouse_at_the_table(table_player):
    before = len(table_player.game.moves)
    move = next(each for each in reversed(table_player.game.legal_moves()) if each.origin)
    spot, shape = table_player.board.spot(move.origin), table_player.board.shape
    table_player.click(
        spot.centre
        if move.origin in table_player.board.badges.spots
        else shape.standing(spot.centre, shape.piece_size(spot.size))
    )
    assert table_player.selection.selected == move.origin
    centre, size = table_player.board.spot(move.target)
    appearance = (
        centre + size * across for across in (0, -0.4, 0.4)
    )  # a piece may stand before it
    table_player.click(
        next(at for at in appearance if table_player.board.tile_at(at) == move.target)
    )
    if table_player.selection.choice.pending:
        table_player.click("Move")
    assert table_player.game.moves[before:] == (move,)


def test_the_morph_and_recentring_keep_picking_right(launch):
    player = launch(view="disk").start("e4")
    player.press("t", "q")
    player.settle()
    player.press("g")
    board = player.board
    while board.moving:
        player.app.frame(0.05)
        spot = board.shape.spots["e4"]
        assert (
            board.tile_at(board.shape.standing(spot.centre, board.shape.piece_size(spot.size)))
            == "e4"
        )
    player.selection.cursor = "a1"
    player.press("return")
    player.settle()
    assert board.shape.spots["a1"].size == board.shape.sizes.max()
    assert all(board.tile_at(spot.centre) == tile for tile, spot in board.badges.spots.items())


def test_levels_are_stacked_and_those_in_the_way_are_veiled(player):
    player.start(rules="chess-3d").press("t")
    player.settle()
    heights = [player.where(f"d4:{level}")[1] for level in (1, 2, 3)]
    assert heights == sorted(heights, reverse=True)
    assert not any(level.translucent for level in player.board.stack)
    player.press(*["shift+up"] * 6)
    player.settle()
    assert [level.translucent for level in player.board.stack] == [False, True, True]
    player.press("page up")
    assert [level.translucent for level in player.board.stack] == [False, False, True]


@pytest.mark.parametrize("size", [(640, 480), (1280, 800), (800, 1200)])
def test_four_dimensions_fill_the_table_and_hide_nothing(launch, size):
    player = launch(size).start(rules="chess-4d")
    player.press("t")
    player.settle()
    board = player.board
    seen = np.concatenate([level.top for level in board.stack])
    assert np.ptp(seen.real) > 0.85 * board.rect.width
    assert np.ptp(seen.imag) > 0.55 * board.rect.height
    assert not any(level.translucent for level in board.stack)


@pytest.mark.parametrize("rules", ["chess-3d", "chess-4d"])
@pytest.mark.parametrize("keys", ["", "x", "t"])
def test_the_arrows_alone_reach_every_cell(player, rules, keys):
    player.start(rules=rules).press(*keys)
    player.settle()
    frontier, seen = [player.selection.cursor], {player.selection.cursor}
    for tile in frontier:
        fresh = set(player.screen.boards.cursor_movement.steps(tile).values()) - seen
        frontier += fresh
        seen |= fresh
    assert seen == set(player.board.shape.index)


def test_slices_from_above(player):
    player.start(rules="chess-4d").press("page up", "page up")
    assert player.selection.cursor == "e1:12"
    player.press("down")
    assert player.selection.cursor == "e8:11"
    player.hover("c5:21")
    assert player.board.scene.same_squares == ["c5:11", "c5:12", "c5:22"]
    player.click("d1:11")
    player.hover("d1:22")
    assert "one along the levels and one along the fourth axis" in player.words()


def test_the_set_up_board_chooses_a_shape(player):
    player.click("New game", "3D chess", "Position")
    player.choose("Set-up board")
    for axis, keys in (("Levels", ["left"]), ("Ranks", ["left"] * 2), ("Fourth axis", ["right"])):
        player.tab_to(axis)
        player.press(*keys)
    player.choose("Play")
    white, empty, black = "8/8/8/8/PPPPPPPP/RNBQKBNR", "8/8/8/8/8/8", "rnbqkbnr/pppppppp/8/8/8/8"
    assert player.game.fen() == f"{white}|{empty}||{empty}|{black} w KQkq - 0 1"


def test_shapes_that_were_tried_are_forgotten(launch):
    player, grids = launch((640, 480)), []
    for files, ranks in product(range(3, 9), repeat=2):
        empty = [str(files)] * (ranks - 1)
        slices = "/".join([*empty, f"K{files - 1}"]), "/".join([f"{files - 1}k", *empty])
        player.start(fen=f"{'|'.join(slices)} w - - 0 1", rules="chess-3d")
        grids.append(weakref.ref(player.game.position.geometry))
    gc.collect()
    assert grids[0]() is None


@pytest.mark.parametrize(("rules", "name"), [("chess-3d", "Level 1"), ("chess-4d", "Slice 11")])
def test_each_slice_is_named(player, monkeypatch, rules, name):
    written, draw = set(), text.draw
    monkeypatch.setattr(text, "draw", lambda *call: written.add(call[1]) or draw(*call))
    player.start(rules=rules)
    assert name in written
