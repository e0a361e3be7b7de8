"""Pointing a move out without playing it: the computer's hints, and the player's arrows."""

from typing import NamedTuple

from game.match.tree_editor import TreeEditor
from rules import Move, Node
from rules.geometry import Tile
from rules.notes import Arrow
from rules.position import SHIFT


class Hint(NamedTuple):
    title: str
    detail: str = ""  # what the move does or, while it is kept back, how to see it
    origin: Tile = ""  # of the piece that makes the move
    move: Move | None = None
    line: str = ""  # the moves that bear the detail out


def piece_hint(node: Node, move: Move, detail: str) -> Hint:
    """It names the piece that makes a move, and keeps the move back."""
    what = "look at the other board" if move == SHIFT else "no piece needs to move"
    if move.origin:
        what = f"the {node.position.pieces()[move.origin].kind} on {move.origin}"
    return Hint(f"Hint: {what}", detail, move.origin)


def move_hint(node: Node, move: Move, detail: str = "", line: str = "") -> Hint:
    return Hint(f"Hint: {node.rule_set.san(node.position, move)}", detail, move.origin, move, line)


class ArrowDrawing:
    def __init__(self, editor: TreeEditor) -> None:
        self._editor = editor
        self.start: Tile | None = None  # of the arrow that has been begun
        self.pen = "green"

    def take_pen(self, colour: str) -> None:
        self.pen = colour

    def begin(self, tile: Tile | None) -> None:
        self.start = tile

    def cancel(self) -> None:
        self.start = None

    def draw(self, start: Tile, end: Tile) -> None:
        """Drawing one that is already there rubs it out."""
        self.cancel()
        self._editor.toggle_arrow(Arrow(start, end, self.pen))

    def mark(self, tile: Tile) -> None:
        """Begin an arrow, or end it."""
        if self.start:
            self.draw(self.start, tile)
        else:
            self.begin(tile)
