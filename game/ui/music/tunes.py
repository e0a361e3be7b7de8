"""A tune for each world, and the notes of any bar of it.

Every tune keeps to the white keys, so one can fade into another, and the effects are in tune with
all of them. A phrase is a call, its answer, the call again and a rest. The answer is the call as it
would come back from a trip round that world.
"""

from collections.abc import Callable
from itertools import accumulate
from random import Random
from typing import NamedTuple

from rules.geometry import Cube, Geometry, Grid

BEATS = 8  # in a bar
_PHRASE = 4  # bars
_ROOTS = {"Am": 45, "C": 48, "Dm": 50, "Em": 52, "F": 53, "G": 55}  # pitches are MIDI's numbers
_MAJOR, _MINOR = (0, 2, 4, 7, 9), (0, 3, 5, 7, 10)  # pentatonic, so no two notes clash
_MELODY_RANGE = range(62, 86)  # two octaves, and so ten notes of either scale
_RHYTHMS = (0, 1, 2, 4), (0, 2, 3, 5), (1, 2, 4, 5), (0, 1.5, 3, 4), (1, 2, 2.5, 4), (0, 3, 4, 5)

Figure = list[int]  # steps of the scale, from the middle of the melody's range


class Tune(NamedTuple):
    chords: str  # one for each bar, over and over
    beat: float  # seconds
    harmonics: tuple[float, ...]  # how strong each is in the melody's voice
    attack: float  # seconds that a note of the melody takes to swell
    answer: Callable[[Figure], Figure]


class Bar(NamedTuple):
    chord: tuple[int, ...]
    melody: list[tuple[float, int]]  # each note's beat and pitch


def _wider(call: Figure) -> Figure:
    return [2 * step for step in call]


def _backward(call: Figure) -> Figure:
    return call[::-1]


def _wrapped(call: Figure) -> Figure:
    return call[1:] + call[:1]


def _upside_down(call: Figure) -> Figure:
    return [-step for step in call]


FLAT = Tune("C Am F G C F Dm G", 0.8, (1, 0.3, 0.1), 0.03, list)
HYPERBOLIC = Tune("F G F Am F G Em Am", 1.0, (1, 0, 0, 0.12), 0.12, _wider)
SPHERE = Tune("C F C F Am Dm F G", 0.9, (1, 0.15), 0.25, _backward)
CYLINDER = Tune("G F C Dm G Am F C", 0.7, (1, 0, 0.22, 0, 0.05), 0.06, _wrapped)
TORUS = Tune("Dm G Dm G F C Am G", 0.75, (1, 0.45, 0, 0.12), 0.03, lambda c: _wrapped(_wrapped(c)))
MOBIUS = Tune("Am F C G Am G C F", 0.85, (1, 0.2, 0.2), 0.09, _upside_down)
KLEIN = Tune("Am Em Am Dm F Dm Am Em", 1.05, (1, 0, 0.3), 0.2, lambda c: _upside_down(_wrapped(c)))


def tune_for(geometry: Geometry) -> Tune:
    """By the board's shape alone, so that a new rule set has music too."""
    if not isinstance(geometry, Grid):
        return SPHERE if isinstance(geometry, Cube) else HYPERBOLIC
    tiles = geometry.slices[0]
    beyond_right = geometry.neighbours[tiles[len(geometry.files) - 1]][0]
    beyond_top = geometry.neighbours[tiles[-1]][1]
    if not beyond_right or geometry.extra_axes:
        return FLAT
    if beyond_right == tiles[0]:
        return TORUS if beyond_top else CYLINDER
    return KLEIN if beyond_top else MOBIUS


def bar_of(tune: Tune, number: int) -> Bar:
    """Each phrase has a call of its own, so the melody does not loop."""
    chords = tune.chords.split()
    chord = chords[number % len(chords)]
    root, is_minor = _ROOTS[chord], chord.endswith("m")
    degrees = _MINOR if is_minor else _MAJOR
    scale = [pitch for pitch in _MELODY_RANGE if (pitch - root) % 12 in degrees]
    phrase, place = divmod(number, _PHRASE)
    beats, call = _call(Random(f"{tune.chords} {phrase}"))
    figure = (call, tune.answer(call), call, [0])[place]
    pitches = (scale[len(scale) // 2 + step] for step in figure)
    return Bar((root, root + 7, root + 16 - is_minor), list(zip(beats, pitches, strict=False)))


def _call(chance: Random) -> tuple[tuple[float, ...], Figure]:
    """Mostly by single steps, and within two of the middle, so that it can be widened."""

    def step_from(step: int, _: float) -> int:
        return chance.choice([step + by for by in (-2, -1, -1, 1, 1, 2) if abs(step + by) <= 2])

    beats = chance.choice(_RHYTHMS)
    return beats, list(accumulate(beats[1:], step_from, initial=chance.randint(-2, 2)))
