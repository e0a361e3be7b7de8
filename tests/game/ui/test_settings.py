import sys
from types import SimpleNamespace

import pytest

from game.ui.settings import Settings, load_settings
from game.ui.system_theme import system_theme
from game.ui.theme import THEMES
from tests.vectors import DATA

STORED = (DATA / "settings-1.json").read_text()
EXPECTED = Settings(
    theme="light",
    sound=False,
    reduced_motion=True,
    recentring="gentle",
    confirmation="all",
    face_mover=True,
    scale=115,
    window=(1024, 768),
)


def test_settings_are_remembered(launch):
    first = launch()
    first.open("Settings")
    first.press("left", "down", "return")
    first.app.window.size = (900, 700)
    first.wait(0.6)
    first.shell.writer.flush()
    second = launch()
    assert second.shell.style.theme is THEMES["high-contrast"]
    assert (second.shell.settings.sound, second.app.window.size) == (False, (900, 700))


@pytest.fixture
def first_theme(launch):
    def name():
        system_theme.cache_clear()  # the system is asked only once
        theme = launch().shell.style.theme
        return next(name for name in THEMES if THEMES[name] is theme)

    yield name
    system_theme.cache_clear()


@pytest.mark.parametrize(("is_light", "theme"), [(True, "light"), (False, "dark"), (None, "dark")])
def test_the_first_run_follows_windows_or_macos(monkeypatch, first_theme, is_light, theme):
    monkeypatch.setattr("game.ui.system_theme.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("darkdetect.isLight", lambda: is_light)
    assert first_theme() == theme


@pytest.mark.skipif(sys.platform != "linux", reason="it runs a shell script as gsettings")
@pytest.mark.parametrize(
    ("desktop", "scheme", "gtk_theme", "theme"),
    [
        ("", "prefer-light", "Adwaita", "light"),
        ("GNOME", "prefer-dark", "Adwaita", "dark"),
        ("GNOME", "default", "Adwaita", "light"),
        ("ubuntu:GNOME", "default", "Yaru", "light"),
        ("GNOME", "", "Adwaita", "light"),  # before GNOME 42
        ("GNOME", "", "Adwaita-dark", "dark"),
        ("XFCE", "default", "Adwaita", "dark"),
        ("GNOME", None, None, "dark"),
    ],
)
def test_the_first_run_on_linux_is_dark_unless_asked(
    monkeypatch, tmp_path, first_theme, desktop, scheme, gtk_theme, theme
):
    if gtk_theme:
        cases = f"color-scheme) echo \"'{scheme}'\";; gtk-theme) echo \"'{gtk_theme}'\";;"
        (tmp_path / "gsettings").write_text(f"#!/bin/sh\ncase $3 in {cases} esac\n")
        (tmp_path / "gsettings").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    assert first_theme() == theme


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "settings.json"
    path.write_bytes(STORED.replace("\n", "\r\n").replace("light", "Light").encode(encoding))
    assert load_settings(path) == (EXPECTED, "")


def test_version_2_opens():
    expected = Settings(confirmation="disk", view="disk", aids="moves")
    assert load_settings(DATA / "settings-2.json") == (expected, "")


def test_version_3_opens():
    expected = Settings(
        music_volume=40,
        effects_volume=80,
        rules="frame-chess",
        options={"wrap": "false"},
        black="5",
        white_name="Zoë",
        player="44dc4ad69701",
        white_profile="44dc4ad69701",
        black_profile="guest",
        rated=False,
        clock="7+4",
        level=5,
    )
    assert load_settings(DATA / "settings-3.json") == (expected, "")


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\x00\xfe",
        b"[" * 99999,
        b'{"theme": 3}',
        b'{"window": [1]}',
        b'{"scale": true}',
        b'{"clock": "soon"}',
        b'{"options": []}',
        b'{"white": "uci:rm"}',
    ],
    ids=range(11),
)
def test_a_damaged_file_is_set_aside_with_a_notice(launch, home, damage):
    home.mkdir()
    (home / "settings.damaged-1.json").write_text("an earlier one")
    (home / "settings.json").write_bytes(damage)
    player = launch()
    assert player.shell.settings == Settings()
    assert "settings.damaged-2.json" in player.shell.notice
    assert (home / "settings.damaged-2.json").read_bytes() == damage


def test_a_folder_that_cannot_be_written_gives_a_notice(launch, home):
    home.write_text("a file where the folder should be")
    player = launch(theme="light")
    player.shell.writer.flush()
    player.wait(0.05)
    assert "Could not save the settings" in player.shell.notice


@pytest.mark.parametrize(
    ("setting", "asking"),
    [("all", "grid atlas disk"), ("curved", "atlas disk"), ("disk", "disk"), ("none", "")],
)
def test_move_confirmation(launch, setting, asking):
    player = launch((640, 480), confirmation=setting, reduced_motion=True)
    for view, opening in (("grid", "e4"), ("atlas", "shift"), ("disk", "shift")):
        player.shell.change(view=view)
        player.start(opening).click("e7", "e6")
        assert player.moves.endswith("e7e6") == (view not in asking)


@pytest.mark.parametrize("damage", ["", "{", '{"theme": 7}'])
def test_settings_that_are_damaged_during_play_come_back(launch, home, damage):
    shell = launch(theme="light").shell
    shell.writer.flush()
    (home / "settings.json").write_text(damage)
    shell.change(sound=False)
    shell.writer.flush()
    later = launch().shell.settings
    assert (later.theme, later.sound) == ("light", False)
