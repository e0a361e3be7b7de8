"""Random input breaks nothing and leaves nothing behind. `tests/tools/soak.py` goes on for long."""

import gc
import random

import pytest

from game.screens.shell import Screen
from tests.monkey import WAYS_IN, Monkey

SEEDS = 2
EVENTS_A_VISIT = 8


def screens_alive(shell):
    gc.collect()
    return [each for each in gc.get_objects() if isinstance(each, Screen) and each.shell is shell]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_monkey(launch, tmp_path, seed):
    player = launch((700, 500), theme="dark")
    monkey = Monkey(player, random.Random(seed), tmp_path)
    for way_in in WAYS_IN[seed::SEEDS]:  # between them, the seeds take every one
        monkey.roam(way_in, EVENTS_A_VISIT)
    player.shell.writer.flush()
    assert screens_alive(player.shell) == player.shell.stack
