"""Random moves, undos, edits, endings, leavings and reopenings, in every kind of game.

After each step the file on disk, read back, equals the tree in memory, and nothing that was saved
has gone unless the player deleted it. `CWB_SEEDS=200` runs so many seeds of each kind.
"""

import os
import random
from contextlib import ExitStack, suppress

import pygame
import pytest

from game.library import saved_games
from game.link.invite import Invite
from game.match.events import AgreeDraw, Resign
from game.screens.lan.joining import JoinGame
from game.screens.library.saved_games import continue_game, open_saved
from game.screens.play.screen import PlayScreen
from game.screens.training.ladder import play_against
from game.training.ladder import LADDER
from game.ui.commands import Command
from rules import RulesError, read_pgn, write_tree
from rules.notes import Arrow
from rules.position import SIDES
from tests.lan import CODE, LOOPBACK, WATCH_CODE, Table
from tests.trees import random_tree
from tests.waiting import until

SEEDS = range(int(os.environ.get("CWB_SEEDS", "2")))
STEPS = 70


def line_to(node):
    return tuple(str(each.move) for each in node.path()[1:])


def contents(tree):
    """Every move and note, each with the line that leads to it."""
    found = set()
    for node in tree.root.walk():
        line = line_to(node)
        notes = {"comment": filter(None, [node.comment]), "nag": node.nags, "arrow": node.arrows}
        found |= {(line, "move", None)} if line else set()
        found |= {(line, kind, note) for kind, each in notes.items() for note in each}
    return found


def whole(tree):
    """The order of the lines, the clocks and the ending too."""
    nodes = [(line_to(node), node.clock) for node in tree.root.walk()]
    return nodes, contents(tree), line_to(tree.end), tree.game.outcome()


def nothing(_):
    return False


class Session:
    """One game at the window. A step returns a test for what it may delete, if anything."""

    def __init__(self, player, seed):
        self.player, self.shell, self.rng = player, player.shell, random.Random(seed)
        self.saved, self.endings, self.read = set(), set(), {}
        self.deleted = set()  # by the player, though a finished game's file may still have it
        self.has_acted = False  # a game that has only been opened needs no file

    @property
    def match(self):
        return self.player.screen.match

    @property
    def tree(self):
        return self.match.history.tree

    def run(self):
        self.begin()
        self.check(nothing)
        steps = self.steps()
        for number in range(STEPS):
            (step,) = self.rng.choices(list(steps), list(steps.values()))
            print(number, step.__name__)  # which pytest shows after a failure
            before, may_delete = whole(self.tree), None
            with suppress(RulesError):
                may_delete = step()
            self.has_acted |= whole(self.tree) != before
            self.check(may_delete or nothing)

    def files(self):
        """Each with its tree."""
        self.shell.writer.flush()
        assert not self.shell.writer.warnings
        files = [saved_games.load(path) for path in saved_games.saved_paths(self.shell.games)]
        for saved in files:
            if (key := (saved.path, saved.fingerprint)) not in self.read:
                reading = saved.records[0].read()
                assert (reading.problem, reading.notices) == (None, ())
                self.read[key] = reading.tree
        return [(saved, self.read[saved.path, saved.fingerprint]) for saved in files]

    def own_file(self):
        in_memory = whole(self.tree)
        same = [saved for saved, tree in self.files() if whole(tree) == in_memory]
        assert same, write_tree(self.tree) + "".join(f.path.read_text() for f, _ in self.files())
        return same[0]

    def check(self, may_delete):
        if self.match.game.outcome():
            self.endings.add((line_to(self.tree.end), self.match.game.outcome()))
        if not self.has_acted:
            return
        self.own_file()
        files = self.files()
        assert self.endings <= {(line_to(tree.end), tree.game.outcome()) for _, tree in files}
        now = {(self.game_in(saved), each) for saved, tree in files for each in contents(tree)}
        deleted = self.deleted | {each for _, each in self.saved if may_delete(each)}
        assert [each for _, each in self.saved - now if each not in deleted] == []
        self.saved, self.deleted = now, deleted - contents(self.tree)

    def game_in(self, saved):
        """Which game a file is of. Here, each is the same game or a copy of it."""

    def opened(self):
        self.player.until(lambda: isinstance(self.player.screen, PlayScreen))

    def steps(self):
        """With how often each is taken."""
        edits = self.variation, self.comment, self.arrow, self.delete, self.undo_edit
        others = {self.move: 8, self.undo: 3, self.end: 1, self.reopen: 3, self.redo_edit: 1}
        return others | dict.fromkeys(edits, 2)

    # Edits

    def browse(self):
        """The ends of the main line are where a file is hardest to get right."""
        line, nodes = self.tree.line, list(self.tree.root.walk())
        node = self.rng.choice(self.rng.choice([nodes, nodes, line[-2:], line[:1] + line[-1:]]))
        self.match.browse(node)
        return node

    def pick(self, node):
        """Mostly from a few, so that lines meet again."""
        known = [child.move for child in node.children]
        legal = sorted(node.position.legal_moves(), key=str)
        if not legal or node.position.outcome(1):
            raise RulesError("The game is over.")
        return self.rng.choice(self.rng.choice([known or legal, legal[:3], legal]))

    def variation(self):
        self.browse()
        for _ in range(self.rng.randint(1, 3)):
            if self.player.selection.branching:
                self.player.selection.act(self.pick(self.match.history.cursor))

    def comment(self):
        node, words = self.browse(), self.rng.choice(["", f"Note {self.rng.randrange(999)}"])
        self.match.editor.annotate(node, words, self.rng.choice([(), (1,), (4, 14)]), "")
        return lambda lost: lost[0] == line_to(node) and lost[1] in ("comment", "nag")

    def arrow(self):
        node, arrow = self.browse(), Arrow("a1", self.rng.choice(["a1", "b2", "c3"]))
        self.match.editor.toggle_arrow(arrow)
        return lambda lost: lost == (line_to(node), "arrow", arrow)

    def delete(self):
        line = line_to(self.browse())
        self.match.editor.delete()
        return lambda lost: lost[0][: len(line)] == line

    def undo_edit(self):
        return self.match.editor.can_undo and self.deleting(self.match.editor.undo)

    def redo_edit(self):
        return self.match.editor.can_redo and self.deleting(self.match.editor.redo)

    def deleting(self, edit):
        before = contents(self.tree)
        edit()
        return (before - contents(self.tree)).__contains__

    def taken_back(self):
        """An undo deletes bare moves of the main line, and nothing else."""
        moves = {(line_to(node), "move", None) for node in self.tree.line}
        return lambda lost: lost in moves and lost[0] not in map(line_to, self.tree.line)


