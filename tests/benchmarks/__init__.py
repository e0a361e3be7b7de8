"""Speed, as ratios within one run. Run one with `python -m tests.benchmarks.NAME`."""

import os
import tempfile

from game.cli import prepare_process

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
prepare_process()
_home = tempfile.TemporaryDirectory()
os.environ["CWB_HOME"] = _home.name


def report(name, value, *, at_most=None, at_least=None):
    met = value <= at_most if at_least is None else value >= at_least
    target = f"at most {at_most}" if at_least is None else f"at least {at_least}"
    print(f"{name}: {value:.2f} (target {target}: {'met' if met else 'MISSED'})")
