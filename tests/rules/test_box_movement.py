import random
import sys

import pytest

from rules.orthodox.box_board import BoxBoard
from rules.orthodox.cells import BLACK, LETTERS, WHITE
from rules.orthodox.move_generator import AttackTable


@pytest.mark.parametrize("shape", [(8, 3, 3), (2, 8, 2), (4, 3, 3, 2), (3, 2, 2, 2, 2, 2)])
def test_attackers_are_those_whose_rays_reach_the_tile(shape):
    table, rng = BoxBoard(shape).generator.table, random.Random(1)
    movement, by_rays = table.movement, AttackTable(table.movement)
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
            assert table.attackers_in(cells, tile, colour) == origins
            assert sorted(by_rays.attackers_in(cells, tile, colour)) == origins


def test_a_large_board_makes_no_table_until_it_is_asked():
    board = BoxBoard((3, 3, 3, 3, 3, 4))
    before = sys.getallocatedblocks()
    movement = board.generator.movement
    assert len(movement.attacks[LETTERS["K"]][board.numbers["b2:2222"]]) == 3**6 - 1
    assert sys.getallocatedblocks() - before < 20_000
