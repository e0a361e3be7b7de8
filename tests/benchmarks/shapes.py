"""The longest frame on the largest boards, through every way in and every kind of action.

Each case runs in a new process, so the cost of filling the caches stays in. Name cases to run only
those, as in `python -m tests.benchmarks.shapes 8x8x4x4`.
"""

import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import Mock, patch

import pygame

from game.cli import window_commands
from game.cli.arguments import parse
from game.link.link_thread import Timings
from game.screens.dialogs.progress import ProgressDialog
from game.screens.lan.playing import go_to_board
from rules.orthodox.box_board import box_board
from tests.benchmarks import report
from tests.lan import Table
from tests.player import Player
from tests.shapes import position_on

CASES = {  # a shape, and how many armies of 16 each side has
    "3x3x3x3x3x4": ((3, 3, 3, 3, 3, 4), 1),  # the most directions
    "4x4x4x4x2x2": ((4, 4, 4, 4, 2, 2), 1),
    "8x8x4x4": ((8, 8, 4, 4), 1),  # the longest slides
    "2x2x4x4x4x4": ((2, 2, 4, 4, 4, 4), 1),  # the most slices
    "crowded": ((3, 3, 3, 3, 3, 4), 8),
}


class Tour:
    """Plays as a person would, and keeps each step's longest frame by the clock and by CPU time."""

    def __init__(self, fen, folder):
        self.fen, self.folder, self.step = fen, Path(folder), ""
        self.player = Player((1280, 800), theme="dark")
        self.player.click("New game", "3D chess", "Variants", "4D chess", "Position", "fen")
        self.longest = defaultdict(lambda: (0, 0))
        self.player.app.frame = partial(self.timed, self.player.app.frame)

    def timed(self, action, *arguments):
        wall, cpu = time.perf_counter(), time.thread_time()
        result = action(*arguments)
        self.record(time.perf_counter() - wall, time.thread_time() - cpu)
        return result

    def record(self, *seconds):
        self.longest[self.step] = tuple(map(max, self.longest[self.step], seconds))

    def begin(self, step, *, cold=False):
        """`cold` forgets the board, as if the program had not met this shape."""
        self.settle()
        self.step = step
        if cold:
            box_board.cache_clear()

    def press(self, *keys):
        for key in keys:
            self.player.press(key)
            self.settle()

    def settle(self):
        """Threats can take longer than is worth waiting for, and their frames are all alike."""
        player = self.player
        for _ in range(16):
            while isinstance(player.top, ProgressDialog):
                time.sleep(1 / 60)
                player.app.frame(1 / 60)
            if not player.app.frame(0.05) and not isinstance(player.top, ProgressDialog):
                return

    def run(self):
        self.set_up()
        self.select_and_move("")
        self.change_the_view()
        self.select_and_move(" at the table")
        self.come_back()
        self.play_others()
        self.player.close()

    def set_up(self):
        player = self.player
        self.begin("New game's preview", cold=True)
        player.type(self.fen)
        self.press("backspace")
        player.type("1")
        self.begin("the set-up board")
        player.click("Set-up board")
        player.tab_to("Files")
        self.press("left", "ctrl+z", "escape", "right", "return", "ctrl+z")
        player.click("Clear")
        self.press("ctrl+z", "escape", "escape")
        self.begin("starting")
        player.click("Start", settle=False)
        self.settle()

    def select_and_move(self, where):
        player = self.player
        pieces = player.game.position.pieces()
        # The first of each kind is taken from the middle outward.
        tiles = sorted(pieces, key=lambda tile: pieces[tile].side == "white")
        kinds = {piece.kind: tile for tile in tiles if (piece := pieces[tile])}
        kinds["queen"] = max(
            (tile for tile in tiles if str(pieces[tile]) == "white queen"),
            key=[move.origin for move in player.game.legal_moves()].count,
        )
        for tile in kinds.values():
            self.begin(f"pointing{where}")
            player.hover(tile)
            self.begin(f"selecting{where}")
            player.selection.cursor = tile
            self.press("return")
            self.begin(f"tracing a move{where}")
            self.press("]", "right", "[", "escape")
        self.begin(f"moving{where}")
        for _ in range(2):
            self.move()
        self.begin(f"undo{where}")
        self.press("ctrl+z", "ctrl+z")

    def move(self):
        moves = self.player.game.legal_moves()
        self.player.play(str(moves[len(moves) // 2]))
        self.settle()

    def change_the_view(self):
        shell = self.player.shell
        self.begin("threats")
        self.press("a", "a")
        self.begin("speech")
        shell.announcer.make_voice = lambda: Mock(problem="", takes_time=False)
        self.press("f2", "]", "return", "]", *"134578", "escape", "f2")
        self.begin("help")
        self.press("f1", "right", "escape")
        for step in ("flipping", "the table view", "orbiting"):
            self.begin(step)
            self.press({"flipping": "x", "the table view": "t", "orbiting": "q"}[step])
            self.begin("resizing and themes")
            for change in ({"window": (1920, 1080)}, {"theme": "light"}, {"window": (1280, 800)}):
                self.timed(partial(shell.change, **change))
                self.settle()
            self.timed(partial(shell.change, theme="dark"))

    def come_back(self):
        player, shell = self.player, self.player.shell
        self.move()
        shell.writer.flush()
        (saved,) = shell.games.glob("*.pgn")
        self.begin("leaving")
        self.timed(shell.go_to, None)
        self.begin("Continue", cold=True)
        player.open("Continue")
        shell.go_to(None)
        for number, (shape, _) in enumerate(CASES.values()):
            tags = f'[Variant "chess-4d"]\n[FEN "{position_on(shape)}"]'
            (shell.games / f"other-{number}.pgn").write_text(f"{tags}\n\n*\n")
        self.begin("saved games", cold=True)
        player.open("Saved games")
        self.press("end", "return")
        self.begin("dropping a file", cold=True)
        player.send(pygame.DROPFILE, file=str(saved))

    def await_computer(self, has_answered):
        deadline = time.monotonic() + 10
        self.player.until(lambda: has_answered() or time.monotonic() > deadline)
        if not has_answered():
            print(f"{self.step}: no answer in 10 s, so only the frames of the wait are measured")

    def play_others(self):
        player = self.player
        self.begin("cwb play", cold=True)
        options = parse(["play", "--rules", "chess-4d", "--fen", self.fen, "--black", "1"])
        player.shell.go_to(None)
        with (
            patch.object(window_commands, "start", lambda _: player.app),
            patch.object(player.app, "run"),
        ):
            self.timed(window_commands.play, options)
        self.begin("a hint")
        self.press("h")
        self.await_computer(lambda: player.selection.hint)
        self.begin("the computer's turn")
        self.move()
        self.await_computer(lambda: len(player.game.moves) == 2)
        self.begin("a LAN game", cold=True)
        with Table(self.folder, "chess-4d", self.fen, timings=Timings()) as table:
            table.call()
            self.timed(go_to_board, player.shell, table.guest)
            self.settle()
            table.play(str(player.game.legal_moves()[0]))
            player.until(lambda: player.game.moves)
            self.move()
            player.until(lambda: len(player.game.moves) == 2)
            player.settle()


def measure(fen):
    with tempfile.TemporaryDirectory() as folder:
        (tour := Tour(fen, folder)).run()
    return dict(tour.longest)


def main():
    for name in sys.argv[1:] or CASES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            longest = pool.submit(measure, position_on(*CASES[name])).result()
        print(f"{name}: the longest frame in ms, by the clock and by its thread's CPU time")
        for step, (wall, cpu) in longest.items():
            print(f"  {step:32}{wall * 1000:6.0f}{cpu * 1000:6.0f}")
        for kind, times in zip(("clock", "CPU"), zip(*longest.values(), strict=True), strict=True):
            report(f"  longest by {kind}", max(times) * 1000, at_most=100)


if __name__ == "__main__":
    main()
