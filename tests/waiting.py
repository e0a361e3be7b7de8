"""Waiting on another thread or process."""

import time


def until(condition, *, meanwhile=lambda: None, seconds=30, every=0.002):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(every)
    return result
