"""Random input breaks nothing and leaves nothing behind. `tests/tools/soak.py` goes on for long."""

import gc
import random
import sys
from functools import lru_cache
from itertools import pairwise

import pygame
import pytest

from game.screens.shell import Screen
from tests.monkey import WAYS_IN, Monkey

SEEDS = 2
EVENTS_A_VISIT = 8
LRU_CACHE = type(lru_cache(print))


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


def memory_in_use():
    """Python's count of its blocks, and the pictures, whose pixels are not among those."""
    caches = [each for each in gc.get_objects() if type(each) is LRU_CACHE]
    for cache in caches:
        if cache.__module__.startswith("game.") and cache.cache_parameters()["maxsize"]:
            cache.cache_clear()  # one that has a limit is no leak, however slowly it fills
    gc.collect()
    sys._clear_type_cache()  # as CPython does when it looks for leaks of its own
    blocks, pictures = sys.getallocatedblocks(), set()
    # The collector does not list a tuple or a dict that holds only plain values and pictures.
    held = gc.get_referents(*gc.get_objects())
    while held:
        pictures |= {id(each) for each in held if type(each) is pygame.Surface}
        plain = [each for each in held if type(each) in (tuple, dict) and not gc.is_tracked(each)]
        held = gc.get_referents(*plain)
    return blocks, len(pictures)


def play_a_game_and_leave(player):
    player.start("e4 d5").click("e4", "d5")
    player.play("shift")
    player.settle()
    player.press("]", "return", "]", "a", "t")
    player.settle()
    player.press("t", "f1", "escape", "escape", "escape")
    player.choose("Main menu")
    player.shell.writer.flush()


def test_doing_the_same_again_takes_no_more_memory(launch):
    player, used = launch((640, 480)), []
    for _ in range(4):
        play_a_game_and_leave(player)
        used.append(memory_in_use())
    # What is made once and kept stops growing. A leak grows in every round.
    blocks, pictures = ([b - a for a, b in pairwise(counts)] for counts in zip(*used, strict=True))
    assert min(blocks) < 20, blocks
    assert min(pictures) <= 0, pictures
