"""Slow work on a thread, behind a dialog that appears only if the wait is noticeable."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

import pygame

from game.errors import UserError
from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui import paint
from game.ui.controls import Button
from game.ui.widget import Picture, Widget
from rules import RulesError

Result = TypeVar("Result")
Progress = Callable[[float], None]  # called with the share done; raises if the player gave up
_SHOW_AFTER = 0.25  # seconds


class ProgressDialog(Dialog, Generic[Result]):
    hidden = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        job: Callable[[Progress], Result],
        then: Callable[[Result], object],
    ) -> None:
        super().__init__(shell)
        self.title, self._then = title, then
        self._share = self._waited = 0.0
        self._given_up = False
        self._result: Future[Result] = Future()
        # A daemon, so that quitting never waits for a large file.
        threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def _run(self, job: Callable[[Progress], Result]) -> None:
        try:
            self._result.set_result(job(self._report))
        except Exception as error:  # raised again on the frame loop
            self._result.set_exception(error)

    def _report(self, share: float) -> None:
        if self._given_up:
            raise CancelledError
        self._share = share

    def closed(self) -> None:
        self._given_up = True

    def advance(self, seconds: float) -> bool:
        self._waited += seconds
        if self._result.done():
            self.shell.close(self)
            try:
                self._then(self._result.result())
            except (UserError, RulesError) as error:
                self.shell.notify(str(error))
        elif self.hidden and self._waited > _SHOW_AFTER:
            self.hidden = False
            self.shell.refresh()
        return not self.hidden

    def content(self) -> Sequence[Widget]:
        return [Picture(12, self._draw_bar)]

    def _draw_bar(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        theme, done = self.shell.style.theme, rect.move_to(width=rect.width * self._share)
        paint.box(surface, rect, rect.height, theme.button, theme.outline)
        paint.box(surface, done, rect.height, theme.focus)

    def buttons(self) -> Sequence[Widget]:
        return [Button("Cancel", self.back, hint="Esc")]


def run_in_background(
    shell: Shell, title: str, job: Callable[[Progress], Result], then: Callable[[Result], object]
) -> None:
    shell.open(ProgressDialog(shell, title, job, then))
