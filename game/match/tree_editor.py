"""Adding, promoting and deleting variations, and annotating moves, all with undo."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from game.match.history import Bookmark, History
from rules import Move, Node, RulesError
from rules.notes import Arrow, prose_in, with_prose
from rules.tree import attach, last_attached

EditKind = Literal["add", "delete", "promote", "play on", "annotate", "draw", "rub out"]


class Change(NamedTuple):
    kind: EditKind
    way: Literal["done", "undone", "redone"]


class _Edit(NamedTuple):
    kind: EditKind
    do: Callable[[], object]
    undo: Callable[[], object]
    before: Node  # where the cursor was
    after: Node


class TreeEditor:
    """Each method raises RulesError and changes nothing, or tells `changed` where the cursor is."""

    def __init__(self, history: History, changed: Callable[[Node], None]) -> None:
        self._history, self._tree, self._changed = history, history.tree, changed
        self._done: list[_Edit] = []
        self._undone: list[_Edit] = []
        self.change: Change | None = None  # only while `changed` is being told of it

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def forget(self) -> None:
        """Undo goes back in the order that things were done, so a move in the game ends this."""
        self._done.clear()
        self._undone.clear()

    def undo(self) -> None:
        self._undone.append(edit := self._done.pop())
        edit.undo()
        self._tell(Change(edit.kind, "undone"), last_attached(edit.before))

    def redo(self) -> None:
        self._done.append(edit := self._undone.pop())
        edit.do()
        self._tell(Change(edit.kind, "redone"), last_attached(edit.after))

    def _carry_out(
        self, kind: EditKind, do: Callable[[], object], undo: Callable[[], object], after: Node
    ) -> None:
        do()
        self._done.append(_Edit(kind, do, undo, self._history.cursor, after))
        self._undone.clear()
        self._tell(Change(kind, "done"), after)

    def _tell(self, change: Change, cursor: Node) -> None:
        self.change = change
        try:
            self._changed(cursor)
        finally:
            self.change = None

    # Lines

    def add_line(self, moves: Sequence[Move], *, go_to_end: bool = True) -> Node:
        """Follow moves from the cursor, adding those that are new. Gives the last one's node."""
        cursor = self._history.cursor
        node = last_attached(cursor)  # a line that was only being tried is added too
        moves = [*(each.move for each in cursor.path()[node.ply + 1 :] if each.move), *moves]
        first_new = None
        for move in moves:
            known = node.child(move)
            try:
                node = known or self._tree.add_variation(node, move)
            except RulesError:
                if not first_new:
                    raise
                break
            first_new = first_new or (None if known else node)
        shown = node if go_to_end else node.path()[min(cursor.ply, node.ply)]
        if first_new:
            self._carry_out(
                "add", partial(attach, first_new), partial(self._remove, first_new), shown
            )
        return node

    def _kept_cursor(self) -> Node:
        cursor = self._history.cursor
        return cursor if last_attached(cursor) is cursor else self.add_line(())

    def _remove(self, node: Node) -> None:
        # The computer may have played that very move since.
        if node.parent and node in node.parent.children and not self._tree.is_on_main_line(node):
            node.parent.children.remove(node)

    def delete(self) -> int:
        """The move at the cursor, and all that follows it. Gives how many moves that is."""
        node = self._history.cursor
        if not node.parent or self._tree.is_on_main_line(node):
            raise RulesError("Only a variation is deleted. Undo takes back a move of the game.")
        if last_attached(node) is not node:
            raise RulesError("This line has not been added to the game.")
        place = node.parent.children.index(node)
        self._carry_out(
            "delete", partial(self._remove, node), partial(self._put, node, place), node.parent
        )
        return sum(1 for _ in node.walk())

    def _put(self, node: Node, place: int) -> None:
        if parent := node.parent:
            leads_game = self._tree.is_on_main_line(parent) and parent is not self._tree.end
            others = [each for each in parent.children if each is not node]
            if not self._tree.is_on_main_line(node):
                others.insert(max(place, leads_game), node)
                parent.children = others

    def promote(self) -> None:
        if self._tree.is_on_main_line(self._history.cursor):
            raise RulesError("This is the main line already.")
        node = self._kept_cursor()
        start = self._tree.variation_start(node)
        assert start
        assert start.parent
        if self._tree.is_on_main_line(start.parent):
            self._change_game("promote", start.last(), node)
        else:
            undo = partial(self._put, start, start.parent.children.index(start))
            self._carry_out("promote", partial(self._put, start, 0), undo, node)

    def play_on(self) -> None:
        """Make the position at the cursor the game's latest. The old moves become a variation."""
        if self._history.cursor is self._tree.end:
            raise RulesError("This is the latest position already.")
        node = self._kept_cursor()
        self._change_game("play on", node, node)

    def _change_game(self, kind: EditKind, end: Node, shown: Node) -> None:
        before = self._history.bookmark()
        branch = [each for each in end.path() if not self._tree.is_on_main_line(each)]
        places = [(each, each.parent.children.index(each)) for each in branch if each.parent]
        after = Bookmark(end, self._tree.game_at(end), {})

        def undo() -> None:
            self._history.restore(before)
            for node, place in places:
                self._put(node, place)

        self._carry_out(kind, partial(self._history.restore, after), undo, shown)

    # Annotations

    def annotate(self, node: Node, comment: str, nags: Sequence[int], before: str) -> None:
        """`before` is the comment that leads into a variation."""
        comment, before = (  # as PGN must have it, so that what is shown is what is saved
            new if new == old else new.replace("}", ")")
            for new, old in ((comment, node.comment), (before, prose_in(node.comments_before)))
        )

        def change(node: Node) -> None:
            node.nags = tuple(nags)
            if comment != node.comment:  # or its line breaks would be lost
                node.comment = comment
            if before != prose_in(node.comments_before):
                node.comments_before = with_prose(node.comments_before, before)

        if (comment, set(nags), before) != (
            node.comment,
            set(node.nags),
            prose_in(node.comments_before),
        ):
            self._note("annotate", node, change)

    def toggle_arrow(self, arrow: Arrow) -> None:
        """Drawing an arrow again rubs it out or, in another colour, recolours it."""
        arrows = self._history.cursor.arrows
        kept = [each for each in arrows if each[:2] != arrow[:2]]
        new = kept if arrow in arrows else [*kept, arrow]
        kind: EditKind = "rub out" if arrow in arrows else "draw"
        self._note(kind, self._history.cursor, lambda node: setattr(node, "arrows", new))

    def _note(self, kind: EditKind, node: Node, change: Callable[[Node], None]) -> None:
        node = self._kept_cursor() if node is self._history.cursor else node
        old = node.comments, node.nags, node.comments_before

        def undo() -> None:
            node.comments, node.nags, node.comments_before = old

        self._carry_out(kind, partial(change, node), undo, last_attached(node))
