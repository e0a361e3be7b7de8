"""Players, results, tie-breaks and exports."""

import csv
import io

import pytest

from game.errors import UserError
from game.event.exports import as_csv, as_pgn
from game.event.records import Log
from game.event.standings import points_text, standings
from rules import read_pgn
from tests.events import BLACK_WINS, DRAWN, WHITE_WINS, gathered, next_round, played_out

RESULTS = {"+": "1-0", "=": "1/2-1/2", "-": "0-1", "f": "+/-"}


def after(event, *rounds):
    """A round is like "1+2 3=4 5": 1 beat 2, 3 drew with 4, and 5 had the bye."""
    for round in map(str.split, rounds):
        games = [game for game in round if len(game) == 3]
        bye = next((int(game) for game in round if len(game) == 1), None)
        event = event.with_round([(int(game[0]), int(game[2])) for game in games], bye)
        for pairing, game in zip(event.unfinished, games, strict=True):
            event = event.decided(pairing.id, RESULTS[game[1]])
    return event


def table(event):
    return [(row.place, row.player.id, row.points, *row.tie_breaks) for row in standings(event)]


@pytest.fixture
def playing():
    event = next_round(gathered(4))  # game 1 is Ann against Dee
    return event.begun(1)


def test_a_name_is_cleaned_and_made_unlike_the_others():
    event = gathered(0)
    for name in ("Zoé", " zoe\u0301\n", "ZOÉ", "", "x" * 99, "x" * 30):
        event = event.joined(name)
    names = ["Zoé", "zoé (2)", "ZOÉ (3)", "Guest", "x" * 24, "x" * 20 + " (2)"]
    assert [player.name for player in event.players] == names


def test_the_65th_player_is_refused_until_a_place_is_free():
    event = gathered(64)
    with pytest.raises(UserError, match="room for 64 players"):
        event.joined("Late")
    event = event.withdrawn(1).joined("Late")
    with pytest.raises(UserError, match="room for 64 players"):
        event.returned(1)


def test_a_result_counts_when_both_logs_agree(playing):
    event = playing.reported(1, 1, WHITE_WINS)
    assert event.pairing(1).result is None
    assert event.reported(1, 4, WHITE_WINS).pairing(1).result == "1-0"


def test_logs_that_differ_wait_for_the_organiser_whose_word_stands(playing):
    event = playing.reported(1, 1, WHITE_WINS).reported(1, 4, BLACK_WINS)
    assert event.pairing(1).is_disputed
    event = event.decided(1, "1/2-1/2").reported(1, 4, WHITE_WINS).seen(1, WHITE_WINS)
    assert (event.pairing(1).result, event.pairing(1).is_disputed) == ("1/2-1/2", False)


def test_nobody_reports_anothers_game_or_one_that_has_not_begun(playing):
    with pytest.raises(UserError, match="somebody else's"):
        playing.reported(1, 2, WHITE_WINS)
    with pytest.raises(UserError, match="not begun"):
        playing.reported(2, 2, WHITE_WINS)


def test_a_leaver_plays_out_a_game_and_may_return_but_a_removed_player_may_do_neither(playing):
    assert playing.withdrawn(1).pairing(1).result is None
    assert playing.withdrawn(1).returned(1) == playing
    removed = playing.removed(1)
    assert removed.pairing(1).result == "-/+"
    assert [row.player.name for row in standings(removed)] == ["Dee", "Bob", "Cy"]
    with pytest.raises(UserError, match="removed"):
        removed.returned(1)


def test_a_newcomer_does_not_get_the_name_of_a_removed_player_who_has_played(playing):
    assert playing.removed(1).joined("Ann").players[-1].name == "Ann (2)"


@pytest.mark.parametrize("form", ["round-robin", "swiss"])
def test_nobody_comes_back_to_an_event_that_is_over(form):
    event = after(gathered(3, format=form, rounds=1).withdrawn(3), "1+2")
    assert event.is_over
    with pytest.raises(UserError, match="no more games"):
        event.returned(3)


@pytest.mark.parametrize("form", ["round-robin", "swiss"])
def test_a_round_that_is_called_off_gives_no_bye_and_no_forfeit(form):
    before = after(gathered(5, format=form), "1+2 3=4 5")
    paired = before.with_round([(1, 5), (3, 2)], 4).withdrawn(2)
    assert table(paired.closed()) == table(before)
    begun = paired.begun(paired.pairing_of(1).id).closed()
    assert {row.player.id: row.points for row in standings(begun)}[4] == 1.5


def test_round_robin_tie_breaks_on_a_worked_example():
    event = after(gathered(4), "1+4 2=3", "4=3 1-2", "2=4 3-1")
    # 2 beat 1 (2 points) and drew with 3 and 4 (1 each): 2 + 0.5 + 0.5. 1 beat 3 and 4: 1 + 1.
    assert table(event) == [
        (1, 2, 2, 1, 3, 1),
        (2, 1, 2, 0, 2, 2),
        (3, 3, 1, 0.5, 1.5, 0),
        (3, 4, 1, 0.5, 1.5, 0),
    ]


