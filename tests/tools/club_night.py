"""An organiser and 16 players, each a real `cwb` on a machine of its own, through three rounds.

    python -m tests.tools.club_night [SEED]

Programs are killed, cables pulled and addresses changed. It fails if a move that both players have
seen is lost, or a result. It needs Linux and root. The link has its usual timeouts, and each step
may take minutes, so that a busy computer is only slow. A fault is never mended by hand.
"""

import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from game.library.game_files import records_in
from game.link.event.organiser import saved_events
from game.link.invite import Invite
from rules import Game, Outcome, RulesError
from rules.pgn.syntax import RESULTS
from tests.machines import Room

PLAYERS, TITLE = 16, "Club night"
PATIENCE, CUT_SECONDS = 240, 8  # a link is given up after five
BEGAN = time.monotonic()
done = Counter()


def say(words):
    print(f"{time.monotonic() - BEGAN:4.0f} s  {words}", flush=True)


class Computer:
    def __init__(self, room, number, name):
        self.name, self.number = name, number
        self.machine = room.machine(ascii_lowercase[number], f"10.9.0.{number + 1}/24")
        self.home, self.program = room.folder / name, None
        self.slowest = self.processor = self.spent = 0

    def __getattr__(self, name):
        return getattr(self.program, name)

    def start(self, *arguments):
        script = {"script": "window_program.py", "arguments": arguments}
        self.program = self.machine.run(folder=self.home, **script)

    def started(self):
        """What `cwb` has printed."""
        return "".join(iter(self._line, '"running"\n'))

    def _line(self):
        line = self.process.stdout.readline()
        assert line, f"{self.name} has ended"
        return line

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition(state := self.state()):
            assert time.monotonic() < deadline, f"{self.name} waited for {what}: {state}"
            time.sleep(0.4)
        self.slowest, self.processor = max(self.slowest, state["slowest"]), state["processor"]
        return state

    def shows(self, **wanted):
        return self.wait(lambda state: wanted.items() <= state.items(), wanted)

    def pick(self, *keys):
        for key in keys:
            self.wait(lambda state, key=key: key in state["controls"], key)
            self.choose(key)

    def kill(self):
        self.program.kill()
        self.spent, self.processor = self.spent + self.processor, 0
        done["kills"] += 1
        say(f"{self.name} is killed")

    def come_back(self):
        """With no code."""
        self.start()
        self.started()
        self.pick("Continue")
        say(f"{self.name} chooses Continue")

    def move(self):
        self.number += 20
        self.machine.move_to(f"10.9.0.{self.number + 1}/24")
        done["changes of address"] += 1
        say(f"{self.name} changes address")

    def cut(self):
        self.machine.plug("down")
        done["cuts"] += 1
        say(f"{self.name}'s cable is pulled")


def mating_line(rng):
    """Fool's mate, just after a shift, so that White cannot shift out of it."""
    while True:
        game = Game.start()
        try:
            for move in ("f2f3", "e7e5", "g2g4", "", "shift", "", "", "", "shift", "d8h4"):
                game = game.play(move or rng.choice(game.position.legal_moves()))
        except RulesError:
            continue
        if game.outcome():
            return game


def random_line(rng, outcome):
    game = Game.start()
    while len(game.moves) < 6:
        if not (after := game.play(rng.choice(game.position.legal_moves()))).outcome():
            game = after
    return game.with_outcome(outcome)


