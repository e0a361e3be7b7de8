"""Leads the player to what is new in the panel: by the focus, by scrolling, or by a notice."""

from game.modes.mode import Mode
from game.screens.play.panel import CONTINUE, STAY, Panel
from game.screens.play.review_card import NEXT
from game.screens.play.special_move import SHIFT_BUTTON
from game.screens.shell import Screen
from game.ui.text_field import TextField
from rules import Move

BOARD = "board"  # its place in the focus order


class PanelFocus:
    def __init__(self, screen: Screen, mode: Mode, panel: Panel) -> None:
        self._shell, self._screen, self._form = screen.shell, screen, screen.form
        self._mode, self._panel = mode, panel
        self._pending: Move | None = None
        self._hint = mode.selection.hint
        self._alerts: list[str] = []
        self._continues = self._reviews = self._previews = False
        self._heard = chat.last_heard if (chat := mode.chat()) else None
        if chat:
            panel.chat_field = field = TextField("chat", "Chat", self._say, limit=chat.limit)
            field.sends = True

    def begin_chat(self) -> None:
        if self._panel.chat_field:
            self._form.focus = self._panel.chat_field.key

    def _say(self) -> None:
        chat, field = self._mode.chat(), self._panel.chat_field
        if chat and field:
            if field.value.strip():
                chat.say(field.value)
                self._shell.announcer.announce(f"You: {field.value}")
            field.set("")
        self._form.focus = BOARD

    def update(self) -> None:
        form, panel, prompts = self._form, self._panel, self._mode.prompts()
        covered = self._shell.top is not self._screen
        if not panel.move_box.is_open and form.focus == panel.move_box.field.key:
            form.focus = BOARD
        previewed, self._previews = self._previews, self._mode.selection.previewing
        if previewed and not self._previews and form.focus in (SHIFT_BUTTON, STAY):
            form.focus = BOARD
        continues = any(choice.takes_focus for prompt in prompts for choice in prompt.choices)
        if continues != self._continues:
            form.focus = CONTINUE if continues else BOARD
        reviewed, self._reviews = self._reviews, bool(self._mode.review())
        if reviewed != self._reviews:
            form.focus, panel.scroll.offset = NEXT if self._reviews else BOARD, 0
        before, self._hint = self._hint, self._mode.selection.hint
        if self._hint not in (None, before):
            panel.scroll.offset = 0
        pending = self._mode.selection.choice.pending
        keys = (each.key for each in panel.scroll.walk())
        if pending not in (None, self._pending) and form.focus not in keys:
            panel.scroll.offset = 0  # to Move and Cancel, unless that would hide the focus
        alerts = [prompt.alert for prompt in prompts if prompt.alert]
        for alert in set(alerts) - set(self._alerts):
            panel.scroll.offset = 0
            if covered:
                self._shell.notify(alert)
        self._continues, self._pending, self._alerts = continues, pending, alerts

        if (chat := self._mode.chat()) and panel.chat_field and chat.last_heard != self._heard:
            self._heard = chat.last_heard
            (cards,) = panel.scroll.children
            if covered or cards.rect.bottom > panel.scroll.rect.bottom:  # it may be out of view
                self._shell.show(chat.last_heard[1])
