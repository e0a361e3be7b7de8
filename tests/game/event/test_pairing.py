"""Who plays whom, in each form of event."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import msgspec
import pytest

from game.errors import UserError
from game.event import arena
from game.event.colours import colours_of
from game.event.event import Event
from game.event.records import FORMATS, POINTS
from game.event.rounds import draw_round
from game.event.standings import standings
from tests.events import DRAWN, WHITE_WINS, gathered, next_round, played_out, round_played


def meetings(event):
    return Counter(frozenset(each.players) for each in event.pairings)


def pairs(event):
    return [each.players for each in event.unfinished]


def imbalance(event):
    colours = [colours_of(event, player.id) for player in event.players]
    return max(abs(each.count("white") - each.count("black")) for each in colours)


def test_six_players_follow_the_berger_table():
    event = played_out(gathered(6))
    table = "16 25 34 64 53 12 26 31 45 65 14 23 36 42 51"
    assert " ".join(f"{each.white}{each.black}" for each in event.pairings) == table


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8, 11])
def test_in_a_round_robin_all_meet_once_in_the_fewest_rounds_with_even_colours(players):
    event = played_out(gathered(players))
    assert meetings(event) == Counter(map(frozenset, combinations(range(1, players + 1), 2)))
    assert event.round == players - 1 + players % 2 == next_round(gathered(players)).rounds
    assert imbalance(event) == 1 - players % 2


@pytest.mark.parametrize(("players", "rounds"), [(5, 6), (8, 9)])
def test_a_late_arrival_in_a_round_robin_still_meets_everyone(players, rounds):
    event = played_out(joined := next_round(gathered(players)).joined("Late"))
    assert joined.rounds == rounds
    assert meetings(event) == Counter(map(frozenset, combinations(range(1, players + 2), 2)))
    assert event.round == rounds
    assert imbalance(event) <= 2


def test_whoever_leaves_a_round_robin_forfeits_the_games_that_are_left():
    event = played_out(round_played(next_round(gathered(4))).withdrawn(1))
    own = [each for each in event.pairings if 1 in each.players]
    assert [each.result for each in own[1:]] == ["-/+", "+/-"]


@pytest.mark.parametrize("players", [8, 9, 12])
def test_a_swiss_repeats_no_game_and_no_bye(players):
    event = played_out(gathered(players, format="swiss", rounds=4), seed=players)
    assert set(meetings(event).values()) == {1}
    assert len(event.pairings) == 4 * (players // 2)
    assert len({bye.player for bye in event.byes}) == len(event.byes) == 4 * (players % 2)
    assert imbalance(event) <= 2


def test_a_swiss_pairs_winners_with_winners():
    event = next_round(gathered(8, format="swiss"))
    winners = {each.white for each in event.unfinished}
    for pairing in event.unfinished:
        event = event.seen(pairing.id, WHITE_WINS)
    first, second, *_ = pairs(next_round(event))
    assert {*first, *second} == winners


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_swiss_with_too_few_players_repeats_its_earliest_games(players, capsys):
    event = played_out(gathered(players, format="swiss", rounds=6))
    assert len(event.pairings) == 6 * (players // 2)
    assert set(meetings(event).values()) == {6 if players == 2 else 2}
    assert imbalance(event) <= 2
    assert capsys.readouterr().err == ""


def test_a_late_arrival_is_paired_in_the_next_swiss_round_and_a_leaver_is_not():
    event = round_played(next_round(gathered(6, format="swiss"))).joined("Late").withdrawn(2)
    assert {player for pair in pairs(next_round(event)) for player in pair} == {1, 3, 4, 5, 6, 7}


def test_whoever_leaves_while_the_round_is_being_drawn_forfeits():
    event = gathered(4, format="swiss")
    event = event.withdrawn(1).with_round(*draw_round(event))
    assert [each.result for each in event.pairings] == ["-/+", None]


def test_a_round_waits_for_two_players_and_for_every_result():
    with pytest.raises(UserError, match="two players"):
        next_round(gathered(1))
    with pytest.raises(UserError, match="every game has its result"):
        next_round(next_round(gathered(4)))


def test_an_arena_waits_rather_than_repeat_a_game_at_once():
    event = next_round(gathered(4, format="arena"))
    event = arena.paired(event.seen(1, DRAWN), 1)
    assert pairs(event) == [(3, 4)]
    assert pairs(arena.paired(event.seen(2, DRAWN), 2)) == [(1, 3), (2, 4)]


def test_in_an_arena_the_odd_player_goes_next_and_two_alone_swap_colours():
    assert pairs(arena.paired(next_round(gathered(3, format="arena")).seen(1, DRAWN), 1)) == [
        (3, 1)
    ]
    assert pairs(arena.paired(next_round(gathered(2, format="arena")).seen(1, DRAWN), 1)) == [
        (2, 1)
    ]


def test_when_an_arenas_time_is_up_only_the_games_that_have_begun_go_on():
    event = next_round(gathered(4, format="arena", minutes=10))
    event = event.begun(1)
    assert arena.paired(event, 599) is event
    event = arena.paired(event, 600)
    assert (pairs(event), event.is_over) == ([(1, 2)], False)
    assert arena.paired(event.seen(1, DRAWN), 601).is_over


def random_step(event, chance, now):
    player = chance.randint(1, len(event.players))
    steps = [lambda: event.joined("Sam"), lambda: event.removed(player)]
    steps += [lambda: event.withdrawn(player), lambda: event.returned(player)] * 2
    if event.unfinished:
        game, old = chance.choice(event.unfinished), chance.choice(event.pairings)
        log = chance.choice((DRAWN, WHITE_WINS))
        steps += [lambda: event.begun(game.id), lambda: event.seen(game.id, log)] * 8
        steps += [lambda: event.reported(game.id, chance.choice(game.players), log)] * 8
        steps += [lambda: event.decided(old.id, chance.choice(list(POINTS)))] * 2
    elif not event.round or event.plan.format != "arena":
        steps += [lambda: next_round(event)] * 12
    with suppress(UserError):
        return arena.paired(chance.choice(steps)(), now)
    return event


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("form", FORMATS)
def test_whatever_happens_nobody_has_two_games_and_the_points_add_up(form, seed):
    chance, games = random.Random(seed), {}
    event = gathered(chance.randint(2, 7), format=form, minutes=2)
    for now in range(130):
        event = random_step(event, chance, now)
        busy = [player for pair in pairs(event) for player in pair]
        assert len(busy) == len(set(busy))
        assert all(event.player(player).status != "removed" for player in busy)
        assert all(
            games.setdefault(each.id, each.players) == each.players for each in event.pairings
        )
        rows = standings(event)
        assert len({row.player.name for row in rows}) == len(rows)
        assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
        for row in rows:
            own = row.player.id
            won = sum(each.points(own) for each in event.pairings if own in each.players)
            assert row.points == won + sum(bye.player == own for bye in event.byes)
    event.check()
    assert msgspec.json.decode(msgspec.json.encode(event), type=Event) == event
    assert standings(event.without_moves()) == standings(event)
    assert form != "round-robin" or set(meetings(event).values()) <= {1}
    assert round_played(event.closed()).is_over
