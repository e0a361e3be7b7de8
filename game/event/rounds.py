"""Pairing a round of a round robin or a Swiss."""

import logging
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from game.event.colours import colours_of, in_colour_order
from game.event.event import Event, Pair

# The library logs each draw that it cannot complete, and `_swiss` deals with those.
logging.getLogger("caissify_pairings").setLevel(logging.CRITICAL)


class Draw(NamedTuple):
    pairs: list[Pair]
    bye: int | None = None


def draw_round(event: Event) -> Draw:
    """For `Event.with_round`. A large Swiss takes seconds, so keep this off the frame."""
    event.require_next_round()
    return _swiss(event) if event.plan.format == "swiss" else Draw(_round_robin(event))


def _round_robin(event: Event) -> list[Pair]:
    """By the Berger tables, for as long as the players are those who began."""
    unmet = event.unmet()
    paired = {player for each in event.pairings for player in each.players}
    field = sorted(paired.union(*unmet))
    owed = set(map(frozenset, unmet))
    tables = [_berger(field, round) for round in range(len(field) - 1 + len(field) % 2)]
    due = {frozenset(pair) for table in tables[: event.round] for pair in table}
    if not due & owed:
        for table in tables:
            if pairs := [pair for pair in table if frozenset(pair) in owed]:
                return pairs
    return [in_colour_order(event, *pair) for pair in _busiest_first(unmet)]


def _berger(field: list[int], round: int) -> list[Pair]:
    """The last seat stays, and the others go round it. In an odd field it is empty."""
    circle = len(field) - 1 + len(field) % 2
    turn = round * (circle + 1) // 2
    pairs = [
        (field[(turn + step) % circle], field[(turn - step) % circle])
        for step in range(1, (circle + 1) // 2)
    ]
    if circle < len(field):
        first, last = field[turn % circle], field[-1]
        pairs.insert(0, (last, first) if round % 2 else (first, last))
    return pairs


def _busiest_first(unmet: list[Pair]) -> list[Pair]:
    """As many games as can be played at once, for those who have the most still to play."""
    import networkx

    owed = Counter(player for pair in unmet for player in pair)
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, owed[a] + owed[b]) for a, b in unmet)
    return sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, True))


def _swiss(event: Event) -> Draw:
    """By FIDE's Dutch system. If that cannot pair everyone, it forgets the earliest rounds."""
    from caissify_pairings import generate_pairings

    for first in range(1, event.round + 2):
        games = [each for each in event.pairings if each.was_played and each.round >= first]
        tables = generate_pairings(
            system="dutch",
            players=_histories(event, first),
            previous_pairings={(min(game.players), max(game.players)) for game in games},
            round_number=event.round + 2 - first,
            total_rounds=event.plan.rounds + 1 - first,
        )
        byes = [table["white_id"] for table in tables if not table["black_id"]]
        if len(byes) < 2:
            break
    pairs = [(table["white_id"], table["black_id"]) for table in tables if table["black_id"]]
    if first > 1:  # the library has not seen all the colours
        pairs = [in_colour_order(event, *pair) for pair in pairs]
    return Draw(pairs, *byes)


def _histories(event: Event, first: int) -> list[dict[str, Any]]:
    """Each player as the library wants them: the whole score, and the rest from round `first`."""
    points: defaultdict[int, float] = defaultdict(float)
    floats: dict[tuple[int, int], str] = {}  # by player and round
    free_points: Counter[int] = Counter()
    for round in range(1, event.round + 1):
        before = points.copy()
        for bye in event.byes:
            if bye.round == round:
                points[bye.player] += 1
                floats[bye.player, round] = "down"
                free_points[bye.player] += round >= first
        for game in (each for each in event.pairings if each.round == round):
            for player in game.players:
                points[player] += game.points(player)
                lead = before[player] - before[game.opponent(player)]
                if not game.was_played:
                    lead = game.points(player)
                    free_points[player] += round >= first and lead > 0
                floats[player, round] = "down" if lead > 0 else "up" if lead < 0 else "none"
    rounds = range(first, event.round + 1)
    return [
        {
            "id": player.id,
            "name": f"{player.id:09}",  # the library seeds by name, and arrival is fairer
            "starting_number": player.id,
            "rating": 0,
            "score": points[player.id],
            "color_hist": colours_of(event, player.id, first),
            "float_history": [floats.get((player.id, round), "none") for round in rounds],
            "bye_count": free_points[player.id],
        }
        for player in event.active
    ]
