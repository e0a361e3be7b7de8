"""The large button of a game's special move: the shift, or a pass in Chess Two."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

import sprites
from game.interaction import card_text
from game.interaction.selection import Selection
from game.ui import paint, text
from game.ui.commands import Command
from game.ui.controls import Button
from game.ui.keymap import Keymap
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Style, mix
from game.ui.widget import UiState
from rules.position import PASS, SHIFT, indicators
from rules.words import counted

SHIFT_BUTTON = "Shift"  # its key, whatever its label


@dataclass(eq=False)
class SpecialMove(Button):
    """It is `primary` when the move can be made, and `state` says so or why not."""

    state: str = ""
    is_locked: bool = False
    brief: str = ""  # shown in place of a state that does not fit

    def width(self, style: Style) -> int:
        return 0

    def spoken(self) -> str:
        return f"{super().spoken()}. {self.state}"

    def fonts(self, style: Style) -> tuple[Font, Font]:
        is_tall = self.rect.height > style.px(80)
        return Font(style.px(28 if is_tall else 17), BLACK), Font(style.px(13 if is_tall else 12))

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        fill, ink, faint, border = self.card_colours(theme)
        if self.key == ui.hover:
            fill = mix(fill, ink, 0.16 if self.key == ui.pressed else 0.08)
        paint.box(surface, rect, px(12), fill, border)
        self.draw_focus(surface, ui, 12)
        font, small = self.fonts(ui.style)
        room, pitch = rect.width - px(16), round(small.size * 1.25)
        most = max(1, (rect.height - font.size - px(6)) // pitch)
        lines = list(text.wrapped(self.state, small, room))
        if len(lines) > most and self.brief:
            lines = list(text.wrapped(self.brief, small, room))
        lines[most - 1 :] = [text.shortened(" ".join(lines[most - 1 :]), small, room)]
        lines = list(filter(None, lines))
        y = rect.centery - len(lines) * pitch / 2
        label, padlock = self.label.upper(), font.size * self.is_locked
        left = rect.centerx - (text.width(label, font) - padlock) / 2
        if padlock:
            at = complex(left - padlock * 0.65, y - px(1))
            paint.stamp(surface, sprites.mark("lock", padlock, ink), at)
        right = left + text.draw(surface, label, font, ink, (left, y))
        key = Font(small.size, BOLD)
        if right + px(18) + text.width(self.hint, key) < rect.right:
            text.draw(surface, self.hint, key, faint, (rect.right - px(12), y), 1)
        for row, line in enumerate(lines):
            at_line = rect.centerx, y + font.size / 2 + pitch * (row + 0.55)
            text.draw(surface, line, small, faint, at_line, 0.5)


def shift_button(
    selection: Selection, keymap: Keymap, action: Callable[[], object]
) -> SpecialMove | None:
    position = selection.position
    if not (other := position.in_other_geometry()):
        return None
    board, brief = f"the {card_text.board_name(selection, other.geometry)}", ""
    # After a resignation a shift could still begin a variation, but nothing should urge it.
    is_over = selection.match.game.outcome() and not (selection.reviewing or selection.previewing)
    can_act = selection.can_act and not is_over
    lock = sum(each.value for each in indicators(position, "lock")) if can_act else 0
    is_ready = can_act and SHIFT in position.legal_moves()
    if not can_act:
        state = f"You can look at {board}."
    elif lock:
        state = f"Locked for {counted(lock, 'more move')}"
    elif not is_ready:
        state = f"Barred. {card_text.shift_warning(selection)}"
        brief = "Barred" if selection.previewing else "Barred. Press to see why."
    elif selection.waiting:
        state = f"Ready for {selection.match.name(position.turn)}"
    else:
        state = "It takes your turn" if selection.previewing else f"Ready: look at {board}"
    is_ours = is_ready and not selection.waiting
    return SpecialMove(
        "Shift now" if is_ours and selection.previewing else "Shift",
        action,
        state,
        bool(lock),
        brief,
        key=SHIFT_BUTTON,
        hint=keymap.key_for(Command.SHIFT),
        primary=is_ours,
        size=64,
    )


def pass_button(
    selection: Selection, keymap: Keymap, action: Callable[[], object]
) -> SpecialMove | None:
    position = selection.position
    if not (indicators(position, "slot") and selection.can_act):
        return None
    own = {piece.kind for piece in position.pieces().values() if piece.side == position.turn}
    may_pass = PASS in position.legal_moves() and not selection.waiting
    state = "Move a piece first. You may also step Life or Death."
    if may_pass:
        state = "Step Life or Death, or pass."
    elif selection.waiting:
        state = "It is not your turn."
    elif own.isdisjoint(("life", "death")) or not indicators(position, "slot")[-1].value:
        state = "You must move a piece."
    return SpecialMove(
        "Pass", action, state, hint=keymap.key_for(Command.PASS), primary=may_pass, size=60
    )
