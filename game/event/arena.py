"""Pairing an arena, in which players meet somebody new as they finish."""

from collections import Counter

from msgspec.structs import replace

from game.event.colours import in_colour_order
from game.event.event import Event
from game.event.scores import Scores


def opened(event: Event, now: float) -> Event:
    """The time begins to run."""
    return paired(replace(event.with_round([]), ends_at=now + event.plan.minutes * 60), now)


def paired(event: Event, now: float) -> Event:
    """Pairs those who are free, or closes once the time is up. Any other event is left as it is."""
    if event.plan.format != "arena" or not event.round or event.is_closed:
        return event
    if now >= event.ends_at:
        return event.closed()
    busy = {player for pairing in event.unfinished for player in pairing.players}
    free = [player.id for player in event.active if player.id not in busy]
    if len(free) < 2:
        return event
    scores = Scores(event)
    last = {player: games[-1].id for player, games in scores.games.items()}
    free.sort(key=lambda player: last.get(player, 0))  # whoever has waited longest chooses first
    may_repeat = len(event.active) == 2
    while free:
        player = free.pop(0)
        meetings = Counter(game.opponent(player) for game in scores.games[player])
        choices = [
            (meetings[other], abs(scores.points[other] - scores.points[player]), turn, other)
            for turn, other in enumerate(free)
            if may_repeat or last.get(other, -1) != last.get(player)
        ]
        if choices:
            free.remove(opponent := min(choices)[-1])
            round = 1 + max(len(scores.games[each]) for each in (player, opponent))
            event = event.with_pairing(in_colour_order(event, player, opponent), round)
    return event
