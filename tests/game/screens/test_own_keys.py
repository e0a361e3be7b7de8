"""Choosing keys, by the keyboard alone."""

import json

import pytest

from game.ui.commands import KEYS, Command
from game.ui.keymap import ESSENTIAL, PRESET_NAMES, Keymap


def find(player, words):
    player.tab_to("search")
    player.press("ctrl+a")
    player.type(words)
    player.press("return")


@pytest.fixture
def choosing(player):
    player.open("Settings")
    player.choose("Keys")
    return player


def test_a_new_key_works_shows_in_hints_and_is_remembered(choosing, launch):
    find(choosing, "preview the other")
    choosing.press("return", "ctrl+k")
    choosing.shell.writer.flush()
    player = launch().start()
    player.press("g")
    assert not player.selection.previewing
    player.click("Menu", "Board")
    assert player.top.form.find("Preview the other board").hint == "Ctrl+K"
    player.press("escape", "escape")
    player.press("ctrl+k")
    assert player.selection.previewing
    player.press("f1", "right")
    assert "Ctrl+K | Preview the other geometry" in player.words()
    player.shell.go_to(None)
    player.shell.change(key_preset="wasd")
    player.open("Lessons")
    player.press("return")
    assert "The Shift button (Z)" in player.words()


def test_a_conflict_is_named_and_a_reset_undoes_it(choosing):
    find(choosing, "hint")
    choosing.press("return", "s")
    assert "S belongs to Shift, which then will have no key" in choosing.words()
    choosing.choose("Use it")
    assert choosing.shell.settings.own_keys == {"HINT": ["S"], "SHIFT": []}
    choosing.choose("Reset all")
    choosing.choose("Reset")
    assert choosing.shell.settings.own_keys == {}


def test_nobody_can_lock_themselves_out(choosing):
    find(choosing, "hint")
    choosing.press("return", "tab")
    assert "only key for Next control" in choosing.shell.notice
    find(choosing, "confirm")
    choosing.choose("Remove")
    assert "must keep a key" in choosing.shell.notice
    choosing.choose("Change")
    choosing.press("z", "escape", "return")
    assert choosing.top.title == "Keys"  # Enter still works in a menu
    choosing.start().play("e4")  # and in a text field
    assert choosing.moves == "e2e4"


def test_a_file_cannot_lock_them_out_either(home, launch):
    home.mkdir()
    own = {"BACK": [], "CONFIRM": ["Esc"], "UP": [], "NO_SUCH": ["Q"]}
    (home / "settings.json").write_text(json.dumps({"own_keys": own}))
    assert all(map(Keymap("wasd", own).keys_of, ESSENTIAL))
    player = launch().start()
    player.press("escape")
    assert player.top.title == "Game menu"


@pytest.mark.parametrize(
    ("preset", "keys"),
    [
        ("wasd", ("w", "return", "w", "w", "space", "z", "z")),
        ("numpad", [f"[{each}]" for each in "85885**"]),
    ],
)
def test_presets(launch, preset, keys):
    player = launch(key_preset=preset).start()
    player.press(*keys)
    assert player.moves == "e2e4 shift"


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_a_preset_leaves_no_command_without_its_key(preset):
    assert set(Keymap(preset).commands.values()) == set(KEYS.values())


def test_every_command_is_listed_under_a_name_of_its_own(choosing):
    assert len(choosing.top.form.find("list").items) == len(Command.__members__)
