"""What Windows, macOS and other keyboards do, by fakes that follow SDL's and pygame's source."""

import io
import os
import shutil
import sys
import time
from itertools import product
from types import SimpleNamespace
from unittest.mock import Mock

import pygame
import pytest

from game.app import App
from game.cli import main
from game.other_programs import system_environment
from game.ui import system_fonts, text
from game.ui.commands import KEYS
from game.ui.keyboard import Keyboard
from game.ui.keymap import Keymap
from game.ui.settings import load_settings
from game.ui.text import BOLD, REGULAR, Font
from tests.vectors import DATA
from tests.waiting import until

SHIFT, ALT_GR = pygame.KMOD_LSHIFT, pygame.KMOD_RALT | pygame.KMOD_LCTRL


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def stored(player):
    player.shell.writer.flush()
    return load_settings(player.shell.home / "settings.json")[0]


def test_the_window_fits_a_small_desktop_with_its_title_bar(launch, monkeypatch):
    desktop = pygame.Rect(0, 25, 1366, 768 - 25 - 40)
    monkeypatch.setattr("game.ui.window.usable_desktop", lambda: desktop)
    player = launch()
    window = player.app.window
    player.wait(0.6)
    assert desktop.contains(pygame.Rect(window.position, window.size).move(0, -32))
    assert (window.size, stored(player).window) == ((1280, 655), (1280, 800))
    player.open("Settings")
    player.tab_to("Window size")
    player.press("right")
    assert window.size == (640, 480)  # round from the largest that fits


def test_a_maximised_size_is_not_the_windows_size(player):
    player.app.window.size = (900, 600)  # the size may come some frames before the news
    player.wait(0.2)
    player.send(pygame.WINDOWMAXIMIZED)
    player.wait(0.6)
    assert (stored(player).window, stored(player).maximised) == ((640, 480), True)
    player.app.window.size = (700, 500)
    player.send(pygame.WINDOWRESTORED)
    assert player.app.may_end()
    assert (stored(player).window, stored(player).maximised) == ((700, 500), False)


def test_a_window_that_fills_the_desktop_is_maximised_whatever_sdl_says(player, monkeypatch):
    monkeypatch.setattr("game.ui.window.usable_desktop", lambda: pygame.Rect(0, 0, 1024, 768))
    player.app.window.size = (1024, 749)
    player.wait(0.6)
    assert (stored(player).window, stored(player).maximised) == ((640, 480), True)


def test_sdl_is_asked_for_real_pixels_and_lets_the_screensaver_start(launch, monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_SCALING", raising=False)
    asked, start = [], pygame.display.init
    monkeypatch.setattr(pygame.display, "init", lambda: (asked.append(dict(os.environ)), start()))
    launch()
    assert asked[0]["SDL_WINDOWS_DPI_SCALING"] == "1"
    assert pygame.display.get_allow_screensaver()


def test_the_interface_grows_with_the_displays_scale(player):
    player.shell.resize((1000, 700))
    plain = player.shell.style.scale
    player.shell.resize((1500, 1050), density=1.5)
    assert player.shell.style.scale == pytest.approx(1.5 * plain)


def test_a_slow_trackpad_scrolls_as_far_as_a_wheel(player):
    player.open("Settings")
    player.hover("Theme")
    player.send(pygame.MOUSEWHEEL, y=-1, precise_y=-1.0)
    notch = player.top.scroll.offset
    # Of ten tenths of a step, pygame passes on only the one that completes it.
    player.send(pygame.MOUSEWHEEL, y=1, precise_y=0.1)
    assert (notch > 0, player.top.scroll.offset) == (True, 0)


@pytest.mark.parametrize("control", ["cmd", "ctrl"])
def test_undo_and_redo(player, control):
    player.start().play("e4 e5")
    player.press(f"{control}+z", f"{control}+z", f"{control}+shift+z")
    assert player.moves == "e2e4"


def test_alt_enter_is_full_screen_and_plays_no_move(player):
    player.start().press("]", "return", "alt+return")
    assert (player.shell.settings.full_screen, player.moves) == (True, "")
    player.press("cmd+ctrl+f")  # the window menu of macOS has it, so we must not act as well
    assert player.shell.settings.full_screen


@pytest.fixture
def text_input(monkeypatch):
    """On Windows and macOS, SDL has nowhere to keep the rectangle while text input is off."""
    state = SimpleNamespace(on=True, rect=None)  # SDL starts with it on

    def place(rect):
        state.rect = rect if state.on else None

    monkeypatch.setattr(pygame.key, "start_text_input", lambda: setattr(state, "on", True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: vars(state).update(on=0, rect=None))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", place)
    return state


def post_bare_keys(*keys):
    """As they come while text input is off."""
    for key, mod in keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=0, mod=mod))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=ord(key), scancode=0, mod=mod))


