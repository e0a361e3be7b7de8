"""The music: its notes, its samples, and when it plays."""

import shutil

import numpy as np
import pygame
import pytest

from game.ui.music import tunes
from game.ui.music.synthesis import synthesise_bar
from game.ui.music.tunes import Tune, bar_of, tune_for
from game.ui.settings import Settings
from game.ui.sound import CUES, RATE, gain, synthesise
from rules import Game
from tests.vectors import DATA

TUNES = {name: each for name, each in vars(tunes).items() if isinstance(each, Tune)}
WHITE_KEYS = {0, 2, 4, 5, 7, 9, 11}


def loudness(samples):
    return np.sqrt(np.mean(samples.astype(float) ** 2))


@pytest.mark.parametrize(
    ("rules", "tune"),
    [
        ("curvature", "HYPERBOLIC"),
        ("pocket", "HYPERBOLIC"),
        ("sphere", "SPHERE"),
        ("cylinder", "CYLINDER"),
        ("torus", "TORUS"),
        ("mobius", "MOBIUS"),
        ("klein", "KLEIN"),
    ],
)
def test_each_world_has_its_tune(rules, tune):
    position = Game.start(rules).position
    assert tune_for(position.geometry) is tunes.FLAT
    assert tune_for(position.in_other_geometry().geometry) is TUNES[tune]


@pytest.mark.parametrize("tune", TUNES.values(), ids=TUNES)
def test_a_tune_keeps_to_the_key_and_no_two_notes_of_a_bar_clash(tune):
    for number in range(200):
        bar = bar_of(tune, number)
        notes = {pitch % 12 for pitch in (*bar.chord, *(pitch for _, pitch in bar.melody))}
        assert notes <= WHITE_KEYS
        assert not {(one - other) % 12 for one in notes for other in notes} & {1, 6}


@pytest.mark.parametrize("tune", TUNES.values(), ids=TUNES)
def test_a_bar_is_quiet_and_has_no_click(tune):
    latest = max(range(40), key=lambda number: bar_of(tune, number).melody[-1][0])
    samples = synthesise_bar(tune, latest)  # its last note must have room to ring
    assert not samples[[0, -1]].any()
    assert abs(np.diff(samples, 2, axis=0)).max() < 200
    level = loudness(samples) * gain(Settings().music_volume)
    assert 0.03 < level / loudness(synthesise(CUES["move"])) < 0.15
    assert len(samples) > tunes.BEATS * tune.beat * RATE


@pytest.fixture
def listen(launch):
    """A player with an audio device, as the game has after its first frame."""

    def connected(**settings):
        player = launch((640, 480), reduced_motion=True, **settings)
        player.shell.speaker.connect()
        return player

    yield connected
    pygame.mixer.quit()


def volumes():
    """Of the bars that are playing. Every effect is shorter than a second."""
    sounds = (pygame.Channel(n).get_sound() for n in range(pygame.mixer.get_num_channels()))
    return [round(each.get_volume(), 2) for each in sounds if each and each.get_length() > 1]


def test_the_music_follows_a_shift_but_not_a_preview(listen):
    player = listen().start()
    player.until(volumes)
    player.press("s")
    assert (player.selection.previewing, player.shell.music.tune) == (True, tunes.FLAT)
    player.press("s")
    assert player.shell.music.tune is tunes.HYPERBOLIC


def test_the_music_follows_its_volume_and_makes_way_for_speech(listen):
    player = listen()
    player.until(lambda: volumes() == [0.36])
    player.open("Settings")
    player.tab_to("Music")
    player.press("right", "right")
    player.until(lambda: 1 in volumes())
    player.shell.change(speech=True)
    player.until(lambda: 0.5 in volumes())
    player.press("right")
    assert (player.shell.settings.music_volume, player.shell.music.tune) == (0, None)


def test_the_effects_have_a_volume_of_their_own(listen):
    player = listen(music_volume=0)
    player.open("Settings")
    player.tab_to("Effects")
    player.press("left")
    assert player.shell.speaker.volume == pytest.approx(0.64)


def test_sound_that_was_off_in_an_earlier_version_stays_off(listen, home):
    home.mkdir()
    shutil.copy(DATA / "settings-1.json", home / "settings.json")
    player = listen().start()
    player.play("e4")
    player.wait(1)
    assert (player.shell.music.tune, pygame.mixer.get_busy()) == (None, False)
