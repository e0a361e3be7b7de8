"""The folder of profiles: the migration, kills, two windows, and a player in one file."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.errors import UserError
from game.library.player_files import MAX_BYTES, MAX_FILES, export_player, import_player
from game.modes.ladder import begun_game
from game.profiles.roster import MAX_PROFILES, Profiles
from game.screens.shell import Shell
from game.storage.files import BackgroundWriter
from game.training.ladder import LADDER
from tests.families import DATA, files_in, old_home
from tests.vectors import ROOT

SAMPLE, HOPPER = DATA / "player-1.cwbplayer", LADDER[1]
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks a process for each step")


def profiles_in(home):
    return Profiles(home, BackgroundWriter())


def check_is_the_old_player(home, profile):
    assert profile.progress.section("ladder") == {"pip": 3}
    assert profile.progress.section("record") == {"won": 1}
    assert profile.progress.section("lessons") == {"rook": 1}
    assert profile.progress.section("puzzles") == {"05a39b28": 3}
    keys = json.loads((profile.folder / "keys.json").read_bytes())
    assert keys == {"version": 1, "key_preset": "wasd", "own_keys": {"HINT": ["J"]}}
    assert begun_game(home / "games", profile, HOPPER)


def check_is_new(home, profile):
    assert set(files_in(profile.folder)) == {"profile.json"}
    assert not begun_game(home / "games", profile, HOPPER)


def killed(work, before, folder):
    command = [sys.executable, "-m", "tests.families", work, before, folder]
    subprocess.run(command, cwd=ROOT, check=True)
    homes = sorted(folder.iterdir(), key=lambda each: int(each.name))[1:]
    assert len(homes) > 10
    return homes


def test_all_that_there_was_becomes_the_first_profile_and_no_later_one(home):
    shell = Shell(old_home(home))
    check_is_the_old_player(home, shell.profile)
    assert (shell.lan_name, shell.settings.key_preset) == ("Zoë", "wasd")
    shell.change_player(shell.profiles.add("Ben", "moon"))
    shell.writer.flush()
    again = Shell(home)
    check_is_new(home, again.profile)
    assert (again.lan_name, again.settings.key_preset) == ("Ben", "default")


def test_a_deleted_first_profile_does_not_come_back(home):
    shell = Shell(old_home(home))
    shell.profiles.delete(shell.profile)
    shell.progress.improve("ladder", "hopper", 1)  # as a window that has not heard of it would
    shell.writer.flush()
    again = Shell(home)
    check_is_new(home, again.profile)
    assert (len(again.profiles), again.lan_name, again.settings.own_keys) == (1, "", {})
    assert not shell.profile.folder.exists()


@forks
def test_the_migration_survives_a_kill_at_every_step(tmp_path):
    for home in killed("migrate", old_home(tmp_path / "old"), tmp_path / "killed"):
        (profile,) = profiles_in(home)
        assert profile.name == "Zoë"
        check_is_the_old_player(home, profile)


@forks
def test_an_import_that_is_killed_is_whole_or_absent(home, tmp_path):
    profiles_in(home)
    for each in killed("import", home, tmp_path / "killed"):
        profiles = profiles_in(each)
        check_is_the_old_player(each, import_player(SAMPLE, profiles, each / "games").profile)
        assert [profile.name for profile in profiles] == ["Player 1", "Zoë"]
        assert len(list(each.glob("games/*.pgn"))) == 1


@forks
def test_a_delete_that_is_killed_is_whole_or_absent(home, tmp_path):
    profiles_in(old_home(home))
    kept = set()
    for each in killed("delete", home, tmp_path / "killed"):
        (profile,) = profiles_in(each)
        (check_is_the_old_player if profile.is_first else check_is_new)(each, profile)
        kept.add(profile.is_first)
    assert kept == {True, False}


def test_windows_that_start_at_once_make_one_profile(home):
    with ThreadPoolExecutor(4) as pool:
        windows = list(pool.map(profiles_in, [old_home(home)] * 4))
    assert len({each.id for window in windows for each in window}) == 1
    for (profile,) in windows:
        check_is_the_old_player(home, profile)


def test_a_full_disk_puts_the_migration_off_and_hides_no_progress(home, disk):
    old_home(home)
    disk.full = True
    shell = Shell(home)
    assert shell.progress.section("ladder") == {"pip": 3}
    with pytest.raises(UserError, match="cannot be written"):
        shell.profiles.add("Ben", "moon")
    disk.full = False
    (profile,) = profiles_in(home)
    check_is_the_old_player(home, profile)


def test_what_an_older_version_wins_afterwards_joins_the_first_profile(home):
    profiles_in(old_home(home)).add("Ann", "moon")
    (home / "progress.json").write_text('{"version": 1, "sections": {"ladder": {"hopper": 2}}}')
    ann, first = profiles_in(home)
    assert first.progress.section("ladder") == {"pip": 3, "hopper": 2}
    check_is_new(home, ann)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(home, encoding):
    shutil.copytree(DATA / "profiles-1", home / "profiles")
    for path in home.glob("profiles/*/*.json"):
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    shell = Shell(home)
    assert (shell.profile.name, shell.profile.emblem) == ("Zoë", "gem")
    assert (shell.settings.own_keys, list(shell.writer.warnings)) == ({"HINT": ["J"]}, [])


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"name": 7}', b"\0\xff"])
def test_a_damaged_card_is_kept_and_loses_no_progress(home, damage):
    (before,) = profiles_in(old_home(home))
    (before.folder / "profile.json").write_bytes(damage)
    (profile,) = Profiles(home, writer := BackgroundWriter())
    assert "is damaged" in writer.warnings[0]
    assert (profile.folder / "profile.damaged-1.json").read_bytes() == damage
    assert (profile.id, profile.progress.get("ladder", "pip")) == (before.id, 3)


def test_names_differ_even_between_windows(home):
    one, other = profiles_in(home), profiles_in(home)
    assert one.add("  Zoe\u0308\tB\0 ", "moon").name == "Zoë B"
    for name, refusal in (("ZOË  b", "already a player"), (" \u200b", "Type a name")):
        with pytest.raises(UserError, match=refusal):
            other.add(name, "sun")
    assert [each.name for each in other] == ["Player 1", "Zoë B"]


def test_there_is_a_limit_to_the_players(home):
    for number in range(MAX_PROFILES):
        (folder := home / "profiles" / f"{number:012}").mkdir(parents=True)
        (folder / "profile.json").write_text(f'{{"name": "{number}"}}')
    with pytest.raises(UserError, match="room for 64"):
        profiles_in(home).add("Ben", "moon")


def test_a_player_moves_to_another_computer_whole(home, tmp_path):
    (profile,) = here = profiles_in(old_home(home))
    shutil.copytree(DATA / "expeditions", profile.folder / "expeditions")
    os.utime(profile.folder / "expeditions" / "won-1.json", (10**9, 10**9))
    path, away = export_player(profile, here, home / "games", tmp_path), tmp_path / "away"
    (resident,) = there = profiles_in(away)
    moved, news = import_player(path, there, away / "games")
    assert (path.name, news, moved.id) == ("Zoë.cwbplayer", "Zoë has been imported.", profile.id)
    check_is_the_old_player(away, moved)
    check_is_new(away, resident)
    assert files_in(moved.folder / "expeditions") == files_in(DATA / "expeditions")
    assert (moved.folder / "expeditions" / "won-1.json").stat().st_mtime == 10**9
    assert "already here" in import_player(path, here, home / "games").news
    assert "already here" in import_player(path, there, away / "games").news


@pytest.mark.parametrize("clash", ["profile", "name", "deleted"])
def test_an_import_changes_nobody_who_is_here(home, clash):
    profiles = Profiles(home, writer := BackgroundWriter())
    if clash == "name":
        other = profiles.add("zoë", "sun")
    else:
        other = import_player(SAMPLE, profiles, home / "games").profile
    other.progress.improve("ladder", "hopper", 2)
    writer.flush()
    if clash == "deleted":
        profiles.delete(other)
    before = files_in(other.folder)
    added = import_player(SAMPLE, profiles, home / "games").profile
    assert added.name == ("Zoë" if clash == "deleted" else "Zoë 2")
    check_is_the_old_player(home, added)
    assert files_in(added.folder / "expeditions") == files_in(DATA / "expeditions")
    assert files_in(other.folder) == before


def repacked(path, changes):
    with zipfile.ZipFile(SAMPLE) as sample:
        members = {name: sample.read(name) for name in sample.namelist()} | changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(name, data)


def check_is_refused(home, path, words):
    profiles = profiles_in(home)
    before = files_in(home.parent)
    with pytest.raises(UserError, match=words):
        import_player(path, profiles, home / "games")
    assert files_in(home.parent) == before


@pytest.mark.parametrize(
    "name",
    [
        *("../stray", "/stray", "profile/../../stray", "games/a/b.pgn", "settings.json"),
        *("profile/C:stray", "profile/NUL.json", "profile/a.", "profile/PROGRESS.json"),
    ],
)
def test_a_file_with_no_place_in_the_folder_is_refused(home, tmp_path, name):
    repacked(path := tmp_path / "a.cwbplayer", {name: b"{}"})
    check_is_refused(home, path, "no player has a file")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (lambda: {"player.json": None}, "not an exported player"),
        (lambda: {"player.json": b'{"version": 1, "id": "../stray"}'}, "not an exported player"),
        (lambda: {"player.json": b'{"version": 2}'}, "later version"),
        (lambda: {"profile/profile.json": b"["}, "damaged"),
        (lambda: {"profile/profile.json": None}, "damaged"),
        (lambda: {"profile/keys.json/inner": b""}, "Could not"),
        (lambda: {"profile/large": bytes(MAX_BYTES)}, "limit of 50 MB"),
        (lambda: {f"profile/{n}": b"" for n in range(MAX_FILES)}, "10,000 files"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(home, tmp_path, changes, words):
    repacked(path := tmp_path / "a.cwbplayer", changes())
    check_is_refused(home, path, words)


def test_a_file_that_is_cut_short_or_garbled_is_refused(home, tmp_path):
    whole, path = SAMPLE.read_bytes(), tmp_path / "a.cwbplayer"
    for data in (b"", b"1. e4", whole[:-30], whole[:100] + bytes(50) + whole[150:]):
        path.write_bytes(data)
        check_is_refused(home, path, "not an exported player, or it is damaged")
