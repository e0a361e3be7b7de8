"""Eight players for the `event_links` benchmark: real links that move at random."""

import random
import sys
import time
from pathlib import Path

from game.link.event.participant import Participant, new_entry
from game.link.invite import Endpoint

PLAYERS, MOVE_SECONDS = 8, 4


def choose_move(game, pairing, chance):
    """Every other game begins with a shift, and stays curved."""
    others = [move for move in map(str, game.legal_moves()) if move != "shift"]
    return "shift" if (pairing % 2 and not game.moves) or not others else chance.choice(others)


def play_a_move(game, chance, began):
    """By the timetable, so that a busy machine makes as many moves as an idle one."""
    peer = game.first_peer
    if (agreed := peer.link.agreed) and agreed.side(peer.seat.role) == agreed.game.turn:
        is_due = time.monotonic() > began + MOVE_SECONDS * len(agreed.game.moves)
        if is_due and not peer.seat.pending and not agreed.game.outcome():
            peer.send("move", choose_move(agreed.game, game.pairing_id, chance), agreed)


def main(first, port, code, folder):
    sys.setswitchinterval(0.1)  # or the threads' waits for each other take most of the time
    chance, windows, began = random.Random(first), [], {}
    for number in range(int(first), int(first) + PLAYERS):
        entry, endpoints = new_entry(f"Player {number}"), [Endpoint("127.0.0.1", int(port))]
        windows.append(
            window := Participant.join(Path(folder, str(number)), endpoints, code, entry)
        )
        window.start()
        while not window.view.players:
            time.sleep(0.1)
        window.set_ready(*window.view.players, True)
    while True:
        time.sleep(0.2)
        for game in filter(None, (window.view.game for window in windows)):
            offset = (
                game.pairing_id * 0.618 % 1 * MOVE_SECONDS
            )  # the boards do not all move at once
            play_a_move(game, chance, began.setdefault(game, time.monotonic() + offset))


if __name__ == "__main__":
    main(*sys.argv[1:])
