"""The play screen. It routes input to its parts, and puts them on screen."""

from collections.abc import Callable
from functools import partial

import pygame

from game.board.steering import steps_on
from game.match.match import Action, Match, Pause, Redo, ToggleArrow, Undo
from game.match.scene import Scene, scene_of
from game.match.selection import Selection
from game.screens.play.areas import divide
from game.screens.play.dialogs import Finish, GameMenu, Promotion
from game.screens.play.panel import Panel
from game.screens.play.players import PlayerLine
from game.screens.play.signs import Signs
from game.screens.play.sounds import Sounds
from game.screens.play.table import Table
from game.screens.shell import Screen, Shell
from game.ui.commands import DIRECTIONS, Command, Input, Pointer, Wheel
from game.ui.controls import Button
from game.ui.widget import Column, Look, Row, Widget, sheet
from rules.position import Move, Side, opponent

BOARD = "board"  # its place in the focus order
_STEERING = {
    *DIRECTIONS,
    Command.CONFIRM,
    Command.NEXT_CHOICE,
    Command.PREVIOUS_CHOICE,
    Command.NEXT_CONTROL,
    Command.DRAW_ARROW,
}


class PlayScreen(Screen):
    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self.match = match
        self.selection = selection = Selection(match, lambda: shell.settings.confirmation)
        self.table = Table(selection)
        self.panel = Panel(selection, self.command)
        self.areas = divide(shell.rect, shell.style)
        self.signs = Signs(selection, None)
        self.keyboard_in_use = True  # the cursor hides while the mouse is at work
        self._sounds = Sounds(selection, shell.sound)
        self._finish_due = self._board_moved = False
        self._lines: list[PlayerLine] = []
        self._readings: list[object] = []
        self._pending: Move | None = None
        match.watchers.append(self.acted)
        self.commands: dict[Command, Callable[[], object]] = {
            Command.CONFIRM: selection.confirm,
            Command.BACK: self.back,
            Command.NEXT_CHOICE: partial(selection.cycle, 1),
            Command.PREVIOUS_CHOICE: partial(selection.cycle, -1),
            Command.TYPE_MOVE: self._type_move,
            Command.PREVIEW: selection.toggle_preview,
            Command.SHIFT: selection.shift,
            Command.PASS: selection.pass_slot,
            Command.THREATS: lambda: setattr(self.panel, "threats", not self.panel.threats),
            Command.DRAW_ARROW: lambda: selection.mark_arrow(selection.cursor),
            Command.COPY: lambda: shell.copy(
                "FEN", selection.match.game.rule_set.fen(selection.position)
            ),
            Command.UNDO: partial(selection.act, Undo()),
            Command.REDO: partial(selection.act, Redo()),
            Command.STEP_BACK: lambda: selection.review(selection.ply - 1),
            Command.STEP_ON: lambda: selection.review(selection.ply + 1),
            Command.FIRST: partial(selection.review, 0),
            Command.LAST: lambda: selection.review(len(match.game.moves)),
            Command.HELP: self._open_help,
        }

    # What a local game, a LAN game or an exercise fills in

    def lead(self) -> Widget | None:
        """What comes first in the panel."""
        return None

    def scene(self, *, cursor: bool) -> Scene:
        return scene_of(self.selection, cursor=cursor, threats=self.panel.threats)

    def thinker(self) -> Side | None:
        """The side that is being waited for."""
        return None

    def acted(self, action: Action) -> None:
        self._finish_due = bool(self.match.game.outcome()) and not isinstance(
            action, ToggleArrow | Pause
        )
        self.refresh()

    def aside(self) -> Widget | None:
        """What comes before the move list."""
        return None

    def tools(self) -> list[Button]:
        """What stays in view above the toolbar."""
        return [
            self.panel.button("Table", Command.TABLE, on=self.table.director.at_table, points=26)
        ]

    def ways_to_end(self) -> list[Button]:
        return []

    def after_the_game(self) -> list[Button]:
        """For the finish panel."""
        return []

    def rematch(self) -> None:
        raise NotImplementedError

    # These two load their dialogs when asked, so that a game opens sooner.

    def _open_help(self) -> None:
        from game.screens.help import Help

        self.shell.open(Help(self.shell, self.match.game))

    def open_menu(self) -> None:
        from game.screens.share import Share

        over = self.match.game.outcome()
        entries = [Button("Rematch", self.rematch)] if over else self.ways_to_end()
        share = Share(self.shell, self.match, self.selection.ply)
        entries.append(Button("Copy or export", partial(self.shell.open, share)))
        self.shell.open(GameMenu(self.shell, entries))

    # Input

    def handle(self, event: Input) -> None:
        if isinstance(event, Pointer):
            changed = self._point(event)
        elif isinstance(event, Wheel) and self.areas.stage.collidepoint(event.at):
            displaced = self.table.director.displaced
            self.table.director.zoom(event.notches)
            changed = displaced != self.table.director.displaced
        else:
            self.table.gestures.cancel()
            self.keyboard_in_use |= event in _STEERING
            steps = steps_on(self.selection.view.geometry)
            self.keyboard_in_use |= event in steps
            is_the_boards = self.form.focus == BOARD and event in (*steps, Command.CONFIRM)
            if (is_the_boards or not self.form.handle(event)) and isinstance(event, Command):
                self.command(event)
            changed = True
        if changed:
            self.refresh()
        if self.selection.promotions and self.shell.top is self:
            self.shell.open(Promotion(self.shell, self.selection, lambda: self.areas.panel))

    def _point(self, pointer: Pointer) -> bool:
        self.keyboard_in_use &= pointer.action != "press"
        changed = self.form.handle(pointer)
        if pointer.action == "release" and not self.form.typing:
            self.form.focus = BOARD  # so that the arrows and Enter go on working after a click
        changed |= self.table.gestures.handle(pointer)
        self.stale |= bool(self.table.gestures.dragged)
        return changed

    def command(self, command: Command) -> None:
        if self._finish_due and command in (Command.CONFIRM, Command.BACK):
            self.finish()
        elif command in self.commands:
            if command in _STEERING:
                self.form.focus = BOARD
            self.commands[command]()
        else:
            self.table.command(command)

    def back(self) -> None:
        if self.panel.move_box.is_open:
            self.panel.move_box.is_open = False
        elif self.form.focus != BOARD and self.keyboard_in_use:
            self.form.focus = BOARD
        elif not self.selection.back():
            self.open_menu()

    def _type_move(self) -> None:
        self.panel.move_box.open()
        self.form.focus = self.panel.move_box.field.key

    def finish(self) -> None:
        self._finish_due = False
        if outcome := self.match.game.outcome():
            buttons = [Button("Rematch", self.rematch, primary=True), *self.after_the_game()]
            self.shell.open(Finish(self.shell, outcome, buttons, lambda: self.areas.panel))

    # On screen

    def build(self) -> list[Widget]:
        selection, style, table = self.selection, self.shell.style, self.table
        self.areas = areas = divide(self.shell.rect, style, two_boards=table.has_side_board)
        if not self.panel.move_box.is_open and self.form.focus == self.panel.move_box.field.key:
            self.form.focus = BOARD
        before, self._pending = self._pending, selection.pending
        if self._pending not in (None, before) and self.form.focus == BOARD:
            self.panel.scroll.offset = 0  # to Move and Cancel, unless that would hide the focus
        cursor = self.keyboard_in_use and self.form.focus in (BOARD, "")
        scene = self.scene(cursor=cursor)
        table.show(scene, self.shell.settings)
        table.board.place(areas.stage, areas.frame)
        self.signs = Signs(selection, scene.hover or scene.cursor)
        self._sounds.listen()

        board = Widget()
        board.key = BOARD
        top, bottom = (
            PlayerLine(selection, side, thinking=side == self.thinker())
            for side in (opponent(table.bottom), table.bottom)
        )
        self._lines = [top, bottom]
        side_board = table.side if table.has_side_board else None
        if side_board or areas.panel.top < areas.stage.bottom:
            players = Column(top, side_board, bottom, gap=3, pad=4)
        else:  # below the board, the panel has width to spare and no height
            players = Column(Row(bottom, top), pad=4)
        players.place(style, areas.players)
        controls = self.panel.controls(
            style.theme,
            self.lead(),
            self.aside(),
            Row(*self.tools(), gap=6),
            self.open_menu,
            displaced=table.director.displaced,
        )
        controls.place(style, areas.controls)
        return [board, players, controls]

    def advance(self, seconds: float) -> bool:
        board = self.table.board
        self.match.tick()
        self._sounds.tick()
        if self.shell.settings.reduced_motion:
            seconds = 1000
        was_shifting = board.shifting
        self._board_moved, side_changed = board.advance(seconds), self.table.side.advance(seconds)
        if was_shifting and not board.shifting and self.table.gestures.look_again():
            self.refresh()
        if self._finish_due and not board.effects and self.shell.top is self:
            self.finish()
        before, self._readings = self._readings, [line.showing() for line in self._lines]
        return self._board_moved or side_changed or before != self._readings

    def draw(self, surface: pygame.Surface) -> None:
        style, areas = self.shell.style, self.areas
        if self.stale or self.table.gestures.dragged:
            for strip in _around(areas.stage, surface.get_rect()):
                surface.fill(style.theme.background, strip)
            sheet(surface, areas.panel, style, style.theme.panel)
            self.signs.draw_status(surface, style, areas.status)
            super().draw(surface)
        else:
            for line in self._lines if self.match.clock or self.thinker() else ():
                line.draw(surface, Look(style))
            if self.table.side.stale:
                self.table.side.draw(surface, Look(style))
            if not self._board_moved:
                return
        self.table.draw(surface, style.theme)
        self.signs.draw(surface, style, areas.stage)
        self.table.draw_hand(surface)


def _around(stage: pygame.Rect, window: pygame.Rect) -> list[pygame.Rect]:
    return [window.move(stage.width, 0), window.move(0, stage.height)]
