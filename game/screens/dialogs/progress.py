"""Slow work, behind a dialog that appears only if the wait is noticeable."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Generic, TypeVar

import pygame

from game.errors import UserError
from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui import paint
from game.ui.controls import Button
from game.ui.widget import Picture, Widget
from rules import Game, RulesError

Result = TypeVar("Result")
Progress = Callable[[float], None]  # called with the share done; raises if the player gave up
_SHOW_AFTER = 0.25  # seconds
_STEPPING_SECONDS = 0.03  # of each frame
_SPOKEN_STEP = 25  # per cent


class ProgressDialog(Dialog, Generic[Result]):
    hidden = True

    def __init__(self, shell: Shell, title: str, then: Callable[[Result], object]) -> None:
        super().__init__(shell)
        self.title, self._then = title, then
        self._share = self._waited = 0.0
        self._given_up, self._spoken = False, 0
        self._result: Future[Result] = Future()

    def run(self, job: Callable[[Progress], Result]) -> None:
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
        elif not self.hidden:
            self._speak_progress()
        return not self.hidden

    def _speak_progress(self) -> None:
        if (reached := int(100 * self._share) // _SPOKEN_STEP * _SPOKEN_STEP) > self._spoken:
            self._spoken = reached
            self.shell.announcer.add(f"{reached}% done.")

    def _draw_bar(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        theme = self.shell.style.theme
        bar = rect.move_to(height=self.shell.style.px(12), centery=rect.centery)
        paint.box(surface, bar, bar.height, theme.button, theme.outline)
        paint.box(surface, bar.move_to(width=bar.width * self._share), bar.height, theme.focus)

    def content(self) -> Sequence[Widget]:
        return [Picture(12, self._draw_bar)]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Cancel", self.back, hint="Esc")]


class _Stepping(ProgressDialog[None]):
    def __init__(
        self, shell: Shell, title: str, steps: Iterator[float], then: Callable[[], object]
    ) -> None:
        super().__init__(shell, title, lambda _: then())
        self._steps = steps

    def advance(self, seconds: float) -> bool:
        deadline = time.perf_counter() + _STEPPING_SECONDS
        for share in self._steps:
            self._report(share)
            if time.perf_counter() > deadline:
                break
        else:
            self._result.set_result(None)
        return super().advance(seconds)


def prepare(game: Game, progress: Progress) -> None:
    """A job that does the slow part of meeting a large board, so that no frame has to."""
    steps = game.rule_set.explainer(game.position).preparation()
    for done, step in enumerate(steps):
        progress(done / len(steps))
        step()


def when_prepared(shell: Shell, game: Game, then: Callable[[], object]) -> None:
    if game.rule_set.explainer(game.position).preparation():
        run_in_background(shell, "Preparing the board", partial(prepare, game), lambda _: then())
    else:
        then()


def run_in_background(
    shell: Shell, title: str, job: Callable[[Progress], Result], then: Callable[[Result], object]
) -> None:
    dialog = ProgressDialog(shell, title, then)
    # A daemon, so that quitting never waits for a large file.
    threading.Thread(target=dialog.run, args=(job,), daemon=True).start()
    shell.open(dialog)


def run_in_steps(
    shell: Shell, title: str, steps: Iterator[float], then: Callable[[], object]
) -> None:
    """For work that draws, and so cannot have a thread. Each step gives the share that is done."""
    shell.open(_Stepping(shell, title, steps, then))