@dataclass
class Board:
    pairing: int
    white: Computer
    black: Computer
    plan: Game
    played: int = 0  # the moves that both have seen

    @property
    def players(self):
        return self.white, self.black

    @property
    def line(self):
        return [str(move) for move in self.plan.moves]

    @property
    def result(self):
        return RESULTS[self.plan.outcome().winner]

    def both_show(self, plies):
        for player in self.players:
            player.shows(moves=" ".join(self.line[:plies]), status="up")
        self.played = plies

    def type_move(self):
        self.players[self.played % 2].play(self.line[self.played])

    def end(self):
        outcome = self.plan.outcome()
        if outcome.reason == "resignation":
            (loser := self.players[outcome.winner == "white"]).press("escape")
            loser.pick("Resign", "Resign")
        elif outcome.reason == "agreement":
            self.white.press("escape")
            self.white.pick("Offer a draw")
            self.black.pick("Accept")
        for player in self.players:
            player.shows(outcome=[outcome.winner, outcome.reason], moves=" ".join(self.line))


def play_on(boards, plies=100):
    while due := [each for each in boards if each.played < min(plies, len(each.line))]:
        for board in due:
            board.type_move()
        for board in due:
            board.both_show(board.played + 1)


def finish(boards):
    play_on(boards)
    for board in boards:
        board.end()


