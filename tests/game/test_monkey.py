"""Seeded random input across all screens. `CWB_MONKEY=20000 pytest -k monkey` runs it longer."""

import os
import random

import pygame
import pytest

from rules import Game
from tests.screens import MIDDLEGAME, TOUR
from tests.vectors import DATA

EVENTS = int(os.environ.get("CWB_MONKEY", "500"))
KEYS = [
    *"[]]]/gsadcrwflxthnp+-qe,.?",
    "home",
    "end",
    "delete",
    "backspace",
    "page down",
    "shift+up",
]
KEYS += ["return", "return", "tab", "up", "down", "left", "right"] * 3
KEYS += [
    "escape",
    "escape",
    "ctrl+z",
    "ctrl+y",
    "ctrl+c",
    "ctrl+v",
    "ctrl+a",
    "shift+tab",
    "ctrl+left",
]
TEXTS = ["e4", "Nf3", "shift", "z0", "5+3", "\0", "é王", " ", MIDDLEGAME, "8/8/8/8/8/8/8/8 w"]


@pytest.mark.parametrize("seed", range(4))
def test_monkey(launch, tmp_path, seed):
    rng, player = random.Random(seed), launch((700, 500), theme="dark")

    def somewhere():
        return rng.randrange(player.shell.rect.width), rng.randrange(player.shell.rect.height)

    for event in range(EVENTS):
        if (
            event % 60 == 0 or type(player.top).__name__ == "Browser"
        ):  # it must stay out of others' folders
            player.shell.go_to(None)
            player.shell.browsed, player.top.form.focus = tmp_path, "Play"
            rng.choice([visit for visit in TOUR if visit.__name__ != "browser"])(player)
        match rng.randrange(20):
            case 0:
                player.type(rng.choice(TEXTS))
                pygame.scrap.put_text(rng.choice(TEXTS).strip("\0"))
            case 1 if rng.random() < 0.1:
                player.app.window.size = rng.randrange(200, 1000), rng.randrange(200, 1000)
            case 2 if rng.random() < 0.1:
                player.send(pygame.DROPFILE, file=str(rng.choice(sorted(DATA.rglob("*")))))
            case 3:
                player.send(pygame.MOUSEWHEEL, precise_y=rng.uniform(-3, 6))
            case 4 | 5:
                kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
                player.mouse(kind, somewhere(), rng.choice([1, 1, 3]))
            case 6 | 7:
                player.hover(somewhere())
            case 8 | 9 | 10 | 11:
                player.click(somewhere(), settle=False)
            case _:
                player.press(rng.choice(KEYS))
        player.app.frame(rng.choice([0.01, 0.05]))
        if hasattr(player.screen, "match"):
            game = player.game
            assert Game.start(game.rules, game.fen(), game.options).position == game.position
