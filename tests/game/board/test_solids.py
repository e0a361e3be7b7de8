"""The sphere's globe and atlas, and the surfaces that the joined boards roll up into."""

import numpy as np
import pygame
import pytest

from game.board.camera import Camera
from game.board.layout.registry import layout_of, layouts_of
from game.board.lines import straight_on
from game.board.shape import SAMPLES
from game.board.small_boards import viewport_in
from game.ui.theme import THEMES
from rules import Game
from tests.screens.setting_up import set_up

JOINED = "cylinder", "torus", "mobius", "klein"
FLAT = "8/1pk5/2pp3R/8/3B4/5n2/1PKP4/8 w - - 0 1"
CURVED = f"{FLAT} curved"
VIEWPORT = viewport_in(pygame.Rect(0, 0, 600, 600), 0)


def board_of(world):
    return Game.start(world, CURVED).position.geometry


def off_centre(view, tile):
    """In radii."""
    return abs(view.shape.spots[tile].centre - view.viewport.centre) / view.viewport.radius


@pytest.fixture
def on_globe(launch):
    player = launch((640, 480), reduced_motion=True, view="globe", confirmation="none")
    return player.start(rules="sphere", fen=CURVED)


def test_the_sphere_is_played_on_its_atlas_and_one_key_swaps_in_the_globe(launch):
    player = launch((640, 480), reduced_motion=True, view="disk").start(rules="sphere", fen=CURVED)
    boards = player.screen.boards
    assert [view.layout.name for view in boards.views] == ["atlas", "globe", "grid"]
    for tile, spot in player.board.shape.spots.items():
        assert player.board.tile_at(spot.centre) == tile
        assert player.board.rect.collidepoint(spot.centre.real, spot.centre.imag)
    player.click("h6")
    assert off_centre(boards.small[0].view, "h6") < 0.01
    player.press("v")
    assert [view.layout.name for view in boards.views] == ["globe", "atlas", "grid"]


def test_no_line_is_cut_on_the_atlas():
    cube = board_of("sphere")
    shape = layout_of(cube).top_view(Camera(), VIEWPORT)
    for tile, around in cube.neighbours.items():
        for edge, other in enumerate(around):
            back = cube.neighbours[other].index(tile)
            ends = shape.arms[shape.index[tile], edge, -1], shape.arms[shape.index[other], back, -1]
            assert abs(ends[0] - ends[1]) < 0.01


@pytest.mark.parametrize("facing", [0, np.pi])
def test_each_arrow_crosses_an_edge_of_the_atlas_the_way_that_it_points(launch, facing):
    player = launch((640, 480), reduced_motion=True).start(rules="sphere", fen=CURVED)
    player.press(*["x"] * bool(facing))
    shape, steps = player.board.final_shape(), player.screen.boards.cursor_movement.steps
    ways = {"RIGHT": 1, "UP": -1j, "LEFT": -1, "DOWN": 1j}
    for tile, around in shape.geometry.neighbours.items():
        assert set(steps(tile).values()) == set(around)
        for arrow, other in steps(tile).items() if not tile.startswith("z") else ():
            leaving = (
                shape.arms[shape.index[tile], around.index(other), 1] - shape.spots[tile].centre
            )
            assert (leaving / ways[arrow.name]).real > 0


def test_a_held_arrow_goes_round_the_globe_along_one_line(on_globe):
    on_globe.press("right", "right", "up")
    start, visited = on_globe.selection.cursor, []
    for _ in range(16):
        on_globe.press("up")
        visited.append(on_globe.selection.cursor)
        assert off_centre(on_globe.board, visited[-1]) < 0.01
    cube = on_globe.board.layout.geometry
    assert visited == [*straight_on(cube, start, cube.neighbours[start].index(visited[0])), start]


def test_a_destination_behind_the_globe_has_a_badge_that_plays_the_move(on_globe):
    on_globe.click("h6")
    board = on_globe.board
    hidden = [tile for tile in board.scene.destinations if board.shape.spots[tile].size < 1]
    assert hidden
    assert board.badges.spots.keys() >= set(hidden)
    on_globe.click(hidden[0])
    assert on_globe.moves == f"h6{hidden[0]}"
    assert board.shape.spots[hidden[0]].size > 20


def test_the_last_move_and_the_kings_keep_badges_when_the_globe_is_dragged_away(on_globe):
    on_globe.play("d2d3")
    on_globe.settle()
    board = on_globe.board
    radius, before = board.viewport.radius, board.shape.spots["d3"].centre
    on_globe.drag("c3", board.shape.spots["c3"].centre + radius * 0.2)
    assert (board.shape.spots["d3"].centre - before).real == pytest.approx(radius * 0.2, rel=0.15)
    on_globe.drag("b3", board.shape.spots["b3"].centre + radius * 1.5)
    assert board.shape.spots["d3"].size < 1
    assert board.badges.spots.keys() >= {"d2", "d3", "c2"}
    assert on_globe.moves == "d2d3"


def test_a_saved_game_opens_with_its_last_move_in_front(launch):
    player = launch((640, 480), reduced_motion=True, view="globe")
    player.start("h6z15", rules="sphere", fen=CURVED)
    assert off_centre(player.board, "z15") < 0.3


