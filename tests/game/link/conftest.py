import pytest

from tests.lan_event import Club


@pytest.fixture
def open_club(tmp_path):
    clubs = []

    def open_one(*names, **plan):
        clubs.append(Club(tmp_path / str(len(clubs)), names, **plan))
        return clubs[-1]

    yield open_one
    for club in clubs:
        club.close()
