"""In the table view, every destination can be seen and clicked from wherever the player looks."""

import math
import random
from collections import Counter

import numpy as np
import pygame
import pytest

import sprites
from game.board.camera import Pose
from game.board.render import marks
from tests.screens.playing import MIDDLEGAME
from tests.shapes import position_on

CROWDED = "r1b1k2r/ppq2ppp/2nbpn2/2ppQ3/2PP1B2/2NBPN2/PP3PPP/R3K2R w KQkq - 0 1"
BOARDS = {
    "flat": {"rules": "standard", "fen": CROWDED},
    "disk": {"moves": MIDDLEGAME},
    "atlas": {"moves": MIDDLEGAME},
    "ten": {"rules": "toad-fool", "moves": "e3e5 f8f6"},
    "3d": {"rules": "chess-3d", "fen": position_on((8, 8, 3), armies=2)},
    "4d": {"rules": "chess-4d", "fen": position_on((4, 4, 4, 3), armies=2)},
    "6d": {"rules": "chess-4d", "fen": position_on((4, 3, 2, 2, 2, 2))},
}
DYE = 0xFA0100  # and the destination's number


@pytest.fixture
def dyed(monkeypatch):
    """Paints each destination's mark a colour of its own. Gives the pixels that each one has."""
    painted, real_mark, real_draw = Counter(), sprites.mark, marks.draw_destination

    def draw(canvas, tile):
        def mark(*arguments, **more):
            mask = pygame.mask.from_surface(real_mark(*arguments, **more))
            painted[tile] = max(painted[tile], mask.count())
            colour = pygame.Color(f"#{DYE + list(canvas.scene.destinations).index(tile):06x}")
            return mask.to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))

        with monkeypatch.context() as patch:
            patch.setattr(sprites, "mark", mark)
            real_draw(canvas, tile)

    monkeypatch.setattr(marks, "draw_destination", draw)
    return painted


def look_from(player, pitch, orbit):
    player.board.pose.to(Pose(1, math.radians(pitch), math.radians(orbit)), 0)
    player.board.finish()


def select(player, tile):
    player.selection.select(tile)
    player.screen.refresh()


@pytest.mark.parametrize("name", BOARDS)
def test_each_destination_shows_and_a_click_on_its_mark_picks_it(launch, dyed, name):
    player, rng = launch((800, 600), reduced_motion=True, view=name), random.Random(name)
    player.start(**BOARDS[name]).press("t")
    board, picture = player.board, pygame.Surface((800, 600), 0, 32)
    origins = Counter(move.origin for move in player.game.legal_moves() if move.origin)
    pitches = (10, 75, *(rng.uniform(10, 75) for _ in range(2)))
    for number, pitch in enumerate(pitches):
        select(player, origins.most_common(3)[number // 2 % 3][0])
        look_from(player, pitch, rng.uniform(-180, 180))
        dyed.clear()
        board.draw(picture, player.shell.style.theme, (0, 0, 0))
        pixels = pygame.surfarray.array2d(picture) & 0xFFFFFF
        places = np.argwhere(pixels >> 8 == DYE >> 8)
        owners = pixels[*places.T] - DYE
        for owner, tile in enumerate(board.scene.destinations):
            x, y = player.where(tile)
            assert board.rect.collidepoint(x, y)
            assert board.tile_at(complex(x, y)) == tile
            if tile not in board.badges.spots:
                shown = places[owners == owner].tolist()
                assert len(shown) >= max(12, dyed[tile] / 2), (tile, pitch)
                clicks = rng.sample(shown, 9)  # a rim may cross the middle of another mark
                assert sum(board.tile_at(complex(*at)) == tile for at in clicks) >= 6, (tile, pitch)


def test_a_piece_in_front_of_a_destination_fades_and_the_click_goes_past_it(player):
    player.start("e4 e5", rules="standard").press("t")
    look_from(player, 72, 0)
    behind_the_king = player.where("e2")
    assert player.board.tile_at(complex(*behind_the_king)) == "e1"
    select(player, "g1")
    assert player.board.table.in_the_way >= {"e1"}
    player.click(behind_the_king)
    assert player.moves == "e2e4 e7e5 g1e2"


def test_marks_that_would_coincide_move_apart(player):
    player.start(fen="8/8/8/8/8/8/8/K7|8/8/8/3Q4/8/8/8/8|6k1/8/8/8/8/8/8/8 w", rules="chess-3d")
    player.press("t")
    select(player, "d5:2")
    look_from(player, 10, 0)
    moved = [tile for tile, mark in player.board.table.marks.items() if mark.aside]
    player.click(moved[0])
    assert player.moves == f"d5:2{moved[0]}"


def test_a_level_that_lies_over_a_destination_is_translucent(player):
    player.start("e2:1e4:1", rules="chess-3d").press("t")
    player.selection.cursor = "d8:3"
    look_from(player, 25, 0)
    player.screen.refresh()
    assert not any(level.translucent for level in player.board.stack)
    select(player, "d8:3")
    assert [level.translucent for level in player.board.stack] == [False, True, True]
