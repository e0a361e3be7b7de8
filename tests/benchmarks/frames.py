"""Whole frames at 1280x800, from the input to the flip, against a bare draw of the same view."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pygame

from game.app import FRAMES_A_SECOND
from game.board.camera import between
from rules.hyperbolic import CORNERS
from tests.benchmarks import report
from tests.player import Player
from tests.screens.playing import MIDDLEGAME

FRAME = 1 / FRAMES_A_SECOND
SMALL, BIG = "recentring the small disk", "recentring the big disk"
FLOW = "the flow between the grid and the atlas"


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
            return max(timed(player.app.frame, FRAME) for _ in range(12))


def morph_frames(player):
    """Their milliseconds, there and back three times, for comparing one screen with another."""
    samples = []
    player.settle()
    for _ in range(6):
        animate(player, lambda _: None, "g", samples)
    return [whole for whole, _ in samples]


def play_through(case):
    """The times of each frame and of its bare draw, and those of the fine drawings at rest."""
    view = "disk" if case == BIG else "atlas"
    player = Player((1280, 800), theme="dark", view=view).start(MIDDLEGAME)
    bare, samples, rests = BareDraw(player.board.layout.geometry), [], []
    if case == FLOW:
        rests = [animate(player, bare, "g", samples) for _ in range(2)]
        return samples, rests
    disk = player.board if case == BIG else player.screen.boards.small[0].view
    pieces = player.game.position.pieces().items()
    for tile in {piece.kind: tile for tile, piece in pieces if piece.side == "white"}.values():
        player.selection.cursor = tile
        rests.append(animate(player, bare, "return", samples, disk))
    rests.append(animate(player, bare, "escape", samples, disk))
    return samples, rests


def summarise(samples, rests):
    whole, bare = samples.T
    print(
        f"  {len(whole)} frames, median {np.median(whole):.1f} ms; bare draws, median "
        f"{np.median(bare):.1f} ms; the fine drawing at rest, median {np.median(rests):.0f} ms"
    )
    report("  frame / bare draw of the same view, median", np.median(whole / bare), at_most=2)
    print(f"  the same, 95th percentile: {np.percentile(whole / bare, 95):.2f}", flush=True)


def main():
    # Each frame's better time of two drops the machine's hiccups. Each run is a new process, so
    # the cost of filling the caches stays in.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for case in (SMALL, BIG, FLOW):
            print(case, flush=True)
            runs = pool.map(play_through, [case] * 2)
            summarise(*(np.min(each, axis=0) for each in zip(*runs, strict=True)))


if __name__ == "__main__":
    main()
