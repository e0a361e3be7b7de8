"""Whole frames at 1280x800, from the input to the flip, against a bare draw of the same view."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pygame

from game.app import FRAMES_A_SECOND
from game.board.camera.mobius import between
from rules.hyperbolic import CORNERS
from tests.benchmarks import report
from tests.player import Player
from tests.screens import MIDDLEGAME

FRAME = 1 / FRAMES_A_SECOND


class BareDraw:
    """Transform the points, then one polygon and one aalines for each tile, at 6 points an edge."""

    def __init__(self, patch):
        model = [between(CORNERS[e - 1], CORNERS[e], n / 6) for e in range(4) for n in range(6)]
        self.points = np.array([[tile(z) for z in model] for tile in patch.motions.values()])
        self.surface = pygame.Surface((1280, 800), 0, 32)

    def __call__(self, board):
        shown = board.viewport.centre + board.viewport.radius * board.camera.current.project(
            self.points
        )
        for outline in shown.view(float).reshape(109, -1, 2).tolist():
            pygame.draw.polygon(self.surface, (100, 135, 178), outline)
            pygame.draw.aalines(self.surface, (18, 19, 42), True, outline)


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def animate(player, bare, key, samples, board=None):
    """Every frame from a key press until the tiles stop, the press's own frame included."""
    event = {"key": pygame.key.key_code(key), "scancode": 0, "mod": 0}
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, **event))
    while True:
        samples.append((timed(player.app.frame, FRAME), timed(bare, board or player.board)))
        if not player.screen.boards.moving:
            return max(timed(player.app.frame, FRAME) for _ in range(30))


def morph_frames(player):
    """Their milliseconds, there and back three times, for comparing one screen with another."""
    samples = []
    player.settle()
    for _ in range(6):
        animate(player, lambda _: None, "g", samples)
    return [whole for whole, _ in samples]


def play_through(_):
    player = Player((1280, 800), theme="dark").start(MIDDLEGAME)
    bare = BareDraw(player.board.layout.geometry)
    small, big, flow, rests = [], [], [], []
    for samples, disk in ((small, player.screen.boards.small[0].view), (big, player.board)):
        for tile in player.game.position.pieces():
            player.selection.cursor = tile
            rests += [animate(player, bare, key, samples, disk) for key in ("return", "escape")]
        player.press("v")
        player.settle()
    for _ in range(12):
        animate(player, bare, "g", flow)
    return small, big, flow, rests


def summarise(name, samples):
    whole, bare = samples.T
    print(
        f"{name}: {len(whole)} frames, median {np.median(whole):.1f} ms, 95th percentile "
        f"{np.percentile(whole, 95):.1f} ms; bare draws, median {np.median(bare):.1f} ms"
    )
    print(f"  frame / bare draw of the same view, median: {np.median(whole / bare):.2f}")
    ratio = np.percentile(whole / bare, 95)
    report("  frame / bare draw of the same view, 95th percentile", ratio, at_most=2)


def main():
    # Each frame's best of three drops the machine's hiccups. Each run is a new process, so the
    # cost of filling the caches stays in.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = list(pool.map(play_through, range(3)))
    small, big, flow, rests = (np.min(each, axis=0) for each in zip(*runs, strict=True))
    summarise("recentring the small disk", small)
    summarise("recentring the big disk", big)
    summarise("the flow between the grid and the atlas", flow)
    print(f"the one fine drawing after the disk comes to rest: median {np.median(rests):.1f} ms")


if __name__ == "__main__":
    main()
