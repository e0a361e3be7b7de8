import codecs
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from game.ratings.log import FILE, ResultLog
from game.ratings.rating import NEWCOMER, Rating
from game.ratings.results import Result, Rival
from game.storage.files import BackgroundWriter

SAMPLE = Path(__file__).parents[2] / "data" / "results-v1.jsonl"


def result(game, verdict="won", **more):
    return Result(
        game, "curvature", Rival("level", "Computer 3", rating=Rating(900)), verdict, **more
    )


@pytest.fixture
def writer():
    return BackgroundWriter()


@pytest.fixture
def log(tmp_path, writer):
    return ResultLog(tmp_path, writer)


@pytest.fixture
def stored(tmp_path, writer):
    """What the next launch would find."""

    def standing():
        writer.flush()
        return ResultLog(tmp_path, writer).standing()

    return standing


def test_a_corrected_result_corrects_the_record_and_every_later_rating(
    log, stored, tmp_path, writer
):
    right = ResultLog(tmp_path / "other", writer)
    for game in "abc":
        log.record(result(game))
        right.record(result(game, "lost" if game == "a" else "won"))
    assert log.standing().rating.value > right.standing().rating.value
    log.record(result("a", "lost"))
    assert log.standing() == right.standing() == stored()
    assert log.standing().record == {"won": 2, "lost": 1}


def test_the_first_ending_of_a_game_can_be_made_to_stand(log, stored):
    log.record_first(result("a", "lost"))
    log.record_first(result("a", "won"))
    assert stored().record == {"lost": 1}


def test_the_players_word_lasts_until_the_result_itself_changes(log, stored):
    log.record(result("a", date=date(2026, 1, 2)))
    log.correct("a", "void")
    log.record(result("a"))
    assert (stored().record, stored().rating) == ({}, NEWCOMER)
    log.record(result("a", "drawn"))
    assert (stored().record, stored().results[0].date) == ({"drawn": 1}, date(2026, 1, 2))


def test_an_unrated_game_is_only_in_the_record(log):
    log.record(result("a", unrated="help"))
    log.record(replace(result("b"), rival=Rival("guest", "Gran")))
    assert (log.standing().record, log.standing().rating) == ({"won": 2}, NEWCOMER)


def test_two_windows_keep_and_see_each_others_results(log, stored, tmp_path, writer):
    other = ResultLog(tmp_path, second := BackgroundWriter())
    for number in range(10):
        for name, window in (("a", log), ("b", other), ("shared", log), ("shared", other)):
            window.record_first(result(f"{name}{number}"))
    second.flush()
    assert stored().record == {"won": 30}
    assert log.standing() == other.standing() == stored()


def test_a_failed_save_goes_with_the_next(log, stored, tmp_path, writer):
    (tmp_path / FILE).mkdir()
    log.record(result("a"))
    writer.flush()
    assert "Could not save your results" in writer.warnings[0]
    assert log.standing().record == {"won": 1}
    (tmp_path / FILE).rmdir()
    log.record(result("b"))
    assert stored().record == {"won": 2}


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data,
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b" \r\n\r\n"),
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_version_1_opens_whole_however_an_editor_has_saved_it(stored, tmp_path, writer, change):
    (tmp_path / FILE).write_bytes(change(SAMPLE.read_bytes()))
    assert stored().record == {"won": 2, "lost": 1, "drawn": 1}
    assert [each.is_rated for each in stored().results] == [True, False, True, False, False]
    assert (stored().results[2].rival.name, list(writer.warnings)) == ("Zoë", [])


@pytest.mark.parametrize(
    ("damage", "left"),
    [
        (lambda data: data[:-20], 4),
        (lambda data: data[5:], 5),
        (lambda data: data.replace(b'"a2"', b"\0\xff"), 4),
        (lambda data: data.replace(b"[900,", b"[1e300,", 1), 4),
        (lambda data: data + b'{"id":"x","y":' + b"[" * 100_000, 5),
        (lambda data: b"", 0),
    ],
)
def test_damage_costs_only_its_own_lines_and_the_file_is_kept(
    stored, tmp_path, writer, damage, left
):
    (tmp_path / FILE).write_bytes(damaged := damage(SAMPLE.read_bytes()))
    assert len(stored().results) == len(stored().results) == left
    assert (tmp_path / "results.damaged-1.jsonl").read_bytes() == damaged
    (warning,) = writer.warnings
    assert "results.damaged-1.jsonl" in warning


def test_a_running_game_puts_back_what_damage_has_lost(log, stored, tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE)
    before = log.standing()
    (tmp_path / FILE).write_text("oops")
    assert log.standing() == before == stored()


def test_a_file_from_a_later_version_is_left_alone(log, tmp_path, writer):
    (tmp_path / FILE).write_text(text := '{"version": 2}\n{"new": 1}\n')
    log.record(result("a"))
    writer.flush()
    assert (tmp_path / FILE).read_text() == text
    assert "later version" in writer.warnings[0]
