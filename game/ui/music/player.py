"""Plays a tune bar by bar. The next bar is made on a thread, so no frame waits for it."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.music.synthesis import synthesise_bar
from game.ui.music.tunes import BEATS, Tune

_FADE, _QUICK_FADE = 2500, 250  # milliseconds, into another tune and into silence
_PAUSE = 0.4  # seconds before a new tune, so that a run of quick changes starts only the last


class MusicPlayer:
    def __init__(self) -> None:
        self.tune: Tune | None = None
        self._thread = ThreadPoolExecutor(1, "music")
        self._sounding: deque[pygame.mixer.Sound] = deque(maxlen=2)  # a bar, and the last's tail
        self._next: Future[NDArray[np.int16]] | None = None
        self._bars_played = 0
        self._until_next = 0.0  # seconds

    def advance(self, seconds: float, tune: Tune, volume: float) -> None:
        """Once a frame, if there is an audio device. With no volume, nothing is made."""
        if (wanted := tune if volume else None) is not self.tune:
            self._change_to(wanted)
        if not self.tune:
            return
        self._until_next -= seconds
        self._next = self._next or self._thread.submit(synthesise_bar, tune, self._bars_played)
        if self._until_next <= 0 and self._next.done():
            self._sounding.append(bar := pygame.sndarray.make_sound(self._next.result()))
            bar.set_volume(volume)
            bar.play()
            self._next, self._until_next = None, BEATS * tune.beat
            self._bars_played += 1
        for bar in self._sounding:
            bar.set_volume(volume)

    def _change_to(self, tune: Tune | None) -> None:
        while self._sounding:
            self._sounding.pop().fadeout(_FADE if tune else _QUICK_FADE)
        if self._next:
            self._next.cancel()
        self.tune, self._next, self._until_next = tune, None, _PAUSE
