"""Events for the tests: made up, played out, and saved where the game will find them."""

import random

from game.event import arena
from game.event.event import Event
from game.event.records import Log, Plan
from game.event.rounds import draw_round

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
WHITE_WINS, BLACK_WINS = Log(("e2e4",), "white", "resignation"), Log((), "black", "resignation")
DRAWN = Log(("d2d4", "d7d5"), None, "agreement")


def gathered(players, **plan):
    event = Event.new(Plan(**plan))
    for number in range(players):
        event = event.joined(NAMES[number % len(NAMES)])
    return event


def next_round(event):
    is_arena = event.plan.format == "arena"
    return arena.opened(event, 0) if is_arena else event.with_round(*draw_round(event))


def begun(event, pairing):
    return event.readied(pairing.id, pairing.white).readied(pairing.id, pairing.black)


def round_played(event, seed=0):
    chance = random.Random(f"{seed} {event.round}")
    for pairing in event.unfinished:
        event = event.seen(pairing.id, chance.choice((WHITE_WINS, DRAWN, BLACK_WINS)))
    return event


def played_out(event, seed=0):
    event = round_played(event, seed)
    while not event.is_over:
        event = round_played(next_round(event), seed)
    return event
