import random

import numpy as np
import pygame
import pytest

from game.board.camera import Camera
from game.board.render.tiles import tile_colours
from game.board.shape import SAMPLES
from game.match.damage import Damage
from rules.hyperbolic import distance
from tests.screens.playing import MIDDLEGAME


@pytest.fixture
def player(launch):
    return launch(view="disk")


def test_dragging_keeps_the_tile_under_the_pointer(player):
    goal = player.start("shift").board.viewport.centre + 150 - 90j
    player.drag("d4", goal)
    assert player.board.tile_at(goal) == "d4"


def test_round_trips_do_not_drift():
    camera, corners = Camera(), [0j, 0.5 + 0j, 0.4 + 0.5j, -0.3j]
    for step in range(4000):
        camera = camera.dragged(corners[step % 4], corners[(step + 1) % 4])
    assert abs(camera.centre) < 1e-9
    assert camera.turn == 0


def test_the_board_cannot_be_lost(player):
    player.start("shift")
    rng, controller, frame = random.Random(1), player.screen.boards.camera, player.board.viewport
    for _ in range(300):
        way = complex(rng.uniform(-900, 900), rng.uniform(-900, 900))
        for _ in range(5):
            controller.drag(frame.centre, frame.centre + way)
        player.board.finish()
        assert player.board.shape.sizes.max() > 50


def test_zoom_turn_fit_and_reset(player):
    player.start("shift").hover("z0")
    player.send(pygame.MOUSEWHEEL, precise_y=2.0)
    player.send(pygame.MULTIGESTURE, pinched=0.02)
    player.press("+", "q", "shift+left")
    camera = player.board.camera.target
    assert (camera.zoom > 1.7, camera.turn > 0, camera.centre.real < 0) == (True, True, True)
    player.press("w")
    assert player.board.camera.target == Camera(turn=camera.turn)
    player.press("r")
    assert player.board.camera.target == Camera()
    player.press("f")
    assert player.board.camera.target.centre == player.board.layout.point_of("e8")


def test_dragging_outside_the_disk_turns_it(player):
    frame = player.start("shift").board.viewport
    player.drag(frame.centre + frame.ring, frame.centre + frame.ring * (1 - 1j) * 0.8)
    assert player.board.camera.target.turn == pytest.approx(np.pi / 4, abs=0.01)


@pytest.mark.parametrize(("setting", "share"), [("full", 1), ("gentle", 0.5), ("off", 0)])
def test_recentring_setting(launch, setting, share):
    player = launch(recentring=setting, view="disk").start("shift")
    player.click("e7")
    whole = distance(0, player.board.layout.point_of("e7"))
    assert distance(0, player.board.camera.current.centre) == pytest.approx(share * whole)


def test_the_board_can_face_the_side_to_move(launch):
    player = launch(face_mover=True).start()
    player.play("e4")
    player.settle()
    assert player.board.spot("e8").centre.imag > player.board.spot("e1").centre.imag


def test_edges_are_geodesics(player):
    board = player.start("shift").board
    outlines = (board.shape.outlines - board.viewport.centre) / board.viewport.radius
    for a, middle, b in outlines[:, : SAMPLES + 1 : SAMPLES // 2]:
        assert distance(a, middle) + distance(middle, b) == pytest.approx(distance(a, b))


@pytest.mark.parametrize("rules", ["curvature", "curvature-classic"])
def test_a_click_in_the_morph_picks_the_tile_whose_colour_is_there(launch, rules):
    player = launch(theme="dark").start(fen="k7/8/8/8/8/8/8/7K w - - 0 1", rules=rules)
    theme, rng, checked = player.shell.style.theme, random.Random(2), 0
    area = player.board.rect
    player.press("g")
    for _ in range(24):
        player.app.frame(0.05)
        picture, shape = player.picture(), player.board.shape
        colours = tile_colours(shape.geometry, theme, Damage(), shape.look.muting)
        for _ in range(150):
            x, y = rng.randrange(area.left, area.right), rng.randrange(area.top, area.bottom)
            around = {
                picture.get_at((x + dx, y + dy))[:3] for dx in (-2, 0, 2) for dy in (-2, 0, 2)
            }
            if len(around) == 1 and (colour := around.pop()) in colours:
                assert colours[shape.index[player.board.tile_at(complex(x, y))]] == colour
                checked += 1
    assert checked > 800


def test_the_morph_reverses_from_where_it_is_and_keeps_the_selection(player):
    player.start().click("g1")
    player.press("g")
    player.wait(0.3)
    bend = player.board.shape.bend
    player.press("g")
    assert player.board.shape.bend == bend
    player.wait(0.1)
    assert 0 < player.board.shape.bend < bend
    player.settle()
    assert (player.board.shape.bend, player.board.scene.selected) == (0, "g1")


def test_input_never_waits_for_an_animation(player):
    player.start().play("e4 d5 exd5 shift Qz27")
    assert player.board.moving
    assert player.moves == "e2e4 d7d5 e4d5 shift d1z27"


def test_a_still_board_is_not_redrawn(player):
    player.start(MIDDLEGAME).hover("z0")
    assert not any(player.app.frame(0.05) for _ in range(20))
    assert not player.send(pygame.MOUSEMOTION, pos=player.where(player.board.viewport.centre + 3))


@pytest.mark.parametrize("view", ["atlas", "disk"])
def test_partial_frames_leave_the_same_picture_as_a_whole_one(launch, view):
    player = launch(view=view, confirmation="all").start(MIDDLEGAME)
    player.drag("c4", "d5")
    player.click("Move", "Shift", "d5")
    partial = pygame.image.tobytes(player.picture(), "RGB")
    player.shell.refresh()
    player.app.frame(0)
    assert pygame.image.tobytes(player.picture(), "RGB") == partial


def test_a_running_clock_is_drawn_when_its_reading_changes(launch, clock_time):
    player = launch((640, 480), reduced_motion=True).start(clock="5+0")
    before = player.pixels()
    clock_time.now += 2
    assert (player.app.frame(0), player.app.frame(0)) == (True, False)
    partial = player.pixels()
    player.shell.refresh()
    player.app.frame(0)
    assert player.pixels() == partial != before


def test_reduced_motion_jumps_to_the_end(launch):
    player = launch(reduced_motion=True).start()
    player.play("e4 shift")
    assert (player.board.shape.bend, player.board.effects) == (1, [])


def test_the_small_boards_show_a_hover_in_the_same_frame(launch):
    player = launch().start(MIDDLEGAME)

    def pictures():
        rects = (board.rect for board in player.screen.boards.small)
        return [pygame.image.tobytes(player.picture().subsurface(rect), "RGB") for rect in rects]

    before = pictures()
    player.hover("c4")
    shown = pictures()
    player.settle()
    assert shown == pictures()
    assert all(one != other for one, other in zip(before, shown, strict=True))
