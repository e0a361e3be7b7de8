"""Where the arrow keys take the cursor: on the atlas, on the disk, and among destinations."""

import cmath
import math
from dataclasses import replace

import pytest

from game.board.arrow_keys import OPPOSITE
from game.board.cursor_movement import CursorMovement
from game.ui.commands import DIRECTIONS, Command
from tests.screens.playing import MIDDLEGAME
from tests.vectors import random_game


def reachable(start, steps):
    found = [start]
    for tile in found:
        found += set(steps(tile).values()) - set(found)
    return set(found)


def depth_first(start, steps):
    """Every tile, in an order that takes few keys to walk."""
    found, waiting = [], [start]
    while waiting:
        if (tile := waiting.pop()) not in found:
            found.append(tile)
            waiting += steps[tile].values()
    assert set(found) == set(steps)
    return found


@pytest.mark.parametrize("rules", ["curvature", "curvature-classic"])
@pytest.mark.parametrize("keys", ["", "x"])
def test_on_the_atlas_arrows_go_the_way_they_point_reach_every_tile_and_go_back(
    launch, rules, keys
):
    player = launch(reduced_motion=True).start("shift", rules=rules)
    player.press(*keys)
    spots, steps = player.board.shape.spots, CursorMovement(player.board).steps
    for tile in spots:
        assert reachable(tile, steps) == set(spots)
        for arrow, beyond in steps(tile).items():
            way = (spots[beyond].centre - spots[tile].centre) / DIRECTIONS[arrow]
            assert abs(cmath.phase(way)) < math.radians(72)
            cursor_movement = CursorMovement(player.board)
            assert cursor_movement.move(cursor_movement.move(tile, arrow), OPPOSITE[arrow]) == tile


def test_along_the_rim_the_arrows_step_across_the_gaps(player):
    player.start("shift e6").steer_to("c1")
    visited = []
    for _ in range(5):
        player.press("right")
        visited.append(player.selection.cursor)
    assert visited == ["z29", "z28", "d1", "z27", "e1"]


@pytest.mark.parametrize("keys", [(), ("x", "q")])
def test_on_the_disk_each_hint_holds_and_the_view_follows_to_every_tile(launch, keys):
    player = launch((640, 480), reduced_motion=True, view="disk").start("shift")
    player.press(*keys)
    board = player.board
    at_first = {
        tile: player.screen.boards.cursor_movement.steps(tile) for tile in board.shape.index
    }
    for tile in reversed(depth_first(player.selection.cursor, at_first)):  # ending where it began
        player.steer_to(tile)
        assert board.key_hints == at_first[tile]
        assert board.shape.spots[tile].size > 40
        for arrow, beyond in board.key_hints.items():
            edge = board.shape.geometry.neighbours[tile].index(beyond)
            way = board.shape.edge_middle(tile, edge) - board.shape.edge_middle(tile, edge - 2)
            assert (way / DIRECTIONS[arrow]).real > 0


def test_on_the_disk_a_hint_among_destinations_holds_while_the_board_glides(launch):
    player = launch(view="disk").start(MIDDLEGAME)
    player.steer_to("c4")
    player.press("return")
    for seconds in (0, 0.1, 0.1, 1):
        arrow, promised = next(iter(player.board.key_hints.items()))
        player.wait(seconds)
        player.press(arrow.name.lower())
        assert player.selection.cursor == promised


def test_the_centre_tiles_diagonal_edges_each_have_an_arrow(launch):
    steps = launch(view="disk").start("shift").screen.boards.cursor_movement.steps("z0")
    arrows = Command.UP, Command.RIGHT, Command.DOWN, Command.LEFT
    assert [steps[arrow] for arrow in arrows] == ["e5", "e4", "d4", "d5"]


def test_with_a_piece_selected_the_arrows_go_among_its_destinations(player):
    player.start().press("right", "right", "return", "up", "left", "return")
    assert player.moves == "g1f3"


@pytest.mark.parametrize(
    ("rules", "view"), [("curvature", "atlas"), ("curvature", "disk"), ("chess-4d", "atlas")]
)
def test_every_destination_can_be_reached(launch, rules, view):
    player = launch(view=view, reduced_motion=True)
    for game in list(random_game(rules, 3, plies=59))[4::9]:
        board = player.start(fen=game.fen(), rules=rules).board
        for origin in {move.origin for move in game.legal_moves()} - {""}:
            stops = {origin, *(move.target for move in game.legal_moves() if move.origin == origin)}
            board.scene = replace(board.scene, cursor_stops=(origin, *sorted(stops - {origin})))
            for tile in stops:
                assert reachable(tile, CursorMovement(board).steps) == stops


def test_each_side_finds_the_cursor_where_it_left_it(player):
    player.start().press("up", "return", "up", "return")
    assert player.selection.cursor == "e8"
    player.press("left", "down", "return", "down", "return")
    assert (player.moves, player.selection.cursor) == ("e2e3 d7d6", "e3")
    player.press("return", "up", "return")
    assert player.selection.cursor == "d6"


def test_among_destinations_an_arrow_leads_to_the_same_tile_whatever_came_before(launch):
    """Otherwise the way back could hide the only way to a destination."""
    player = launch((640, 480), reduced_motion=True).start(MIDDLEGAME)
    player.steer_to("c4")
    player.press("return")
    stops = player.board.scene.cursor_stops
    at_first = {tile: CursorMovement(player.board).steps(tile) for tile in stops}
    for tile in stops:
        player.steer_to(tile)
        assert player.screen.boards.cursor_movement.steps(tile) == at_first[tile]


def test_an_arrow_prefers_the_destination_along_the_line_that_leaves_that_way(player):
    player.start("e4 shift").steer_to("e1")
    player.press("return", "up")
    assert (player.selection.selected, player.selection.cursor) == ("e1", "e2")


@pytest.mark.parametrize(
    "start",
    [
        {"moves": "shift"},
        {"moves": "shift", "rules": "curvature-classic"},
        {"fen": "8/8/3k4/8/8/4K3/8/8 w - - 0 20 curved", "rules": "collapse"},
        {"rules": "standard"},
        {"rules": "frame-chess"},
        {"rules": "chess-3d"},
    ],
)
@pytest.mark.parametrize("keys", ["", "x"])
def test_an_arrow_that_is_held_ends_at_the_boards_edge(launch, start, keys):
    """From there the play screen takes the focus on to the panel."""
    player = launch(reduced_motion=True).start(**start)
    player.press(*keys)
    board, movement = player.board, CursorMovement(player.board)
    spots = {t: at for t, at in board.shape.spots.items() if t not in board.scene.damage.holes}
    for arrow in (Command.RIGHT, Command.DOWN):
        along = {tile: (spot.centre / DIRECTIONS[arrow]).real for tile, spot in spots.items()}
        for tile, spot in spots.items():
            if beyond := movement.steps(tile).get(arrow):
                assert along[beyond] > along[tile]
                assert along[tile] < max(along.values()) - spot.size / 4
            elif start.get("rules") != "chess-3d":  # whose levels do not fill their box
                assert along[tile] > max(along.values()) - 0.3 * board.viewport.outer
