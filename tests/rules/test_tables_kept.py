"""Holes give boards without end, so the tables of a board that is no longer played must go."""

import gc
import weakref

from rules import Game
from rules.two_boards.boards import BOARDS_KEPT

HOLES = [file + rank for file in "abcdefgh" for rank in "45"]


def after_a_pawns_move(holes):
    game = Game.start("curvature", None, {"holes": holes}).play("shift")
    pieces = game.position.pieces()
    pawns = (m for m in game.legal_moves() if m.origin and pieces[m.origin].kind == "pawn")
    return game.play(next(pawns))


def test_a_pawns_move_does_not_keep_its_boards_tables():
    tables = weakref.ref(after_a_pawns_move("a4+h5").position.live.movement)
    for hole in HOLES[: BOARDS_KEPT + 2]:
        after_a_pawns_move(hole)
    gc.collect()
    assert tables() is None
