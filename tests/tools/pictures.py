"""Makes the README's animation and the manual's screenshots."""

import os
import tempfile

import pygame

from game.board.layout.registry import layouts_of
from game.board.small_boards import SideBoard
from game.interaction.scene import still_scene
from game.pictures.gif import GifWriter
from game.ui import text
from game.ui.text import BOLD, Font
from game.ui.widget import UiState
from rules import Game
from tests.player import Player
from tests.screens.expeditions import expedition_map
from tests.vectors import ROOT

WINDOW, SIZE = (1280, 800), (880, 550)
FRAME = 0.04  # seconds
WORLDS = "pocket", "sphere", "cylinder", "torus", "mobius", "klein"
OPENING = "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5 exd5 Nxd5 Nc3 Be6"


def film(player):
    gif = GifWriter(SIZE)

    def roll(seconds):
        for _ in range(round(seconds / FRAME)):
            player.app.frame(FRAME)
            gif.add(pygame.transform.smoothscale(player.picture(), SIZE), FRAME)

    player.start(OPENING)
    roll(1.2)
    player.play("shift")
    roll(2.6)
    player.click("e6", settle=False)
    roll(1.2)
    player.hover("z0")
    roll(3)
    return gif.finish()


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


def worlds(style):
    """The six other boards with their armies, each as it looks beside the flat one."""
    cell, theme = pygame.Rect(0, 0, 380, 390), style.theme
    sheet = pygame.Surface((3 * cell.width, 2 * cell.height + 16), 0, 32)
    sheet.fill(theme.panel)
    for number, world in enumerate(WORLDS):
        game = Game.start(world)
        scene = still_scene(game.position.in_other_geometry())
        board = SideBoard(scene, layouts_of(scene.geometry)[0])
        cell.topleft = number % 3 * cell.width, number // 3 * cell.height
        board.place(style, cell.inflate(-40, -60).move(0, -10))
        board.advance(10)
        board.draw(sheet, UiState(style))
        caption = cell.centerx, cell.bottom - 18
        text.draw(sheet, game.rule_set.name, Font(22, BOLD), theme.text, caption, 0.5)
    return sheet


def main():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as os.environ["CWB_HOME"]:
        player = Player(WINDOW, theme="dark")
        (ROOT / "docs/shift.gif").write_bytes(film(player))
        pygame.image.save(player.picture(), ROOT / "docs/screenshot.png")
        study(player)
        pygame.image.save(player.picture(), ROOT / "docs/study.png")
        review(player)
        pygame.image.save(player.picture(), ROOT / "docs/review.png")
        expedition(player)
        pygame.image.save(player.picture(), ROOT / "docs/expedition.png")
        pygame.image.save(worlds(player.shell.style), ROOT / "docs/worlds.png")
        player.close()


if __name__ == "__main__":
    main()
