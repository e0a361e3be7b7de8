"""The runs that are too long for CI: `pytest -s tests/tools/soak.py`.

They are run by pytest, whose fixtures keep the game silent and off the network.
"""

import os
import random
import sys
from pathlib import Path
from statistics import median

import pytest

from tests.monkey import WAYS_IN, Monkey
from tests.rules.test_conformance import replay
from tests.vectors import SHARED, needs_shared, records

ROUNDS, EVENTS_A_VISIT = 20, 60


def megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") >> 20


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_levels_off_under_the_monkey(launch, tmp_path):
    monkey, memory = Monkey(launch((700, 500), theme="dark"), random.Random(0), tmp_path), []
    for number in range(ROUNDS):
        for way_in in WAYS_IN:
            monkey.roam(way_in, EVENTS_A_VISIT)
        memory.append(megabytes())
        print(f"round {number + 1} of {ROUNDS}: {memory[-1]} MB", flush=True)
    quarter = ROUNDS // 4  # the first is when the caches fill
    assert median(memory[-quarter:]) < 1.1 * median(memory[quarter : 2 * quarter])


@needs_shared
@pytest.mark.parametrize("family", ["curvature", "chess-two", "dimensions"])
def test_all_the_vectors(family):
    for record in records(SHARED / "vectors", family):
        replay(record)
