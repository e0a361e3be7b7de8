"""`cwb` in a small window that nobody sees, for `tests.machines` to drive by keys.

Its arguments are a home folder and then those of `cwb`. It reads a call from each line of its input
and prints the result. Only the pace of the frames is its own, so that many can share a processor.
"""

import json
import os
import select
import sys
import time

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "CWB_HOME": sys.argv[1]}
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from game import cli
from game.app import App
from game.screens.play.screen import PlayScreen
from tests.player import Player

FRAME_SECONDS = 0.25


class Window(Player):
    def __init__(self, app):
        self.app, self.shell, self.longest_frame = app, app.shell, 0
        self.shell.change(window=(640, 480), reduced_motion=True, sound=False, confirmation="none")

    def frame(self):
        began = time.monotonic()
        self.app.frame(FRAME_SECONDS)
        self.skip_introduction()
        self.longest_frame = max(self.longest_frame, time.monotonic() - began)

    def state(self):
        screen = self.screen
        state = {"words": self.words(), "notice": self.shell.notice, "slowest": self.longest_frame}
        state["controls"] = [each.key for each in self.top.form.controls()]
        state["processor"] = time.process_time()
        if isinstance(screen, PlayScreen):
            outcome = self.game.outcome()
            state |= {
                "moves": self.moves,
                "outcome": outcome and [outcome.winner, outcome.reason],
                "status": screen.match.link.status,
                "game": screen.match.tags["GameId"],
            }
        elif session := getattr(screen, "session", None):
            event = session.event
            state["names"] = [player.name for player in event.players]
            state["results"] = [each.result for each in event.pairings]
            state["pairings"] = [[each.id, each.white, each.black] for each in event.unfinished]
            if organiser := getattr(session, "organiser", None):
                boards = organiser.boards().items()
                state["wall"] = {
                    id: " ".join(map(str, link.agreed.game.moves))
                    for id, link in boards
                    if link.agreed
                }
        return state

    def listed(self):
        return [game.name for game in self.top._list.items]


def run(app):
    window = Window(app)
    print(json.dumps("running"), flush=True)
    while True:
        window.frame()
        if select.select([sys.stdin], [], [], FRAME_SECONDS)[0]:
            name, arguments, keywords = json.loads(sys.stdin.readline())
            answer = getattr(window, name)(*arguments, **keywords)
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    App.run = run
    sys.exit(cli.main(sys.argv[2:]))
