"""Workers forked from a process that has done their imports, which are most of a short job's time.

The game itself spawns them, and so do the tests that run it in a process of its own.
"""

import multiprocessing
import os
from multiprocessing import context
from types import SimpleNamespace

_PRELOADED = ["game.computer.worker", "game.computer.turning_point", "rules.catalogue", __name__]


def _run_in(environment, target, *args):
    os.environ.update(environment)  # each test has a home of its own
    target(*args)


def _process(target, args, daemon):
    return context.ForkServerProcess(
        target=_run_in, args=(dict(os.environ), target, *args), daemon=daemon
    )


def use(monkeypatch):
    if "forkserver" in multiprocessing.get_all_start_methods():  # Windows has none
        multiprocessing.set_forkserver_preload(_PRELOADED)
        forking = SimpleNamespace(Pipe=multiprocessing.Pipe, Process=_process)
        stand_in = SimpleNamespace(get_context=lambda _: forking)
        monkeypatch.setattr("game.computer.worker.multiprocessing", stand_in)
