"""An event in words."""

import math

from game.event.event import Event
from game.event.records import FORMATS, Log, Pairing, Plan, Result
from game.event.standings import Placing, points_text
from rules.catalogue import RULE_SETS
from rules.words import counted, listed

_COUNTDOWN = 300  # seconds


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 * (number // 10 != 1), "th")
    return f"{number}{ending}"


def points(won: float) -> str:
    return f"{points_text(won)} point{'s' * (won not in (0.5, 1))}"


def form(plan: Plan) -> str:
    length = {"swiss": counted(plan.rounds, "round"), "arena": counted(plan.minutes, "minute")}
    return ", ".join(filter(None, (FORMATS[plan.format], length.get(plan.format))))


def time_left(event: Event, now: float, *, to_the_second: bool = True) -> str:
    """Of an arena. Seconds are counted only near the end."""
    minutes, seconds = divmod(left := math.ceil(event.seconds_left(now)), 60)
    if to_the_second and left < _COUNTDOWN:
        return f"{minutes}:{seconds:02} left"
    return f"{counted(math.ceil(left / 60), 'minute')} left"


def stage(event: Event, now: float, *, to_the_second: bool = False) -> str:
    """How far it has got."""
    if not event.round:
        return form(event.plan)
    name = FORMATS[event.plan.format]
    if event.is_over:
        return f"{name}, finished"
    if event.is_closed:
        return f"{name}, last games"
    if event.plan.format == "arena":
        return f"{name}, {time_left(event, now, to_the_second=to_the_second)}"
    return f"{name}, round {event.round} of {event.rounds}"


def about(event: Event, now: float, *, to_the_second: bool = False) -> str:
    plan, how_far = event.plan, stage(event, now, to_the_second=to_the_second)
    clock = f"{plan.clock[0] / 60:g}+{plan.clock[1]:g}" if plan.clock else "no clock"
    return f"{how_far} · {RULE_SETS[plan.rules].name_with(plan.options)} · {clock}"


def versus(event: Event, pairing: Pairing) -> str:
    return " \u2013 ".join(event.player(player).name for player in pairing.players)


def result(event: Event, pairing: Pairing, result: Result) -> str:
    white, black = (event.player(player).name for player in pairing.players)
    return {
        "1-0": f"{white} won",
        "1/2-1/2": "Draw",
        "0-1": f"{black} won",
        "+/-": f"{white} won by forfeit",
        "-/+": f"{black} won by forfeit",
        "-/-": "Neither played",
    }[result]


def state(event: Event, pairing: Pairing) -> str:
    if pairing.result:
        return result(event, pairing, pairing.result)
    if pairing.reports:
        return "Disputed" if pairing.is_disputed else "Reported by one player"
    return "Playing" if pairing.has_begun else "Not begun"


def verdict(pairing: Pairing, player: int) -> str:
    """How a game with a result went for one of its players."""
    outcome = {1: "Won", 0.5: "Drew", 0: "Lost"}[pairing.points(player)]
    return outcome + " by forfeit" * (not pairing.was_played)


def fixture(event: Event, pairing: Pairing, player: int) -> str:
    return f"{pairing.side(player).title()} against {event.player(pairing.opponent(player)).name}"


def news(before: Event, now: Event) -> list[str]:
    """Who has come, and how games have ended."""
    known = {each.id: (each.result, each.is_disputed) for each in before.pairings}
    return [f"{player.name} has joined" for player in now.players[len(before.players) :]] + [
        f"{versus(now, each)}: {state(now, each)}"
        for each in now.pairings
        if (each.result, each.is_disputed) != known.get(each.id, (None, False))
    ]


def account(event: Event, pairing: Pairing, log: Log) -> str:
    return f"{result(event, pairing, log.result)}: {log.reason}"


def place(row: Placing, rows: list[Placing]) -> str:
    is_shared = sum(each.place == row.place for each in rows) > 1
    return f"{'Joint ' * is_shared}{ordinal(row.place)} of {len(rows)}, with {points(row.points)}"


def names(rows: list[Placing], most: int) -> str:
    others = [f"{len(rows) - most + 1} others"] if len(rows) > most else []
    return listed([*(row.player.name for row in rows[: most - len(others)]), *others])