class Local(Session):
    def begin(self):
        rules = self.rng.choice(["curvature", "standard", "three-check", "collapse", "chess-two"])
        self.player.start(rules=rules, clock=self.rng.choice([None, "60+3"]))

    def steps(self):
        return super().steps() | {self.redo: 2, self.play_on: 2, self.promote: 2}

    def move(self):
        self.match.act(self.pick(self.tree.end))

    def undo(self):
        may_delete = self.taken_back()
        self.player.screen.mode.commands[Command.UNDO]()
        return may_delete

    def redo(self):
        self.player.screen.mode.commands[Command.REDO]()

    def end(self):
        self.match.act(self.rng.choice([AgreeDraw(), *map(Resign, SIDES)]))

    def play_on(self):
        self.browse()
        self.match.editor.play_on()

    def promote(self):
        self.browse()
        self.match.editor.promote()

    def reopen(self):
        if not self.has_acted:
            return
        left, is_over, saved = whole(self.tree), self.match.game.outcome(), self.own_file()
        self.shell.go_to(None)
        if is_over or self.rng.random() < 0.5:
            saved = next(each for each, tree in self.files() if whole(tree) == left)
            open_saved(self.shell, saved)
        else:
            self.resume()
        self.opened()
        assert whole(self.tree) == left

    def resume(self):
        continue_game(self.shell)


class Pasted(Local):
    def begin(self):
        tree = random_tree(self.rng.choice(["standard", "curvature"]), self.rng.random(), moves=8)
        text = self.rng.choice(["1. e4 e5 2. Nf3 1-0", write_tree(tree), write_tree(tree)])
        pygame.scrap.put_text(text)
        self.player.press("ctrl+v")
        self.opened()
        assert whole(self.tree) == whole(next(read_pgn(text)).tree())


class Ladder(Local):
    """The test moves for the computer too, so that a seed is always the same game."""

    def begin(self):
        self.resume()
        self.opened()

    def check(self, may_delete):
        super().check(may_delete)
        if self.match.game.turn == "black" and not self.match.game.outcome():
            self.move()
            super().check(nothing)

    def resume(self):
        play_against(self.shell, LADDER[0])