def test_text_input_is_on_only_in_a_field_and_a_quick_typist_loses_nothing(text_input, player):
    player.start()
    assert not text_input.on
    post_bare_keys(("/", 0), ("n", SHIFT), ("f", 0))
    player.app.frame(0)
    field = player.top.form.find("move")
    assert (text_input.on, text_input.rect, field.value) == (True, field.rect, "Nf")
    player.type("3")
    player.press("return")
    assert (text_input.on, player.moves) == (False, "g1f3")


@pytest.mark.parametrize(("system", "unit"), [("win32", 1), ("darwin", 2), ("linux", 2)])
def test_the_ime_is_told_where_the_field_is(text_input, player, monkeypatch, system, unit):
    monkeypatch.setattr("game.app.sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(App, "_density", lambda _: 2)
    player.start().press("/")
    expected = pygame.Rect([round(each / unit) for each in player.top.form.find("move").rect])
    assert text_input.rect == expected
    text_input.rect = None  # SDL stops text input while another window has the focus
    player.send(pygame.WINDOWFOCUSGAINED)
    assert text_input.rect == expected


def test_a_tap_is_one_step_however_long_its_frame_takes(player):
    player.start()
    key = {"key": pygame.K_UP, "scancode": pygame.KSCAN_UP, "mod": 0}
    pygame.event.post(pygame.Event(pygame.KEYDOWN, **key))
    player.app.frame(2)
    pygame.event.post(pygame.Event(pygame.KEYUP, **key))
    player.app.frame(2)
    player.wait(1)
    assert player.selection.cursor == "e2"


@pytest.mark.parametrize("ending", [pygame.KEYUP, pygame.WINDOWFOCUSLOST])
def test_a_held_key_repeats_until_it_is_let_go(player, ending):
    player.start().send(pygame.KEYDOWN, key=pygame.K_UP, scancode=pygame.KSCAN_UP, mod=0)
    player.wait(0.3)
    assert player.selection.cursor == "e2"
    player.wait(0.25)
    player.send(ending, key=pygame.K_UP, scancode=pygame.KSCAN_UP, mod=0)
    player.wait(1)
    assert player.selection.cursor == "e5"


def test_a_key_is_let_go_even_if_the_layout_has_changed_under_it(player):
    player.start().send(pygame.KEYDOWN, key=ord("]"), scancode=pygame.KSCAN_RIGHTBRACKET, mod=0)
    player.send(pygame.KEYUP, key=ord("+"), scancode=pygame.KSCAN_RIGHTBRACKET, mod=0)
    cursor = player.selection.cursor
    player.wait(0.5)
    assert player.selection.cursor == cursor


@pytest.mark.parametrize(("place", "key"), [("Q", "a"), ("W", "é"), ("LEFTBRACKET", "ú")])
def test_digits_that_need_shift_ask_their_questions(player, monkeypatch, place, key):
    """SDL gives the digit's own code for such a key, whether or not Shift is down."""
    layout = {getattr(pygame, f"KSCAN_{place}"): ord(key)}
    monkeypatch.setattr("game.ui.keyboard.key_at", lambda at: layout.get(at, 0))
    for digit, mod in product("1234567890", (SHIFT, 0)):
        scancode = getattr(pygame, f"KSCAN_{digit}")
        event = pygame.Event(pygame.KEYDOWN, key=ord(digit), scancode=scancode, mod=mod)
        assert Keyboard().translate(event, Keymap(), typing=False) is KEYS[digit]


def test_an_ime_shows_its_work_and_keeps_its_keys(player):
    player.open("New game")
    player.choose("Players")
    player.tab_to("White")
    before = pygame.image.tobytes(player.picture(), "RGB")
    player.send(pygame.TEXTEDITING, text="wang", start=0, length=0)
    player.app.frame(0)
    assert pygame.image.tobytes(player.picture(), "RGB") != before
    player.press("return")
    player.type("王")
    field = player.top.form.find("White")
    assert (field.value, field.composing) == ("王", "")


@pytest.mark.parametrize(
    ("symbol", "key", "place", "mod"),
    [
        ("?", "/", "SLASH", SHIFT),  # US
        ("+", "=", "EQUALS", SHIFT),
        ("/", "7", "7", SHIFT),  # German
        ("?", "ß", "MINUS", SHIFT),
        ("-", "-", "SLASH", 0),
        ("[", "8", "8", ALT_GR),
        ("/", ":", "PERIOD", SHIFT),  # French
        (".", ";", "COMMA", SHIFT),
        ("]", ")", "MINUS", ALT_GR),
        ("?", ".", "SLASH", SHIFT),  # Russian
        ("[", "х", "LEFTBRACKET", 0),  # noqa: RUF001
        ("+", ";", "SEMICOLON", SHIFT),  # Japanese
        ("", "f", "F", pygame.KMOD_LALT if sys.platform != "darwin" else pygame.KMOD_LCTRL),
    ],
)
def test_symbols_need_no_text_input(symbol, key, place, mod):
    pygame.display.init()
    scancode = getattr(pygame, f"KSCAN_{place}")
    event = pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode, mod=mod)
    assert Keyboard().translate(event, Keymap(), typing=False) is KEYS.get(symbol)


