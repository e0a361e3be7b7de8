"""Events for the tests: made up, played out, and saved where the game will find them."""

import random

from game.event import arena
from game.event.event import Event
from game.event.files import EVENTS_FOLDER
from game.event.records import Log, Plan
from game.event.rounds import draw_round
from game.link.event.organiser import Organiser
from game.link.event.participant import Participant, new_entry
from game.link.invite import Endpoint
from game.screens.event.hot_seat import open_hot_seat
from game.screens.event.lan import open_organiser
from tests.waiting import until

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


def disputed():
    """Five players, in whose first game each says that the other resigned."""
    event = next_round(gathered(5)).begun(1)
    white, black = event.pairing(1).players
    return event.reported(1, white, WHITE_WINS).reported(1, black, BLACK_WINS)


def enter_self(player, name):
    """In the dialog that asks who plays, with a profile that has no name yet."""
    player.choose(player.shell.profile.id)
    player.type(name)
    player.press("return")


def enter_guests(player, *names):
    """In the dialog that asks who plays, which it then closes."""
    for name in names:
        player.tab_to("guest")
        player.type(name)
        player.press("return")
    player.press("escape")


def hot_seat(player, event):
    open_hot_seat(player.shell, event)
    player.settle()
    return player.screen.session


def organise(player, event):
    """On loopback, and unannounced."""
    organiser = Organiser.create(
        event, player.shell.home / EVENTS_FOLDER, "127.0.0.1", 0, announce=False
    )
    open_organiser(player.shell, organiser)
    player.settle()
    return organiser


def ticket(organiser, folder, name, profile="", port=None):
    """A player who has joined from another window."""
    endpoints, entry = [Endpoint("127.0.0.1", port or organiser.port)], new_entry(name, profile)
    participant = Participant.join(folder, endpoints, organiser.code, entry)
    participant.start()
    until(lambda: participant.view.status == "up" and participant.view.players)
    return participant
