"""One focus order over a screen's widgets, and the routing of input to them."""

from collections.abc import Sequence

import pygame

from game.ui.commands import DIRECTIONS, Command, Input, Pointer, Typed, Wheel
from game.ui.theme import Style
from game.ui.widget import Scroll, UiState, Widget


class Form:
    def __init__(self) -> None:
        self.focus = ""
        self.is_linear = (
            False  # up and down visit every control in turn, for one who cannot see them
        )
        self.roots: Sequence[Widget] = ()
        self._hover = self._pressed = self._revealed = ""
        self._notch = 0

    def show(self, style: Style, roots: Sequence[Widget]) -> None:
        """Take widgets that are already placed. The focus stays on its key if that still exists."""
        self.roots, self._notch = roots, style.px(48)
        if not self.find(self.focus):
            self.focus = next((control.key for control in self.controls()), "")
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
                focused.write(latin if focused.latin else text)
                return True
            case Command() if focused:
                return focused.command(event) or self._navigate(focused, event)
        return False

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
        elif self.is_linear and command in (Command.UP, Command.DOWN):
            by = 1 if command is Command.DOWN else -1
            keys = [control.key for control in self.controls()]
            self.focus = keys[(keys.index(focused.key) + by) % len(keys)]
        elif command in DIRECTIONS:
            self._move_toward(focused, DIRECTIONS[command])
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
            there = control.rect
            gaps = {
                1 + 0j: there.left - here.right,
                -1 + 0j: here.left - there.right,
                1j: there.top - here.bottom,
                -1j: here.top - there.bottom,
            }
            aside = max(0, gaps[way * 1j], gaps[way * -1j])
            if control is not focused and gaps[way] >= 0 and not (way.real and aside):
                leaves = self._scrolls_around(control) != around
                offset = abs(there.centerx - here.centerx) / 100
                found.append((leaves, gaps[way] + 2 * aside + offset, order, control.key))
        if found:
            self.focus = min(found)[-1]
