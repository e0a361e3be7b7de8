"""The panel beside the big board. Its buttons send the same commands as the keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.match.selection import Selection
from game.screens.play import cards
from game.screens.play.areas import Areas
from game.screens.play.move_box import MoveBox
from game.screens.play.move_list import MoveList
from game.ui.commands import Command, key_for
from game.ui.controls import Button
from game.ui.theme import Style, Theme
from game.ui.widget import Column, Row, Scroll, Widget
from rules.position import PASS, SHIFT, indicators


class Panel:
    def __init__(self, selection: Selection, send: Callable[[Command], object]) -> None:
        self.move_box = MoveBox(selection)
        self.scroll = Scroll()
        self._list_scroll = Scroll()
        self.has_lists = True
        self.terse = False  # something else needs the room that general advice would take
        self._selection, self._send = selection, send
        self._move_list = MoveList(selection)
        self._tab = "Moves"

    def button(
        self,
        label: str,
        command: Command,
        *,
        primary: bool = False,
        on: bool = False,
        points: float = 38,
    ) -> Button:
        action, hint = partial(self._send, command), key_for(command)
        return Button(label, action, hint=hint, primary=primary, on=on, points=points)

    def actions(self) -> Widget:
        """What the player can do next."""
        selection = self._selection
        if selection.pending:
            move = self.button("Move", Command.CONFIRM, primary=True)
            return Row(move, self.button("Cancel", Command.BACK))
        if selection.previewing:
            legal = selection.can_act and SHIFT in selection.position.legal_moves()
            shift = (
                self.button("Shift", Command.SHIFT, primary=True)
                if legal
                else Button("Shift", None)
            )
            # Shift is not where Preview was, so that a double click cannot spend the turn.
            return Row(self.button("Stop preview", Command.PREVIEW), shift)
        other = selection.position.in_other_geometry()
        return Row(
            self.button(f"Preview {other.geometry.name}", Command.PREVIEW) if other else None,
            self._pass_button()
            if indicators(selection.position, "slot") and selection.can_act
            else None,
            self.button("Type move", Command.TYPE_MOVE) if selection.can_act else None,
            tight=True,
        )

    def _pass_button(self) -> Button:
        selection = self._selection
        if selection.can_act and not selection.waiting and PASS in selection.position.legal_moves():
            return self.button("Pass", Command.PASS, primary=True)
        return Button("Pass", None, hint=key_for(Command.PASS))

    def _steps(self) -> list[Button]:
        return [
            Button(label, partial(self._send, command), points=26)
            for label, command in (("Undo", Command.UNDO), ("Redo", Command.REDO))
        ]

    def _lists(self, theme: Theme, *, with_steps: bool) -> Widget:
        tabs = (
            Button(tab, partial(setattr, self, "_tab", tab), on=tab == self._tab, points=26)
            for tab in ("Moves", "Pieces")
        )
        shown = (
            self._move_list if self._tab == "Moves" else cards.piece_list(self._selection, theme)
        )
        return Column(Row(*tabs, *(self._steps() if with_steps else ()), gap=6), shown, gap=6)

    def standing(
        self,
        play_on: Callable[[], None] | None,
        rematch: Callable[[], None],
        result: Callable[[], None],
    ) -> Widget | None:
        """The buttons for a game that is not simply under way."""
        selection = self._selection
        if selection.reviewing:
            steps = (("←", Command.STEP_BACK), ("→", Command.STEP_ON), ("End", Command.LAST))
            buttons = (Button(label, partial(self._send, command)) for label, command in steps)
            return Row(
                *buttons, Button("Play on here", play_on) if play_on else None, gap=6, tight=True
            )
        if selection.match.game.outcome():
            return Row(Button("Rematch", rematch, primary=True), Button("Result", result))
        if selection.match.paused:
            return self.button("Resume the clock", Command.PAUSE, primary=True)
        return None

    def arrange(
        self,
        style: Style,
        areas: Areas,
        content: Sequence[Widget | None],
        tools: Sequence[Button],
    ) -> list[Widget]:
        """The content, the lists and the tools, each in its own area if there is one."""
        lists = self._lists(style.theme, with_steps=not areas.tools) if self.has_lists else None
        if areas.tools and areas.lists:
            tools = [*tools[:-2], *(self._steps() if self.has_lists else ()), *tools[-2:]]
            column = Column(*(replace(tool, points=32) for tool in tools), gap=6, pad=4)
            placed = [
                (self.scroll.holding(Column(*content)), areas.controls),
                (self._list_scroll.holding(Column(lists)), areas.lists),
                (column, areas.tools),
            ]
        else:
            half, roomy = len(tools) // 2, areas.controls.width > style.px(330)
            rows = (
                Row(
                    *(replace(tool, points=26, hint=tool.hint * roomy) for tool in part),
                    gap=4,
                    tight=True,
                )
                for part in (tools[:half], tools[half:])
            )
            scroll = self.scroll.holding(Column(*content, lists))
            placed = [(Column(scroll, Column(*rows, pad=4, gap=5), gap=1), areas.controls)]
        for widget, rect in placed:
            widget.place(style, rect)
        return [widget for widget, _ in placed]
