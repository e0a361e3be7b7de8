"""An event, as its organiser and its players see it."""

from game.modes.event_session import Applicant
from game.screens.event.setup import NewEvent
from game.screens.event.visit import leave
from tests import events


def no_events(player):
    player.open("Events")


def saved_events(player):
    events.hot_seat(player, events.gathered(2)).change(events.next_round)
    leave(player.shell)
    player.open("Events")


def new_event(player):
    player.shell.open(NewEvent(player.shell))


def event_form(player):
    new_event(player)
    player.choose("Event")
    player.press("right")


def event_room(player):
    new_event(player)
    player.choose("Players")


def event_code(player):
    events.organise(player, events.gathered(3))


def event_entries(player):
    events.hot_seat(player, events.gathered(0))


def event_name(player):
    event_entries(player)
    player.choose(player.shell.profile.id)


def event_wall(player):
    events.hot_seat(player, events.disputed())


def event_menu(player):
    events.organise(player, events.next_round(events.gathered(2)))
    player.press("escape")


def event_board(player):
    event_wall(player)
    player.click("board 2")


def event_dispute(player):
    event_wall(player)
    player.click("board 1")


def event_result(player):
    event_dispute(player)
    player.choose("result")


def event_player(player):
    event_wall(player)
    player.choose("standings")


def event_game(player):
    events.hot_seat(player, events.next_round(events.gathered(2)))
    player.choose("onward")
    player.settle()


def event_podium(player):
    events.hot_seat(player, events.played_out(events.gathered(4)))


def event_lobby(player):
    events.organise(player, events.gathered(1))
    session = player.top.session
    session.enter(Applicant("Bob"))
    player.until(lambda: session.room.here and player.top.form.find("onward"))
    player.choose("onward")
    player.see("Your game")
    player.choose("onward")
    player.see("Black against Ann")


def event_rival(player):
    event_lobby(player)
    player.choose("standings")
