"""The installed way to play: real processes, real X windows and real key presses."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from game.link.invite import Invite
from tests.x11_windows import Window, display, needs_x

pytestmark = needs_x


@pytest.fixture
def still_windows(tmp_path):
    """Otherwise each title screen would draw flat out for as long as it waits."""
    for name in ("host", "guest"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "settings.json").write_text('{"reduced_motion": true}')


def test_a_game_with_a_shift_and_a_curved_capture(home):
    with display() as screen, Window(screen, home) as window:
        window.press("Down Down Down Down Return Return")  # New game, Start
        window.press("Up Return Up Return")  # e4, in Pocket
        for typed in ("/e5", "ss/Qz8", "/e4"):  # a move, a shift and a move, a tile
            window.enter(typed)
        window.press("bracketright Return")  # takes on e5
        window.wait_for("1. e4 e5 2. Shift Qz8 3. e4xe5")
    assert window.process.returncode == 0


@pytest.mark.usefixtures("still_windows")
def test_two_windows_play_over_loopback_and_each_survives_being_killed(tmp_path):
    with ExitStack() as stack:
        screens = {name: stack.enter_context(display()) for name in ("host", "guest")}

        def start(name, *arguments):
            return stack.enter_context(Window(screens[name], tmp_path / name, *arguments))

        def killed_and_continued(window):
            window.process.kill()
            window.process.wait()
            window = start(window.home.name)
            window.wait_for_patch((84, 255, 200))  # the triangle on Continue
            window.press("Down Return")
            window.wait_to_show("light", 150)  # the board's tiles: nothing on disk shows it is open
            return window

        host = start("host", "host", "--bind", "127.0.0.1", "--port", "0", "--no-announce")
        guest = start("guest", "join", host.process.stdout.readline())
        host.wait_for("LanSeat")
        host.press("Up Return Up Up Return")
        guest.wait_for("1. e4")
        host = killed_and_continued(host)
        guest.enter("/e5")
        host.wait_for("1. e4 e5")
        guest = killed_and_continued(guest)
        host.press("s s")
        guest.wait_for("2. Shift")
        guest.enter("/Qz9")
        for window in (host, guest):
            window.wait_for("1. e4 e5 2. Shift Qz9")


@pytest.fixture
def namespaces():
    """Two machines on one wire, as the prefixes that run a command on each."""
    names = [f"cwb{os.getpid()}{end}" for end in "ab"]

    def ip(command):
        return subprocess.run(["ip", *command.split()], check=True, capture_output=True)

    with ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
        except subprocess.CalledProcessError:
            pytest.skip("this machine does not allow network namespaces")
        ip(f"-n {names[0]} link add wire type veth peer name wire netns {names[1]}")
        for number, name in enumerate(names, start=1):
            ip(f"-n {name} address add 10.99.0.{number}/24 dev wire")
            ip(f"-n {name} link set wire up")
            ip(f"-n {name} link set lo up")
        yield [("ip", "netns", "exec", name) for name in names]


@pytest.mark.skipif(not shutil.which("ip") or os.geteuid() != 0, reason="needs root and iproute2")
@pytest.mark.usefixtures("still_windows")
def test_a_game_is_found_joined_and_played_between_two_machines(tmp_path, namespaces):
    with (
        display() as one,
        display() as other,
        Window(one, tmp_path / "host", "host", prefix=namespaces[0]) as host,
        Window(other, tmp_path / "guest", prefix=namespaces[1]) as guest,
    ):
        invite = Invite.parse(host.process.stdout.readline())
        assert invite[:2] == ("10.99.0.1", 8787)
        guest.press("Escape Return Down Right Return")  # More, Join a LAN game
        guest.wait_to_show("button", 670)  # a row in the list, wider than any of More's
        guest.press("Return")
        guest.enter(invite.code.lower())
        host.wait_for("LanSeat")
        host.enter("/e4")
        guest.wait_for("1. e4")
        guest.enter("/c5")
        host.wait_for("1. e4 c5")
