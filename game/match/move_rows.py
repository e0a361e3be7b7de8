"""The move list as rows: the game in two columns, and each variation indented beneath its move."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules import GameTree, Node
from rules.notes import MOVE_NAGS, SIGNS

_LONGEST_TEXT = 200  # characters of a comment that a row could show
_MOST_SIGNS = 4


@dataclass
class Row:
    depth: int = 0  # 0 for the main line
    moves: list[Node] = field(default_factory=list)
    begins_line: bool = False
    text: str = ""  # a row with no moves shows a comment, or a line that cannot be played
    owner: Node | None = None  # whose text that is


def move_number(node: Node) -> str:
    before = (node.parent or node).position
    return f"{before.move_number}{'.' if before.turn == 'white' else '…'}"


def starts_move(node: Node) -> bool:
    """Whether it is the first action with its move number."""
    previous = node.parent
    earlier = previous and previous.parent
    return not (
        previous and earlier and earlier.position.move_number == previous.position.move_number
    )


def signed(node: Node) -> str:
    """Such as e4! +=."""
    if not node.nags:
        return node.san
    ordered = sorted(node.nags)[:_MOST_SIGNS]
    return node.san + "".join(
        " " * (nag not in MOVE_NAGS) + SIGNS.get(nag, f"${nag}") for nag in ordered
    )


def variation_label(node: Node, *, first: bool) -> str:
    return f"{move_number(node)}{signed(node)}" if first or starts_move(node) else signed(node)


class MoveRows:
    def __init__(
        self, tree: GameTree, fits: Callable[[int, list[str]], bool], *, comments: bool
    ) -> None:
        """`fits` says whether those labels fit in one row at that depth."""
        self.rows: list[Row] = []
        self.row_of: dict[Node, int] = {}
        self._fits, self._comments = fits, comments
        self._add_texts(tree.root, 0)
        self._last = tree.root
        for node in tree.line[1:]:
            self._add_main(node)
        if tree.end.children:
            self.rows.append(Row(text="After the last move:", owner=tree.end))
        for child in tree.end.children:
            self._add_variation(child, 1)

    def extend(self, node: Node) -> bool:
        """Add a move that has just been played. False if the rows must be made anew instead."""
        if goes_on := self._last.children == [node] and node not in self.row_of:
            self._add_main(node)
        return goes_on

    def _add_main(self, node: Node) -> None:
        previous, self._last = self._last, node
        last = self.rows[-1] if self.rows else Row()
        answers = previous.position.turn == "black" and len(last.moves) == 1 and not last.depth
        if not (answers and previous.parent and previous.parent.position.turn == "white"):
            self.rows.append(Row())
        self._add(node)
        if node.comments or node.unplayed:
            self._add_texts(node, 0)
        for other in previous.children[1:]:
            self._add_variation(other, 1)

    def _add(self, node: Node) -> None:
        self.rows[-1].moves.append(node)
        self.row_of[node] = len(self.rows) - 1

    def _add_texts(self, node: Node, depth: int) -> None:
        texts = [node.comment] if self._comments else []
        texts += [" ".join(each.words[:_LONGEST_TEXT]) for each in node.unplayed]
        self.rows += [Row(depth, text=each[:_LONGEST_TEXT], owner=node) for each in texts if each]

    def _add_variation(self, start: Node, depth: int) -> None:
        self.rows.append(row := Row(depth, begins_line=True))
        labels: list[str] = []
        node: Node | None = start
        while node:
            labels.append(variation_label(node, first=not labels))
            if row is not self.rows[-1] or (row.moves and not self._fits(depth, labels)):
                self.rows.append(row := Row(depth))
                labels = [variation_label(node, first=True)]
            self._add(node)
            self._add_texts(node, depth)
            for other in node.parent.children[1:] if node.parent and node is not start else ():
                self._add_variation(other, depth + 1)
            node = node.children[0] if node.children else None