def test_the_table_view_leaves_the_globe_round(on_globe):
    before = on_globe.board.shape.centres
    on_globe.press("t")
    assert on_globe.board.shape.centres == pytest.approx(before)


@pytest.mark.parametrize("world", JOINED)
def test_squares_that_are_joined_meet_on_the_surface_however_it_is_turned(world):
    grid = board_of(world)
    layout = layouts_of(grid)[0]
    for camera in (Camera(), layout.turned_to(Camera(facing=np.pi), ["g3"])):
        shape = layout.top_view(camera, VIEWPORT)
        middles = shape.outlines[:, SAMPLES // 2 :: SAMPLES]
        for tile, around in grid.neighbours.items():
            for edge, other in enumerate(around):
                if other:
                    ends = middles[shape.index[tile], edge], middles[shape.index[other], edge - 2]
                    assert abs(ends[0] - ends[1]) < 1.5


@pytest.mark.parametrize("world", JOINED)
def test_a_surface_can_turn_to_every_square(world):
    layout, camera = layouts_of(board_of(world))[0], Camera()
    for tile in layout.index:
        shape = layout.top_view(camera := layout.turned_to(camera, [tile]), VIEWPORT)
        assert shape.spots[tile].size > 25
        assert shape.tile_at(shape.spots[tile].centre + 1 + 1j) == tile
        assert (shape.sizes < 1).any()


def test_a_surface_turns_to_the_selection_and_to_a_move_and_takes_clicks(launch):
    player = launch((640, 480), reduced_motion=True).start(rules="torus", fen=CURVED)
    side = player.screen.boards.small[0]

    def pixel(tile):
        return side.view.shape.spots[tile].centre + complex(*side.rect.topleft)

    player.click("h6")
    front = pixel("h6")
    player.click(pixel("a6"))
    assert player.moves == "h6a6"
    assert pixel("a6") == pytest.approx(front)
    red, _, blue, _ = player.picture().get_at(player.where(pixel("h6") + 2j))
    assert red > blue  # the tint of the last move
    player.press("g", "v")
    assert [view.layout.name for view in player.screen.boards.views] == [
        "grid",
        "surface",
        "squares",
    ]


def test_a_shift_rolls_the_board_up_from_where_it_lies_and_out_into_the_grid(launch):
    player = launch((640, 480), theme="dark").start(rules="cylinder", fen=FLAT)
    board, flat = player.board, player.board.shape.centres
    player.play("shift")
    player.app.frame(0.001)
    assert board.shape.centres == pytest.approx(flat, abs=1)
    gaps = []
    while board.morphing:
        gaps.append(abs(board.shape.edge_middle("h4", 0) - board.shape.edge_middle("a4", 2)))
        if gaps[-1] < 3:
            assert player.picture().get_at(player.where(flat[24]))[:3] == THEMES["dark"].background
        player.app.frame(0.05)
    assert min(gaps) < 3
    assert board.layout.name == "squares"


def test_with_reduced_motion_nothing_rolls(launch):
    player = launch((640, 480), reduced_motion=True).start(rules="klein", fen=FLAT)
    player.play("shift")
    assert player.board.shape.is_curved
    assert not player.screen.boards.moving


def test_the_set_up_globe_follows_the_keys_and_keeps_still_under_the_pointer(launch):
    player = launch((640, 480), reduced_motion=True, view="globe", rules="sphere")
    set_up(player)
    editor = player.screen.editor
    player.press("g")
    before = player.board.shape.centres
    player.click("f5")
    assert "f5" in editor.draft.pieces()
    assert player.board.shape.centres == pytest.approx(before)
    player.press("right")
    assert off_centre(player.board, "g5") < 0.01


@pytest.mark.parametrize("world", JOINED)
@pytest.mark.parametrize("flips", [0, 1])
def test_a_surface_opens_facing_the_armies_and_shows_each_selected_piece(launch, world, flips):
    player = launch((640, 480), reduced_motion=True).start(rules=world)
    player.press(*["x"] * flips)
    view, pieces = player.screen.boards.small[0].view, player.game.position.pieces()
    least = view.viewport.radius / 14
    assert sum(view.shape.spots[tile].size > least for tile in pieces) >= 0.4 * len(pieces)
    for tile in list(pieces)[::5]:
        player.click(tile)
        assert view.shape.spots[tile].size > least
        player.press("escape")


def test_a_selected_piece_stands_out_on_the_thin_squares_of_the_strip(launch):
    player = launch((1000, 640), reduced_motion=True, theme="dark", aids="none")
    player.start(rules="mobius", fen="4k3/4p3/8/8/8/8/4P3/1R2K3 w").click("b1")
    side = player.screen.boards.small[0]
    around = pygame.Rect(0, 0, 40, 40)
    around.center = player.where(side.view.shape.spots["b1"].centre + complex(*side.rect.topleft))
    white = pygame.mask.from_threshold(player.picture().subsurface(around), "white", (12, 12, 12))
    assert white.count() > 30  # at the size of its square it would have 15
