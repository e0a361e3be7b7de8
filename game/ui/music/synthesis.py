"""The sound of one bar. It begins and ends in silence, and the next bar overlaps its tail."""

import numpy as np
from numpy.typing import NDArray

from game.ui.music.tunes import BEATS, Tune, bar_of
from game.ui.sound import RATE

Wave = NDArray[np.float32]

_SWELL = 2.0  # seconds in which one chord gives way to the next
_RING = 3.0  # seconds that a note of the melody lasts
_CHORD_LEVELS, _MELODY_LEVEL = (0.022, 0.014, 0.009), 0.055
_CHORD_HARMONICS = 1, 0.25
_ECHOES = (0, 0.9, 0.9), (0.75, 0.25, 0.05), (1.5, 0.02, 0.12)  # beats later; left and right levels


def synthesise_bar(tune: Tune, number: int) -> NDArray[np.int16]:
    bar, seconds = bar_of(tune, number), BEATS * tune.beat
    stereo = np.zeros((2, round((seconds + _SWELL) * RATE)), np.float32)
    time = _time(seconds + _SWELL)
    swell = _rise(time / _SWELL) * _rise(time[::-1] / _SWELL)
    for pitch, level in zip(bar.chord, _CHORD_LEVELS, strict=True):
        stereo += level * swell * _tone(pitch, _CHORD_HARMONICS, len(time))
    time = _time(_RING)
    envelope = _MELODY_LEVEL * _rise(time / tune.attack) * (1 - time / _RING) ** 3
    for beat, pitch in bar.melody:
        note = envelope * _tone(pitch, tune.harmonics, len(time))
        for delay, *levels in _ECHOES:
            first = round((beat + delay) * tune.beat * RATE)
            stereo[:, first : first + len(note)] += np.outer(np.array(levels, np.float32), note)
    return np.ascontiguousarray((stereo.T * 32767).round(), np.int16)


def _time(seconds: float) -> Wave:
    return (np.arange(round(seconds * RATE)) / RATE).astype(np.float32)


def _rise(progress: Wave) -> Wave:
    """From 0 to 1, with no corner at either end."""
    return np.sin(np.minimum(progress, 1) * (np.pi / 2)) ** 2


def _tone(pitch: int, harmonics: tuple[float, ...], samples: int) -> Wave:
    cycles = np.arange(samples) * (440 * 2 ** ((pitch - 69) / 12) / RATE)
    # Sines are far quicker in single precision, which would hiss if the phase were left to grow.
    phase = (2 * np.pi * (cycles - np.floor(cycles))).astype(np.float32)
    tone = np.zeros(samples, np.float32)
    for number, level in enumerate(harmonics, 1):
        if level:
            tone += level * np.sin(number * phase)
    return tone
