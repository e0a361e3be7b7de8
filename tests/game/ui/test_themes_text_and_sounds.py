import pygame
import pytest

from game.ui import text
from game.ui.controls import Button
from game.ui.sound import CUES, Speaker, synthesise
from game.ui.text import BOLD, REGULAR, Font
from game.ui.theme import THEMES, Style, contrast, ink_on, mix
from game.ui.widget import UiState


def test_contrast_agrees_with_wcag():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((118, 118, 118), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_meets_wcag_aa(theme):
    inks = (theme.text, theme.muted, theme.accent, theme.curved, theme.warning, theme.focus)
    for background in (theme.background, theme.panel, theme.card, theme.button):
        for ink in inks:
            assert contrast(ink, background) >= 4.5, (ink, background)
    assert contrast(theme.text, mix(theme.button, theme.text, 0.18)) >= 4.5  # pressed
    tiles = (theme.light, theme.dark, theme.extra)
    trails = (mix(tile, theme.trail, 0.8) for tile in tiles)
    for background in (*tiles, *trails, theme.selection, theme.primary, theme.lavender, theme.red):
        assert contrast(ink_on(background), background) >= 4.5, background
    for tile in tiles:
        assert contrast((0, 0, 0), tile) >= 3  # black pieces, and white ones' outlines


@pytest.mark.parametrize("weight", [REGULAR, BOLD])
@pytest.mark.parametrize("odd", ["", "\0", "\ud800", "\u200b", "\u0301", "a\nb", "棋" * 3000, "🙂"])
def test_any_text_can_be_drawn_within_its_room(odd, weight):
    font = Font(14, weight)
    for line in (*text.wrapped(odd, font, 90), text.shortened(odd, font, 90)):
        assert text.draw(pygame.Surface((100, 20)), line, font, (9, 9, 9), (0, 10)) <= 90


@pytest.mark.parametrize("cue", CUES)
def test_sounds_are_short_audible_and_unclipped(cue):
    samples = synthesise(CUES[cue])
    assert len(samples) < 44100
    assert 2000 < abs(samples).max() < 32767


def test_no_audio_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.connect()
    speaker.play("move")
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize("sound", [True, False])
def test_each_kind_of_move_has_its_sound(launch, monkeypatch, sound):
    player, heard = launch(sound=sound).start("e4 f5"), []
    monkeypatch.setattr(player.shell.speaker, "play", heard.append)
    player.play("exf5 a6 Qh5 shift")
    assert heard == (["capture", "move", "check", "shift"] if sound else [])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_disabled_button_is_plainly_fainter(theme):
    def strongest(action):
        surface, button = pygame.Surface((120, 40), 0, 32), Button("Shift", action)
        surface.fill(theme.panel)
        button.place(style := Style(theme, 1), surface.get_rect())
        button.draw(surface, UiState(style))
        colours = {surface.get_at((x, y))[:3] for x in range(120) for y in range(40)}
        return max(contrast(colour, theme.panel) for colour in colours)

    assert 2 < strongest(None) < strongest(print) / 3
