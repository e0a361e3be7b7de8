"""A run's file, through damage and with two windows open."""

import json
import shutil
from dataclasses import replace

import pytest

from game.expedition.run_files import FOLDER, RunFile, find_run
from tests.expeditions import STORED, stored_run


@pytest.fixture
def find(services, home):
    return lambda: find_run(home / FOLDER, services.writer, services.progress, lambda _: True)


@pytest.fixture
def path(services, home):
    """Of a run in mid-fight, just saved."""
    run = stored_run("fighting")
    file = RunFile(home / FOLDER, services.writer, services.progress, run)
    file.step_to(run)
    services.writer.flush()
    return file.path


@pytest.mark.parametrize("name", ["fighting", "won"])
def test_a_file_of_version_1_opens_whole(home, find, name):
    (home / FOLDER).mkdir(parents=True)
    path = shutil.copy(STORED / f"{name}-1.json", home / FOLDER)
    file = find()
    assert file.run.is_won == (name == "won")
    assert all(fight.game().moves for fight in file.run.fights)
    file.step_to(file.run)
    assert find().run == file.run
    assert json.loads(file.path.read_text()) == json.loads((STORED / f"{name}-1.json").read_text())
    assert str(file.path) == str(path)


def test_a_byte_order_mark_and_other_line_ends_are_no_damage(services, path, find):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert (find().run, list(services.writer.warnings)) == (stored_run("fighting"), [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: b"",
        lambda text: b"[" * 300_000,
        lambda text: text.replace(b'"lives": ', b'"lives": -'),
        lambda text: text.replace(b'"army": "', b'"army": "\xff'),
        lambda text: text.replace(b'"opponent": "', b'"opponent": "../'),
        lambda text: text.replace(b'"level": ', b'"level": 9'),
        lambda text: text.replace(b'"world": "', b'"world": "x'),
        lambda text: text.replace(b'"moves": [', b'"moves": ["a1a1",'),
    ],
)
def test_a_damaged_file_is_kept_and_its_spare_is_used(services, path, find, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert find().run == find().run == stored_run("fighting")
    (warning,) = services.writer.warnings
    assert "damaged" in warning
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [damaged]


def test_a_file_from_a_later_version_is_left_alone(services, path, find):
    path.write_text('{"version": 2}')
    assert find() is None
    assert "later version" in services.writer.warnings[0]
    assert path.read_text() == '{"version": 2}'


def test_two_windows_keep_both_ways_that_a_run_has_gone(services, path, find):
    one, other = find(), find()
    game = one.run.fight.game()
    for file, move in zip((one, other), game.legal_moves(), strict=False):
        file.step_to(file.run.following(game.play(move)))
        services.writer.flush()
    assert "Both are kept" in services.writer.warnings[0]
    for file in (one, other):
        found = find_run(path.parent, services.writer, services.progress, file.run.__eq__)
        assert found.path == file.path


def test_a_save_that_fails_is_reported_and_made_later(services, path, find, disk):
    file, disk.full = find(), True
    file.step_to(run := replace(file.run, lives=1))
    services.writer.flush()
    assert "Could not save the expedition" in services.writer.warnings[0]
    disk.full = False
    assert (services.writer.finish(), find().run) == ([], run)
