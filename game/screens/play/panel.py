"""The panel beside the big board. Its buttons send the same commands as the keys."""

from collections.abc import Callable
from functools import partial

from game.match.selection import Selection
from game.screens.play import cards
from game.screens.play.move_box import MoveBox
from game.screens.play.move_list import MoveList
from game.ui.commands import Command, key_for
from game.ui.controls import Button
from game.ui.theme import Theme
from game.ui.widget import Column, Row, Scroll, Widget
from rules.geometry import Patch
from rules.position import PASS, SHIFT, indicators


class Panel:
    def __init__(self, selection: Selection, send: Callable[[Command], object]) -> None:
        self.move_box = MoveBox(selection)
        self.scroll = Scroll()
        self.threats = False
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

    def explanation(self, theme: Theme) -> Widget:
        on_disk = self._selection.traced and isinstance(self._selection.view.geometry, Patch)
        frame_route = self.button("Show entire route", Command.FRAME_ROUTE, points=28)
        return cards.explanation(
            self._selection, theme, frame_route if on_disk else None, terse=self.terse
        )

    def lists(self, theme: Theme) -> Widget:
        tabs = (
            Button(tab, partial(setattr, self, "_tab", tab), on=tab == self._tab, points=26)
            for tab in ("Moves", "Pieces")
        )
        shown = (
            self._move_list if self._tab == "Moves" else cards.piece_list(self._selection, theme)
        )
        steps = (
            Button(label, partial(self._send, command), points=26)
            for label, command in (("Undo", Command.UNDO), ("Redo", Command.REDO))
        )
        return Column(Row(*tabs, *steps, gap=6), shown, gap=6)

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

    def controls(
        self,
        theme: Theme,
        lead: Widget | None,
        aside: Widget | None,
        tools: Widget | None,
        open_menu: Callable[[], None],
        *,
        displaced: bool,
    ) -> Widget:
        content = Column(
            lead,
            self.move_box.widget(theme) if self.move_box.is_open else self.actions(),
            self.explanation(theme),
            self.button("Reset the view", Command.RESET_VIEW, points=28) if displaced else None,
            cards.threat_legend(theme) if self.threats else None,
            cards.shadows(self._selection, theme),
            aside,
            self.lists(theme) if self.has_lists else None,
        )
        toolbar = Row(
            self.button("Flip", Command.FLIP, points=30),
            self.button("Threats", Command.THREATS, on=self.threats, points=30),
            self.button("Help", Command.HELP, points=30),
            Button("Menu", open_menu, points=30),
            gap=6,
            tight=True,
        )
        return Column(self.scroll.holding(content), Column(tools, toolbar, pad=4, gap=6), gap=1)
