"""An event's file."""

import shutil
from pathlib import Path

import pytest

from game.errors import UserError
from game.event.hot_seat_file import EventFile, saved_events
from game.event.standings import standings
from game.storage.files import BackgroundWriter
from tests.events import gathered, played_out

SAMPLE = Path(__file__).parents[2] / "data" / "event-v1.json"


@pytest.fixture
def writer():
    return BackgroundWriter()


@pytest.fixture
def saved(tmp_path, writer):
    file = EventFile(tmp_path, writer, gathered(3))
    file.save(played_out(file.event))
    file.close()
    writer.flush()
    return tmp_path / f"{file.event.id}.json", file.event


def test_version_1_opens(tmp_path, writer):
    shutil.copy(SAMPLE, tmp_path / "0123456789abcdef.json")
    event = EventFile(tmp_path, writer, "0123456789abcdef").event
    assert [(row.player.name, row.points) for row in standings(event)][:4] == [
        ("Bob", 1.0),
        ("Ann", 1.0),
        ("Dee", 1.0),
        ("Eli", 1.0),
    ]
    assert [each.id for each in event.unfinished] == [3, 4]


def test_one_window_at_a_time_has_an_event(tmp_path, writer, saved):
    first = EventFile(tmp_path, writer, saved[1].id)
    with pytest.raises(UserError, match="another window"):
        EventFile(tmp_path, writer, saved[1].id)
    first.close()
    writer.flush()
    assert EventFile(tmp_path, writer, saved[1].id).event == saved[1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: text.replace('"white":2', '"white":9'),
        lambda text: text.replace("curvature", "draughts"),
        lambda text: "[" * 100_000,
    ],
)
def test_a_damaged_file_is_kept_and_its_spare_is_used(tmp_path, saved, damage):
    (path, event), warnings = saved, []
    path.write_text(text := damage(path.read_text()))
    assert saved_events(tmp_path, warnings.append) == [(path, event)]
    assert saved_events(tmp_path, warnings.append) == [(path, event)]
    assert [each.read_text() for each in tmp_path.glob("*.damaged-*")] == [text]
    assert ["spare copy is used" in each for each in warnings] == [True]


def test_a_later_versions_file_is_left_alone(tmp_path, saved):
    path, warnings = saved[0], []
    path.write_text('{"version": 2}')
    assert saved_events(tmp_path, warnings.append) == []
    assert "later version" in warnings[0]
    assert path.read_text() == '{"version": 2}'
