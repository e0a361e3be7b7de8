"""Studying a game: stepping through it, and changing its variations and annotations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

import sprites
from game.interaction.selection import Selection
from game.match.events import MatchEvent
from game.match.history import is_annotated
from game.match.match import Match
from game.match.move_rows import move_number
from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui import paint
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.theme import PENS
from game.ui.widget import Column, Row, Widget, Wrap
from rules import RulesError
from rules.notes import MEANINGS, MOVE_NAGS, POSITION_NAGS, SIGNS, prose_in
from rules.words import counted

_LONGEST_COMMENT = 5000
_CHOICES = {"The move": (3, 1, 5, 6, 2, 4), "The position": (18, 16, 14, 10, 13, 15, 17, 19)}
_ONE_ROW = 360  # the width, in points, that the editing tools then need
_STEPS = {
    Command.FIRST: ("First move", "⇤"),
    Command.STEP_BACK: ("Step back", "←"),
    Command.STEP_ON: ("Step on", "→"),
    Command.LAST: ("Last move", "⇥"),
}


class AnnotationDialog(Dialog):
    width = 560

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._editor, self._node = match.editor, (node := match.history.cursor)
        self.title = (
            f"Comment on {move_number(node)} {node.san}" if node.move else "Comment on the game"
        )
        self._nags, self._is_cancelled = list(node.nags), False
        self._others = [
            nag for nag in node.nags if not any(nag in each for each in _CHOICES.values())
        ]
        limit = max(_LONGEST_COMMENT, len(node.comment))
        self._field = TextField("comment", "Write a comment", self._save, limit=limit)
        self._field.set(node.comment)
        before = prose_in(node.comments_before)
        self._before = TextField(
            "before", "Before the move", self._save, limit=max(limit, len(before))
        )
        self._before.set(before)
        self.form.focus = self._field.key

    def _toggle(self, nag: int) -> None:
        rivals = next((each for each in (MOVE_NAGS, POSITION_NAGS) if nag in each), (nag,))
        kept = [each for each in self._nags if each not in rivals]
        self._nags = kept if nag in self._nags else [*kept, nag]

    def _save(self) -> None:
        self.shell.close(self)

    def back(self) -> None:
        self._is_cancelled = True
        super().back()

    def closed(self) -> None:
        """Quitting, or opening another game, keeps what has been typed."""
        if not self._is_cancelled:
            comment, before = (" ".join(each.value.split()) for each in (self._field, self._before))
            self._editor.annotate(self._node, comment, self._nags, before)

    def _signs(self, group: str, nags: Sequence[int]) -> list[Widget]:
        said = "".join(
            f": {MEANINGS[nag]}" for nag in nags if nag in self._nags and nag in MEANINGS
        )
        buttons = (
            Button(
                SIGNS.get(nag, f"${nag}"),
                partial(self._toggle, nag),
                on=nag in self._nags,
                group=group,
            ).captioned(MEANINGS.get(nag, ""))
            for nag in nags
        )
        caption = Label(group + said, self.shell.style.theme.muted, 13)
        return [caption, Row(*buttons, gap=5) if group in _CHOICES else Wrap(*buttons)]

    def content(self) -> Sequence[Widget | None]:
        groups = {**_CHOICES, "Other signs": self._others}
        if not self._node.move:
            del groups["The move"]
        is_long = len(self._field.value) > 60  # the field then shows only a part
        return [
            self._before if self._node.comments_before else None,
            self._field,
            Label(self._field.value[:_LONGEST_COMMENT], size=13).quiet() if is_long else None,
            *(each for group, nags in groups.items() if nags for each in self._signs(group, nags)),
        ]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Save", self._save, primary=True), Button("Cancel", self.back, hint="Esc")]


class Study:
    def __init__(self, shell: Shell, selection: Selection) -> None:
        self._shell, self._selection, self._match = shell, selection, selection.match
        self._history, self._editor = selection.match.history, selection.match.editor
        has_notes = any(
            len(node.children) > 1 or is_annotated(node) for node in self._history.line
        ) or bool(self._history.latest.children)
        # The move list has more room, and its tools are shown.
        self.is_open = selection.policy.makes_variations and (
            has_notes or bool(self._match.game.outcome())
        )
        self._match.listeners.append(self._on_event)
        self.commands = self._stepping() | (
            self._editing() if selection.policy.makes_variations else {}
        )

    def _on_event(self, event: MatchEvent) -> None:
        self.is_open |= event.kind == "annotated" and self._in_variation

    @property
    def _in_variation(self) -> bool:
        return not self._history.tree.is_on_main_line(self._selection.node)

    def _stepping(self) -> dict[Command, Callable[[], object]]:
        show, history = self._selection.show, self._history
        return {
            Command.STEP_BACK: lambda: show(history.cursor.parent),
            Command.STEP_ON: lambda: show(history.step_on()),
            Command.FIRST: lambda: show(history.tree.root),
            Command.LAST: lambda: show(history.line_end()),
            Command.ENTER_LINE: lambda: show(history.enter_line()),
            Command.LEAVE_LINE: lambda: show(history.leave_line()),
            Command.NEXT_PEN: self._next_pen,
        }

    def _editing(self) -> dict[Command, Callable[[], object]]:
        return {
            Command.STUDY: lambda: setattr(self, "is_open", not self.is_open),
            Command.ANNOTATE: lambda: self._shell.open(AnnotationDialog(self._shell, self._match)),
            Command.DELETE: partial(self._attempt, self._delete),
            Command.PROMOTE_LINE: partial(self._rearrange, self._editor.promote),
            Command.PLAY_ON: partial(self._rearrange, self._editor.play_on),
        }

    def _attempt(self, edit: Callable[[], object]) -> None:
        try:
            edit()
        except RulesError as refusal:
            self._selection.refuse(str(refusal))

    def _rearrange(self, edit: Callable[[], object]) -> None:
        if self._match.is_own:
            self._attempt(edit)
        else:
            self._selection.refuse("Open it from the saved games to change its main line.")

    def _delete(self) -> None:
        moves = counted(self._editor.delete(), "move")
        self._shell.notify(
            f"Deleted {moves}. {self._shell.keymap.key_for(Command.UNDO)} undoes that."
        )

    def _next_pen(self) -> None:
        pens, arrows = list(PENS), self._selection.arrows
        arrows.take_pen(pens[(pens.index(arrows.pen) + 1) % len(pens)])
        if not self.is_open:
            self._shell.notify(f"New arrows are {arrows.pen}.")

    def undo_or_redo(self, command: Command) -> bool:
        """True if it was an edit that was undone or redone. Otherwise the game's move should be."""
        if command is Command.UNDO and self._editor.can_undo:
            self._editor.undo()
        elif command is Command.REDO and self._editor.can_redo:
            self._editor.redo()
        else:
            return False
        return True

    # Widgets. None of them ever moves or goes away, so a second click cannot hit another.

    def tools(self, points: float) -> Widget:
        """In as few rows as that width allows."""

        def button(label: str, command: Command, *, enabled: bool = True) -> Button:
            return Button(label, self.commands[command] if enabled else None, size=26)

        steps = (
            Button(sign, self.commands[command], key=key, size=26)
            for command, (key, sign) in _STEPS.items()
        )
        close = replace(button("Close", Command.STUDY), key="Close study").captioned("Close study")
        stepping = Row(Row(*steps, gap=4), close, gap=4, tight=True)
        is_own, in_variation = self._match.is_own, self._in_variation
        may_play_on = is_own and self._selection.reviewing
        note = button("Comment", Command.ANNOTATE)
        promote = button("Promote", Command.PROMOTE_LINE, enabled=is_own and in_variation)
        delete = button("Delete", Command.DELETE, enabled=in_variation)
        play_on = button("Play on here", Command.PLAY_ON, enabled=may_play_on)
        pen = replace(button("Arrows", Command.NEXT_PEN), icon=self._draw_pen)
        rows: list[tuple[Widget, ...]] = [(note, promote, delete), (play_on, pen)]
        if points >= _ONE_ROW:
            rows = [(note, promote, delete, play_on, replace(pen, label=""))]
        return Column(stepping, *(Row(*row, gap=4, tight=True) for row in rows), gap=4)

    def _draw_pen(self, surface: pygame.Surface, at: complex, size: int) -> None:
        paint.stamp(
            surface, sprites.mark("badge", size * 0.8, PENS[self._selection.arrows.pen]), at
        )
