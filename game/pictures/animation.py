"""Films a game on the screen's own board, with its moves, shifts and falls."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import pygame

from game.board.boards import Boards
from game.board.render.choose_effects import effects_of
from game.board.render.effects import MovingPiece, PieceOnTile
from game.board.render.fall import Fall
from game.board.small_boards import viewport_in
from game.errors import UserError
from game.interaction.scene import Scene, is_curved, still_scene
from game.pictures import fonts
from game.pictures.credit import CREDIT, NOTICE
from game.pictures.subject import ending_of, last_move_of, move_of, players_of
from game.ui import text
from game.ui.text import BOLD, Font
from game.ui.theme import Theme
from rules import GameTree, Node
from rules.geometry import Geometry, Grid
from rules.position import Side

MOST_PLIES = 600
MOST_PIXELS = 1280  # on a side
_SIZE, _SIZE_FOR_SLICES = (520, 600), (720, 640)
_HEAD, _FOOT = 32, 48  # pixels above and below the board, at the usual size
_FIRST, _EACH, _LAST = 1.5, 0.8, 4.0  # seconds for which a position stands
_SLIDE_STEP = 0.06  # seconds for each frame of a move
_PLIES_PER_STEP = 100  # each time that a game has this many more, that step grows by as much again
# Each frame of a shift is a whole picture, so a game with many shifts gives each fewer frames.
_FLOW_STEPS, _FLOW_STEP_PER_SHIFT = (0.07, 0.42), 0.016


class Animation:
    """The game's main line, as it is when this is made. It draws, so it needs the frame loop."""

    def __init__(
        self,
        tree: GameTree,
        theme: Theme,
        view: str = "atlas",
        bottom: Side = "white",
        size: tuple[int, int] | None = None,
    ) -> None:
        from game.pictures.gif import GifWriter

        if (plies := len(tree.line) - 1) > MOST_PLIES:
            raise UserError(f"A GIF shows at most {MOST_PLIES} plies, and this game has {plies}.")
        if size and max(size) > MOST_PIXELS:
            raise UserError(f"A GIF has at most {MOST_PIXELS} pixels on a side.")
        self._line, self._theme, self._view = list(tree.line), theme, view
        rules, outcome = tree.game.rule_set.name_with(tree.game.options), tree.game.outcome()
        self.title = players_of(tree.tags) or rules
        self._ending = ending_of(outcome) if outcome else ""
        board = tree.root.position.geometry
        has_slices = isinstance(board, Grid) and board.extra_axes
        self._frame = pygame.Surface(size or (_SIZE_FOR_SLICES if has_slices else _SIZE), 0, 32)
        self._gif = GifWriter(self._frame.size, NOTICE)
        self._scale = min(self._frame.width / _SIZE[0], self._frame.height / _SIZE[1])
        self._boards = Boards(_scene(tree.root), _other_board(tree.root), view)
        self._boards.camera.face(math.pi * (bottom == "black"))
        top, foot = round(_HEAD * self._scale), round(_FOOT * self._scale)
        rect = pygame.Rect(0, top, self._frame.width, self._frame.height - top - foot)
        viewport = viewport_in(rect.inflate(-8, -4), 0)
        self._boards.big.place(rect, viewport._replace(room=complex(*rect.size) - 8 - 4j))
        self._boards.big.badges_kings = False
        shifts = sum(a.position.geometry is not b.position.geometry for a, b in pairwise(tree.line))
        shifts += plies * (view == "globe")  # which turns at every move
        self._slide_step = _SLIDE_STEP * math.ceil(plies / _PLIES_PER_STEP)
        self._flow_step = min(max(_FLOW_STEPS[0], shifts * _FLOW_STEP_PER_SHIFT), _FLOW_STEPS[1])

    def warning(self) -> str:
        """Of letters that no font has. It waits for the fonts, so it comes before the steps."""
        return fonts.warning([self.title, fonts.clean(self._ending)])

    def steps(self) -> Iterator[float]:
        """Draws each frame, and gives the share that is done."""
        gif, board = self._gif, self._boards.big
        for done, node in enumerate(self._line):
            gif.add(self._draw(node), _SLIDE_STEP)  # the new caption, in all its colours
            for seconds in self._play(node):
                gif.add(self._draw(node), seconds, rough=True)
                yield done / len(self._line)
            board.finish()
            is_last = node is self._line[-1]
            rest = _LAST if is_last else _EACH if node.parent else _FIRST
            gif.add(self._draw(node, self._ending * is_last), rest)
            yield (done + 1) / len(self._line)

    def file(self) -> bytes:
        """After the last step."""
        return self._gif.finish()

    def _play(self, node: Node) -> Iterator[float]:
        """Goes through the move to a node, and stops at each frame on the way with its length."""
        board = self._boards.big
        if not node.parent or not node.move:
            return
        self._boards.show(_scene(node), _other_board(node), self._view)
        effects = effects_of(node.rule_set, node.parent.position, node.move, dropped=False)
        board.effects = [
            each for each in effects if isinstance(each, MovingPiece | PieceOnTile | Fall)
        ]
        while True:
            is_whole = board.moving or any(isinstance(each, Fall) for each in board.effects)
            board.advance(step := self._flow_step if is_whole else self._slide_step)
            if not (board.moving or board.effects):
                return
            yield min(step, 2 * _FLOW_STEPS[0])

    def _draw(self, node: Node, ending: str = "") -> pygame.Surface:
        frame, theme, scale = self._frame, self._theme, self._scale
        frame.fill(theme.panel)
        self._boards.big.draw(frame, theme, theme.panel)
        left, right, top = 10 * scale, frame.width - 10 * scale, _HEAD * scale * 0.55
        font, small = Font(round(15 * scale), BOLD), Font(max(7, round(9 * scale)))
        if node.position.in_other_geometry():
            board = node.position.geometry
            colour = theme.curved if is_curved(board) else theme.accent
            right -= text.draw(frame, f"{board.name} board".upper(), font, colour, (right, top), 1)
        title = text.shortened(self.title, font, round(right - 2 * left))
        text.draw(frame, title, font, theme.text, (left, top))
        middle, said = frame.width / 2, f"{move_of(node)}   {ending}".strip()
        said = text.shortened(said, font, round(frame.width - 2 * left))
        text.draw(frame, said, font, theme.text, (middle, frame.height - _FOOT * scale * 0.66), 0.5)
        text.draw(frame, CREDIT, small, theme.muted, (middle, frame.height - 10 * scale), 0.5)
        return frame


def _scene(node: Node) -> Scene:
    checks = tuple(node.rule_set.explainer(node.position).checks())
    scene = replace(still_scene(node.position), checks=checks, last_move=last_move_of(node))
    return replace(scene, faint_lines=True)  # at this size they would drown the pieces


def _other_board(node: Node) -> Geometry | None:
    return other.geometry if (other := node.position.in_other_geometry()) else None
