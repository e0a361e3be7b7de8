"""The play screen. It routes input to a mode and the boards, and puts them on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.interaction.advice import Advice, advice_for, routes_warned_of
from game.interaction.attack_aids import aids_for, has_threat_marks
from game.interaction.scene import scene_of
from game.library.saved_games import Autosave
from game.match.events import MatchEvent, Redo, Undo
from game.modes.mode import Mode
from game.modes.prompts import Alternatives, Choice
from game.screens.dialogs.dialog import Confirmation, LetterPicker
from game.screens.dialogs.export import copy_position, open_export
from game.screens.dialogs.help import Help
from game.screens.play.areas import divide, viewport_of
from game.screens.play.cards import AdviceLine
from game.screens.play.dialogs import Promotion
from game.screens.play.game_boards import GameBoards
from game.screens.play.header import Header
from game.screens.play.menu import GameMenu
from game.screens.play.move_box import MoveBox
from game.screens.play.narration import Narration
from game.screens.play.panel import Panel
from game.screens.play.panel_focus import BOARD, PanelFocus
from game.screens.play.result_card import ResultCard
from game.screens.play.sounds import Sounds
from game.screens.play.special_move import SHIFT_BUTTON
from game.screens.play.study import Study
from game.screens.shell import Screen, Shell
from game.ui.clicks import DOUBLE_CLICK
from game.ui.commands import DIRECTIONS, Command, Input, Pointer, Wheel
from game.ui.music.tunes import Tune, tune_for
from game.ui.widget import UiState, Widget, draw_panel

_CURSOR_COMMANDS = {
    *DIRECTIONS,
    Command.CONFIRM,
    Command.NEXT_CHOICE,
    Command.PREVIOUS_CHOICE,
    Command.NEXT_CONTROL,
    Command.DRAW_ARROW,
}
# These bring the computer's advice, change the main line, or take the position elsewhere.
_HELP = {
    *(Command.HINT, Command.ANALYSE, Command.STEP_BEST_LINE, Command.ADD_BEST_LINE),
    *(Command.PLAY_ON, Command.PROMOTE_LINE, Command.COPY, Command.EXPORT),
}
_ALWAYS = Command.FLIP, Command.TABLE


def play(shell: Shell, mode: Mode) -> None:
    shell.go_to(PlayScreen(shell, mode))


class PlayScreen(Screen):
    key_use = "board"

    def __init__(self, shell: Shell, mode: Mode) -> None:
        super().__init__(shell)
        self.mode, self.match, self.selection = mode, mode.match, mode.selection
        self.boards = GameBoards(self.selection, mode.view or shell.settings.view)
        self.study = Study(shell, self.selection)
        self._narration = Narration(shell, mode, self.boards)
        move_box = MoveBox(self.selection, self._narration.ask)
        self.panel = Panel(mode, self.boards, self.study, move_box, self._choose, self._shift)
        self.areas = divide(shell.rect, shell.style, len(self.boards.small))
        self.header, self.advice = Header(self.selection, shell.keymap), AdviceLine(Advice(""))
        # The cursor hides until it is wanted, and while the mouse is at work.
        self.keyboard_in_use = shell.settings.speech
        self._cursor_asks = False  # it has been moved since the position changed
        self._at_edge: object = None  # the arrow that has just led nowhere, and from where
        self._since_click = self._between_clicks = DOUBLE_CLICK
        self._panel_focus = PanelFocus(self, mode, self.panel)
        self._sounds = Sounds(self.selection, shell.sound)
        self._outdated = self._result_due = self._big_board_moved = self._analysing = False
        self._readings: list[object] = []
        self._players_changed = False
        self._commands = self._own_commands() | self.study.commands | self._narration.commands
        self._commands |= mode.commands
        self.match.listeners.append(self._on_event)

    def _own_commands(self) -> dict[Command, Callable[[], object]]:
        shell, selection = self.shell, self.selection
        return {
            Command.CONFIRM: selection.confirm,
            Command.BACK: self.back,
            Command.NEXT_CHOICE: partial(selection.cycle, 1),
            Command.PREVIOUS_CHOICE: partial(selection.cycle, -1),
            Command.TYPE_MOVE: self._type_move,
            Command.PREVIEW: selection.toggle_preview,
            Command.SHIFT: selection.shift,
            Command.PASS: selection.pass_slot,
            Command.THREATS: self._toggle_threats,
            Command.SWAP_VIEW: self._swap_view,
            Command.DRAW_ARROW: lambda: selection.arrows.mark(selection.cursor),
            Command.COPY: lambda: copy_position(shell, self.match.history.shown),
            Command.UNDO: partial(selection.act, Undo()),
            Command.REDO: partial(selection.act, Redo()),
            Command.CHAT: self._panel_focus.begin_chat,
            Command.HELP: lambda: shell.open(Help(shell, self.match.game)),
            Command.PASTE: partial(shell.handle, Command.PASTE),
            Command.READ_SCREEN: partial(shell.handle, Command.READ_SCREEN),
            Command.MENU: self._open_menu,
            Command.RESULT: self._show_result,
            Command.EXPORT: lambda: open_export(shell, self.mode, self.boards.bottom),
        }

    def _on_event(self, event: MatchEvent) -> None:
        self._outdated = True
        if event.before is not event.after and not self.selection.selected:
            self.boards.mouse.rest()
            self._cursor_asks = False
        self.keyboard_in_use &= event.kind != "ended" or self.shell.settings.speech
        if event.changes_game or event.kind == "ended":
            self._result_due = event.kind == "ended" and not self.mode.is_exercise

    @property
    def autosave(self) -> Autosave | None:
        return self.mode.autosave

    def closed(self) -> None:
        self.mode.close()

    def tune(self) -> Tune:
        """Of the game as it stands, so that a preview or a look back does not change it."""
        return tune_for(self.match.game.position.geometry)

    def introduction(self) -> str:
        return self._narration.introduction()

    def comment(self) -> bool:
        switches = {
            "Threats": self.panel.shows_threats,
            "Analysis": self._analysing,
            "Study": self.study.is_open,
            "Pause": self.match.paused,
            "Flip": self.boards.flipped,
            "Table view": self.boards.camera.at_table,
        }
        remarks = self.panel.remarks
        return self._narration.comment(switches, remarks.quoted(remarks.words) if remarks else "")

    # Input

    def handle(self, event: Input) -> None:
        camera, changed = self.boards.camera, True
        if isinstance(event, Pointer):
            changed = self._point(event)
        elif isinstance(event, Wheel) and self.areas.board.collidepoint(event.at):
            is_moved = camera.is_moved
            camera.zoom(event.notches)
            changed = is_moved != camera.is_moved
        elif not LetterPicker.opens(self, event):
            self.boards.mouse.cancel()
            self._between_clicks = DOUBLE_CLICK
            steps = self.boards.cursor_movement.commands
            self.keyboard_in_use |= event in _CURSOR_COMMANDS or event in steps
            is_the_boards = self.form.focus == BOARD and event in (*steps, Command.CONFIRM)
            if (is_the_boards or not self.form.handle(event)) and isinstance(event, Command):
                self._command(event)
        if changed:
            self.refresh()
        if self.selection.choice.promotions and self.shell.top is self:
            self.shell.open(Promotion(self.shell, self.selection, lambda: self.areas.panel))

    def _point(self, pointer: Pointer) -> bool:
        self.keyboard_in_use &= pointer.action != "press"
        if pointer.action == "release":
            self._between_clicks, self._since_click = self._since_click, 0
        changed = self.form.handle(pointer)
        if pointer.action == "release" and not self.form.typing:
            self.form.focus = BOARD  # so that the arrows and Enter go on working after a click
        changed |= self.boards.mouse.handle(pointer)
        self.stale |= bool(self.boards.mouse.dragged)
        return changed

    def _command(self, command: Command) -> None:
        if self._result_due and command in (Command.CONFIRM, Command.BACK):
            self._show_result()
        elif command in _HELP and (refusal := self.selection.policy.no_help):
            self.selection.refuse(refusal)
        elif self.study.undo_or_redo(command):
            pass
        elif command in self._commands:
            if command in _CURSOR_COMMANDS:
                self.form.focus, self._cursor_asks, self.keyboard_in_use = BOARD, True, True
            self._commands[command]()
        else:
            cursor = self.selection.cursor
            self.boards.command(command)
            self._cursor_asks |= command in self.boards.cursor_movement.commands
            if command in DIRECTIONS and self.selection.cursor == cursor:
                self._leave_board(command)

    def _leave_board(self, arrow: Command) -> None:
        """One who plays by ear is told of the edge first, and leaves by pressing again."""
        selection = self.selection
        here = arrow, selection.cursor, selection.node
        is_new, self._at_edge = self._at_edge != here, here
        is_busy = selection.selected or selection.arrow_start
        if is_busy and not self.boards.big.layout.movable:  # only a camera has buttons to go to
            self.shell.announcer.say("No further that way.")
        elif is_new and (is_busy or self.shell.announcer.is_on):
            self.shell.announcer.say("No further that way. Press it again for the buttons.")
        else:
            self._at_edge = None
            if not self.form.move_focus(arrow) and arrow is not Command.UP:
                self.form.leave()

    def _shift(self) -> None:
        """By its button, which then has the focus. A double click must not spend the turn."""
        if not self.selection.previewing or self._between_clicks >= DOUBLE_CLICK:
            self.form.focus, self.keyboard_in_use = SHIFT_BUTTON, True
            self._command(Command.SHIFT)
            self._outdated = True

    def _choose(self, choice: Choice) -> None:
        action = choice.action
        if isinstance(action, Alternatives):
            answers = {each.label: partial(self._choose, each) for each in action.answers}
            self.shell.open(Confirmation.among(self.shell, action.title, action.detail, answers))
            return
        if action is Command.HINT and self.form.find(choice.label):
            self.form.focus, self.keyboard_in_use = choice.label, True  # a hint has two steps
        act = partial(self._command, action) if isinstance(action, Command) else action
        if ask := choice.question:
            self.shell.open(Confirmation(self.shell, ask.title, ask.detail, ask.yes, act, ask.no))
        else:
            act()
            self._outdated = True

    def back(self) -> None:
        if self.panel.move_box.is_open:
            self.panel.move_box.is_open = False
        elif self.form.focus == SHIFT_BUTTON and self.selection.previewing:
            self.selection.back()
        elif self.form.typing or (self.form.focus != BOARD and self.keyboard_in_use):
            self.form.focus = BOARD
        elif not self.selection.back():
            self._open_menu()

    def _toggle_threats(self) -> None:
        if has_threat_marks(self.selection.position):
            self.panel.shows_threats = not self.panel.shows_threats
        else:
            self.selection.refuse("This board is too large for the threats to be marked.")

    def _type_move(self) -> None:
        self.panel.move_box.open()
        self.form.focus = self.panel.move_box.field.key

    def _swap_view(self) -> None:
        view = self.boards.next_view()
        if view and self.mode.view:
            self.mode.view = view
        elif view:
            self.shell.change(view=view)

    def _open_menu(self) -> None:
        if self.mode.pause():
            return
        boards, position, match = self.boards, self.selection.position, self.match
        working = {*self._commands, *boards.cursor_movement.commands, *_ALWAYS}
        unneeded = {
            Command.PREVIEW: not position.in_other_geometry(),
            Command.SWAP_VIEW: not boards.next_view(),
            Command.CHAT: not self.mode.chat(),
            Command.UNDO: not (match.editor.can_undo or (match.is_own and match.history.can_undo)),
            Command.REDO: not (match.editor.can_redo or (match.is_own and match.history.can_redo)),
            Command.THREATS: self.selection.policy.unaided or not has_threat_marks(position),
        }
        working -= {command for command, is_unneeded in unneeded.items() if is_unneeded}
        working -= _HELP if self.selection.policy.no_help else set()
        self.form.focus = BOARD
        self.shell.open(
            GameMenu(
                self.shell, self.panel, boards, working, self._command, lambda: self.areas.panel
            )
        )

    def _show_result(self) -> None:
        self._result_due = False
        if self.match.game.outcome():
            button, remarks = self.panel.button, self.panel.remarks
            card = ResultCard(self.shell, self.mode, button, lambda: self.areas, remarks)
            self.shell.open(card)

    # Each frame

    def advance(self, seconds: float) -> bool:
        boards, big, mode = self.boards, self.boards.big, self.mode
        self.match.poll()
        self._since_click += seconds
        changed = mode.poll(seconds) | self.selection.play_premove() | boards.mouse.advance(seconds)
        self._outdated |= changed  # read after the poll, since a move made in it sets the flag
        if mode.next_mode:
            play(self.shell, mode.next_mode)
            return True
        if self._outdated:
            self.refresh()
        self._sounds.poll()

        seconds = 1000 if self.shell.settings.reduced_motion else seconds
        was_moving, was_morphing = boards.moving, big.morphing
        self._big_board_moved = big.advance(seconds)
        small_changed = [board.advance(seconds) for board in boards.small]
        arrived = was_morphing and not big.morphing and self.selection.selected
        came_to_rest = was_moving and not boards.moving and self.selection.hover
        if arrived or (came_to_rest and boards.mouse.point(boards.mouse.tile_under())):
            self.refresh()
        last_move_shown = not any(effect.holds_result for effect in big.effects)
        if self._result_due and last_move_shown and self.shell.top is self:
            self._show_result()
        before, self._readings = self._readings, [line.appearance() for line in self.panel.players]
        self._players_changed = before != self._readings
        return self._big_board_moved or any(small_changed) or self._players_changed

    def update(self) -> None:
        selection, settings, boards = self.selection, self.shell.settings, self.boards
        self._outdated = False
        self._panel_focus.update()
        self._follow_analysis()
        self._result_due &= not self.mode.review()  # the player has not waited for the card
        cursor = self.keyboard_in_use and self.form.focus in (BOARD, "")
        pointed = selection.hover or (selection.cursor if cursor and self._cursor_asks else None)
        aids = aids_for(selection, pointed, settings.aids, all_threats=self.panel.shows_threats)
        advice = advice_for(selection, aids, pointed)
        dangers = routes_warned_of(selection, aids, pointed, advice)
        scene = self.mode.decorate(
            replace(scene_of(selection, aids, cursor=cursor), dangers=dangers)
        )
        boards.update(scene, settings, self.mode.view or settings.view)
        self.panel.update()
        style, study = self.shell.style, self.study.is_open or bool(self.mode.review())
        self.areas = areas = divide(self.shell.rect, style, len(boards.small), study=study)
        boards.big.place(areas.board, viewport_of(areas.board, style))
        boards.place_small(style, areas.small_boards)
        boards.show_key_hints()
        self.header = Header(selection, settings.keymap)
        self.advice = AdviceLine(advice)

    def _follow_analysis(self) -> None:
        analysing = bool(self.mode.analysis())
        self.study.is_open |= analysing and not self._analysing
        self._analysing = analysing

    def build(self) -> list[Widget]:
        style, areas, board = self.shell.style, self.areas, self._narration.board()
        for widget, rect in (
            (board, areas.board),
            (self.header, areas.header),
            (self.advice, areas.advice),
        ):
            widget.place(style, rect)
        panel = self.panel.build(style, areas, self.advice)
        return [board, self.header, *self.boards.small, *panel, self.advice]

    def draw(self, surface: pygame.Surface) -> None:
        style, areas, boards = self.shell.style, self.areas, self.boards
        theme, dragged = style.theme, boards.mouse.dragged
        if self.stale or dragged:
            surface.fill(theme.background)
            for panel in areas.panels:
                draw_panel(surface, panel, style, theme.panel)
            super().draw(surface)
        else:
            lines = self.panel.players if self._players_changed else ()
            for widget in (*lines, *(board for board in boards.small if board.changed)):
                widget.draw(surface, UiState(style))
            if not self._big_board_moved:
                return
        boards.big.draw(surface, theme, theme.background, dragged)
        if dragged:
            boards.big.draw_in_hand(surface, dragged, boards.mouse.at)
