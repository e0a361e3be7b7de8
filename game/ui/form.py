"""One focus order over a screen's widgets, and the routing of input to them."""

from collections.abc import Sequence

import pygame

from game.ui.commands import DIRECTIONS, Command, Input, Pointer, Typed, Wheel
from game.ui.theme import Style
from game.ui.widget import Scroll, UiState, Widget

_EDITS = Command.PASTE, Command.ERASE, Command.DELETE


class Form:
    def __init__(self) -> None:
        self.focus = ""
        # Up and down visit every control in turn, for one who cannot see them.
        self.is_linear = False
        self._typed_in = ""  # the field that has been typed in since it took the focus
        self._passing = ""  # the control that an arrow has led to, until Enter is pressed there
        self.roots: Sequence[Widget] = ()
        self._hover = self._pressed = self._revealed = ""
        self._notch = 0

    def show(self, style: Style, roots: Sequence[Widget]) -> None:
        """Take widgets that are already placed. The focus stays on its key if that still exists."""
        self.roots, self._notch = roots, style.px(48)
        if not self.find(self.focus):
            self.focus = next((control.key for control in self.controls()), "")
        self._typed_in, self._passing = (
            key if key == self.focus else "" for key in (self._typed_in, self._passing)
        )
        if self.focus != self._revealed and (focused := self.find(self.focus)):
            self._revealed = self.focus
            for scroll in self._scrolls_around(focused):
                if scroll is not focused and scroll.reveal(focused.rect):
                    scroll.place(style, scroll.rect)

    def forget_pointer(self) -> None:
        self._hover = self._pressed = ""

    def widgets(self) -> list[Widget]:
        return [widget for root in self.roots for widget in root.walk()]

    def controls(self) -> list[Widget]:
        return [widget for widget in self.widgets() if widget.key]

    def find(self, key: str) -> Widget | None:
        return next((control for control in self.controls() if control.key == key), None)

    @property
    def typing(self) -> bool:
        focused = self.find(self.focus)
        return bool(focused and focused.takes_text)

    @property
    def has_typed(self) -> bool:
        return self._typed_in == self.focus

    @has_typed.setter
    def has_typed(self, has_typed: bool) -> None:
        self._typed_in = self.focus if has_typed else ""

    def draw(self, surface: pygame.Surface, style: Style) -> None:
        for root in self.roots:
            root.draw(surface, UiState(style, self.focus, self._hover, self._pressed))

    def handle(self, event: Input) -> bool:
        """True if the input was used, in which case the widgets should be shown again."""
        focused = self.find(self.focus)
        match event:
            case Pointer():
                return self._point(event)
            case Wheel(notches, at):
                return any(widget.scroll(-notches * self._notch) for widget in self._under(at))
            case Typed(text, latin) if focused:
                self.has_typed = True
                focused.write(latin if focused.latin else text)
                return True
            case Command() if focused:
                return self._command(focused, event)
        return False

    def _command(self, focused: Widget, command: Command) -> bool:
        self.has_typed |= command in _EDITS
        if self._passing == focused.key:
            if focused.holds_arrows and command is Command.CONFIRM:
                self._passing = ""
                return True
            passes = focused.holds_arrows or (focused.takes_text and not self.has_typed)
            if passes and command in DIRECTIONS and self.move_focus(command):
                return True
        return focused.command(command) or self._navigate(focused, command)

    def leave(self) -> None:
        """Go on to the next control."""
        if focused := self.find(self.focus):
            self._tab(focused, 1)
            self._passing = self.focus

    def move_focus(self, arrow: Command) -> bool:
        """True if there is a control that way."""
        if not (focused := self.find(self.focus)):
            return False
        way = DIRECTIONS[arrow]
        controls = self.controls()
        following = controls[(controls.index(focused) + round(way.imag)) % len(controls)]
        # Left and right cannot lead along a row from a control that uses them.
        is_beside = focused.steps_sideways and following.rect.top == focused.rect.top
        if way.imag and (self.is_linear or is_beside):
            self.focus = following.key
        else:
            self._move_toward(focused, way)
        if self.focus == focused.key and focused.is_list and way.real:
            self._tab(focused, round(way.real))
        if has_moved := self.focus != focused.key:
            self._passing = self.focus
        return has_moved

    def _under(self, at: tuple[int, int]) -> list[Widget]:
        return [widget for root in self.roots for widget in root.under(at)]

    def _point(self, pointer: Pointer) -> bool:
        control = next((widget for widget in self._under(pointer.at) if widget.key), None)
        before = self._hover, self._pressed
        self._hover = control.key if control else ""
        if pointer.action == "press" and not pointer.secondary:
            self._pressed = self._hover
        elif pointer.action == "release" and not pointer.secondary:
            if control and self._pressed == control.key:
                self.focus = control.key
                control.click(pointer.at)
            self._pressed = ""
        return before != (self._hover, self._pressed)

    def _navigate(self, focused: Widget, command: Command) -> bool:
        if command in (Command.NEXT_CONTROL, Command.PREVIOUS_CONTROL):
            self._tab(focused, 1 if command is Command.NEXT_CONTROL else -1)
        elif command in DIRECTIONS:
            self.move_focus(command)
        elif command in (Command.PAGE_UP, Command.PAGE_DOWN):
            scrolls = self._scrolls_around(focused) or self._scrolls()
            way = 0.8 if command is Command.PAGE_DOWN else -0.8
            return any(scroll.scroll(way * scroll.rect.height) for scroll in scrolls)
        else:
            return False
        return True

    def _scrolls(self) -> list[Scroll]:
        return [widget for widget in self.widgets() if isinstance(widget, Scroll)]

    def _scrolls_around(self, inner: Widget) -> list[Scroll]:
        return [scroll for scroll in self._scrolls() if inner in scroll.walk()]

    def _tab(self, focused: Widget, by: int) -> None:
        stops: dict[str, Widget] = {}
        for control in self.controls():
            stops.setdefault(control.group or control.key, control)
        names = list(stops)
        place = names.index(focused.group or focused.key)
        self.focus = stops[names[(place + by) % len(names)]].key

    def _move_toward(self, focused: Widget, way: complex) -> None:
        """To the nearest control that lies wholly that way, within the same scroll if one does."""
        here, around = focused.rect, self._scrolls_around(focused)
        found = []
        for order, control in enumerate(self.controls()):
            there, holders = control.rect, self._scrolls_around(control)
            for scroll in holders:  # from outside, what has scrolled away counts as at the edge
                there = there if scroll in around else there.clamp(scroll.rect)
            gaps = {
                1 + 0j: there.left - here.right,
                -1 + 0j: here.left - there.right,
                1j: there.top - here.bottom,
                -1j: here.top - there.bottom,
            }
            aside = max(0, gaps[way * 1j], gaps[way * -1j])
            if control is not focused and gaps[way] >= 0 and not (way.real and aside):
                leaves = any(scroll not in holders for scroll in around)
                offset = abs(there.centerx - here.centerx) / 100
                found.append((leaves, gaps[way] + 2 * aside + offset, order, control.key))
        if not (nearest := self.find(min(found)[-1]) if found else None):
            return
        # A row is entered by the button that goes ahead, and not by Back beside it.
        row = (each for each in self.controls() if each.rect.top == nearest.rect.top and way.imag)
        beside = (each for each in row if abs(each.rect.right - nearest.rect.left) < self._notch)
        self.focus = next((each for each in beside if each.primary), nearest).key
