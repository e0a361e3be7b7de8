"""The moves of the game and its variations. Choosing one shows the position after it."""

from collections.abc import Iterator, Mapping

import pygame

from game.computer.chances import MISTAKE_SIGNS
from game.interaction.selection import Selection
from game.match.events import MatchEvent
from game.match.move_rows import MoveRows, Row, move_number, signed, starts_move, variation_label
from game.ui import text
from game.ui.commands import Command
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BOLD, REGULAR, Font
from game.ui.theme import Colour, Style, Theme
from game.ui.widget import UiState
from rules import Node
from rules.notes import MOVE_NAGS

_NUMBER_SHARE = 0.18
_INDENT, _DEEPEST_INDENT, _PAD = 8, 5, 4  # points a level, levels, and points beside a move


class MoveList(ScrollingList):
    row_points = 25
    least_rows = 2
    empty = "No moves yet"
    caption = "Move list. After Enter, the arrows step through the game"
    has_commentary = holds_arrows = whole_rows = True
    is_list = False

    def __init__(self, selection: Selection) -> None:
        super().__init__("move list")
        self.shows_comments = False
        self.mistakes: Mapping[int, str] = {}  # that the analysis has found, by ply
        self._selection, self._history = selection, selection.match.history
        self._made: MoveRows | None = None
        self._rows: list[Row] = []
        self._row_of: Mapping[Node, int] = {}
        self._laid_out: object = None  # what the rows were made for
        self._style: Style | None = None
        selection.match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        if event.kind == "moved" and self._made and self._made.extend(self._history.latest):
            return
        if event.kind not in ("browsed", "paused", "ended"):
            self._laid_out = None

    def count(self) -> int:
        return len(self._rows)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self._style = style
        if self._laid_out != (wanted := (style.scale, rect.width, self.shows_comments)):
            room = rect.width - style.px(18)

            def fits(depth: int, labels: list[str]) -> bool:
                return _indent(style, depth) + sum(_width(style, each) for each in labels) <= room

            self._made = made = MoveRows(self._history.tree, fits, comments=self.shows_comments)
            self._rows, self._row_of, self._laid_out = made.rows, made.row_of, wanted
        node = self._selection.node
        while node.parent and node not in self._row_of:  # in a line that is only being tried
            node = node.parent
        self.current = self._row_of.get(node, 0)
        if rect.bottom == self.rect.bottom:  # when only its top moves, the rows stay where they are
            self._offset += self.rect.height - rect.height
        super().place(style, rect)

    def _cells(
        self, style: Style, row: Row, rect: pygame.Rect
    ) -> Iterator[tuple[Node, str, pygame.Rect]]:
        """Each move of a row, with its label and its place."""
        if not row.depth:
            indent = round(rect.width * _NUMBER_SHARE)
            width = (rect.width - indent - style.px(4)) // 2
            for node in row.moves:
                is_blacks = bool(node.parent and node.parent.position.turn == "black")
                cell = rect.move_to(left=rect.left + indent + width * is_blacks, width=width)
                yield node, signed(node), cell
            return
        left = rect.left + _indent(style, row.depth)
        for node in row.moves:
            label = variation_label(node, first=node is row.moves[0])
            yield node, label, (cell := rect.move_to(left=left, width=_width(style, label)))
            left = cell.right

    def node_at(self, at: tuple[int, int]) -> Node | None:
        """The nearest in its row, so that no click is wasted."""
        if (number := self.row_at(at)) is None or not self._style:
            return None
        cells = self._cells(self._style, row := self._rows[number], self._inner)
        distances = {node: max(cell.left - at[0], at[0] - cell.right) for node, _, cell in cells}
        return min(distances, key=distances.__getitem__, default=row.owner)

    def choose(self, row: int) -> None:
        self._selection.show(next(iter(self._rows[row].moves), self._rows[row].owner))

    def click(self, at: tuple[int, int]) -> None:
        self._selection.show(self.node_at(at))

    def command(self, command: Command) -> bool:
        before = self._selection.node
        if command is Command.LEFT:
            self._selection.show(before.parent)
        elif command is Command.RIGHT:
            self._selection.show(self._history.step_on())
        elif command in (Command.UP, Command.DOWN):
            self._selection.show(self._beside(1 if command is Command.DOWN else -1))
        return self._selection.node is not before or command is Command.CONFIRM

    def _beside(self, way: int) -> Node | None:
        """A move in the next row that has one, in the same column if it can be."""
        node = self._selection.node
        row = self.current + way * (node in self._row_of)
        while 0 <= row < len(self._rows) and not self._rows[row].moves:
            row += way
        moves = self._rows[row].moves if 0 <= row < len(self._rows) else []
        alike = (each for each in moves if each.position.turn == node.position.turn)
        return next(alike, moves[0]) if moves else None

    def draw_row(self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect) -> None:
        style, theme, px, shown = ui.style, ui.style.theme, ui.style.px, self._rows[row]
        self._draw_margin(surface, style, shown, rect)
        if shown.text:
            left, font = rect.left + _indent(style, shown.depth) + px(_PAD), Font(px(12))
            words = text.shortened(shown.text, font, rect.right - px(6) - left)
            text.draw(surface, words, font, theme.focus, (left, rect.centery))
        for node, label, cell in self._cells(style, shown, rect):
            if is_shown := node is self._selection.node:
                self.highlight(surface, ui, cell)
            label, colour = self._marked(node, label, theme, in_variation=bool(shown.depth))
            is_noted = node.arrows or (node.comment and not self.shows_comments)
            label += " ·" if is_noted and not shown.depth else ""
            weight = BOLD if is_shown and not shown.depth else REGULAR
            fonts = [Font(px(size), weight) for size in ((13,) if shown.depth else (14, 12, 11))]
            room = cell.width - px(_PAD)
            font = next((each for each in fonts if text.width(label, each) <= room), fonts[-1])
            label = text.shortened(label, font, room)
            text.draw(surface, label, font, colour, (cell.left + px(_PAD), cell.centery))

    def _marked(
        self, node: Node, label: str, theme: Theme, *, in_variation: bool
    ) -> tuple[str, Colour]:
        """An annotator's own verdict on a move comes before the computer's."""
        own = next((nag for nag in node.nags if nag in MOVE_NAGS), 0)
        mistake = "" if own or in_variation else self.mistakes.get(node.ply, "")
        if mistake:
            label = label.replace(node.san, node.san + MISTAKE_SIGNS[mistake], 1)
        if mistake == "blunder" or own == 4:
            return label, theme.warning
        if mistake or own == 2:
            return label, theme.accent
        plain = theme.muted if in_variation and node is not self._selection.node else theme.text
        return label, theme.curved if node.move and node.move.word else plain

    def _draw_margin(
        self, surface: pygame.Surface, style: Style, row: Row, rect: pygame.Rect
    ) -> None:
        """A move's number, or a bar for each variation that the row is in."""
        px, theme = style.px, style.theme
        for depth in range(1, min(row.depth, _DEEPEST_INDENT) + 1):
            gap = px(6) if row.begins_line and depth == row.depth else 0
            left = rect.left + _indent(style, depth) - px(4)
            surface.fill(theme.horizon, (left, rect.top + gap, px(2), rect.height - gap))
        if row.moves and not row.depth:
            first, at = row.moves[0], (rect.left + rect.width * _NUMBER_SHARE - px(3), rect.centery)
            if starts_move(first) or move_number(first).endswith("…"):
                number = move_number(first).replace("…", ".")
                text.draw(surface, number, Font(px(13)), theme.muted, at, 1)


def _indent(style: Style, depth: int) -> int:
    return style.px(_INDENT) * min(depth, _DEEPEST_INDENT)


def _width(style: Style, label: str) -> int:
    return text.width(label, Font(style.px(13))) + 2 * style.px(_PAD)
