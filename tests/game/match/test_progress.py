"""The progress file: shared by windows, migrated from the settings, and never silently lost."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.storage.files import BackgroundWriter
from game.storage.progress import PlayerProgress
from tests.vectors import DATA


def opened(path):
    writer = BackgroundWriter()
    return PlayerProgress(path, writer), writer


def test_windows_that_write_at_once_lose_nothing(tmp_path):
    path = tmp_path / "progress.json"
    windows = [opened(path) for _ in range(3)]

    def play(number):
        progress, writer = windows[number]
        for game in range(8):
            progress.count("record", "won")
            progress.improve("puzzles", f"{number}-{game}", 3)
            progress.improve("rush", "best", 10 * number + game)
            writer.flush()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(play, range(3)))
    progress, _ = opened(path)
    assert (progress.get("record", "won"), progress.get("rush", "best")) == (24, 27)
    assert len(progress.section("puzzles")) == 24


def test_what_could_not_be_saved_goes_with_the_next_save_and_counts_once(tmp_path):
    path = tmp_path / "folder" / "progress.json"
    path.parent.touch()  # a file, where the folder should be
    progress, writer = opened(path)
    progress.count("record", "won")
    writer.flush()
    assert writer.warnings.pop().startswith("Could not save your progress")
    path.parent.unlink()
    for _ in range(2):
        progress.count("record", "won")
        writer.flush()
    assert opened(path)[0].get("record", "won") == 3


def test_version_1_settings_hand_over_their_progress(home, launch):
    home.mkdir()
    stored = json.loads((DATA / "settings-1.json").read_bytes()) | {"puzzles_done": ["05a39b28"]}
    (home / "settings.json").write_text(json.dumps(stored))
    launch().shell.writer.flush()
    (home / "settings.json").unlink()
    progress = launch().shell.progress
    assert progress.section("lessons") == {"rook": 1}
    assert progress.section("puzzles") == {"05a39b28": 3}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(tmp_path, encoding):
    text = (DATA / "progress-1.json").read_text("utf-8").replace("\n", "\r\n")
    (path := tmp_path / "progress.json").write_bytes(text.encode(encoding))
    progress, writer = opened(path)
    assert progress.section("ladder") == {"pip": 3, "hopper": 1}
    assert (progress.get("record", "won"), list(writer.warnings)) == (2, [])


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 1, "sections": {"rush": {"best": "9"}}}'])
def test_a_damaged_file_is_kept_aside_with_a_notice(tmp_path, text):
    (path := tmp_path / "progress.json").write_text(text)
    _, writer = opened(path)
    assert "progress.damaged-1.json" in writer.warnings.pop()
    assert (tmp_path / "progress.damaged-1.json").read_text() == text


GOOD = '{"version": 1, "sections": {"ladder": {"pip": 3, "hopper": 1}, "rush": {"best": 12}}}'


@pytest.mark.parametrize("bad", ['"1"', "-1", "1.5", "true", "null", "[]", "1e99", "l", "1O", ""])
def test_one_bad_value_costs_only_itself(tmp_path, bad):
    (path := tmp_path / "progress.json").write_text(text := GOOD.replace('r": 1', f'r": {bad}'))
    for warnings in (1, 0):
        progress, writer = opened(path)
        assert (progress.section("ladder"), progress.get("rush", "best")) == ({"pip": 3}, 12)
        assert len(writer.warnings) == warnings
    assert (tmp_path / "progress.damaged-1.json").read_text() == text


def test_a_file_that_is_cut_short_gives_its_whole_entries(tmp_path):
    (path := tmp_path / "progress.json").write_text(GOOD.removesuffix("2}}}"))
    progress, _ = opened(path)
    assert (progress.section("ladder"), progress.section("rush")) == ({"pip": 3, "hopper": 1}, {})


def test_the_good_progress_outlives_a_full_disk(tmp_path, disk):
    (path := tmp_path / "progress.json").write_text(GOOD.replace("12", "null"))
    disk.full = True
    assert opened(path)[0].get("ladder", "pip") == opened(path)[0].get("ladder", "pip") == 3


@pytest.mark.parametrize("damage", [None, "", "{", '{"sections": {}}', GOOD.replace("12", "[]")])
def test_a_file_that_is_damaged_during_play_gets_everything_back(tmp_path, damage):
    (path := tmp_path / "progress.json").write_text(GOOD)
    progress, writer = opened(path)
    progress.count("record", "won")
    writer.flush()
    path.unlink() if damage is None else path.write_text(damage)
    progress.count("record", "won")
    writer.flush()
    sections = json.loads(path.read_text())["sections"]
    assert sections == json.loads(GOOD)["sections"] | {"record": {"won": 2}}


def test_a_later_version_s_file_is_left_alone(tmp_path):
    (path := tmp_path / "progress.json").write_text(text := '{"version": 2}')
    progress, writer = opened(path)
    progress.count("record", "won")
    writer.flush()
    assert "later version" in writer.warnings.pop()
    assert path.read_text() == text
