"""Short sounds, made from sine waves and noise."""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.sound_names import Cue

RATE = 44100
_CHANNELS = 16  # so that bars of music never crowd out an effect


class Note(NamedTuple):
    start: float  # seconds
    length: float
    pitch: float  # hertz
    slide: float = 1  # the pitch at the end, as a multiple
    overtone: float = 0  # how much third harmonic, for a chip-tune bite
    volume: float = 0.3
    noise: bool = False  # a rumble or a hiss about that pitch, in place of a tone


def _tune(beat: float, *pitches: float, last: float = 0.6) -> tuple[Note, ...]:
    """Even notes, of which the last is held."""
    lengths = [beat * 1.8] * (len(pitches) - 1) + [last]
    return tuple(
        Note(beat * place, length, pitch, overtone=0.25, volume=0.18)
        for place, (pitch, length) in enumerate(zip(pitches, lengths, strict=True))
    )


CUES: dict[Cue, tuple[Note, ...]] = {
    "select": (Note(0, 0.05, 660, 1.2, volume=0.12),),
    "move": (Note(0, 0.09, 300, 0.6, 0.2), Note(0, 0.02, 1400, volume=0.08)),
    "capture": (Note(0, 0.18, 220, 0.35, 0.6, 0.35), Note(0, 0.14, 2400, 0.4, 0, 0.22, noise=True)),
    "check": (
        Note(0, 0.1, 784, overtone=0.3, volume=0.2),
        Note(0.1, 0.2, 1109, overtone=0.3, volume=0.2),
    ),
    "shift": (Note(0, 0.6, 130, 5, 0.2, 0.25), Note(0.05, 0.55, 197, 5, volume=0.15)),
    "refuse": (Note(0, 0.13, 140, 0.85, 0.7, 0.18),),
    "finish": _tune(0.11, 523, 659, 784, 1047),
    "win": (
        *_tune(0.07, 392, 523, 659, 784, 659, 784, 1047, last=0.56),
        *(Note(0.42, 0.56, pitch, volume=0.11) for pitch in (262, 392, 659)),
    ),
    "lose": (*_tune(0.16, 392, 349, 311, 262, last=0.5), Note(0.48, 0.5, 131, 0.94, volume=0.2)),
    "promote": (*_tune(0.05, 523, 659, 784, 1047, 1319, 1568), Note(0, 0.4, 262, 4, volume=0.1)),
    "fall": (
        Note(0, 0.98, 260, 0.3, volume=0.5, noise=True),
        Note(0, 0.25, 3000, 0.3, volume=0.2, noise=True),
        Note(0.1, 0.88, 330, 0.15, 0.3, 0.2),
    ),
    "combo": _tune(0.06, 784, 1047, 1568, last=0.25),
    "star": (Note(0, 0.35, 1319, volume=0.16), Note(0.03, 0.4, 1976, volume=0.1)),
    "low-time": (Note(0, 0.07, 988, volume=0.2), Note(0.14, 0.07, 988, volume=0.2)),
}


def synthesise(notes: tuple[Note, ...]) -> NDArray[np.int16]:
    wave = np.zeros(int(max(note.start + note.length for note in notes) * RATE) + 2)
    for note in notes:
        progress = np.linspace(0, 1, int(note.length * RATE))
        phase = np.cumsum(note.pitch * note.slide**progress) * 2 * np.pi / RATE
        attack = np.minimum(1, progress * note.length / 0.004)  # an instant start would click
        tone = np.sin(phase) + note.overtone * np.sin(3 * phase) / 2
        if note.noise:  # a new random level for each half cycle
            levels = np.random.default_rng(0).uniform(-1, 1, int(phase[-1] / np.pi) + 2)
            tone = np.interp(phase / np.pi, np.arange(len(levels)), levels)
        first = int(note.start * RATE)
        wave[first : first + len(tone)] += note.volume * tone * attack * (1 - progress) ** 2
    samples = (np.clip(wave, -1, 1) * 32767).astype(np.int16)
    return np.column_stack((samples, samples))


def gain(percent: int) -> float:
    """For a volume in the settings. Squared, so that its steps sound about even."""
    return (percent / 100) ** 2


class Speaker:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}

    def connect(self) -> None:
        """Slow, so it comes after the first frame. With no audio device the game is silent."""
        try:
            pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(_CHANNELS)
        self._sounds = {
            cue: pygame.sndarray.make_sound(synthesise(notes)) for cue, notes in CUES.items()
        }

    @property
    def is_connected(self) -> bool:
        return bool(self._sounds)

    def play(self, cue: Cue) -> None:
        if sound := self._sounds.get(cue):
            sound.set_volume(self.volume)
            sound.play()