def test_swiss_tie_breaks_on_a_worked_example_with_byes_a_no_show_and_a_leaver():
    event = after(gathered(5, format="swiss", rounds=3), "1+3 2=4 5", "5-1 4f3 2")
    event = after(event.withdrawn(3), "1=2 4-5")
    # 3 has no points, but counts as 0.5 for the round after leaving, and that is also all that 4
    # has for the forfeit. A bye counts as the player's own score, but at most 3 rounds x 0.5.
    assert table(event) == [
        (1, 1, 2.5, 0.5 + 2 + 2, 0.5 + 2 + 1, 2),
        (2, 2, 2, 1.5 + 1.5 + 2.5, 0.75 + 1.5 + 1.25, 0),
        (3, 5, 2, 1.5 + 2.5 + 1.5, 1.5 + 0 + 1.5, 1),
        (4, 4, 1.5, 2 + 0.5 + 2, 1 + 0.5 + 0, 0),
        (5, 3, 0, 2.5, 0, 0),
    ]


def test_a_missed_round_is_a_draw_for_the_opponents_unless_the_player_came_again():
    event = after(gathered(4, format="swiss"), "1+2 3=4", "1=3 4")
    forfeited, came = after(event, "4f2 1=3"), after(event, "4+2 1=3")
    # Of 1, who met 2 and then 3.
    buchholz = [{row[1]: row[3] for row in table(each)}[1] for each in (event, forfeited, came)]
    assert buchholz == [0.5 + 1, 0.5 + 1.5 + 1.5, 0 + 1.5 + 1.5]


def test_in_a_swiss_a_point_won_in_play_ranks_above_one_that_was_only_given():
    event = after(gathered(5, format="swiss"), "1f2 3+4 5")
    assert [row[:3] for row in table(event)[:3]] == [(1, 3, 1), (2, 5, 1), (3, 1, 1)]


def test_head_to_head_is_applied_again_to_those_whom_it_leaves_level():
    rounds = "1+6 2-5 3-4", "6+4 5=3 1=2", "2=6 3+1 4+5", "6+5 1=4 2=3", "3=6 4-2 5+1"
    # Four have 2.5. Among those, 5 and 2 have 1.5 each, and 5 won their own game.
    assert table(after(gathered(6), *rounds))[1:5] == [
        (2, 4, 2.5, 2, 6, 2),
        (3, 5, 2.5, 1.5, 5.75, 2),
        (4, 2, 2.5, 1.5, 6.25, 1),
        (5, 3, 2.5, 1, 6, 1),
    ]


def test_a_correction_changes_the_standings(playing):
    event = playing.seen(1, WHITE_WINS)
    assert standings(event)[0].player.name == "Ann"
    assert standings(event.decided(1, "0-1"))[0].player.name == "Dee"


def test_points_are_written_as_on_a_wall_chart():
    assert list(map(points_text, (0, 0.5, 1, 2.5, 10.25, 0.75))) == [
        "0",
        "½",
        "1",
        "2½",
        "10¼",
        "¾",
    ]


def test_the_pgn_has_every_game_with_the_result_that_counts():
    mate = Log(("f2f3", "e7e5", "g2g4", "d8h4"), "black", "checkmate")
    event = next_round(gathered(8, title='A "big" night', rules="standard", clock=(300, 3)))
    event = event.seen(1, mate).decided(1, "1/2-1/2").decided(2, "+/-").decided(3, "1-0")
    event = event.begun(4).reported(4, 4, WHITE_WINS).reported(4, 5, DRAWN)
    event = next_round(event.decided(4, "1/2-1/2")).seen(5, mate)
    records = list(read_pgn(as_pgn(event)))
    assert {(each.tags["Event"], each.tags["TimeControl"]) for each in records} == {
        ('A "big" night', "300+3")
    }
    assert [
        (each.tags["Round"], each.tags["Result"], len(each.game.moves)) for each in records
    ] == [
        ("1", "1/2-1/2", 4),
        ("1", "1-0", 0),
        ("1", "1/2-1/2", 2),
        ("2", "0-1", 4),
    ]


def test_a_game_whose_moves_are_damaged_is_exported_as_far_as_it_goes(playing):
    event = playing.seen(1, Log(("e2e4", "e2e4", "d2d4"), "white", "resignation"))
    (record,) = read_pgn(as_pgn(event))
    assert (record.tags["Result"], len(record.game.moves)) == ("1-0", 1)


def test_no_name_in_the_csv_is_a_formula_whatever_parts_the_cells():
    event = gathered(0)
    for name in ("=1+1", "\t+1", "-2", "@A1", "\uff1d1", "a;=1", 'b,"=1', "Ann-Marie, Zoé"):
        event = event.joined(name)
    text = as_csv(played_out(event))
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@\uff1d"))] == []
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert {"'=1+1", "Ann-Marie, Zoé"} < {row["Name"] for row in rows}
    assert sum(float(row["Points"]) for row in rows) == 28
