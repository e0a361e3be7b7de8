"""From pressing Continue to the game's first frame, among 5,000 saved games and among five."""

import os
import shutil
import time
from statistics import median

from game.match.storage import home
from tests.benchmarks import report
from tests.player import Player
from tests.vectors import DATA
from tests.waiting import until

FINISHED = (DATA / "games" / "collapse-1.pgn").read_text()
UNFINISHED = (DATA / "games" / "curvature-1.pgn").read_text()


def folder_of(count, others):
    """One old game to continue, and so many newer ones."""
    games = home() / f"{count}-{len(others)}" / "games"
    games.mkdir(parents=True)
    (games / "old.pgn").write_text(UNFINISHED)
    os.utime(games / "old.pgn", (1e9, 1e9))
    for number in range(count - 1):
        (games / f"{number}.pgn").write_text(others)
    os.utime(games, (1e9, 1e9))
    return games.parent


def seconds(folder):
    """Until Continue is shown, and from pressing it."""
    os.environ["CWB_HOME"], start = str(folder), time.perf_counter()
    player = Player()
    until(lambda: player.top.form.find("Continue"), meanwhile=lambda: player.app.frame(0))
    shown = time.perf_counter() - start
    player.tab_to("Continue")
    start = time.perf_counter()
    player.press("return")
    until(lambda: hasattr(player.top, "match"), meanwhile=lambda: player.app.frame(0))
    opened = time.perf_counter() - start
    player.close()
    return shown, opened


def main():
    for kind, others in (("finished", FINISHED), ("unfinished", UNFINISHED)):
        root, folders = home(), [folder_of(count, others) for count in (5, 5000)]
        first = [seconds(folder)[0] for folder in folders]
        runs = [[seconds(folder) for folder in folders] for _ in range(15)]
        (few_shown, few), (many_shown, many) = (
            map(median, zip(*each, strict=True)) for each in zip(*runs, strict=True)
        )
        print(f"{kind}: Continue shows after {many_shown:.2f} s, against {few_shown:.2f} s")
        print(f"{kind}: the first time, after {first[1]:.2f} s")
        report(f"{kind}: it opens in {many:.3f} s; against five games", many / few, at_most=1.05)
        os.environ["CWB_HOME"] = str(root)
        shutil.rmtree(folders[1])


if __name__ == "__main__":
    main()