class Linked(Session):
    """The window joins a table by its code, and bare peers have the other seats."""

    code: str

    def begin(self):
        self.has_acted = True
        self.join()

    def game_in(self, saved):
        return saved.stem

    def join(self):
        invite = Invite(LOOPBACK, self.table.host.seat.port, self.code)
        self.shell.open(dialog := JoinGame(self.shell, invite))
        dialog.join()
        self.caught_up()

    def caught_up(self):
        def is_level():
            link = getattr(getattr(self.player.screen, "match", None), "link", None)
            events = len(self.table.host.seat.log)
            if not link or link.status != "up" or link.agreed.events != events:
                return False
            return not self.match.is_superseded and (link.delivered or not self.match.local_sides)

        until(is_level, meanwhile=lambda: self.player.wait(0.05), every=0.002)

    def check(self, may_delete):
        super().check(may_delete)
        stems = [saved.stem for saved, _ in self.files() if saved.stem]
        assert len(stems) == len(set(stems)) == self.agreed.round + 1

    @property
    def agreed(self):
        return self.table.host.link.agreed

    def send(self, role, kind, text=""):
        logged = self.agreed.events
        self.peer(role).send(kind, text, self.agreed)
        until(lambda: self.agreed.events > logged and self.peer("guest").link.agreed == self.agreed)

    def mover(self):
        if self.agreed.game.outcome():
            raise RulesError("The game is over.")
        return "host" if self.agreed.side("host") == self.agreed.game.turn else "guest"

    def agree(self, what, asker):
        self.send(asker, "offer", what)
        self.send("guest" if asker == "host" else "host", "accept", what)

    def move(self):
        self.send(self.mover(), "move", str(self.pick(self.tree.end)))
        self.caught_up()

    def undo(self):
        if self.mover() and len(self.agreed.game.moves) >= 2:
            may_delete = self.taken_back()
            self.agree("take-back", self.rng.choice(["host", "guest"]))
            self.caught_up()
            return may_delete
        return None

    def end(self):
        """Or, once it has ended, play again."""
        if self.agreed.game.outcome():
            self.agree("rematch", "host")
        elif self.rng.random() < 0.5:
            self.agree("draw", "guest")
        else:
            self.send(self.rng.choice(["host", "guest"]), "resign")
        self.caught_up()

    def steps(self):
        return super().steps() | {self.end: 2}

    def reopen(self):
        left, saved = contents(self.tree), self.own_file()
        self.shell.go_to(None)
        self.shell.writer.flush()
        if self.agreed.game.outcome() and self.rng.random() < 0.5:
            open_saved(self.shell, saved)  # as a game of this computer's
            self.opened()
            assert contents(self.tree) == left
            may_delete = self.arrow()
            self.check(may_delete)
            left, saved = contents(self.tree), self.own_file()
            self.shell.go_to(None)
        number = self.agreed.round
        self.come_back(saved)
        assert self.agreed.round > number or left <= contents(self.tree)

    def random_move(self):
        return str(self.rng.choice(sorted(self.agreed.game.legal_moves(), key=str)))


class Lan(Linked):
    code = CODE

    def peer(self, role):
        return self.table.host if role == "host" else self.match.peer

    def come_back(self, saved):
        is_over = self.agreed.game.outcome()
        if not is_over and self.mover() == "host" and self.rng.random() < 0.5:
            self.table.do("host", "move", self.random_move())
        way = "code" if is_over else self.rng.choice(["code", "list", "continue"])
        if way == "code":
            self.join()
        elif way == "list":
            open_saved(self.shell, saved)
        else:
            continue_game(self.shell)
        self.caught_up()


class Watched(Linked):
    code = WATCH_CODE

    def begin(self):
        self.table.call()
        super().begin()

    def peer(self, role):
        return self.table.peers[role]

    def check(self, may_delete):
        super().check(may_delete)
        files = self.files()
        assert all(saved.stem for saved, tree in files if "Host" in tree.tags.values())
        assert not any(saved.stem for saved in saved_games.unfinished(self.shell.games))
        games = [each.game for each in (*self.agreed.finished, self.agreed)]
        watched = sorted((int(f.stem.split("-")[2]), tree.game) for f, tree in files if f.stem)
        assert [game for _, game in watched] == games

    def come_back(self, saved):
        if self.rng.random() < 0.4:  # a move or an undo of the watcher's own
            open_saved(self.shell, saved)
            self.opened()
            if self.match.game.moves and self.rng.random() < 0.5:
                self.player.screen.mode.commands[Command.UNDO]()
            elif not self.match.game.outcome():
                self.match.act(self.pick(self.tree.end))
            self.check(nothing)
            self.shell.go_to(None)
        meanwhile = self.rng.choice(["nothing", "move", "take-back", "rematch"])
        is_over = self.agreed.game.outcome()
        if meanwhile == "move" and not is_over:
            self.send(self.mover(), "move", self.random_move())
        elif meanwhile == "take-back" and not is_over and len(self.agreed.game.moves) >= 2:
            self.agree("take-back", "host")
        elif meanwhile == "rematch":
            if not is_over:
                self.send("guest", "resign")
            self.agree("rematch", "guest")
        self.join()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", [Local, Ladder, Pasted, Lan, Watched])
def test_the_file_is_the_tree_and_nothing_saved_goes(launch, tmp_path, kind, seed):
    session = kind(launch((640, 480), reduced_motion=True), seed)
    with ExitStack() as stack:
        if isinstance(session, Linked):
            clock = session.rng.choice([None, (3600, 3)])
            session.table = stack.enter_context(Table(tmp_path, clock=clock, watchers=True))
        session.run()
    assert session.saved
