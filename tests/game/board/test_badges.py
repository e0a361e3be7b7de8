import cmath
import math
import random
from itertools import combinations

import pygame
import pytest

from game.board.badges import spread
from game.board.camera import Camera
from game.board.layout.registry import layout_of
from game.board.view import BoardView
from game.interaction.scene import scene_of
from game.interaction.selection import Selection
from game.match.local_match import LocalMatch
from game.screens.play.areas import divide, viewport_of
from game.ui.theme import THEMES, Style
from rules.worlds.curvature import NAMES
from tests.screens.playing import MIDDLEGAME
from tests.vectors import played, random_game


def crowded_scenes():
    """Curved positions, each with the piece that has the most destinations selected."""
    games = [played("shift"), played(MIDDLEGAME), played("shift", "curvature-classic")]
    games.append(
        played("", fen="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - - 0 1 curved 0 Qz0")
    )
    for rules in ("curvature", "curvature-classic"):
        curved = [game for game in random_game(rules, 5) if game.position.geometry.name == "curved"]
        games += curved[:: len(curved) // 6]
    for game in games:
        selection = Selection(LocalMatch(game))
        origins = [move.origin for move in game.legal_moves()]
        selection.select(max(sorted(filter(None, origins)), key=origins.count))
        yield scene_of(selection, cursor=True)


def assert_apart(spots):
    for one, other in combinations(spots.values(), 2):
        assert abs(one.centre - other.centre) >= (one.size + other.size) / 2 - 1e-6


@pytest.mark.parametrize("scene", list(crowded_scenes()))
def test_in_every_centring_each_king_and_destination_has_a_target_that_picks_it(scene):
    areas = divide(pygame.Rect(0, 0, 1280, 800), Style(THEMES["dark"]), 2)
    board = BoardView(scene, layout_of(scene.geometry, "disk"))
    board.place(areas.board, viewport_of(areas.board, Style(THEMES["dark"])))
    for number, middle in enumerate(NAMES):
        zoom = 2.5 if number % 10 == 9 else 1
        for camera in {Camera(board.layout.point_of(middle), zoom=each) for each in (1, zoom)}:
            board.camera.to(camera, 0)
            board.finish()
            assert_apart(board.badges.spots)
            kings = {tile for tile, piece in scene.pieces.items() if piece.kind == "king"}
            assert set(board.badges.spots) <= {*kings, *scene.destinations}
            for tile in {*kings, *scene.destinations}:
                centre, size = board.spot(tile)
                assert size >= 24
                assert areas.board.inflate(-size, -size).collidepoint(centre.real, centre.imag)
                rim = cmath.rect(11.9, number)
                assert {board.tile_at(centre + offset) for offset in (0, rim, -rim)} == {tile}


def test_clicking_a_badge_selects_its_piece(launch):
    player = launch(view="disk").start(MIDDLEGAME)
    for tile in ("e1", "e8"):
        assert tile in player.board.badges.spots
        player.click(tile)
        assert player.selection.selected == tile
        player.press("escape")
        player.settle()


def test_badges_slide_without_overlapping_as_the_view_moves(launch):
    player = launch(view="disk").start(MIDDLEGAME)
    player.click("c4", settle=False)
    before = player.board.badges.spots
    while player.app.frame(1 / 120):
        now = player.board.badges.spots
        assert_apart(now)
        for tile, spot in now.items():
            if tile in before:
                assert abs(spot.centre - before[tile].centre) < player.board.viewport.ring * 0.3
            else:
                assert spot.size < player.board.viewport.badge / 2
        before = now


@pytest.mark.parametrize("seed", range(40))
def test_spreading_keeps_the_order_of_bearing_and_the_gap(seed):
    rng = random.Random(seed)
    count, crowd = rng.randint(2, 60), rng.uniform(-4, 4)
    bearings = sorted(math.remainder(rng.gauss(crowd, seed / 15), math.tau) for _ in range(count))
    gap = math.tau / rng.choice([count, 64])
    angles = spread(bearings, gap)
    steps = [(angles[place] - angles[place - 1]) % math.tau for place in range(count)]
    assert min(steps) >= gap - 1e-9
    assert sum(steps) == pytest.approx(math.tau)


def test_badges_with_room_stay_on_their_bearings():
    assert spread([-3.0, 0.0, 1.0], 0.1) == [-3.0, 0.0, 1.0]
