"""Seeded positions on the largest boards that the rules accept."""

from dataclasses import replace
from random import Random

from rules import Game
from rules.dimensions import DimensionsPosition
from rules.orthodox.box_board import box_board
from rules.orthodox.cells import BLACK, LETTERS
from rules.position import SIDES

ARMY = "QRRBBNNPPPPPPPP"


def position_on(shape, armies=1, seed=1, army=ARMY):
    """A FEN. White's king and a queen stand in the middle, where they have the most moves."""
    board, rng = box_board(shape), Random(seed)
    cells = bytearray(len(board.names))
    middle = board.cell_at[tuple((size - 1) // 2 for size in shape)]
    cells[middle], cells[middle + 1], cells[-1] = (LETTERS[each] for each in "KQk")
    free = [at for at, cell in enumerate(cells) if not cell]
    letters = (army + army.lower()) * armies
    for at, letter in zip(rng.sample(free, len(letters)), letters, strict=True):
        if not (letter in "Pp" and board.promotes(LETTERS[letter] & BLACK, at)):
            cells[at] = LETTERS[letter]
    while checkers := [
        tile
        for side in SIDES
        for tile in DimensionsPosition(board, bytes(cells), side, "", None, (0, 1)).checkers()
    ]:
        for tile in checkers:
            cells[board.numbers[tile]] = 0
    start = Game.start("chess-4d")
    draft = start.rule_set.draft(start.position)
    return replace(draft, geometry=board.grid, cells=bytes(cells), castling=frozenset()).fen()