class Night:
    def __init__(self, room, seed):
        self.rng, self.boards = random.Random(seed), []
        self.organiser = Computer(room, 0, "Organiser")
        self.players = [Computer(room, n, f"Player {n}") for n in range(1, PLAYERS + 1)]

    def gather(self):
        """Half find the event in the list, and half are given the invite."""
        self.organiser.start("event", "--title", TITLE, "--rounds", "3", "--clock", "60+5")
        invite = Invite.parse(self.organiser.started())
        for player in self.players:
            player.start(*(("join", str(invite)) if player.number % 2 else ()))
        for player in self.players:
            player.started()
            if not player.number % 2:
                player.pick("More", "Join a LAN game")
                player.wait(lambda _, player=player: player.listed() == [TITLE], "the list")
                player.press("return")
                player.tab_to("code")
                player.type(invite.code.lower())
                player.tab_to("name")
            player.type(player.name)
            player.press("return")
            player.wait(lambda state: "names" in state, "the lobby")
        self.organiser.shows(names=[player.name for player in self.players])
        say(f"{PLAYERS} players are in")

    def pair(self):
        self.organiser.pick("onward")
        pairings = self.organiser.wait(lambda state: state.get("pairings"), "pairings")["pairings"]
        endings = [("white", "resignation"), ("black", "resignation"), (None, "agreement"), None]
        boards = []
        for id, white, black in pairings:
            ending = self.rng.choice(endings)
            plan = random_line(self.rng, Outcome(*ending)) if ending else mating_line(self.rng)
            boards.append(Board(id, self.players[white - 1], self.players[black - 1], plan))
        for player in self.players:
            player.wait(lambda state: " against " in state["words"], "an opponent")
            player.pick(f"ready {self.players.index(player) + 1}")
        for board in boards:
            board.both_show(0)
        self.boards += boards
        say(f"round {len(self.boards) // len(boards)}: {len(boards)} games have begun")
        play_on(boards, 2)
        return boards

    def wall_shows(self, boards):
        wall = {str(each.pairing): " ".join(each.line[: each.played]) for each in boards}
        self.organiser.shows(wall=wall)

    def restart_organiser(self, *arguments):
        self.organiser.start("event", "--resume", *arguments)
        say(f"the organiser is back at {Invite.parse(self.organiser.started()).endpoint}")

    def all_agree(self, players):
        results = [board.result for board in self.boards]
        self.organiser.shows(results=results)
        for player in players:
            if "moves" in player.state():
                player.pick("Back to the event")
            player.shows(results=results)
        say(f"{len(players) + 1} screens have all {len(results)} results")

    def round_of_players_faults(self):
        boards = self.pair()
        killed = [boards[0].white, boards[1].black, *boards[2].players]
        cut = [boards[3].white, boards[4].black]
        for player in killed:
            player.kill()
        for player in cut:
            player.cut()
        for player in (boards[5].white, boards[6].black):
            player.move()
        for board in boards[3:7]:  # into a link that is dead, though nobody knows yet
            board.type_move()
        time.sleep(CUT_SECONDS)
        for board in boards[3:5]:
            board.black.shows(status="down")
        for player in cut:
            player.machine.plug("up")
        say("the cables are back")
        for board in boards[3:7]:
            board.both_show(3)
        say("the moves made during the cuts and the changes of address have arrived")
        for player in killed:
            player.come_back()
        for board in boards[:3]:
            board.both_show(2)
        self.wall_shows(boards)
        say("every game is linked and on the wall")
        finish(boards)
        self.all_agree(self.players)

    def round_without_the_organiser(self):
        boards = self.pair()
        self.organiser.kill()
        boards[0].white.kill()
        boards[0].white.move()
        boards[1].black.kill()
        for player in (boards[0].white, boards[1].black):
            player.come_back()
        for board in boards:
            board.both_show(2)
        say("every game is linked, with no organiser")
        finish(boards[:-1])
        decisive = next(board for board in boards[2:-1] if board.plan.outcome().winner)
        loser = decisive.players[decisive.plan.outcome().winner == "white"]
        loser.kill()  # and stays away, so that the winner's log has to be enough
        self.organiser.move()
        self.restart_organiser("--port", "9000")
        self.organiser.wait(lambda state: state["results"].count(None) == 1, "seven results")
        say("the organiser has the seven results that it missed")
        self.wall_shows(boards[-1:])
        finish(boards[-1:])
        loser.start()
        loser.started()
        loser.pick("More", "Events")
        loser.wait(lambda state: "New event" in state["controls"], "the list of events")
        loser.press("return")
        self.all_agree(self.players)

    def round_of_the_organisers_faults(self):
        boards = self.pair()
        self.organiser.cut()
        cut_at = time.monotonic()
        finish(boards[:3])
        time.sleep(max(0, cut_at + CUT_SECONDS - time.monotonic()))
        self.organiser.machine.plug("up")
        self.wall_shows(boards[3:])
        finish(boards[3:6])
        self.organiser.kill()  # just as those results come in
        finish(boards[6:])
        self.restart_organiser()
        self.all_agree(self.players)

    def check_the_files(self):
        ((_, event),) = saved_events(self.organiser.home / "events", say)
        assert event.is_over
        for board in self.boards:
            pairing = event.pairing(board.pairing)
            assert (pairing.result, list(pairing.log.moves)) == (board.result, board.line), pairing
            assert not pairing.is_decided
        for player in self.players:
            own = [board for board in self.boards if player in board.players]
            files = (path.read_text() for path in (player.home / "games").glob("*.pgn"))
            saved = {each.tags["GameId"]: each.game for text in files for each in records_in(text)}
            assert {id: (game.moves, game.outcome()) for id, game in saved.items()} == {
                event.game_id(each.pairing): (each.plan.moves, each.plan.outcome()) for each in own
            }, player.name
        for computer in (self.organiser, *self.players):
            assert not (log := computer.home / "errors.log").exists(), log.read_text()

    def report(self):
        computers = self.organiser, *self.players
        endings = Counter(board.plan.outcome().reason for board in self.boards)
        plies = sum(len(board.line) for board in self.boards)
        say(f"nothing was lost: {len(self.boards)} games, {plies} plies, {dict(endings)}")
        say(f"faults: {dict(done)}")
        processor = sum(each.spent + each.processor for each in computers)
        slowest = max(each.slowest for each in computers)
        say(f"{processor:.0f} s of processor time; the slowest frame took {slowest:.1f} s")


def main(seed=1):
    folder = Path(tempfile.mkdtemp())
    say(f"the home folders are in {folder}, which is kept if anything fails")
    with Room(folder) as room:
        night = Night(room, int(seed))
        night.gather()
        night.round_of_players_faults()
        night.round_without_the_organiser()
        night.round_of_the_organisers_faults()
        night.check_the_files()
        night.report()
    shutil.rmtree(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
