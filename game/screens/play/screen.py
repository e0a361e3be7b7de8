"""The play screen. It routes input to its parts, and puts them on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.match.aids import aids_for
from game.match.match import Action, Match, Pause, Redo, ToggleArrow, Undo
from game.match.scene import Scene, scene_of
from game.match.selection import Selection
from game.screens.play import cards
from game.screens.play.areas import divide
from game.screens.play.dialogs import Finish, GameMenu, Promotion
from game.screens.play.game_boards import GameBoards
from game.screens.play.panel import Panel
from game.screens.play.players import PlayerLine
from game.screens.play.signs import Signs
from game.screens.play.sounds import Sounds
from game.screens.shell import Screen, Shell
from game.ui.commands import DIRECTIONS, Command, Input, Pointer, Wheel
from game.ui.controls import Button
from game.ui.widget import Look, Widget, sheet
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
        self.selection = selection = Selection(match, self._confirmation)
        self.boards = GameBoards(selection, self.view)
        self.shows_threats = False
        self.panel = Panel(selection, self.command)
        self.areas = divide(shell.rect, shell.style, len(self.boards.small))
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
            Command.THREATS: lambda: setattr(self, "shows_threats", not self.shows_threats),
            Command.SWAP_VIEW: self.swap_view,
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
        selection, level = self.selection, self.shell.settings.aids
        pointed = selection.hover or (selection.cursor if cursor else None)
        aids = aids_for(selection, pointed, level, all_threats=self.shows_threats)
        return scene_of(selection, aids, cursor=cursor)

    @property
    def view(self) -> str:
        """The name of the layout that the big curved board has."""
        return self.shell.settings.view

    def swap_view(self) -> None:
        if view := self.boards.next_view():
            self.shell.change(view=view)

    def _confirmation(self) -> str:
        asked = self.shell.settings.confirmation
        return "curved" if asked == "disk" and self.boards.big.layout.movable else asked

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
        """What stays in view, between the tools for the boards and the menu."""
        return []

    def _all_tools(self) -> list[Button]:
        button, view = self.panel.button, self.boards.next_view()
        swap = [replace(button(view.title(), Command.SWAP_VIEW), key="Swap")] if view else []
        return [
            *swap,
            button("Table", Command.TABLE, on=self.boards.camera.at_table),
            button("Flip", Command.FLIP),
            button("Threats", Command.THREATS, on=self.shows_threats),
            *self.tools(),
            button("Help", Command.HELP),
            Button("Menu", self.open_menu),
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
            displaced = self.boards.camera.displaced
            self.boards.camera.zoom(event.notches)
            changed = displaced != self.boards.camera.displaced
        else:
            self.boards.gestures.cancel()
            self.keyboard_in_use |= event in _STEERING
            steps = self.boards.steering.commands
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
        changed |= self.boards.gestures.handle(pointer)
        self.stale |= bool(self.boards.gestures.dragged)
        return changed

    def command(self, command: Command) -> None:
        if self._finish_due and command in (Command.CONFIRM, Command.BACK):
            self.finish()
        elif command in self.commands:
            if command in _STEERING:
                self.form.focus = BOARD
            self.commands[command]()
        else:
            self.boards.command(command)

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
        selection, style, boards = self.selection, self.shell.style, self.boards
        self.areas = areas = divide(self.shell.rect, style, len(boards.small))
        if not self.panel.move_box.is_open and self.form.focus == self.panel.move_box.field.key:
            self.form.focus = BOARD
        before, self._pending = self._pending, selection.pending
        if self._pending not in (None, before) and self.form.focus == BOARD:
            self.panel.scroll.offset = 0  # to Move and Cancel, unless that would hide the focus
        scene = self.scene(cursor=self.keyboard_in_use and self.form.focus in (BOARD, ""))
        boards.update(scene, self.shell.settings, self.view)
        boards.big.place(areas.stage, areas.frame)
        boards.place_small(style, areas.small_boards)
        boards.show_key_hints()
        self.signs = Signs(selection, scene.hover or scene.cursor)
        self._sounds.listen()

        board = Widget()
        board.key = BOARD
        self._lines = [
            PlayerLine(selection, side, thinking=side == self.thinker())
            for side in (opponent(boards.bottom), boards.bottom)
        ]
        for line, rect in zip(self._lines, areas.players, strict=True):
            line.place(style, rect.inflate(-style.px(8), style.px(30) - rect.height))
        panel = self.panel.arrange(style, areas, self._content(scene), self._all_tools())
        return [board, *self._lines, *boards.small, *panel]

    def _content(self, scene: Scene) -> list[Widget | None]:
        panel, selection, theme = self.panel, self.selection, self.shell.style.theme
        on_disk = selection.traced and self.boards.big.layout.movable
        extra = (
            panel.button("Show entire route", Command.FRAME_ROUTE, points=28) if on_disk else None
        )
        pointed, displaced = scene.hover or scene.cursor, self.boards.camera.displaced
        return [
            self.lead(),
            panel.move_box.widget(theme) if panel.move_box.is_open else panel.actions(),
            cards.explanation(selection, scene.aids, pointed, theme, extra, terse=panel.terse),
            panel.button("Reset the view", Command.RESET_VIEW, points=28) if displaced else None,
            cards.shadows(selection, theme),
            self.aside(),
        ]

    def advance(self, seconds: float) -> bool:
        boards, big = self.boards, self.boards.big
        self.match.tick()
        self._sounds.tick()
        if self.shell.settings.reduced_motion:
            seconds = 1000
        was_moving, was_flowing = boards.moving, big.flowing
        self._board_moved = big.advance(seconds)
        small_changed = [board.advance(seconds) for board in boards.small]
        arrived = was_flowing and not big.flowing and self.selection.selected
        if arrived or (was_moving and not boards.moving and boards.gestures.look_again()):
            self.refresh()
        if self._finish_due and not big.effects and self.shell.top is self:
            self.finish()
        before, self._readings = self._readings, [line.showing() for line in self._lines]
        return self._board_moved or any(small_changed) or before != self._readings

    def draw(self, surface: pygame.Surface) -> None:
        style, areas, boards = self.shell.style, self.areas, self.boards
        dragged = boards.gestures.dragged
        if self.stale or dragged:
            for strip in _around(areas.stage, surface.get_rect()):
                surface.fill(style.theme.background, strip)
            sheet(surface, areas.panel, style, style.theme.panel)
            self.signs.draw_status(surface, style, areas.status)
            super().draw(surface)
        else:
            lines = self._lines if self.match.clock or self.thinker() else ()
            for widget in (*lines, *(board for board in boards.small if board.changed)):
                widget.draw(surface, Look(style))
            if not self._board_moved:
                return
        boards.big.draw(surface, style.theme, style.theme.background, dragged)
        self.signs.draw(surface, style, areas.stage)
        if dragged:
            boards.big.draw_in_hand(surface, dragged, boards.gestures.at)


def _around(stage: pygame.Rect, window: pygame.Rect) -> list[pygame.Rect]:
    return [window.move(stage.width, 0), window.move(0, stage.height)]
