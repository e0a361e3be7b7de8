"""One computer's end of a LAN game, with no window, for `tests.machines` to drive.

It reads a call from each line of its input, and prints the result. It runs on this version's code
or on that of a release, whichever is on its path.
"""

import json
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from game.link import discovery, host, peer
from game.link.guest import Guest, guest_seat
from game.link.invite import Invite
from game.link.messages import Terms
from game.link.seat import Seat, load_seat
from rules import Game

CODE, WATCH_CODE = "ACD346", "WXY346"


class Program:
    def __init__(self, folder):
        self.folder, self.peer, self.finder = folder, None, None
        self.timings = self.brisk_timings()

    def host(self, bind="", announce=True, code=CODE, **more):
        terms = Terms("curvature", Game.start().fen(), "white", (300, 3))
        where = {"address": bind, "port": 0, "announce": announce}
        seat = Seat(role="host", name="Host", code=code, terms=terms, **where, **more)
        self.begin(host.Host(seat, self.folder, self.timings))
        return self.invites()

    def invites(self):
        return list(map(str, self.peer.invites))

    def join(self, invite, *more):
        seat = guest_seat(self.folder, Invite.parse(invite), "Guest")
        self.begin(Guest(seat, self.folder, self.timings, *more))

    def begin(self, link):
        self.peer = link
        link.start()

    def leave(self):
        self.peer.close()
        self.peer.wait_closed()

    def resume(self):
        seat = load_seat(max(self.folder.glob("*.json"), key=lambda path: path.stat().st_mtime))
        self.begin((host.Host if seat.role == "host" else Guest)(seat, self.folder, self.timings))

    @staticmethod
    def about(agreed):
        outcome = agreed and agreed.game.outcome()
        return {
            "moves": agreed and " ".join(map(str, agreed.game.moves)),
            "outcome": outcome and [outcome.winner, outcome.reason],
            "offer": agreed and agreed.offer and agreed.offer.what,
            "round": agreed and agreed.round,
        }


class Current(Program):
    def brisk_timings(self):
        return peer.Timings(heartbeat=0.1, timeout=1.5, retry=0.1, claim=0.3)

    def send(self, kind, text=""):
        self.peer.send(kind, text, self.peer.link.agreed)

    def state(self):
        link = self.peer.link
        return self.about(link.agreed) | {
            "status": link.status,
            "problem": link.problem,
            "times": link.times,
            "running": link.running,
            "left": link.left,
            "watchers": link.watchers,
            "may_claim": link.claim_at is not None and link.claim_at <= time.monotonic(),
            "disputed": bool(link.agreed and link.agreed.is_disputed),
        }

    def network_problem(self):
        return self.peer.network_problem

    def games(self):
        self.finder = self.finder or discovery.GameFinder([discovery.WAITING, discovery.SEATED])
        return [game._asdict() for game in self.finder.games]

    def join_found(self):
        first, *others = self.finder.games[0].endpoints
        self.join(str(Invite(*first, CODE)), others)

    def watch_found(self):
        from game.link.watcher import Watcher

        self.begin(Watcher(self.finder.games[0].endpoints, WATCH_CODE, self.timings))

    def redirect(self, invite):
        self.peer.redirect(Invite.parse(invite).endpoint)


class Clubber(Current):
    """An event's organiser, or one of its players."""

    def organise(self, bind):
        from game.event.event import Event
        from game.event.records import Plan
        from game.link.event.organiser import Organiser

        event = Event.new(Plan("Friday", rules="standard"))
        self.begin(Organiser.create(event, self.folder, bind, 0, timings=self.timings))
        return self.peer.code

    def organise_again(self, bind):
        from game.link.event.organiser import Organiser

        (path,) = self.folder.glob("*.json")
        self.begin(Organiser.reopen(path, bind, 0, timings=self.timings))

    def pair(self, *pairs):
        self.peer.change(lambda event: event.with_round(pairs))

    def games(self):
        self.finder = self.finder or discovery.GameFinder([discovery.EVENT])
        return super().games()

    def enter_found(self, code, name):
        from game.link.event.participant import Participant, new_entry

        found = self.finder.games[0].endpoints
        self.begin(Participant.join(self.folder, found, code, new_entry(name), self.timings))
        self.finder.close()

    def ready(self):
        self.peer.set_ready(*self.peer.view.players, True)

    def send(self, kind, text=""):
        seat = self.peer.view.game.first_peer
        seat.send(kind, text, seat.link.agreed)

    def state(self):
        view = self.peer.view
        seat = (game := getattr(view, "game", None)) and game.first_peer
        return self.about(seat and seat.link.agreed) | {
            "status": getattr(view, "status", None),
            "listens": seat and seat.seat.address,
            "results": view.event and [each.result for each in view.event.pairings],
        }


class First(Program):
    """Version 0.1.0."""

    def brisk_timings(self):
        return peer.Pace(0.1, 1.5, 0.1)

    def state(self):
        return {"status": self.peer.view.status, "problem": self.peer.view.trouble}


if __name__ == "__main__":
    kind = Clubber if "--event" in sys.argv else First if find_spec("game.link.ledger") else Current
    program = kind(Path(sys.argv[1]))
    for line in sys.stdin:
        name, arguments, keywords = json.loads(line)
        print(json.dumps(getattr(program, name)(*arguments, **keywords)), flush=True)