def test_with_no_console_a_problem_gets_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda _, words, __: shown.append(words))
    for arguments, status in ((["moves"], 0), (["moves", "--rules", "go"], 1)):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            assert main(arguments) == status
            sys.stdout.close()
            sys.stderr.close()
    assert [words[:25] for words in shown] == ["There is no rule set 'go'"]


def test_a_console_that_lacks_a_character_gets_its_number(monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr("game.cli.text_commands.moves", lambda _: print("é王"))
    assert main(["moves"]) == 0
    assert console.buffer.getvalue().strip() == b"\xe9\\u738b"


def test_a_file_dropped_on_the_icon_opens_in_the_window(player, monkeypatch, tmp_path):
    monkeypatch.setattr("game.cli.window_commands.start", lambda: player.app)
    monkeypatch.setattr(App, "run", lambda _: player.settle())
    (dropped := tmp_path / "my game").write_bytes(b"\0\1\2")
    assert main([str(dropped)]) == 0
    assert "is not a text file" in player.shell.notice
    shutil.copy(DATA / "games" / "curvature-1.pgn", dropped)
    assert main([str(dropped)]) == 0
    assert player.moves == "e2e4 e7e5 shift d8z9 e4e5"


def test_other_programs_do_not_get_the_apps_libraries(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/app/_internal:/theirs")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/theirs")
    monkeypatch.setattr(sys, "_MEIPASS", "/app/_internal", raising=False)
    monkeypatch.setenv("PATH", os.pathsep.join(("/app/_internal", "/bin", "/app/_internal/pygame")))
    monkeypatch.setattr("ctypes.windll", Mock(), raising=False)
    with system_environment() as environment:
        assert (environment["LD_LIBRARY_PATH"], environment["PATH"]) == ("/theirs", "/bin")
    monkeypatch.delenv("LD_LIBRARY_PATH_ORIG")
    with system_environment() as environment:
        assert "LD_LIBRARY_PATH" not in environment


@pytest.mark.skipif(sys.platform != "linux", reason="it runs a shell script as fc-list")
def test_names_stop_being_boxes_when_a_slow_list_of_fonts_comes(player, monkeypatch, tmp_path):
    if not system_fonts.font_with("龍", bold=False):
        pytest.skip("this system has no font for it")
    os.mkfifo(gate := tmp_path / "gate")
    script = f'#!/bin/sh\nread go <"{gate}"\nexec "{shutil.which("fc-list")}" "$@"\n'
    (tmp_path / "fc-list").write_text(script)
    (tmp_path / "fc-list").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(system_fonts, "installed", system_fonts.InstalledFonts())

    def picture():
        return pygame.image.tobytes(player.picture(), "RGB")

    player.start().shell.show("鳳凰")
    player.app.frame(0)
    boxes = picture()
    time.sleep(1)  # longer than pygame would wait
    gate.write_text("go\n")
    until(lambda: player.app.frame(0))
    assert picture() != boxes


@pytest.mark.parametrize("weight", [REGULAR, BOLD])
@pytest.mark.parametrize("pair", ["王李", "あア", "김박"])
def test_names_in_other_scripts_are_not_boxes(pair, weight):
    def picture(name):
        surface = pygame.Surface((90, 30))
        drawn = text.draw(surface, name, Font(16, weight), (255, 255, 255), (0, 15))
        assert drawn == text.width(name, Font(16, weight))
        return pygame.image.tobytes(surface, "RGB")

    one, other = (picture(f"A {character}é") for character in pair)
    if not system_fonts.font_with(pair[0], bold=False):
        pytest.skip("this system has no font for it")
    assert one != other
