"""Who has White."""

from game.event.event import Event, Pair
from rules.position import Side


def colours_of(event: Event, player: int, first_round: int = 1) -> list[Side]:
    games = (each for each in event.pairings if each.was_played and player in each.players)
    return [game.side(player) for game in games if game.round >= first_round]


def in_colour_order(event: Event, first: int, second: int) -> Pair:
    """White goes to the one who has had it less, and then to the one who had Black more lately."""

    def whiteness(player: int) -> tuple[int, list[int]]:
        signs = [1 if side == "white" else -1 for side in colours_of(event, player)]
        return sum(signs), [*reversed(signs), 0]

    return (second, first) if whiteness(second) < whiteness(first) else (first, second)
