"""How long a log of 10,000 results takes, in milliseconds of the processor's time."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

from game.ratings.levels import LEVEL_RATINGS
from game.ratings.log import ResultLog
from game.ratings.results import Result, Rival
from game.storage.files import BackgroundWriter

RESULTS = 10_000


def result(number):
    verdict = Random(number).choice(["won", "lost", "drawn"])
    rival = Rival("level", "Computer 3", rating=LEVEL_RATINGS[3])
    return Result(f"{number:016x}", "curvature", rival, verdict)


@contextmanager
def timed(what):
    began = time.process_time()
    yield
    print(f"{what}: {1000 * (time.process_time() - began):.1f}")


def main(folder):
    writer = BackgroundWriter()
    log = ResultLog(folder, writer)
    writer.submit("wait", "wait", lambda: time.sleep(1))  # so that they are saved together
    for number in range(RESULTS):
        log.record(result(number))
    writer.flush()
    log = ResultLog(folder, writer)
    with timed("the first replay, in the background"):
        log.standing()
    with timed("asking again"):
        log.standing()
    with timed("one more result, saved and read back"):
        log.record(result(RESULTS))
        log.standing()
        writer.flush()
        log.standing()
    with timed("correcting the first result, in the background"):
        log.correct(result(0).id, "void")
        log.standing()
    writer.flush()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
