"""A sheet over the screen below: a title, content that scrolls, and buttons that stay in view."""

from collections.abc import Callable, Mapping, Sequence

import pygame

from game.screens.shell import Screen, Shell
from game.ui import paint
from game.ui.commands import DIRECTIONS, Command, Input
from game.ui.controls import Button, Label, heading
from game.ui.text_field import LetterGrid, TextField
from game.ui.widget import Column, Row, Scroll, Widget

_DIMMING = 180


class Dialog(Screen):
    overlay = True
    title = ""
    width: float = 420  # its width
    tall = False  # fills the height, whatever the content

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.scroll = Scroll()
        self.over: Callable[[], pygame.Rect] = lambda: shell.rect  # what it is centred on
        self._rect = pygame.Rect()

    def header(self) -> Widget:
        return heading(self.title)

    def content(self) -> Sequence[Widget | None]:
        return ()

    def footnote(self) -> Widget | None:
        """Above the buttons, where scrolling cannot hide it."""
        return None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Back", self.back, hint="Esc")]

    def handle(self, event: Input) -> None:
        if not LetterPicker.opens(self, event):
            super().handle(event)

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        """An action that closes the dialog first."""

        def close_and_act() -> None:
            self.shell.close(self)
            action()

        return close_and_act

    def build(self) -> list[Widget]:
        style = self.shell.style
        room = self.shell.rect.inflate(-style.px(24), -style.px(24))
        self.scroll.holding(Column(*self.content()))
        footer = Row(*self.buttons())
        column = Column(
            Column(self.header(), pad=4),
            self.scroll,
            Column(self.footnote(), footer, pad=4) if footer.children else None,
            gap=4,
            pad=16,
        )
        width = min(room.width, style.px(self.width))
        height = column.height(style, width)
        height += self.scroll.content_height(style, width - 2 * style.px(16))
        height = min(room.height, style.px(760) if self.tall else height)
        self._rect = pygame.Rect(0, 0, width, height).move_to(center=self.over().center).clamp(room)
        column.place(style, self._rect)
        return [column]

    def dimmed(self) -> Sequence[pygame.Rect]:
        return [self.over()]

    def draw(self, surface: pygame.Surface) -> None:
        theme, px = self.shell.style.theme, self.shell.style.px
        for area in self.dimmed():
            dimming = pygame.Surface(area.size, 0, surface)
            dimming.fill(theme.background)
            dimming.set_alpha(_DIMMING)
            surface.blit(dimming, area)
        paint.box(surface, self._rect, px(18), theme.panel, theme.horizon, px(2))
        super().draw(surface)


class Confirmation(Dialog):
    """A question whose safe answer has the focus."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        detail: str,
        answer: str,
        action: Callable[[], object],
        refusal: str = "Cancel",
    ) -> None:
        super().__init__(shell)
        self.title, self._detail, self._answers = title, detail, {answer: action}
        self.form.focus = self._refusal = refusal

    @classmethod
    def among(
        cls, shell: Shell, title: str, detail: str, answers: Mapping[str, Callable[[], object]]
    ) -> "Confirmation":
        """With several answers, of which none is preferred."""
        dialog = cls(shell, title, detail, *next(iter(answers.items())))
        dialog._answers |= answers
        dialog.width = max(dialog.width, 130 * (len(answers) + 1))
        return dialog

    def content(self) -> Sequence[Widget]:
        return [Label(self._detail, self.shell.style.theme.muted, 15)]

    def buttons(self) -> Sequence[Widget]:
        answers = self._answers.items()
        return [
            *(
                Button(label, self.closing(act), primary=len(answers) == 1)
                for label, act in answers
            ),
            Button(self._refusal, self.back, hint="Esc"),
        ]


class LetterPicker(Dialog):
    """Fills in a text field by the arrows and Enter."""

    width = 500

    @classmethod
    def opens(cls, screen: Screen, event: Input) -> bool:
        """On Enter in a field, unless that follows typing and so means that the text is done."""
        form = screen.form
        field = form.find(form.focus)
        if event is not Command.CONFIRM or form.has_typed or not isinstance(field, TextField):
            return False
        screen.shell.open(cls(screen, field))
        return True

    def __init__(self, owner: Screen, field: TextField) -> None:
        super().__init__(owner.shell)
        self.title, self._owner, self._target = field.name, owner, field
        self._field = field.copy(self._done)
        self._grid = LetterGrid(self._field, self._done)

    def introduction(self) -> str:
        return f"The arrows choose a letter, and Enter adds it. You are on {self._grid.current}"

    def update(self) -> None:
        self.form.focus = self._field.key

    def handle(self, event: Input) -> None:
        if event in DIRECTIONS:
            self.form.has_typed = False
        if isinstance(event, Command) and not self.form.has_typed and self._grid.command(event):
            self.shell.announcer.say(self._grid.current if event in DIRECTIONS else "")
            self.refresh()
        else:
            Screen.handle(self, event)

    def back(self) -> None:
        self._target.set(self._field.value)
        super().back()

    def _done(self) -> None:
        self.back()
        form = self._owner.form
        if self._target.sends:
            self._target.command(Command.CONFIRM)
        elif form.focus == self._target.key:
            form.leave()
        self.shell.refresh()

    def content(self) -> Sequence[Widget]:
        how = "Enter adds the gold key, or just type. Esc keeps the text."
        return [self._field, self._grid.widget(), Label(how, self.shell.style.theme.muted, 13)]

    def buttons(self) -> Sequence[Widget]:
        return ()
