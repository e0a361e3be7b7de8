"""Makes the README's animation and the manual's screenshots. It needs the `tools` extra."""

import os
import tempfile

import pygame
from PIL import Image

from tests.player import Player
from tests.screens import expedition_map
from tests.vectors import ROOT

WINDOW, SIZE = (1280, 800), (880, 550)
FRAME = 0.04  # seconds
OPENING = "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5 exd5 Nxd5 Nc3 Be6"


def film(player):
    """Each frame that differs from the last, with its length in seconds."""
    shots = []

    def roll(seconds):
        for _ in range(round(seconds / FRAME)):
            player.app.frame(FRAME)
            small = pygame.transform.smoothscale(player.picture(), SIZE)
            picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(small, "RGB"))
            if shots and shots[-1][0] == picture:
                shots[-1][1] += FRAME
            else:
                shots.append([picture, FRAME])

    player.start(OPENING)
    roll(1.2)
    player.play("shift")
    roll(2.6)
    player.click("e6", settle=False)
    roll(1.2)
    player.hover("z0")
    roll(3)
    return shots


def study(player):
    player.start(OPENING + " Nxe5 Nxe5 Qh5 Nxc4").press("home", *"." * 9)
    player.play("Qxd5 Bxd5")
    player.press(",", ",")
    player.play("shift")
    player.press("escape", ".", ".", ".", ".", "m")
    player.type("The pawn was guarded.")
    player.press("return", "k")
    player.drag("c6", "e5", button=3)
    player.press("n")
    analysis = player.screen.mode.adviser
    player.until(lambda: analysis.analysis.is_deep(analysis.analysed))
    player.settle()


def review(player):
    player.start("c3 c5 e4 e5 Qb3 Qe7 Qa3 shift Bc2 b6 Bxc5 b6xc5")
    player.press("escape")
    player.click("Resign", "White resigns")
    player.see("Review")
    player.click("Review")
    player.until(lambda: player.screen.mode.reviewer.is_done)
    player.click("Next mistake")


def expedition(player):
    player.shell.go_to(None)
    expedition_map(player)
    player.settle()


def main():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as os.environ["CWB_HOME"]:
        player = Player(WINDOW, theme="dark")
        shots = film(player)
        pygame.image.save(player.picture(), ROOT / "docs/screenshot.png")
        study(player)
        pygame.image.save(player.picture(), ROOT / "docs/study.png")
        review(player)
        pygame.image.save(player.picture(), ROOT / "docs/review.png")
        expedition(player)
        pygame.image.save(player.picture(), ROOT / "docs/expedition.png")
        player.close()
    first, *rest = (picture.quantize(255, Image.Quantize.MAXCOVERAGE, 3) for picture, _ in shots)
    lengths = [round(seconds * 1000) for _, seconds in shots]
    first.save(ROOT / "docs/shift.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    main()
