"""Seeded random input across all screens and rule sets.

`CWB_MONKEY=200000 pytest -s -k monkey` runs it for long, and watches its memory as it goes.
"""

import gc
import os
import random
import sys
from itertools import cycle
from pathlib import Path
from statistics import median

import pygame
import pytest

from game.screens.dialogs.file_browser import FileBrowser
from game.screens.shell import Screen
from rules import Game
from rules.catalogue import RULE_SETS
from tests.sampling import FULL
from tests.screens import MIDDLEGAME, TOUR, browser
from tests.vectors import DATA

SEEDS = 2
EVENTS = int(os.environ.get("CWB_MONKEY", 2000 if FULL else 460)) // SEEDS
# The browser is left out, since the monkey must stay out of other people's folders.
WAYS_IN = [*(visit for visit in TOUR if visit is not browser), *RULE_SETS]
VISIT = min(60, EVENTS * SEEDS // len(WAYS_IN) or 1)  # events between one way in and the next
KEYS = [
    *"[]]]/gsadcrwflxthnp+-qe,.?umoikjby1234567890",
    *("alt+down", "alt+up", "f2", "f3"),
    *("home", "end", "delete", "backspace", "page down", "page up", "f1", "escape", "escape"),
    *("shift+up", "shift+tab", "ctrl+left", "ctrl+z", "ctrl+y", "ctrl+c", "ctrl+v", "ctrl+a"),
    *("return", "return", "tab", "up", "down", "left", "right") * 3,
]
TEXTS = ["e4", "Nf3", "shift", "z0", "5+3", "\0", "é王", " ", MIDDLEGAME, "8/8/8/8/8/8/8/8 w"]
FILES = sorted(DATA.rglob("*"))


class Monkey:
    def __init__(self, player, rng, folder):
        self.player, self.rng, self.folder = player, rng, folder

    def somewhere(self):
        """Half the time on a control, which a blind click would seldom find."""
        window, controls = self.player.shell.rect, list(self.player.top.form.widgets())
        if controls and self.rng.random() < 0.5:
            return self.rng.choice(controls).rect.center
        return self.rng.randrange(window.width), self.rng.randrange(window.height)

    def act(self):
        player, rng = self.player, self.rng
        match rng.randrange(22):
            case 0:
                player.type(rng.choice(TEXTS))
                pygame.scrap.put_text(rng.choice(TEXTS).strip("\0"))
            case 1 if rng.random() < 0.1:
                player.app.window.size = rng.randrange(200, 1000), rng.randrange(200, 1000)
            case 2 if rng.random() < 0.1:
                player.send(pygame.DROPFILE, file=str(rng.choice(FILES)))
            case 3:
                player.send(pygame.MOUSEWHEEL, precise_y=rng.uniform(-3, 6))
            case 4 | 5:  # with the moves between them, these make the drags
                kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
                player.mouse(kind, self.somewhere(), rng.choice([1, 1, 3]))
            case 6 | 7:
                player.hover(self.somewhere())
            case 8 | 9 | 10 | 11:
                player.click(self.somewhere(), settle=False)
            case 12 | 13 if hasattr(player.top, "match") and player.game.legal_moves():
                player.play(str(rng.choice(player.game.legal_moves())))
            case _:
                player.press(rng.choice(KEYS))
        player.app.frame(rng.choice([0.01, 0.05]))

    def escape(self):
        """Escape must lead to the title, or to a menu with the way there."""
        player, passed = self.player, []
        while len(player.shell.stack) > 1 and not player.top.form.find("Back to menu"):
            assert len(passed) < 12, f"Escape does not leave {passed}"
            passed.append(type(player.top).__name__)
            player.press("escape")
        if len(player.shell.stack) > 1:
            player.choose("Back to menu")
        assert len(player.shell.stack) == 1

    def visit(self, way_in):
        player, rng = self.player, self.rng
        player.shell.browsed, player.top.form.focus = self.folder, "Play"
        if way_in in RULE_SETS:
            black = rng.choice(["human", "human", "human", "1"])
            player.start(rules=way_in, black=black)
        else:
            way_in(player)


def screens_alive(shell):
    gc.collect()
    return [each for each in gc.get_objects() if isinstance(each, Screen) and each.shell is shell]


def megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") >> 20


@pytest.mark.parametrize("seed", range(SEEDS))
def test_monkey(launch, tmp_path, seed):
    player = launch((700, 500), theme="dark")
    monkey, memory = Monkey(player, random.Random(seed), tmp_path), []
    ways_in = cycle(WAYS_IN[seed::SEEDS])  # between them, the seeds take every one
    for event in range(1, EVENTS + 1):
        if (event - 1) % VISIT == 0 or isinstance(player.top, FileBrowser):
            monkey.escape()
            monkey.visit(next(ways_in))
        monkey.act()
        if hasattr(player.screen, "match"):
            game = player.game
            assert Game.start(game.rules, game.fen(), game.options).position == game.position
        if event % 5000 == 0 and sys.platform == "linux":
            memory.append(megabytes())
            print(f"seed {seed}, {event:,} events: {memory[-1]} MB", flush=True)
    monkey.escape()
    player.shell.writer.flush()
    assert screens_alive(player.shell) == player.shell.stack
    if quarter := len(memory) // 4:  # the first is when the caches fill
        assert median(memory[-quarter:]) < 1.1 * median(memory[quarter : 2 * quarter])
