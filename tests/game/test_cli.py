import errno
import os
import socket
import subprocess
import sys
from contextlib import nullcontext

import pygame
import pytest

from game import __version__
from game.app import App
from game.cli import main
from game.link import discovery
from game.link.guest import Guest, guest_seat
from rules import Game
from tests.lan import BRISK
from tests.vectors import ROOT
from tests.waiting import until

CURVED = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1 curved 2 - -"


@pytest.fixture
def cwb(capsys):
    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as leaving:
            status = leaving.code
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run


def test_moves(cwb):
    status, moves, _ = cwb("moves")
    assert (status, len(moves), moves[-1]) == (0, 21, "shift")
    assert len(cwb("moves", "--rules", "Standard")[1]) == 20


def test_perft(cwb):
    assert cwb("perft", 2, "--fen", CURVED) == (0, ["256"], [])
    assert cwb("perft", 0, "--divide")[1] == ["1"]
    assert cwb("perft", 2, "--divide")[1][-2:] == ["shift: 16", "436"]


def test_best(cwb):
    status, lines, _ = cwb("best", "--fen", "6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1")
    assert (status, lines[-1]) == (0, "shift")
    assert Game.start().play(cwb("best", "--level", 1, "--seconds", "0,001")[1][-1]).moves


def test_selfplay_alternates_colours_and_repeats_with_its_seed(cwb):
    arguments = "selfplay", "2", "Random", "--seconds", 7, "--seed", 7
    status, lines, _ = cwb(*arguments)
    assert (status, lines[-1]) == (0, "Computer 2 against Random moves: +2 =0 -0, 2/2 (100.0%)")
    assert "Random moves - Computer 2: 0-1 checkmate" in lines[1]
    assert cwb(*arguments)[1] == lines
    assert "+0 =1 -0" in cwb(*arguments, "--games", 1, "--max-plies", 2)[1][-1]


def test_version_and_help(cwb):
    assert cwb("--version")[:2] == (0, [f"cwb {__version__}"])
    assert "perft" in "".join(cwb("--help")[1])


def test_render_centres_the_selected_piece(cwb, tmp_path):
    out = tmp_path / "out.png"
    assert (
        cwb(
            "render", out, "--size", "900x600", "--fen", CURVED, "--select", "E7", "--view", "Disk"
        )[0]
        == 0
    )
    picture = pygame.image.load(out)
    tint = picture.get_at((220, 260))
    assert tint.b > tint.r + 80  # no shade of tile is so blue
    blue = pygame.mask.from_threshold(picture.subsurface(0, 0, 520, 600), tint, (1, 1, 1))
    assert picture.size == (900, 600)
    assert abs(complex(*blue.centroid()) - (260 + 287j)) < 25


def test_render_replaces_a_file_only_with_a_whole_picture(cwb, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "pictures").mkdir()
    (out := folder / "out.png").write_bytes(b"the old picture")
    mode, render = out.stat().st_mode, ("render", "--rules", "standard", "--size", "240x240")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        status, _, (line,) = cwb(*render, out)
    assert (status, out.read_bytes(), [*folder.iterdir()]) == (1, b"the old picture", [out])
    assert "No space left" in line
    for path in (out, folder / "new.png"):
        assert cwb(*render, path)[0] == 0
        assert (pygame.image.load(path).size, path.stat().st_mode) == ((240, 240), mode)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["render", "out.png", "--view", "cube"], "The view is disk, atlas or globe"),
        (["dance"], "invalid choice"),
        (["perft", "-1"], "from 0 to 20"),
        (["perft", "²"], "from 0 to 20"),
        (["moves", "--rules", "go\nfish"], "no rule set"),
        (["moves", "--fen", ""], "empty"),
        (["moves", "--option", "wrap"], "NAME=VALUE"),
        (["play", "--option", "wrap=false"], "no option 'wrap'"),
        (["play", "--clock", "fast"], "like 5+3"),
        (["play", "--black", "9"], "a level from 1 to 8"),
        (["play", "--black", "uci:stockfish"], "only the standard"),
        (["selfplay", "human", "1"], "no seat for a person"),
        (["selfplay", "uci:no-such", "1", "--rules", "standard"], "could not be started"),
        (["best", "--seconds", "nan"], "over 0"),
        (["best", "--fen", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "--rules", "standard"], "is over"),
        (["join", "ACD346"], "An invite is like"),
        (["host", "--port", "70000"], "from 0 to 65535"),
        (["open", "no-such.pgn"], "Cannot read"),
        (["replay", "."], "Cannot read"),
        (["render", "x.png", "--size", "99999x2"], "from 240 to 8192"),
        (["render", "x.png", "--select", "e4"], "no piece on 'e4'"),
        (["render", "no/such/folder.png"], "Could not write"),
    ],
)
def test_bad_input_gets_one_line(cwb, arguments, cause):
    status, out, (line,) = cwb(*arguments)
    assert status
    assert not out
    assert cause in line


def test_a_port_in_use_is_named_in_the_systems_words(cwb):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        _, _, (line,) = cwb("host", "--no-announce", "--bind", "127.0.0.1", "--port", str(port))
    assert line.endswith(f"port {port}: {os.strerror(errno.EADDRINUSE)}.")


@pytest.mark.parametrize(("flags", "started"), [([], ["announcer"]), (["--no-announce"], [])])
def test_no_announce_starts_no_discovery(cwb, monkeypatch, tmp_path, flags, started):
    seen = []

    def seat_a_guest_and_quit(app):
        """A host that has seated a guest is past the point where it would announce."""
        invite = app.shell.top.host.invites[0]
        guest = Guest(guest_seat(tmp_path, invite, "Guest"), tmp_path, BRISK)
        guest.start()
        until(lambda: guest.link.status == "up")
        guest.close()
        guest.wait_closed()
        app.shell.close_from(1)
        app.shell.writer.flush()
        app.window.destroy()

    monkeypatch.setattr(discovery, "announced", lambda *_: nullcontext(seen.append("announcer")))
    monkeypatch.setattr(discovery, "GameFinder", lambda _: seen.append("finder"))
    monkeypatch.setattr(App, "run", seat_a_guest_and_quit)
    assert cwb("host", "--port", 0, *flags)[0] == 0
    assert seen == started


def test_with_no_display_it_points_to_render():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    if not sys.platform.startswith("linux"):
        pytest.skip("only on Linux can the display be taken away")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    run = subprocess.run(
        [sys.executable, "-m", "game"],
        env=env,
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert run.returncode == 1
    assert "cwb render" in run.stderr.splitlines()[-1]


def test_replay_prints_positions_and_problems_apart(cwb, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text('[Variant "Curvature"] 1. Shift *\n[Variant "Atomic"] *\n1. e5 *')
    status, out, err = cwb("replay", path)
    assert (status, out) == (1, [CURVED, Game.start().fen()])
    assert [line[:11] for line in err] == ["cwb: Game 2", "cwb: Game 3"]


def test_replay_reads_a_file_of_positions(cwb, tmp_path):
    (path := tmp_path / "two.fen").write_text(f"Two positions\r\n\r\n{CURVED}\r\n{CURVED}\r\n")
    assert cwb("replay", path) == (0, [CURVED, CURVED], [])
