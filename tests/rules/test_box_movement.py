import random
import sys

import pytest

from rules.orthodox.box_board import BoxBoard
from rules.orthodox.cells import BLACK, LETTERS, WHITE
from rules.orthodox.movement import Movement


@pytest.mark.parametrize("shape", [(8, 3, 3), (2, 8, 2), (4, 3, 3, 2), (3, 2, 2, 2, 2, 2)])
def test_attackers_are_those_whose_rays_reach_the_tile(shape):
    movement, rng = BoxBoard(shape).make_movement({}, 1), random.Random(1)
    tiles = range(len(movement.names))
    for share in (0.1, 0.4, 0.9):
        cells = bytes(rng.choice([*LETTERS.values()]) * (rng.random() < share) for _ in tiles)
        reached = {(tile, colour): [] for tile in tiles for colour in (WHITE, BLACK)}
        for origin, cell in enumerate(cells):
            for ray in movement.attacks[cell][origin] if cell else ():
                for stop in ray:
                    reached[stop.tile, cell & BLACK].append(origin)
                    if cells[stop.tile]:
                        break
        for (tile, colour), origins in reached.items():
            assert list(movement.attackers(cells, tile, colour)) == origins
            # The same, from the tables of leapers and slides.
            assert sorted(Movement.attackers(movement, cells, tile, colour)) == origins


def test_a_large_board_makes_no_table_until_it_is_asked():
    board = BoxBoard((3, 3, 3, 3, 3, 4))
    before = sys.getallocatedblocks()
    movement = board.make_movement({}, 1)
    assert len(movement.attacks[LETTERS["K"]][board.numbers["b2:2222"]]) == 3**6 - 1
    assert sys.getallocatedblocks() - before < 20_000
