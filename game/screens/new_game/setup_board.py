"""The set-up board."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from game.board.boards import Boards
from game.board.mouse import BoardMouse
from game.interaction.position_editor import REMOVE, PositionEditor, Tool
from game.pictures.subject import of_position
from game.screens.dialogs.command_menu import CommandMenu, camera_menu
from game.screens.dialogs.export import copy_fen, pasted_position
from game.screens.dialogs.pictures import DiagramDialog
from game.screens.new_game.own_boards import keep_board
from game.screens.new_game.position_picker import PositionPicker
from game.screens.new_game.rule_picker import VariantsDialog, options_button, worlds
from game.screens.new_game.trial import try_board
from game.screens.play.areas import divide, viewport_of
from game.screens.play.cards import piece_icon
from game.screens.play.header import draw_levels, draw_title
from game.screens.shell import Screen, Shell
from game.ui import text
from game.ui.commands import DIRECTIONS, Command, Input, Pointer, Wheel
from game.ui.controls import Button, Label, Stepper
from game.ui.text import BOLD, Font
from game.ui.widget import Column, Row, Scroll, Widget, Wrap, draw_panel
from rules import Game, GameTree, RulesError
from rules.draft import Switch
from rules.geometry import Geometry, Tile
from rules.options import HOLES
from rules.position import Piece
from rules.rule_set import RuleSet

BOARD, _BACK = "board", "Back"
_HOW = (
    "Click or press {CONFIRM} to use the tool; {PREVIOUS_CHOICE} and {NEXT_CHOICE} change it. "
    "Drag a piece to move it. Right-click or {DELETE} removes one."
)


class _SetupMouse(BoardMouse):
    def __init__(self, boards: Boards, editor: PositionEditor) -> None:
        super().__init__(boards)
        self._editor = editor

    def tile_under(self) -> Tile | None:
        big = self.boards.big  # the small ones may have scrolled out of sight
        return big.tile_at(self.at) if big.rect.collidepoint(self.at.real, self.at.imag) else None

    def point(self, tile: Tile | None) -> bool:
        changed, self._editor.hover = tile != self._editor.hover, tile
        return changed

    def pick_up(self, tile: Tile) -> bool:
        return tile in self._editor.draft.pieces()

    def drop(self, origin: Tile, target: Tile | None) -> None:
        self._editor.move(origin, target)

    def click(self, tile: Tile | None) -> None:
        if tile and tile in self._editor.draft.geometry.shades:
            self._editor.cursor = tile
            self._editor.use_tool(tile)

    def right_drag(self, start: Tile | None, end: Tile | None) -> None:
        if end and start == end and end in self._editor.draft.geometry.shades:
            self._editor.cursor = end
            self._editor.remove(end)


class SetupBoard(Screen):
    takes_paste = True
    key_use = "board"

    def __init__(
        self, shell: Shell, picker: PositionPicker, play: Callable[[Game], object]
    ) -> None:
        """The picker is given the work on leaving, so that going back loses none."""
        super().__init__(shell)
        self.editor = editor = picker.editor()
        self._make_boards()
        self._play, self._picker = play, picker
        self._areas = divide(shell.rect, shell.style, 0)
        self._scroll = Scroll()
        self._commands: dict[Command, Callable[[], object]] = {
            Command.CONFIRM: lambda: editor.use_tool(editor.cursor),
            Command.DELETE: lambda: editor.remove(editor.cursor),
            Command.ERASE: lambda: editor.remove(editor.cursor),
            Command.NEXT_CHOICE: partial(editor.cycle_tool, 1),
            Command.PREVIOUS_CHOICE: partial(editor.cycle_tool, -1),
            Command.PREVIEW: lambda: editor.change(editor.draft.shifted()),
            Command.FLIP: lambda: self._camera.face(math.pi - self._camera.camera.facing),
            Command.FOCUS_PIECE: lambda: self._camera.bring_into_view([editor.cursor]),
            Command.SWAP_VIEW: self._swap_view,
            Command.UNDO: editor.undo,
            Command.REDO: editor.redo,
            Command.COPY: lambda: copy_fen(
                shell, editor.draft.fen(), editor.rules, editor.draft.options
            ),
            Command.PASTE: self._paste,
            Command.BACK: self.back,
        }

    def _make_boards(self) -> None:
        """Each world has small boards of its own."""
        editor, self._boards_for = self.editor, self.editor.rules
        scene, view = editor.scene(cursor=True), self.shell.settings.view
        self.boards = Boards(scene, self._other_geometry(), view)
        self._board, self._camera = self.boards.big, self.boards.camera
        self._mouse = _SetupMouse(self.boards, editor)

    def _other_geometry(self) -> Geometry | None:
        other = self.editor.draft.shifted()
        return None if other is self.editor.draft else other.geometry

    def _swap_view(self) -> None:
        self.shell.change(view=self.boards.next_view() or self.shell.settings.view)

    def _paste(self) -> None:
        """One world leads to any other. Otherwise a position must be valid under these rules."""
        editor, pasted = self.editor, pygame.scrap.get_text()
        try:
            game = pasted_position(self.shell, pasted)
            if game and (game.rules == editor.rules or self._has_worlds(game.rule_set)):
                editor.take(game)
            else:
                editor.load(game.fen() if game else pasted)
        except RulesError as refusal:
            self.shell.notify(f"Not pasted. {refusal}")

    def _export_diagram(self) -> None:
        if isinstance(checked := self.editor.checked, str):
            self.shell.notify(f"A diagram needs a valid position. {checked}")
        else:
            tree = GameTree(checked)
            self.shell.open(DiagramDialog(self.shell, of_position(tree, tree.end)))

    def _has_worlds(self, *others: RuleSet) -> bool:
        return all(each.has_option(HOLES) for each in (self.editor.rule_set, *others))

    def _choose_world(self) -> None:
        def choose(world: RuleSet) -> None:
            editor.choose(world, editor.draft.options)

        editor = self.editor
        self.shell.open(VariantsDialog(self.shell, "Worlds", worlds(), editor.rule_set, choose))

    def introduction(self) -> str:
        return "Set-up board"

    def closed(self) -> None:
        self._picker.keep(self.editor)

    def _has_edge(self) -> bool:
        return any(None in each for each in self.editor.draft.geometry.neighbours.values())

    def back(self) -> None:
        """Where the board has no edge for the cursor to leave by, it stops at the Back button."""
        last_stop = BOARD if self._has_edge() else _BACK
        if self.form.focus == last_stop:
            super().back()
        else:
            self.form.focus = last_stop if self.form.focus == BOARD else BOARD

    def handle(self, event: Input) -> None:
        steps = self.boards.cursor_movement.commands
        if isinstance(event, Pointer):
            changed = self.form.handle(event) | self._mouse.handle(event)
            if event.action == "release":
                self.form.focus = BOARD
            if not (changed or self._mouse.dragged):
                return
        elif isinstance(event, Wheel) and self._board.rect.collidepoint(event.at):
            self._camera.zoom(event.notches)
        elif isinstance(event, Command) and event in steps and self.form.focus == BOARD:
            self._move_cursor(event)
        elif not self.form.handle(event) and isinstance(event, Command):
            self._command(event)
        self.refresh()

    def _command(self, command: Command) -> None:
        if command in self.boards.cursor_movement.commands:
            self._move_cursor(command)
        else:
            self._commands.get(command, partial(self._camera.command, command))()
        self.refresh()

    def _open_menu(self) -> None:
        commands = [Command.UNDO, Command.REDO, Command.FLIP, Command.TABLE]
        commands += [Command.SWAP_VIEW] if self.boards.small else ()
        commands += sorted(self.boards.cursor_movement.commands - DIRECTIONS.keys(), key=str)
        entries = [
            Button(each.value, partial(self._command, each), hint=self.shell.keymap.key_for(each))
            for each in commands
        ]
        keymap, paste = self.shell.keymap, partial(self.shell.handle, Command.PASTE)
        entries[2:2] = (
            Button("Copy FEN", self._commands[Command.COPY], hint=keymap.key_for(Command.COPY)),
            Button("Paste FEN", paste, hint=keymap.key_for(Command.PASTE)),
            Button("Diagram", self._export_diagram),
        )
        camera = partial(
            camera_menu, self.shell, self.boards, self._command, lambda: self._areas.panel
        )
        self.shell.open(CommandMenu(self.shell, "Set-up board", entries, camera))

    def _move_cursor(self, arrow: Command) -> None:
        editor, before = self.editor, self.editor.cursor
        editor.cursor, editor.hover = self.boards.cursor_movement.move(before, arrow), None
        if editor.cursor == before and arrow in (Command.RIGHT, Command.DOWN):
            self.form.leave()
        self._camera.recentring = self.shell.settings.recentring
        self._camera.follow(editor.cursor)

    def _tool(self, tool: Tool, points: float = 32) -> Button:
        choose, on = partial(setattr, self.editor, "tool", tool), tool == self.editor.tool
        if isinstance(tool, Piece):
            icon = piece_icon(tool, self.shell.style.theme.light)
            return Button("", choose, key=str(tool), on=on, icon=icon, size=points, group="tools")
        return Button(tool, choose, on=on, size=points, group="tools")

    def _switch(self, switch: Switch) -> Widget:
        def change(value: str) -> None:
            self.editor.change(self.editor.draft.switched(switch.name, value))

        return Stepper(switch.name, {each: each for each in switch.values}, switch.value, change)

    def _controls(self) -> Widget:
        editor, theme = self.editor, self.shell.style.theme
        how = _HOW if self._has_edge() else f"{{BACK}} goes to this panel. {_HOW}"
        world = Button(f"World: {editor.rule_set.name}", self._choose_world, key="World", size=32)
        rules = Row(world, options_button(self.shell, editor, is_small=True), gap=4, tight=True)
        return Column(
            rules if self._has_worlds() else None,
            *(
                Row(*(self._tool(piece, min(42, 290 / len(row))) for piece in row), gap=3)
                for row in editor.draft.palette()
            ),
            Row(*map(self._tool, (REMOVE, *editor.draft.flags)), gap=4, tight=True),
            *map(self._switch, editor.draft.switches()),
            Wrap(
                Button("Clear", editor.clear, size=32),
                Button("Usual start", editor.reset, size=32),
                Button("More…", self._open_menu, key="More", size=32),
                fills=True,
            ),
            Row(*self.boards.small, gap=4) if self.boards.small else None,
            Label(self.shell.keymap.with_keys(how), theme.muted, 13),
            gap=5,
        )

    def update(self) -> None:
        if self._boards_for != self.editor.rules:
            self._make_boards()
        self._areas = divide(self.shell.rect, self.shell.style, 0)
        self._board.place(self._areas.board, viewport_of(self._areas.board, self.shell.style))
        scene = self.editor.scene(cursor=self.form.focus in (BOARD, ""))
        self.boards.show(scene, self._other_geometry(), self.shell.settings.view)
        for board in self.boards.small:
            board.recentre(self.shell.settings.recentring)
        self.boards.show_key_hints()

    def build(self) -> list[Widget]:
        style, theme, checked = self.shell.style, self.shell.style.theme, self.editor.checked
        editor, board = self.editor, Widget()
        board.key, board.caption = BOARD, f"{editor.about(editor.cursor)}. Tool: {editor.tool}"
        if isinstance(checked, str):
            status, play, test, keep = Label(checked, theme.warning, weight=BOLD), None, None, None
        else:
            status = Label("✓ A valid position", theme.focus, weight=BOLD)
            play, test = partial(self._play, checked), partial(try_board, self.shell, checked)
            keep = partial(keep_board, self.shell, checked, self._picker.name, self._picker.choose)
        extras = Row(
            Button("Test this board", test, size=32) if self._has_worlds() else None,
            Button("Keep…", keep, key="Keep", size=32),
            tight=True,
        )
        buttons = Row(
            Button("Play", play, primary=True),
            Button(_BACK, super().back, hint=self.shell.keymap.key_for(Command.BACK)),
        )
        footer = Column(status, extras, buttons, pad=4, gap=6)
        panel = Column(self._scroll.holding(self._controls()), footer, pad=8, gap=2)
        panel.place(style, self._areas.panel)
        board.place(style, self._areas.board)
        return [board, panel]

    def advance(self, seconds: float) -> bool:
        seconds = 1000 if self.shell.settings.reduced_motion else seconds
        moved = self._board.advance(seconds)
        changed = [board.advance(seconds) for board in self.boards.small]
        return moved or any(changed)

    def draw(self, surface: pygame.Surface) -> None:
        style, editor = self.shell.style, self.editor
        theme, px = style.theme, style.px
        surface.fill(theme.background)
        self._board.draw(surface, theme, theme.background, self._mouse.dragged)
        geometry, header = editor.draft.geometry, self._areas.header
        name = "" if editor.draft.shifted() is editor.draft else f"{geometry.name} "
        draw_title(surface, style, header, f"Setting up the {name}board", geometry)
        draw_levels(surface, style, header, geometry, editor.cursor, self.shell.keymap)
        under = editor.about(editor.hover or editor.cursor)
        text.draw(surface, under, Font(px(16), BOLD), theme.text, self._areas.advice.center, 0.5)
        draw_panel(surface, self._areas.panel, style, theme.panel)
        super().draw(surface)
        if dragged := self._mouse.dragged:
            self._board.draw_in_hand(surface, dragged, self._mouse.at)
